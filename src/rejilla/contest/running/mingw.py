"""What GCC on Windows needs to build a program that does what it would on Linux."""

from pathlib import Path

# Pupils call `setlocale` for accents, and `fflush` or `setbuf` to tidy `stdin`. On Linux, none of
# them changes what a program reads, its decimal point, or which bytes are letters.
_AS_ON_LINUX = b"""
#include <fcntl.h>
#include <io.h>
#include <locale.h>
#include <stdio.h>
#include <wchar.h>
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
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

// Read as text, an input with LF line ends confuses `ftell`.
__attribute__((constructor)) static void read_as_bytes(void) { _setmode(0, _O_BINARY); }
// Read as bytes, it would be UTF-16 to these functions, on which `wcin` and `wscanf` are built.
#define AS_TEXT(type, name, parameters, arguments) \\
    type __real_##name parameters; \\
    type __wrap_##name parameters { \\
        int mode = _setmode(0, _O_TEXT); \\
        type result = __real_##name arguments; \\
        _setmode(0, mode); \\
        return result; \\
    }
AS_TEXT(wint_t, getwchar, (void), ())
AS_TEXT(wint_t, getwc, (FILE *file), (file))
AS_TEXT(wint_t, fgetwc, (FILE *file), (file))
AS_TEXT(wint_t, ungetwc, (wint_t last, FILE *file), (last, file))
AS_TEXT(wchar_t *, fgetws, (wchar_t *line, int size, FILE *file), (line, size, file))

// The usual handler needs a stack of its own. Wine, which then has none, would exit with 0.
static LONG CALLBACK end_on_overflow(EXCEPTION_POINTERS *what) {
    DWORD code = what->ExceptionRecord->ExceptionCode;
    if (code == EXCEPTION_STACK_OVERFLOW) TerminateProcess(GetCurrentProcess(), code);
    return EXCEPTION_CONTINUE_SEARCH;
}
__attribute__((constructor)) static void watch_the_stack(void) {
    AddVectoredExceptionHandler(1, end_on_overflow);
}
#ifdef __cplusplus
}
#endif
"""
_WRAPPED = (
    *("setlocale", "setvbuf", "setbuf", "fflush"),
    *("getwchar", "getwc", "fgetwc", "ungetwc", "fgetws"),
)
STANDARD_PRINTF = "-D__USE_MINGW_ANSI_STDIO=1"
ENVIRONMENT = {
    "PRINTF_EXPONENT_DIGITS": "2",  # For `1e-05`, and not `1e-005`.
    "LC_ALL": "C",  # With any other, `std::locale("")` throws an exception.
}


def link_options(folder: Path, stack: int) -> list[str]:
    """For a compiler that runs in `folder`, where this leaves two files."""
    (folder / "as-on-linux.c").write_bytes(_AS_ON_LINUX)
    # GCC cannot link its own manifest if its path has a space, so `-B` gives it an empty one.
    (folder / "default-manifest.o").write_bytes(b"/* Nothing. */")
    return [
        *("as-on-linux.c", "-B./", f"-Wl,--stack,{stack}"),
        *(f"-Wl,--wrap={name}" for name in _WRAPPED),
        "-static",  # With GCC's libraries.
    ]
