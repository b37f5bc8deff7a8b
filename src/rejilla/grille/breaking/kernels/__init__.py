"""The loops that are compiled. `native` runs this package when its cache has no copy of them.

`loops` describes their arguments. Arrays come as bare pointers, so nothing here allocates, checks
a bound or raises.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

_Helper = TypeVar("_Helper", bound=Callable[..., Any])


def helper(function: _Helper) -> _Helper:
    """Compile a function into each loop that calls it."""
    settings = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "forceinline": True}
    return cast(_Helper, numba.njit(error_model="numpy", **settings)(function))
