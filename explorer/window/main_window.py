"""The main window: it puts the parts together."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QMainWindow

from explorer.errors import InputError
from explorer.export.still import render_image, save_png
from explorer.figures.dress import Dress
from explorer.scene.scene import Scene
from explorer.window.commands import Commands
from explorer.window.figure_view import FigureView
from explorer.window.menus import build_menus
from explorer.window.opener import Opener, origin_of
from explorer.window.playback import Playback
from explorer.window.preferences import Preferences
from explorer.window.session import Session
from explorer.window.sidebar import Sidebar
from explorer.window.transport import Transport
from explorer.window.widgets.banner import Banner
from explorer.window.widgets.basics import Button, column, holder, icon, row

if TYPE_CHECKING:
    from explorer.window.table_view import TableView

_USUAL_SIZE = QSize(1500, 900)
_SLIDE = QSize(1920, 1080)


class MainWindow(QMainWindow):
    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self.preferences = preferences = Preferences(self)
        self.session = session = Session(scene, self)
        self.playback = playback = Playback(session)
        self.view = FigureView(session, playback, preferences, Dress(smallest_unit=0.9))
        self.banner = Banner(self.view)
        self.opener = Opener(self, session, preferences, self.banner)
        self.table_view: TableView | None = None
        self.commands = commands = Commands(self)
        build_menus(self)

        self.sidebar = Sidebar(session, preferences, commands, self.opener)
        self.transport = Transport(session, playback, preferences, commands)
        viewing = ("fit all", "fit path", "true_scale", "log_cost")
        self.buttons = {name: Button(commands[name], "flat") for name in viewing}
        self.buttons |= {name: Button(commands[name]) for name in ("compare", "copy", "export")}
        buttons = list(self.buttons.values())
        toolbar = row(*buttons[: len(viewing)], None, *buttons[len(viewing) :])
        toolbar.setContentsMargins(0, 4, 10, 6)
        stage = column(toolbar, self.view, self.transport, spacing=0)
        stage.setStretch(1, 1)
        self.setCentralWidget(holder(row(self.sidebar, stage, spacing=0)))

        session.changed.connect(self._show_state)
        session.failed.connect(lambda message: self.banner.tell(message, error=True))
        self._show_state()
        self.setAcceptDrops(True)
        self.setWindowIcon(icon("app"))
        self.resize(_USUAL_SIZE.boundedTo(self.screen().availableSize() * 0.9))
        self.view.setFocus()

    def copy(self) -> None:
        image = render_image(self.session.result, self.playback.step, _SLIDE, self._export_dress())
        QApplication.clipboard().setImage(image)
        self.banner.tell("The figure is on the clipboard.")

    def export(self) -> None:
        name, _ = QFileDialog.getSaveFileName(self, "Export", "descent.png", "PNG (*.png)")
        if name:
            try:
                save_png(
                    Path(name),
                    self.session.result,
                    self.playback.step,
                    _SLIDE,
                    self._export_dress(),
                )
            except InputError as error:
                self.banner.tell(str(error), error=True)

    def show_table(self) -> None:
        from explorer.window.table_view import TableView

        self.table_view = self.table_view or TableView(self.session, self.preferences, self)
        self.table_view.show()
        self.table_view.raise_()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if origin_of(event.mimeData()) is not None:
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.opener.take(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        self.shut_down()

    def shut_down(self) -> None:
        """Stop all that runs."""
        self.playback.pause()
        self.opener.jobs.shut_down()

    def _export_dress(self) -> Dress:
        return Dress(self.preferences.theme_name, self.preferences.notation_name, data_line=True)

    def _show_state(self) -> None:
        scene = self.session.scene
        self.commands.refresh()
        self.banner.clear_error()
        stretched = any(trace.frame.stretched for trace in self.session.result.traces)
        self.commands["true_scale"].setEnabled(stretched or scene.true_scale)
        self.setWindowTitle(f"{scene.data.source.title} – Descent Explorer")
