"""Write all the loops to standard output, as LLVM's bitcode."""

import inspect
import sys
from collections.abc import Callable
from dataclasses import fields
from typing import Any

import llvmlite.binding as llvm
import numba
from numba import int64, types

from rejilla.grille.breaking.kernels.lanes import sweep
from rejilla.grille.breaking.kernels.quarters import interleave
from rejilla.grille.breaking.kernels.words import cut
from rejilla.grille.breaking.loops import Cut, Interleave, Loop, Sweep, element_of, name_of

KERNELS: dict[type[Loop], Callable[..., None]] = {Sweep: sweep, Cut: cut, Interleave: interleave}


def _as_module(loop: type[Loop]) -> Any:
    """A loop as a module of LLVM, whose one public function has the name that `loops` gives."""
    kernel = KERNELS[loop]
    assert list(inspect.signature(kernel).parameters) == [field.name for field in fields(loop)]
    elements = map(element_of, fields(loop))
    kinds = (types.CPointer(numba.from_dtype(each)) if each else int64 for each in elements)
    compiled = numba.cfunc(types.void(*kinds), error_model="numpy")(kernel)
    module = llvm.parse_assembly(compiled.inspect_llvm())
    for function in module.functions:
        if function.name == compiled.native_name:
            function.name = name_of(loop)
        elif not function.is_declaration:
            function.linkage = "internal"
    return module


if __name__ == "__main__":
    whole, *others = map(_as_module, KERNELS)
    for other in others:
        whole.link_in(other)
    sys.stdout.buffer.write(whole.as_bitcode())
