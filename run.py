#!/usr/bin/env python3
"""Run Rejilla from a clone, with nothing but Python. The first run sets up `.venv`.

This runs before the catalogue's library is installed, so its few messages bring their own Spanish.
"""

import hashlib
import importlib.util
import os
import signal
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
IS_WINDOWS = os.name == "nt"
PYTHON = str(HOME / ("Scripts/python.exe" if IS_WINDOWS else "bin/python"))
INTERRUPTED = 130
USAGE = (
    """\
{run}                          open the page, as a double click on run.py does
{run} COMMAND [OPTIONS]        any rejilla command; each has a --help
{run} test [PYTEST OPTIONS]    ruff, mypy and the tests
{run} benchmark NAME           a benchmark
{run} catalogue [CODE]         update the translations, or start one

The commands are solve, grille, codenames, segments, contest and web. For example:
{run} solve codenames examples/codenames.txt""",
    """\
{run}                          abre la página, igual que un doble clic en run.py
{run} COMANDO [OPCIONES]       cualquier comando de rejilla; todos tienen --help
{run} test [OPCIONES]          ruff, mypy y las pruebas, con las opciones de pytest
{run} benchmark NOMBRE         una medida de velocidad
{run} catalogue [CÓDIGO]       actualiza las traducciones, o empieza una

Los comandos son solve, grille, codenames, segments, contest y web. Por ejemplo:
{run} solve codenames examples/codenames.txt""",
)


class SetUpError(Exception):
    """Its text is for the user."""


def worded(english: str, spanish: str) -> str:
    """The message in the user's language; in both, if Rejilla cannot be asked which that is."""
    if sys.version_info < (3, 11) or not (ROOT / "src/rejilla").is_dir():
        return f"{english}\n{spanish}"
    sys.path.insert(0, str(ROOT / "src"))
    from rejilla.base.locales import nearest_locale, system_wishes

    chosen = sys.argv[2:3] if sys.argv[1:2] == ["--locale"] else []
    return spanish if nearest_locale(*chosen, *system_wishes()) == "es" else english


def tell(english: str, spanish: str) -> None:
    print(worded(english, spanish), file=sys.stderr, flush=True)


def installer() -> "list[str]":
    """A pip command that installs into `.venv`, which is made unless it has been used before."""
    if importlib.util.find_spec("ensurepip"):
        if not (os.path.exists(PYTHON) and any(HOME.glob("installed*"))):
            venv.create(HOME, with_pip=True, symlinks=not IS_WINDOWS)
        return [PYTHON, "-m", "pip"]
    # Debian and Ubuntu ship Python without ensurepip; their own pip can still fill a venv.
    if not importlib.util.find_spec("pip"):
        english = "This Python has no pip. On Debian or Ubuntu: sudo apt install python3-venv"
        spanish = "Este Python no tiene pip. En Debian o Ubuntu: sudo apt install python3-venv"
        raise SetUpError(worded(english, spanish))
    venv.create(HOME, symlinks=True)
    return [sys.executable, "-m", "pip", "--python", PYTHON]


def refuse_what_cannot_run() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - an old Python needs to be told
        english = "Rejilla needs Python 3.11 or newer, from python.org."
        spanish = "Rejilla necesita Python 3.11 o posterior, de python.org."
        raise SetUpError(worded(english, spanish))
    if not (ROOT / "pyproject.toml").exists():  # As after a double click inside the zip.
        english = "run.py needs the rest of Rejilla's folder. Extract the whole zip first."
        spanish = "run.py necesita el resto de la carpeta de Rejilla. Extrae antes todo el zip."
        raise SetUpError(worded(english, spanish))


