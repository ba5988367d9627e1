"""./run pictures: regenerates docs/pictures from the real window and the export command."""

import shlex
import tempfile
from pathlib import Path

from PySide6.QtCore import QSettings

from explorer.cli.main import main
from explorer.qt import start_qt

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"
FIGURES = {
    "morph.gif": "--animate morph --size 880x470 --no-data-line",
    "features.png": "--compare --view features --size 1280x900 --no-data-line",
    "views.png": "--view bowl --step 20 --size 1100x620",
    "race.png": "--function rosenbrock --race momentum adam --size 1100x620",
}


def photograph_window(path):
    from explorer.scene import sources
    from explorer.window.main_window import MainWindow

    window = MainWindow(sources.sample_scene())
    window.resize(1280, 720)
    window.show()
    window.playback.seek(60)
    start_qt(on_screen=False).processEvents()
    window.view.come_to_rest()
    window.grab().save(str(path))
    window.close()


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    start_qt(on_screen=False)
    with tempfile.TemporaryDirectory() as preferences:
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, preferences)
        photograph_window(FOLDER / "window.png")
    for name, options in FIGURES.items():
        assert main(["export", *shlex.split(options), "-o", str(FOLDER / name)]) == 0
