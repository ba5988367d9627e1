"""Removing from a download what the app never loads."""

import re
from collections.abc import Iterable
from pathlib import Path

from tools import matching, remove, run

_STANDARD_LIBRARY = """
    test idlelib tkinter turtledemo ensurepip venv pydoc_data config-* site-packages **/__pycache__
"""
# The app uses no network, so OpenSSL goes too. GNU Readline is under the GPL.
_EXTENSIONS = "*test* xx* _tkinter.* _curses* readline.* _ssl.* _hashlib.* *.ico"
_SITE = """
    **/*.pyi numpy/**/tests numpy/f2py numpy/_core/include numpy/_core/lib numpy/random/lib
    pyqtgraph/examples lxml/includes PIL/_avif.* PIL/_webp.* PIL/_imagingtk.* PIL/_imagingcms.*
    shiboken6/include shiboken6/lib shiboken6/*.lib
"""
_QT_PLUGINS = """
    platforms/*qwindows.* platforms/*qxcb.* platforms/*qwayland* platforms/*qoffscreen.*
    imageformats/*qsvg.* imageformats/*qgif.* imageformats/*qjpeg.* iconengines/*
    platforminputcontexts/*compose* platforminputcontexts/*ibus* platformthemes/*portal*
    wayland-decoration-client/* wayland-shell-integration/*xdg-shell*
"""
_QT_FOR_PYQTGRAPH = {"QtSvg", "QtOpenGL", "QtOpenGLWidgets"}
_LIBRARY = re.compile(r".*\.dll|lib.*\.so(\.\d+)+|lib.*-\w{8}\.so", re.IGNORECASE)


def prune_python(standard_library: Path, extensions: Path) -> None:
    remove(*matching(standard_library, _STANDARD_LIBRARY), *matching(extensions, _EXTENSIONS))


def prune_site(site: Path) -> None:
    """Of Qt, it keeps the modules that the app's source names. Their libraries come later."""
    remove(*matching(site, _SITE))
    pyside = site / "PySide6"
    source = "".join(path.read_text("utf-8") for path in (site / "explorer").rglob("*.py"))
    modules = {*re.findall(r"\bQt[A-Z]\w+", source), *_QT_FOR_PYQTGRAPH}
    plugins = next(pyside.rglob("plugins"))
    kept = {
        *matching(pyside, "*.py support/*.py *.dll lib*.so.* Qt/lib/*.so.*"),
        *(path for module in modules for path in pyside.glob(f"{module}.*")),
        *matching(plugins, _QT_PLUGINS),
    }
    remove(*(path for path in pyside.rglob("*") if path.is_file() and path not in kept))


def prune_libraries(folder: Path, programs: Iterable[Path]) -> None:
    """Keeps the shared libraries that the programs, the extensions or Qt's plugins link to."""
    files = [path for path in folder.rglob("*") if path.is_file()]
    plugins = [path for path in files if "plugins" in path.relative_to(folder).parts]
    unused = {path for path in files if _LIBRARY.fullmatch(path.name)} - {*plugins, *programs}
    linking = [*programs, *(p for p in files if p.suffix in (".so", ".pyd", ".dll"))]
    linking = [path for path in linking if path not in unused]
    while linking:
        headers = run("objdump", "--private-headers", *linking).lower()
        needed = set(re.findall(r"^\s+(?:needed|dll name:)\s+(\S+)$", headers, re.MULTILINE))
        linking = [path for path in unused if path.name.lower() in needed]
        unused -= set(linking)
    remove(*unused)
    for path in sorted(folder.rglob("*"), reverse=True):
        if path.is_dir() and not any(path.iterdir()):
            path.rmdir()
