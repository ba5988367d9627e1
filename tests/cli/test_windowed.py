"""The entry point that has no console."""

import gc
import sys
import tomllib
from pathlib import Path

import pytest

from explorer.cli import windowed


@pytest.fixture
def start(monkeypatch):
    """Runs it as Windows does, with no streams, and gives the status and the dialogs."""

    def started(*words):
        shown = []
        with monkeypatch.context() as patch:
            patch.setattr(windowed, "_show", lambda text, failed: shown.append((text, failed)))
            patch.setattr(sys, "stdout", None)
            patch.setattr(sys, "stderr", None)
            return windowed.main([str(word) for word in words]), shown

    return started


def test_a_damaged_lecture_is_named_in_a_dialog(start, tmp_path):
    path = tmp_path / "week2.descent"
    path.write_text('{"slides": [')
    status, [(text, failed)] = start(path)
    assert status == 2 and failed and "week2.descent" in text and "Traceback" not in text


def test_help_is_shown_from_its_beginning(start):
    status, [(text, failed)] = start("--help")
    assert status == 0 and not failed and text.startswith("usage:")


def test_a_bug_shows_its_cause(start, monkeypatch):
    monkeypatch.setattr("explorer.cli.main.resolve", lambda scene: 1 / 0)
    status, [(text, failed)] = start()
    assert status == 1 and failed and text.endswith("ZeroDivisionError: division by zero")


def test_a_window_that_closes_well_leaves_no_dialog(start, monkeypatch, request):
    request.addfinalizer(gc.unfreeze)  # a launch hides all objects from gc, even hypothesis's

    def run_window(*given, **options):
        print("a library's warning", file=sys.stderr)
        return 0

    monkeypatch.setattr("explorer.window.app.run_window", run_window)
    assert start() == (0, [])


@pytest.mark.skipif(sys.platform == "win32", reason="./run smoke sees Windows' own dialog")
def test_the_dialog_shows_plain_text_and_a_terminal_hears_it_too(qapp, capsys):
    from PySide6.QtCore import Qt, QTimer

    seen = []

    def look():
        dialog = qapp.activeModalWidget()
        seen.append((dialog.text(), dialog.textFormat()))
        dialog.accept()

    QTimer.singleShot(0, look)
    assert windowed.main(["<b>absent.csv"]) == 2
    assert seen == [(capsys.readouterr().err.strip(), Qt.TextFormat.PlainText)]
    assert "<b>absent.csv" in seen[0][0]


def test_the_version_is_the_projects(start):
    text = (Path(__file__).parents[2] / "pyproject.toml").read_text(encoding="utf-8")
    version = tomllib.loads(text)["project"]["version"]
    assert start("--version") == (0, [(f"Descent Explorer {version}", False)])
