"""What the docs promise about starting, quitting, recovery and files."""

import signal
import subprocess
import sys

import pytest

from explorer.lecture.file import load_lecture, save_lecture
from explorer.lecture.slides import Lecture, Slide
from explorer.scene.sources import sample_scene

ANY, UNSAVED, QUESTION = "Descent Explorer", "unsaved", "^Unsaved work"
SAVED = r"^week2\.descent [^(]"
TIME = 60


@pytest.fixture
def path(desktop):
    made = desktop.folder / "week2.descent"
    save_lecture(Lecture((Slide(sample_scene("houses"), "old"),)), made)
    return made


def titles(path):
    return [slide.title for slide in load_lecture(path).slides]


def test_slides_outlive_a_kill_and_come_back_only_on_a_plain_start(desktop):
    app = desktop.start(title=ANY)
    desktop.press(app, ANY, "ctrl+m", *"kept")
    desktop.wait_for_copy(b'"kept"')
    assert desktop.recovery.stat().st_mode & 0o077 == 0
    app.kill()
    app.wait()

    asked = desktop.start("--sample", "houses", title=ANY)
    desktop.press(asked, ANY, "ctrl+q")
    assert asked.wait(TIME) == 0  # with no question, since it recovered nothing

    app = desktop.start(title="Untitled lecture .unsaved")
    assert [titles(copy) for copy in desktop.copies()] == [["kept"]]
    desktop.press(app, ANY, "ctrl+q")
    desktop.press(app, QUESTION, "Return")
    desktop.press(app, "Save the lecture", "Return")
    assert app.wait(TIME) == 0
    assert titles(desktop.folder / "lecture.descent") == ["kept"]
    assert not list(desktop.recovery.iterdir())


@pytest.mark.parametrize("ending", ["SIGTERM", "SIGINT"])
def test_a_signal_ends_the_app_and_opening_the_file_brings_the_work_back(desktop, path, ending):
    app = desktop.start(path, title=SAVED)
    desktop.press(app, SAVED, "ctrl+m")
    desktop.window(app, UNSAVED)
    app.send_signal(signal.Signals[ending])
    assert app.wait(TIME) == -signal.Signals[ending]
    assert titles(path) == ["old"]

    app = desktop.start(path, title=UNSAVED)
    desktop.press(app, UNSAVED, "ctrl+s")
    desktop.press(app, SAVED, "ctrl+q")
    assert app.wait(TIME) == 0
    assert titles(path) == ["old", ""] and not desktop.copies()


def test_a_start_with_a_table_offers_the_lost_slides(desktop):
    (desktop.folder / "mine.csv").write_text("hours,grade\n5,60\n9,71\n2,48\n")
    app = desktop.start("mine.csv", title="^mine.csv")
    desktop.press(app, ANY, "ctrl+m", *"kept")
    desktop.wait_for_copy(b'"kept"')
    app.kill()
    app.wait()
    app = desktop.start("mine.csv", title="^mine.csv")
    desktop.press(app, ANY, "alt+b")
    desktop.window(app, "Untitled lecture .unsaved")
    assert [titles(copy) for copy in desktop.copies()] == [["kept"]]


def test_two_windows_on_one_lecture_keep_both_versions(desktop, path):
    path.chmod(0o600)
    first, second = (desktop.start(path, title=SAVED) for _ in range(2))
    desktop.press(first, SAVED, "ctrl+m", "a", "ctrl+s", "ctrl+q")
    assert first.wait(TIME) == 0
    desktop.press(second, SAVED, "ctrl+m", "b", "ctrl+s")
    desktop.window(second, QUESTION)
    copy = path.with_name("week2 (2).descent")
    assert (titles(path), titles(copy)) == (["old", "a"], ["old", "b"])
    assert [each.stat().st_mode & 0o777 for each in (path, copy)] == [0o600, 0o600]


def test_a_table_opens_is_reloaded_and_is_never_changed(desktop):
    table = desktop.folder / "marks.csv"
    table.write_text("hours,grade\n5,60\n9,71\n2,48\n")
    app = desktop.start("marks.csv", title="^marks.csv")
    table.write_text(newer := "hours,grade\n5,60\n9,71\n2,48.125\n")
    desktop.press(app, ANY, "ctrl+r")
    desktop.press_until_copied(app, ANY, "ctrl+m", b"48.125")
    assert table.read_text() == newer


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"format": "descent-explorer lecture", "version": 99}', "newer"),
        (b'{"format": "desc', "damaged"),
        (None, "There is no display"),
    ],
)
def test_a_start_that_cannot_work_gets_one_sentence(desktop, path, content, cause):
    environment = dict(desktop.environment)
    if content:
        path.write_bytes(content)
    else:
        for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
            environment.pop(name, None)
    before, command = path.read_bytes(), [sys.executable, "-m", "explorer", path]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=TIME)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1) and cause in done.stderr
    assert path.read_bytes() == before
