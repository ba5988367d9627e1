"""The Linux download: a folder with its own Python, in an archive."""

import shutil

from bundle import add_app, finish
from project import ARCHIVE, CACHE, PYTHON, RECIPES, ROOT
from pruning import prune_python
from tools import conda_environment, empty_folder, matching, run

# Qt needs these small libraries, which many desktops lack.
_XCB_HELPERS = "xcb-util-cursor", "xcb-util-wm", "xcb-util-keysyms"
_XCB_LIBRARIES = """
    lib/libxcb-cursor.so.* lib/libxcb-icccm.so.* lib/libxcb-keysyms.so.* lib/libxcb-image.so.*
    lib/libxcb-render-util.so.* lib/libxcb-util.so.*
"""
# These must be the system's own, which its graphics drivers were built against.
_SYSTEM = "lib/libxcb* lib/libX* lib/libgcc_s.* lib/libstdc++.*"


def build(quick: bool) -> None:
    environment = conda_environment("linux-64", f"python={PYTHON}", *_XCB_HELPERS)
    download = empty_folder(CACHE / "linux") / "descent-explorer"
    python, libraries = download / "python" / "bin" / "python", download / "python" / "lib"
    standard = libraries / f"python{PYTHON}"
    site = standard / "site-packages"

    shutil.copytree(environment / "lib" / standard.name, standard)
    python.parent.mkdir()
    shutil.copy(environment / "bin" / "python", python)
    prune_python(standard, standard / "lib-dynload")
    run("strip", "--strip-unneeded", python, *standard.glob("lib-dynload/*.so"))
    add_app("linux-64", site)
    for library in set(environment.glob("lib/lib*.so.*")) - set(matching(environment, _SYSTEM)):
        shutil.copy(library, libraries)
    for library in matching(environment, _XCB_LIBRARIES):
        shutil.copy(library, site / "PySide6" / "Qt" / "lib")
    shutil.copy(RECIPES / "linux" / "descent-explorer", download)
    shutil.copy(ROOT / "assets" / "icons" / "app.svg", download / "icon.svg")
    finish(download, site, environment, [python])

    compress = f"--use-compress-program=xz --threads=0 {'-0' if quick else '-6'}"
    owner = "--owner=0", "--group=0"
    run("tar", "--create", compress, *owner, "--file", ARCHIVE, download.name, cwd=download.parent)
