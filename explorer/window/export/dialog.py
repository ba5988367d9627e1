"""The export dialog. It works from a frozen request, so the window stays free meanwhile."""

from functools import partial
from html import escape
from pathlib import Path

from PySide6.QtCore import QSize, QStandardPaths, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QDialog, QFileDialog, QMessageBox, QPushButton, QWidget

from explorer.errors import InputError
from explorer.export.request import Request, table_files
from explorer.window.export.form import ExportForm
from explorer.window.export.preview import ExportPreview
from explorer.window.export.remembered import remember, remembered
from explorer.window.lecture.deck import Deck
from explorer.window.lecture.document import Document
from explorer.window.playback import Playback
from explorer.window.preferences import Preferences
from explorer.window.session import Session
from explorer.window.widgets.banner import Banner
from explorer.window.widgets.basics import column, describe, label, row
from explorer.window.widgets.jobs import Jobs

_USUAL_SIZE = QSize(1120, 590)
_FORM_WIDTH = 310
_FOLDER = "export folder"
_DOCUMENTS = QStandardPaths.StandardLocation.DocumentsLocation


class ExportDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        playback: Playback,
        preferences: Preferences,
        deck: Deck,
        document: Document,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export")
        self._session, self._playback, self._preferences = session, playback, preferences
        self._deck, self._document = deck, document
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
        self.resize(_USUAL_SIZE.boundedTo(parent.screen().availableSize() * 0.92))

        # One preview for a burst of changes. The window has a timer of its own, or its playback
        # would keep putting off the answer to what is typed here.
        self._typing = QTimer(self, singleShot=True, interval=60)
        self._following = QTimer(self, singleShot=True, interval=120)
        for timer in (self._typing, self._following):
            timer.timeout.connect(self._refresh)
        self.form.changed.connect(self._typing.start)
        for changed in (session.changed, playback.moved, preferences.changed, deck.moved):
            changed.connect(self._follow_window)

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
            self.preview.clear()
            self.jobs.cancel()
            self.banner.hide()

    def _follow_window(self) -> None:
        if self.isVisible():
            self._following.start()

    def _refresh(self) -> Request | None:
        """Gives what the controls now ask for, or shows why they cannot be used."""
        self._typing.stop()
        self._following.stop()
        self.form.offer_lecture(self._deck.lecture)
        slide = self._deck.slide if self._deck.on_slide else None
        open_question = None if self._deck.revealed else slide
        self.form.follow_slide(slide, revealed=open_question is None)
        scene, step, length = self._session.scene, self._playback.step, self._playback.last
        try:
            request = self.form.request(scene, step, length, self._preferences.notation_name)
            request.check()
        except InputError as error:
            self._show_problem(str(error))
            return None
        self._show_problem("")
        if (settings := self.form.settings()) != self._remembered:
            remember(self._preferences, settings)
            self._remembered = settings
        self.preview.show_request(request, open_question)
        return request

    def _show_problem(self, text: str) -> None:
        self.problem.setText(text)
        self.problem.setStyleSheet(f"color: {self._preferences.theme.danger}")
        self.export_button.setEnabled(not text)
        self.export_button.setDefault(not text)  # which is what colours it

    def _choose_file(self) -> None:
        if self.jobs.busy or not (request := self._refresh()):
            return
        ending, saved = request.settings.format, self._document.path
        documents = QStandardPaths.writableLocation(_DOCUMENTS)
        lecture_name = saved.stem if saved else "lecture"
        stem = lecture_name if request.whole_lecture else "descent"
        offered = Path(self._preferences.get(_FOLDER, documents), f"{stem}.{ending}")
        kinds = f"{request.format.label} (*.{ending})"
        name, _ = QFileDialog.getSaveFileName(self, "Export", str(offered), kinds)
        if not name:
            return
        path = Path(name if name.lower().endswith(f".{ending}") else f"{name}.{ending}")
        # The file dialog has asked only about the name as it was typed.
        unasked = [each for each in request.files(path) if each != Path(name) and each.exists()]
        if unasked and not self._may_replace(unasked):
            return
        self._preferences.put(_FOLDER, str(path.parent))
        self.banner.hide()
        read = table_files(slide.scene for slide in self._deck.lecture.slides)
        read += table_files([self._session.scene]) + ([saved] if saved else [])
        work = partial(request.write, path, keep=read)
        self.jobs.start(f"Writing {path.name}…", work, self._tell)

    def _may_replace(self, paths: list[Path]) -> bool:
        answer = QMessageBox.question(self, "Export", f"<p>Replace {escape(_named(paths))}?</p>")
        return answer == QMessageBox.StandardButton.Yes

    def _tell(self, paths: list[Path]) -> None:
        self.banner.tell(f"Wrote {_named(paths)} in {paths[0].parent}.")


def _named(paths: list[Path]) -> str:
    if len(paths) == 1:
        return paths[0].name
    return f"{len(paths)} files, {paths[0].name} to {paths[-1].name}"
