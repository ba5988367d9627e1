"""The Linux download, in a minimal Debian that has no Python. Making and entering it needs root."""

import os
import shutil

import pytest
from project import ARCHIVE, CACHE
from tools import empty_folder, remove, run
from wine import virtual_display

from tests.packaging.downloads import Download, EveryDownload

# What docs/install.md says that the system must have.
SYSTEM_PACKAGES = """
    libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 libxkbcommon-x11-0 libxcb-randr0
    libxcb-render0 libxcb-shape0 libxcb-shm0 libxcb-sync1 libxcb-xfixes0
"""
INSIDE = "/opt/my apps/descent-explorer"


@pytest.fixture(scope="module")
def root():
    assert os.geteuid() == 0, "debootstrap and chroot need root"
    folder = CACHE / "debian"
    made_with = folder / "made-with"
    if not made_with.exists() or made_with.read_text() != SYSTEM_PACKAGES:
        packages = f"--include={','.join(SYSTEM_PACKAGES.split())}"
        remove(folder)
        # Its own mount namespace, so that nothing stays mounted if it is interrupted.
        run("unshare", "--mount", "debootstrap", "--variant=minbase", packages, "bookworm", folder)
        made_with.write_text(SYSTEM_PACKAGES)
    assert not list(folder.glob("usr/bin/python*")) + list(folder.glob("usr/lib/*/libpython*"))
    return folder


@pytest.fixture(scope="module")
def download(root):
    folder, home = root / INSIDE.lstrip("/"), empty_folder(root / "home" / "student")
    run("tar", "--extract", "--file", ARCHIVE, cwd=empty_folder(folder.parent))
    (home / "link").symlink_to(f"{INSIDE}/descent-explorer")
    shutil.chown(home, 1000, 1000)
    enter = [shutil.which("unshare"), "--pid", "--kill-child", "--mount-proc", f"--root={root}"]
    enter += ["--wd=/home/student", "--setuid=1000", "--setgid=1000"]
    with virtual_display() as display:
        environment = {"DISPLAY": display, "HOME": "/home/student", "LANG": "C.UTF-8"}
        environment["PATH"] = "/usr/bin:/bin"
        python = [*enter, f"{INSIDE}/python/bin/python", "-I"]
        yield Download("linux", folder, home, environment, [*enter, "./link"], python)


class TestLinux(EveryDownload):
    def test_the_window_opens_and_draws(self, download):
        app = download.start(*download.command)
        download.see_descent_and_quit(app, "Descent Explorer", "window")
