"""Run the checkout's tests on Windows Python under Wine. The arguments are pytest's."""

import shutil
import subprocess
import sys
from pathlib import Path

from project import CACHE, ROOT
from tools import install, remove, windows_python
from wine import virtual_display, windows, windows_path


def _python_with_packages() -> Path:
    folder, wanted = CACHE / "windows-tests", (ROOT / "pyproject.toml").read_bytes()
    site, installed = folder / "Lib" / "site-packages", folder / "installed"
    if not installed.exists() or installed.read_bytes() != wanted:
        print("Installing the packages for Windows…", flush=True)
        remove(folder)
        shutil.copytree(windows_python(), folder, symlinks=True)
        shutil.copytree(folder / "Library" / "bin", folder / "DLLs", dirs_exist_ok=True)
        install("win-64", site, "[dev]")
        remove(site / "explorer")
        installed.write_bytes(wanted)
    (site / "checkout.pth").write_text(windows_path(ROOT), encoding="utf-8")
    return folder / "python.exe"


def main() -> int:
    command = ["wine", str(_python_with_packages()), "-u", "-m", "pytest", *sys.argv[1:]]
    with virtual_display() as display, windows(display) as environment:
        # Under Wine, Python does not start if its output is a file, so it gets a pipe.
        tests = subprocess.Popen(
            command,
            cwd=ROOT,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        relay = subprocess.Popen(["cat"], stdin=tests.stdout)
        status = tests.wait()
    relay.wait()  # only now, since Wine's own services hold the pipe too
    return status


if __name__ == "__main__":
    sys.exit(main())
