"""What GCC on Windows needs to build a program that does what it would on Linux."""

import re
from pathlib import Path

# Pupils call `setlocale` for accents, and `fflush` or `setbuf` to tidy `stdin`. On Linux, none of
# them changes what a program reads, its decimal point, or which bytes are letters.
_AS_ON_LINUX = b"""
#include <fcntl.h>
#include <io.h>
#include <locale.h>
#include <stdio.h>
#ifdef __cplusplus
extern "C" {
#endif
char *__real_setlocale(int, const char *);
int __real_fflush(FILE *);
int __real_setvbuf(FILE *, char *, int, size_t);
void __real_setbuf(FILE *, char *);
char *__wrap_setlocale(int category, const char *name) { return __real_setlocale(category, "C"); }
int __wrap_setvbuf(FILE *file, char *buffer, int mode, size_t size) {
    return file == stdin ? 0 : __real_setvbuf(file, buffer, mode, size);
}
void __wrap_setbuf(FILE *file, char *buffer) { if (file != stdin) __real_setbuf(file, buffer); }
int __wrap_fflush(FILE *file) { return file == stdin ? 0 : __real_fflush(file); }
#ifndef READS_WIDE_TEXT
__attribute__((constructor)) static void read_every_byte(void) { _setmode(0, _O_BINARY); }
#endif
#ifdef __cplusplus
}
#endif
"""
# As text, an input with LF line ends confuses `ftell`. As bytes, these would take it for UTF-16.
_WIDE_INPUT = re.compile(r"\b(?:wcin|f?wscanf|fgetw[cs]|getwc|getwchar)\b")
_WRAPPED = ("setlocale", "setvbuf", "setbuf", "fflush")
ENVIRONMENT = {
    "PRINTF_EXPONENT_DIGITS": "2",  # For `1e-05`, and not `1e-005`.
    "LC_ALL": "C",  # With any other, `std::locale("")` throws an exception.
}


def options(folder: Path, stack: int, code: str) -> list[str]:
    """For a compiler of `code` that runs in `folder`, where this leaves two files."""
    (folder / "as-on-linux.c").write_bytes(_AS_ON_LINUX)
    # GCC cannot link its own manifest if its path has a space, so `-B` gives it an empty one.
    (folder / "default-manifest.o").write_bytes(b"/* Nothing. */")
    return [
        *("as-on-linux.c", "-B./", f"-Wl,--stack,{stack}"),
        *(["-DREADS_WIDE_TEXT"] if _WIDE_INPUT.search(code) else []),
        *(f"-Wl,--wrap={name}" for name in _WRAPPED),
        *("-static", "-D__USE_MINGW_ANSI_STDIO=1"),  # With GCC's libraries, and C's own `printf`.
    ]