def set_up(extras: str) -> None:
    """Install the project, unless this place and this pyproject.toml are installed already."""
    stamp = HOME / f"installed{extras}"
    state = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == state and os.path.exists(PYTHON):
        return
    try:
        install(extras)
        stamp.write_text(state)
    except (OSError, subprocess.CalledProcessError) as error:
        english = f"The set-up failed ({error}). Copy Rejilla to a folder of your own, and retry."
        spanish = f"La instalación falló ({error}). Copia Rejilla a una carpeta tuya y repite."
        raise SetUpError(worded(english, spanish)) from None


def install(extras: str) -> None:
    tell(
        "Step 1 of 3: making the folder .venv. This set-up is done once.",
        "Paso 1 de 3: creando la carpeta .venv. Esta instalación se hace una sola vez.",
    )
    # A library's newest release may have no wheel here, as llvmlite's has none for an Intel Mac.
    pip = [*installer(), "install", "--prefer-binary", "--editable", f".{extras}"]
    tell(
        "Step 2 of 3: downloading the libraries, which may take some minutes.",
        "Paso 2 de 3: descargando las bibliotecas, lo que puede tardar unos minutos.",
    )
    quiet = [] if sys.stderr.isatty() else ["--quiet"]
    if subprocess.call([*pip, *quiet], cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        english = "pip failed, as it says above. Check the internet connection, and try again."
        spanish = "pip falló, como dice arriba. Comprueba la conexión a internet y repite."
        raise SetUpError(worded(english, spanish))
    tell("Step 3 of 3: preparing Rejilla.", "Paso 3 de 3: preparando Rejilla.")
    # Before 3.13, Python misreads a path such as `C:\Users\José` in the file that leads to `src`.
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": str(HOME)}))
    for link in packages.glob("*rejilla*.pth"):
        link.write_text(os.path.relpath(ROOT / "src", packages))
    subprocess.call([PYTHON, "-m", "compileall", "-q", "src"], cwd=ROOT, stdout=sys.stderr)


def waited_for(*arguments: str) -> int:
    """Run the venv's Python, and leave Ctrl-C to it."""
    signal.signal(signal.SIGINT, lambda number, frame: None)
    return subprocess.call([PYTHON, *arguments])


def become(*arguments: str) -> int:
    """Hand this process over to the venv's Python, where the system can."""
    if IS_WINDOWS:
        return waited_for(*arguments)
    return os.execv(PYTHON, [PYTHON, *arguments])


def test(options: "list[str]") -> int:
    checks = ["ruff", "check"], ["ruff", "format", "--check"], ["mypy"]
    for_windows = ["mypy", "--platform", "win32", "--cache-dir", ".mypy_cache/windows"]
    commands = [[PYTHON, "-m", *check] for check in (*checks, for_windows)]
    if any(map(subprocess.call, [*commands, [str(Path(PYTHON).with_name("lint-imports"))]])):
        return 1
    return become("-m", "pytest", *options)


def run(arguments: "list[str]") -> int:
    if arguments in (["-h"], ["--help"]):
        print(worded(*USAGE).format(run="py run.py" if IS_WINDOWS else "python3 run.py"))
        return 0
    refuse_what_cannot_run()
    command, *rest = arguments or [""]
    set_up("[test]" if command == "test" else "")
    if not arguments:
        return waited_for("-m", "rejilla", "web")
    if command not in ("test", "benchmark", "catalogue"):
        return become("-m", "rejilla", *arguments)
    os.chdir(ROOT)
    if command == "test":
        return test(rest)
    return become("-m", "benchmarks" if command == "benchmark" else "tools.catalogue", *rest)


def main(arguments: "list[str]") -> int:
    try:
        status = run(arguments)
    except SetUpError as error:
        print(error, file=sys.stderr)
        status = 1
    # The window that a double click opened would close on the message.
    if status not in (0, INTERRUPTED) and not arguments and sys.stdin and sys.stdin.isatty():
        signal.signal(signal.SIGINT, signal.default_int_handler)
        tell("Press Enter to close.", "Presiona Enter para cerrar.")
        sys.stdin.readline()
    return status


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
