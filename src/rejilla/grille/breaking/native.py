"""The compiled loops, kept as machine code in the cache and called without the GIL.

Importing Numba takes longer than most searches, so it only makes the code, and llvmlite loads it.
The cache checks each byte, and the code's name there covers all that went into it: the sources,
the compiler and the processor. So damaged or stale code is never run.
"""

import ctypes
import hashlib
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from dataclasses import fields
from functools import partial
from importlib.resources import files
from typing import Any, get_args

import llvmlite
import llvmlite.binding as llvm

from rejilla.base.cache import cached
from rejilla.base.errors import RejillaError
from rejilla.base.messages import say
from rejilla.grille.breaking.loops import Loop, element_of, name_of

KERNELS = ("__init__", "__main__", "lanes", "quarters", "words")
SOURCES = ("loops.py", "native.py", "symbols.py", *(f"kernels/{name}.py" for name in KERNELS))
# The user's settings for Numba are for their own code. Ours compiles only with these.
SETTINGS = {"NUMBA_OPT": "3", "NUMBA_DISABLE_JIT": "0", "NUMBA_BOUNDSCHECK": "0"}

_loaded: dict[type[Loop], Callable[[Loop], None]] = {}
_loading = threading.Lock()


def run(call: Loop) -> None:
    """Run the loop that these are the arguments of."""
    if type(call) not in _loaded:
        load()
    _loaded[type(call)](call)


def load(on_compile: Callable[[], None] = lambda: None) -> None:
    """Get the loops ready. `on_compile` is called if the cache does not have them."""
    with _loading:
        if not _loaded:
            engine = _engine(on_compile)
            _loaded.update({loop: _callable(engine, loop) for loop in get_args(Loop)})


def _engine(on_compile: Callable[[], None]) -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    processor = {
        "cpu": llvm.get_host_cpu_name(),
        "features": llvm.get_host_cpu_features().flatten(),
    }
    machine = llvm.Target.from_default_triple().create_target_machine(**processor, opt=2, jit=True)
    sources = (files(__package__).joinpath(name).read_bytes() for name in SOURCES)
    made_from = hashlib.sha256(repr([*sources, processor, llvmlite.__version__]).encode())
    code = cached(f"loops-{made_from.hexdigest()[:20]}", partial(_compiled, machine, on_compile))
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return engine


def _compiled(machine: Any, on_compile: Callable[[], None]) -> bytes:
    """The machine code. Numba runs in a process of its own, where `SETTINGS` hold."""
    on_compile()
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    numba = subprocess.run(
        [sys.executable, "-P", "-m", f"{__package__}.kernels"],
        env=inherited | SETTINGS | {"PYTHONPATH": os.pathsep.join(sys.path)},
        stdin=subprocess.DEVNULL,
        capture_output=True,
    )
    if numba.returncode:
        last_line = numba.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise _not_compiled(last_line or str(numba.returncode))
    return self_contained(llvm.parse_bitcode(numba.stdout), machine)


def self_contained(module: Any, machine: Any) -> bytes:
    """A module's machine code, unless it calls a function that a later run would not have."""
    for function in module.functions:
        if function.is_declaration and not function.name.startswith("llvm."):
            raise _not_compiled(function.name)
    code: bytes = machine.emit_object(module)
    return code


def _not_compiled(detail: str) -> RejillaError:
    return RejillaError(
        say(
            "Numba could not compile the search ({detail}); try installing Rejilla again",
            detail=detail,
        )
    )


def _callable(engine: Any, loop: type[Loop]) -> Callable[[Loop], None]:
    elements = {field.name: element_of(field) for field in fields(loop)}
    kinds = (ctypes.c_void_p if element else ctypes.c_int64 for element in elements.values())
    function = ctypes.CFUNCTYPE(None, *kinds)(engine.get_function_address(name_of(loop)))

    def call(arguments: Loop, owner: object = engine) -> None:  # The engine owns the code's memory.
        values = []
        for name, element in elements.items():
            value = getattr(arguments, name)
            assert not element or (value.dtype == element and value.flags.c_contiguous), name
            values.append(value.ctypes.data if element else value)
        function(*values)

    return call
