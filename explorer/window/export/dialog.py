"""The export dialog. It works from a frozen request, so the window stays free meanwhile."""

from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, QStandardPaths, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QDialog, QFileDialog, QMessageBox, QPushButton

from explorer.errors import InputError
from explorer.export.request import Request
from explorer.export.settings import FORMATS
from explorer.export.writing import export
from explorer.window.export.form import ExportForm
from explorer.window.export.preview import ExportPreview
from explorer.window.export.remembered import remember, remembered
from explorer.window.widgets.banner import Banner
from explorer.window.widgets.basics import column, describe, label, row
from explorer.window.widgets.jobs import Jobs

if TYPE_CHECKING:
    from explorer.window.main_window import MainWindow

_USUAL_SIZE = QSize(1120, 590)
_FORM_WIDTH = 310
_FOLDER = "export folder"


class ExportDialog(QDialog):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self.setWindowTitle("Export")
        self._window, self._preferences = window, window.preferences
        self._prefilled = ("", "")
        self._remembered = remembered(self._preferences)
        self.form = ExportForm(self._remembered)
        self.form.setFixedWidth(_FORM_WIDTH)
        self.preview = ExportPreview()
        self.banner = Banner(self.preview)
        self.jobs = Jobs(self.banner)
        self.problem = label(wrap=True)
        self.close_button = QPushButton("Close", autoDefault=False)
        describe(self.close_button, "Close", "Close this dialog, and cancel an export under way")
        self.close_button.clicked.connect(self.reject)
        self.export_button = QPushButton("Export…", default=True)
        describe(self.export_button, "Export", "Choose where to write the file")
        self.export_button.clicked.connect(self._choose_file)

        foot = row(self.problem, self.close_button, self.export_button, spacing=8)
        foot.setStretch(0, 1)
        body = row(column(self.form, None), self.preview, spacing=18)
        body.setStretch(1, 1)
        layout = column(body, foot, spacing=10, margin=16)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.resize(_USUAL_SIZE.boundedTo(window.screen().availableSize() * 0.92))

        # One preview for a burst of changes. The window has a timer of its own, or its playback
        # would keep putting off the answer to what is typed here.
        self._typing = QTimer(self, singleShot=True, interval=60)
        self._following = QTimer(self, singleShot=True, interval=120)
        for timer in (self._typing, self._following):
            timer.timeout.connect(self._refresh)
        self.form.changed.connect(self._typing.start)
        for changed in (window.session.changed, window.playback.moved, self._preferences.changed):
            changed.connect(self._follow_window)
        window.deck.moved.connect(self._follow_window)

    @property
    def busy(self) -> bool:
        waiting = self._typing.isActive() or self._following.isActive()
        return waiting or self.preview.jobs.busy or self.jobs.busy

    def shut_down(self) -> None:
        """Stop all that runs, and wait until a cancelled export has removed its drafts."""
        self.hide()
        self.preview.jobs.shut_down()
        self.jobs.shut_down()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # which is only being minimised
            self._following.stop()
            if self._typing.isActive():
                self._refresh()  # to remember the last change
            self.preview.jobs.cancel()
            self.jobs.cancel()
            self.banner.hide()

    def _follow_window(self) -> None:
        if self.isVisible():
            self._following.start()

    def _refresh(self) -> Request | None:
        """Gives what the controls now ask for, or shows why they cannot be used."""
        self._typing.stop()
        self._following.stop()
        window = self._window
        self.form.offer_lecture(window.deck.lecture)
        self._prefill_words()
        scene, step, length = window.session.scene, window.playback.step, window.playback.last
        try:
            request = self.form.request(scene, step, length, self._preferences.notation_name)
            request.check()
        except InputError as error:
            self.problem.setText(str(error))
            self.problem.setStyleSheet(f"color: {self._preferences.theme.danger}")
            self._allow_export(False)
            return None
        self.problem.clear()
        self._allow_export(True)
        if (settings := self.form.settings()) != self._remembered:
            remember(self._preferences, settings)
            self._remembered = settings
        self.preview.show_request(request)
        return request

    def _allow_export(self, allowed: bool) -> None:
        self.export_button.setEnabled(allowed)
        self.export_button.setDefault(allowed)  # which is what colours it

    def _prefill_words(self) -> None:
        """From the current slide. What was typed stays until that slide's words change."""
        slide, words = self._window.deck.slide, ("", "")
        if slide and slide.scene.same_subject(self._window.session.scene):
            words = slide.title, slide.answer or slide.caption
        if words != self._prefilled:
            self._prefilled = words
            for field, text in zip((self.form.title, self.form.caption), words, strict=True):
                field.setText(text)
                field.setCursorPosition(0)

    def _choose_file(self) -> None:
        if self.jobs.busy or not (request := self._refresh()):
            return
        ending = request.settings.format
        documents = QStandardPaths.writableLocation(
            QStandardPaths.StandardLocation.DocumentsLocation
        )
        saved = self._window.document.path
        stem = "descent" if not request.whole_lecture else saved.stem if saved else "lecture"
        offered = Path(self._preferences.get(_FOLDER, documents), f"{stem}.{ending}")
        name, _ = QFileDialog.getSaveFileName(
            self, "Export", str(offered), f"{FORMATS[ending]} (*.{ending})"
        )
        if not name:
            return
        path = Path(name if name.lower().endswith(f".{ending}") else f"{name}.{ending}")
        # The file dialog has asked only about the name as it was typed.
        unasked = [each for each in request.paths(path) if each != Path(name) and each.exists()]
        if unasked and not self._may_replace(unasked):
            return
        self._preferences.put(_FOLDER, str(path.parent))
        self.banner.hide()
        self.jobs.start(
            f"Writing {path.name}…", lambda progress: export(request, path, progress), self._tell
        )

    def _may_replace(self, paths: list[Path]) -> bool:
        answer = QMessageBox.question(self, "Export", f"<p>Replace {escape(_named(paths))}?</p>")
        return answer == QMessageBox.StandardButton.Yes

    def _tell(self, paths: list[Path]) -> None:
        self.banner.tell(f"Wrote {_named(paths)} in {paths[0].parent}.")


def _named(paths: list[Path]) -> str:
    if len(paths) == 1:
        return paths[0].name
    return f"{len(paths)} files, {paths[0].name} to {paths[-1].name}"
