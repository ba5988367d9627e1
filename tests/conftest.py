import os

os.environ["QT_QPA_PLATFORM"] = "offscreen"

import pytest
from hypothesis import settings
from PySide6.QtCore import QCoreApplication, QEvent, QSettings
from PySide6.QtWidgets import QApplication

from explorer.progress import report
from explorer.scene.resolve import scaled_cost
from explorer.scene.sources import sample_scene
from explorer.window.main_window import MainWindow
from tests.window import acting

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_preferences(tmp_path_factory):
    folder = str(tmp_path_factory.mktemp("preferences"))
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)


@pytest.fixture
def speed(request, monkeypatch):
    """Whether work is quick, or slow and so done in the background. No clock decides it.

    It is quick unless a test is marked with `acting.at_both_speeds` or `acting.slowly`.
    """
    chosen = getattr(request, "param", "quick")
    monkeypatch.setattr("explorer.window.session.PATIENCE", 60 if chosen == "quick" else -1)
    if chosen == "slow":
        for name in ("problem_of", "_surface"):  # every cost begins with one of these
            monkeypatch.setattr(scaled_cost, name, reporting(getattr(scaled_cost, name)))
    return chosen


def reporting(function):
    def reported(*inputs):
        report(0.0)
        return function(*inputs)

    return reported


@pytest.fixture
def window(qtbot, monkeypatch, speed):
    """The real window on the textbook houses, paused at the last step."""
    made = MainWindow(sample_scene("houses"))
    monkeypatch.setattr(acting, "awaited", made.session if speed == "slow" else None)
    made.resize(1280, 720)
    with qtbot.waitActive(made):
        made.show()
    made.playback.seek(made.playback.last)
    yield made
    made.shut_down()
    made.deleteLater()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert not [each for each in QApplication.topLevelWidgets() if each.isVisible()]
