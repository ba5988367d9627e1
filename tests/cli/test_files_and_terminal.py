"""What the real command may do to files and to the terminal."""

import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from explorer.lecture.file import save_lecture
from explorer.lecture.slides import Lecture, Slide
from explorer.scene.scene import Dataset, Scene, Source
from explorer.scene.sources import chosen_data, read_source
from explorer.tables.reading import ReadOptions

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="POSIX names, links and signals")
ROWS = "x,y\n1,2\n2,3\n4,9\n"
HOSTILE = "a\x1b]0;b\x07\x9b2J\r\u202ec"
WINDOW = """
import sys
from explorer.qt import start_qt
app = start_qt(on_screen=False)
from PySide6.QtCore import QSettings, QTimer
from PySide6.QtWidgets import QFileDialog
QSettings.setPath(QSettings.IniFormat, QSettings.UserScope, sys.argv[1])
QFileDialog.getSaveFileName = lambda *_: ("a.gif", "")
def begin():
    (window,) = [each for each in app.topLevelWidgets() if each.isVisible()]
    window.playback.pause()
    window.export()
    form = window.export_dialog.form
    form.format.setCurrentText("GIF animation")
    form.changed.emit()
    form.shows.setCurrentText("Morph, raw to scaled")
    form.seconds.setText("600")
    window.export_dialog.export_button.click()
QTimer.singleShot(0, begin)
from explorer.cli.main import main
sys.exit(main([]))
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]), prepend=os.pathsep)
    monkeypatch.chdir(tmp_path)
    Path("my.csv").write_text(ROWS)
    slide = Slide(Scene(chosen_data(read_source(Path("my.csv"), ReadOptions(), lambda _: None))))
    save_lecture(Lecture((slide, slide)), Path("two.descent"))


@pytest.fixture
def start():
    started = []

    def heed_signals():  # the tests may run in the background, or under nohup
        for number in (signal.SIGINT, signal.SIGHUP):
            signal.signal(number, signal.SIG_DFL)

    def start(*words):
        started.append(subprocess.Popen([sys.executable, *words], preexec_fn=heed_signals))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


def command(*words):
    done = subprocess.run([sys.executable, "-m", "explorer", *words], capture_output=True)
    return done.returncode, (done.stdout + done.stderr).decode()


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def wait_for_draft(process):
    while not any(".part" in path.name for path in Path().iterdir()):
        assert process.poll() is None
        time.sleep(0.02)


@pytest.mark.parametrize(
    "words",
    [
        "my.csv --compare -o ./my.csv",
        "soft.csv -o set-02.csv",
        "two.descent --data my.csv --slide 1 -o soft.csv",
        "two.descent --data my.csv -o set.csv",
        "two.descent -o lecture.pdf",
    ],
)
def test_no_export_replaces_what_it_read(words):
    Path("soft.csv").symlink_to("my.csv")
    Path("set-02.csv").hardlink_to("my.csv")
    Path("lecture.pdf").symlink_to("two.descent")
    before = files()
    status, printed = command("export", *words.split())
    assert (status, "is made from" in printed, files()) == (2, True, before)


def test_one_read_only_file_stops_the_set_and_a_private_one_stays_private():
    (older := Path("set-02.csv")).write_text("older")
    older.chmod(0o400)
    before = files()
    status, printed = command("export", "two.descent", "-o", "set.csv")
    assert (status, "set-02.csv: it is read-only" in printed, files()) == (2, True, before)
    older.chmod(0o600)
    assert command("export", "two.descent", "-o", "set.csv") == (0, "set-01.csv\nset-02.csv\n")
    assert older.read_text().startswith("step,") and older.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_a_signal_leaves_the_older_file_and_no_draft(start, name):
    Path("a.gif").write_text("older")
    before, number = files(), getattr(signal, name)
    words = "-m explorer export --animate morph --seconds 600 -o a.gif"
    process = start(*words.split())
    wait_for_draft(process)
    process.send_signal(number)
    assert (process.wait(60), files()) == (128 + number, before)


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_ends_the_windows_export_and_leaves_no_draft(start, tmp_path_factory, name):
    before, number = files(), getattr(signal, name)
    process = start("-c", WINDOW, tmp_path_factory.mktemp("preferences"))
    wait_for_draft(process)
    process.send_signal(number)
    assert (process.wait(60), files()) == (-number, before)


@pytest.mark.parametrize(
    "words",
    [
        ["run", f"{HOSTILE}.descent"],
        ["run", "words.descent"],
        ["run", f"--{HOSTILE}"],
        ["export", "-o", f"{HOSTILE}.csv"],
        ["export", "-o", f"{HOSTILE}/a.csv"],
    ],
)
def test_control_characters_do_not_reach_the_terminal(words):
    table = read_source(Path("my.csv"), ReadOptions(), lambda _: None).table
    scene = Scene(Dataset(Source(table, HOSTILE), ("x",), "y"))
    save_lecture(Lecture((Slide(scene),)), Path("words.descent"))
    _, printed = command(*words)
    assert "]0;b" in printed and not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]", printed)


def test_export_names_the_slide_that_newer_data_did_not_reach():
    Path("other.csv").write_text(ROWS.replace("x", "z"))
    sources = (read_source(Path(n), ReadOptions(), lambda _: None) for n in ("my.csv", "other.csv"))
    slides = tuple(Slide(Scene(chosen_data(source)), HOSTILE) for source in sources)
    save_lecture(Lecture(slides), Path("mixed.descent"))
    status, printed = command("export", "mixed.descent", "--data", "my.csv", "-o", "set.csv")
    assert status == 0 and "slide 2" in printed.lower() and "\x1b" not in printed
