"""What GCC on Windows needs to build a program that does what it would on Linux."""

from pathlib import Path

# Pupils call `setlocale` for accents, and `fflush(stdin)` by habit. On Linux neither changes
# what a program reads, nor its decimal point.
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
char *__wrap_setlocale(int category, const char *name) {
    if (!__real_setlocale(category, name)) return NULL;
    __real_setlocale(LC_NUMERIC, "C");
    return __real_setlocale(category, NULL);
}
int __wrap_fflush(FILE *file) { return file == stdin ? 0 : __real_fflush(file); }
__attribute__((constructor)) static void read_every_byte(void) { _setmode(0, _O_BINARY); }
#ifdef __cplusplus
}
#endif
"""


def mingw_options(folder: Path, stack: int) -> list[str]:
    """For a compiler that runs in `folder`, where this leaves two files."""
    (folder / "as-on-linux.c").write_bytes(_AS_ON_LINUX)
    # GCC cannot link its own manifest if its path has a space, so `-B` gives it an empty one.
    (folder / "default-manifest.o").write_bytes(b"/* Nothing. */")
    return [
        *("as-on-linux.c", "-B./", f"-Wl,--stack,{stack},--wrap=setlocale,--wrap=fflush"),
        *("-static", "-D__USE_MINGW_ANSI_STDIO=1"),  # With GCC's libraries, and C's own `printf`.
    ]
