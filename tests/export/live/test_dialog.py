"""Writing the live page from the export dialog."""

import pytest
from PySide6.QtCore import Qt

from tests.export.live.reader import slides
from tests.window.export.test_dialog import User


@pytest.fixture
def user(qtbot, window, monkeypatch):
    made = User(qtbot, window, monkeypatch)
    made.open()
    made.choose(made.form.format, "Live")
    yield made
    made.dialog.shut_down()


def test_the_dialog_writes_the_scene_in_the_window(user, window, tmp_path, one_alpha):
    window.session.change("Iterations", iterations=1)
    assert user.form.shows.count() == 1 and not user.form.seconds.isVisible()
    user.type(user.form.title, "Mine")
    user.export(tmp_path / "a.html")
    (slide,) = slides(tmp_path / "a.html")
    assert slide["title"] == "Mine" and slide["rates"][0][0]["steps"] == [0, 1]


def test_recording_shows_its_progress_until_it_is_cancelled(user, qtbot, tmp_path):
    user.start_export(tmp_path / "a.html")
    qtbot.waitUntil(
        lambda: user.dialog.banner.isVisible() and any(tmp_path.iterdir()), timeout=30_000
    )
    qtbot.mouseClick(user.dialog.banner.button, Qt.MouseButton.LeftButton)
    qtbot.waitUntil(lambda: not any(tmp_path.iterdir()), timeout=30_000)
    assert not user.dialog.busy
