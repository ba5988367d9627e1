"""A Windows 10 to test on: Wine, with stand-ins for the system libraries that Wine 8 lacks."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tools import conda_environment, run, windows_python

_ICU = 78
_OVERRIDES = (
    "mscoree,mshtml=",  # or Wine offers to download .NET and a browser engine
    "winemenubuilder.exe=",  # or it adds entries to the Linux desktop's menu
    "winedbg.exe=",  # or a crash waits for a click
    "wbemprox=",  # Python's platform module asks it for more than it has
    "ucrtbase,mscms=n,b",
    # A new Windows has no Visual C++ runtime, so Wine's must not stand in for a missing one.
    "vcruntime140,vcruntime140_1,msvcp140,msvcp140_1,msvcp140_2=n",
)


@contextmanager
def windows(display: str) -> Iterator[dict[str, str]]:
    """Yields the environment in which `wine` runs programs on a new Windows of its own."""
    with TemporaryDirectory() as folder:
        prefix = Path(folder) / "wine"
        environment = os.environ | {
            "DISPLAY": display,
            "HOME": folder,  # Wine links Documents and the Desktop to it
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": ";".join(_OVERRIDES),
        }
        environment.pop("QT_QPA_PLATFORM", None)
        try:
            for words in (["wineboot", "--init"], ["winecfg", "-v", "win10"]):
                run_quietly(environment, "wine", *words)
            _add_libraries(prefix / "drive_c" / "windows" / "system32", Path(folder))
            yield environment
        finally:
            for option in ("--kill", "--wait"):  # the programs of this prefix only
                subprocess.run(["wineserver", option], env=environment)


@contextmanager
def virtual_display() -> Iterator[str]:
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1920x1080x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


def run_quietly(environment: dict[str, str], *words: str) -> None:
    """With no pipes, which the services that Wine starts would keep open."""
    nowhere = subprocess.DEVNULL
    subprocess.run(words, env=environment, check=True, stdout=nowhere, stderr=nowhere)


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def _add_libraries(system: Path, work: Path) -> None:
    def add(library: Path) -> None:
        (system / library.name).unlink(missing_ok=True)
        shutil.copy(library, system)

    def make(name: str, exports: dict[str, str]) -> None:
        lines = "".join(f"{export} = {target}\n" for export, target in exports.items())
        (work / "exports.def").write_text(f"EXPORTS\n{lines}")
        (work / "nothing.c").write_text("void *nothing(void) { return 0; }\n")
        run("x86_64-w64-mingw32-gcc", "-shared", "nothing.c", "exports.def", "-o", name, cwd=work)
        add(work / name)

    add(windows_python() / "ucrtbase.dll")  # numpy needs C's complex functions
    # Rust's standard library takes its random numbers from here.
    make("bcryptprimitives.dll", {"ProcessPrng": "advapi32.SystemFunction036"})
    # Qt asks for the screen's colour profile, and is content with none.
    profiles = "OpenColorProfileW CloseColorProfile GetColorProfileFromHandle WcsCreateIccProfile"
    make("mscms.dll", dict.fromkeys(profiles.split(), "nothing"))
    # Windows has ICU under names without a version. Qt uses its converters.
    icu = conda_environment("win-64", f"icu={_ICU}") / "Library" / "bin"
    for part in ("uc", "dt"):
        add(icu / f"icu{part}{_ICU}.dll")
    headers = run("objdump", "--private-headers", icu / f"icuuc{_ICU}.dll")
    converters = re.findall(rf"\b(ucnv_\w+)_{_ICU}$", headers, re.IGNORECASE | re.MULTILINE)
    make("icuuc.dll", {name: f"icuuc{_ICU}.{name}_{_ICU}" for name in converters})
