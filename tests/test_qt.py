import sys

import pytest
from PySide6 import QtWidgets

from explorer.errors import InputError
from explorer.qt import start_qt


@pytest.mark.parametrize("system", ["linux", "win32", "darwin"])
def test_only_linux_draws_offscreen_and_is_told_of_apt(monkeypatch, system):
    class Application(list):
        instance = setApplicationName = staticmethod(lambda *_: None)

    monkeypatch.setattr(sys, "platform", system)
    monkeypatch.setattr(QtWidgets, "QApplication", Application)
    assert ("offscreen" in start_qt(on_screen=False)) == (system == "linux")
    monkeypatch.setitem(sys.modules, "PySide6.QtWidgets", None)
    with pytest.raises(InputError) as raised:
        start_qt(on_screen=False)
    assert ("apt install" in str(raised.value)) == (system == "linux")
