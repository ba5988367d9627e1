"""The Windows download: an installer, built on Linux."""

import os
import shutil
from pathlib import Path
from string import Template

from bundle import add_app, finish
from PIL import Image
from project import CACHE, INSTALLER, NAME, PYTHON, RECIPES, ROOT, VERSION
from pruning import prune_python
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from tools import empty_folder, matching, remove, run, windows_python

_RECIPE = RECIPES / "windows"
_PYTHON_DLL = f"python{PYTHON.replace('.', '')}.dll"


def build(quick: bool) -> None:
    environment, work = windows_python(), empty_folder(CACHE / "windows")
    download = work / "files"
    python = download / "python"
    site = python / "Lib" / "site-packages"

    for name in ("Lib", "DLLs"):
        shutil.copytree(environment / name, python / name)
    for file in matching(environment, "*.dll python.exe"):
        shutil.copy(file, python)
    for file in environment.glob("Library/bin/*.dll"):
        if not (python / file.name).exists():
            shutil.copy(file, python / "DLLs")
    remove(*matching(python, "api-ms-win-* ucrtbase.dll"))  # they are part of Windows 10
    prune_python(python / "Lib", python / "DLLs")
    # With this file, Python ignores the registry and the environment of any other Python.
    (python / _PYTHON_DLL).with_suffix("._pth").write_text("Lib\nDLLs\nLib/site-packages\n")
    add_app("win-64", site)
    shutil.copy(_RECIPE / "search_path.py", python)
    finish(download, site, environment, [python / "python.exe"])

    _write_pictures(work)
    (download / "bin").mkdir()
    _compile_launcher(work, download / "bin" / "descent-explorer.exe", "explorer", "console")
    _compile_launcher(work, download / f"{NAME}.exe", "explorer.cli.windowed", "windows")
    settings = {
        "NAME": NAME,
        "VERSION": VERSION,
        "WORK": work,
        "OUTPUT": INSTALLER,
        "COMPRESSOR": "zlib" if quick else "lzma",
    }
    definitions = (f"-D{key}={value}" for key, value in settings.items())
    run("makensis", "-V2", "-WX", *definitions, _RECIPE / "installer.nsi")


def _write_pictures(work: Path) -> None:
    """The icon, and the panel beside the installer's welcome."""
    image = QImage(256, 256, QImage.Format.Format_RGBA8888)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(ROOT / "assets" / "icons" / "app.svg")).render(painter)
    icon = Image.frombytes("RGBA", (256, 256), bytes(image.constBits()))
    icon.save(work / "app.ico")
    panel = Image.new("RGB", (328, 628), "#f3f4f6")  # twice its size, for dense screens
    panel.paste(icon, (36, 60), icon)
    panel.save(work / "welcome.bmp")


def _compile_launcher(work: Path, program: Path, module: str, subsystem: str) -> None:
    """A program of its own, so that the taskbar and "Open with" show the app and not Python."""
    template = Template((_RECIPE / "launcher.rc").read_text(encoding="utf-8"))
    script = template.substitute(name=NAME, version=VERSION, numbers=VERSION.replace(".", ","))
    (work / "launcher.rc").write_text(script, encoding="utf-8")
    run("x86_64-w64-mingw32-windres", f"-I{_RECIPE}", "launcher.rc", "resources.o", cwd=work)
    library = os.path.relpath(work / "files" / "python" / _PYTHON_DLL, program.parent)
    defines = f'-DMODULE=L"{module}"', f'-DLIBRARY=L"{library}"'
    options = "-O2", "-s", "-Wall", "-Werror", "-municode", f"-m{subsystem}"
    sources = _RECIPE / "launcher.c", work / "resources.o"
    run("x86_64-w64-mingw32-gcc", *options, *defines, *sources, "-o", program)
