import os

os.environ["QT_QPA_PLATFORM"] = "offscreen"

import pytest
from hypothesis import settings
from PySide6.QtCore import QCoreApplication, QEvent, QSettings
from PySide6.QtWidgets import QApplication

from explorer.scene.sources import sample_scene
from explorer.window.main_window import MainWindow

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_preferences(tmp_path_factory):
    folder = str(tmp_path_factory.mktemp("preferences"))
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)


@pytest.fixture
def window(qtbot, monkeypatch):
    """The real window on the opening sample, paused at the last step."""
    # So that a busy machine does not decide what is computed in the background.
    monkeypatch.setattr("explorer.window.session.PATIENCE", 60)
    made = MainWindow(sample_scene())
    made.resize(1280, 720)
    with qtbot.waitActive(made):
        made.show()
    made.playback.seek(made.playback.last)
    yield made
    made.shut_down()
    made.deleteLater()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert not [each for each in QApplication.topLevelWidgets() if each.isVisible()]
