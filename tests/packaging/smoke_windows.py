"""The Windows installer under Wine: installing, using and uninstalling, in this order."""

import shutil
import struct
from dataclasses import replace
from pathlib import Path

import pytest
from project import DIST, INSTALLER
from wine import run_quietly, virtual_display, windows

from tests.packaging.downloads import LESSON, PATIENCE, Download, EveryDownload, wait_for

LONG_PATH = ";".join(rf"%USERPROFILE%\tools\number {number}" for number in range(100))
GUI, CONSOLE = 2, 3  # the subsystems that a program's header may name


@pytest.fixture(scope="module")
def bare(tmp_path_factory):
    """A Windows on which nothing is installed yet, whose user has a very long PATH."""
    with virtual_display() as display, windows(display) as environment:
        (user,) = Path(environment["WINEPREFIX"]).glob("drive_c/users/*/AppData")
        folder = user / "Local" / "Programs" / "Descent Explorer"
        command = ["wine", str(folder / "bin" / "descent-explorer.exe")]
        python = ["wine", str(folder / "python" / "python.exe")]
        work = tmp_path_factory.mktemp("work")
        made = Download("windows", folder, work, environment, command, python)
        # Wine's services start now, or they would keep the next program's pipes open.
        run_quietly(environment, "wineserver", "--wait")
        run_quietly(environment, "wineserver", "--persistent")
        value = "/v", "Path", "/t", "REG_EXPAND_SZ", "/d", LONG_PATH, "/f"
        run_quietly(environment, "wine", "reg", "add", r"HKCU\Environment", *value)
        yield made


@pytest.fixture(scope="module")
def download(bare):
    bare.run("wine", INSTALLER, "/S")
    return bare


@pytest.fixture
def double_click(download):
    """Windows merges the user's file types with the machine's. Wine reads only the machine's."""
    keys = [rf"Software\Classes\{name}" for name in (".descent", "DescentExplorer.Lecture")]
    for key in keys:
        download.run("wine", "reg", "copy", rf"HKCU\{key}", rf"HKLM\{key}", "/s", "/f")
    yield lambda name: download.start("wine", "start", "/wait", name)
    for key in keys:
        download.run("wine", "reg", "delete", rf"HKLM\{key}", "/f")


def user_path(download):
    listing = download.run("wine", "reg", "query", r"HKCU\Environment", "/v", "Path")
    return listing.split("REG_EXPAND_SZ")[1].strip()


def mentions_in_the_registry(download):
    lines = []
    for hive in ("HKCU", "HKLM"):
        download.run("wine", "reg", "export", hive, "hive.reg", "/y")
        lines += (download.work / "hive.reg").read_text("utf-16", "replace").splitlines()
    return [line for line in lines if "descent" in line.lower()]


def drive(download):
    return Path(download.environment["WINEPREFIX"]) / "drive_c"


def subsystem(program):
    data = program.read_bytes()
    (header,) = struct.unpack_from("<I", data, 0x3C)
    return struct.unpack_from("<H", data, header + 92)[0]


class TestWindows(EveryDownload):
    def test_only_the_command_has_a_console(self, download):
        assert subsystem(download.folder / "Descent Explorer.exe") == GUI
        assert subsystem(download.folder / "bin" / "descent-explorer.exe") == CONSOLE

    def test_the_command_is_on_the_path_once_after_installing_twice(self, download):
        stale = download.folder / "python" / "of an older version.py"
        stale.touch()
        download.run("wine", INSTALLER, "/S")
        assert not stale.exists()
        before, _, added = user_path(download).rpartition(";")
        assert before == LONG_PATH
        # Wine does not hand so long a PATH to programs, so the entry is given alone.
        terminal = replace(download, environment=download.environment | {"WINEPATH": added})
        assert "usage:" in terminal.run("wine", "cmd", "/c", "descent-explorer", "--help")

    def test_the_start_menu_opens_the_window_which_then_cannot_be_replaced(self, download):
        (shortcut,) = drive(download).glob("users/**/Start Menu/Programs/Descent Explorer.lnk")
        app = download.start("wine", "start", "/unix", shortcut)
        wait_for(lambda: download.windows_titled("Descent Explorer"))
        download.run("wine", INSTALLER, "/S", status=2)
        download.see_descent_and_quit(app, "Descent Explorer", "window")

    def test_a_double_click_opens_a_lecture(self, download, double_click):
        shutil.copy(LESSON, download.work / "week 2 α.descent")
        app = double_click("week 2 α.descent")
        download.see_descent_and_quit(app, "week 2", "lecture")

    def test_a_damaged_lecture_is_answered_with_a_dialog(self, download, double_click):
        (download.work / "cut.descent").write_bytes(LESSON.read_bytes()[:300])
        app = double_click("cut.descent")
        wait_for(lambda: download.windows_titled("^Descent Explorer$"))
        wait_for(lambda: len(download.screen().getcolors(2**24)) > 10)
        download.screen().save(DIST / "smoke-windows-damaged.png")
        download.press("^Descent Explorer$", "Return")
        app.communicate(timeout=PATIENCE)
        assert app.returncode == 2

    def test_uninstalling_leaves_only_the_preferences(self, download):
        assert mentions_in_the_registry(download)
        download.run("wine", download.folder / "Uninstall.exe", "/S")
        wait_for(lambda: not mentions_in_the_registry(download))  # it goes on in a copy of itself
        assert user_path(download) == LONG_PATH
        left = [path for path in drive(download).rglob("*") if "descent" in path.name.lower()]
        assert {path.parts[-2:] for path in left} <= {("Roaming", "descent-explorer")}
