"""Presenting: which screen, and the keys that a clicker sends."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QScreen
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QWidget

from explorer.figures.options import FigureOptions
from explorer.window.commands import Commands
from explorer.window.lecture.deck import Deck
from explorer.window.lecture.stage import Stage
from explorer.window.playback import Playback
from explorer.window.preferences import Preferences
from explorer.window.session import Session

_Key = Qt.Key
TEXT_SIZES = ("0.8", "0.9", "1.0", "1.15", "1.3", "1.45", "1.6")
_USUAL_TEXT_SIZE = "1.15"
_HALL = FigureOptions(line_weight=1.15, high_contrast=True)


class Presenter(QObject):
    toggled = Signal(bool)
    blanked = Signal(bool)

    def __init__(
        self,
        window: QWidget,
        session: Session,
        playback: Playback,
        preferences: Preferences,
        deck: Deck,
        commands: Commands,
    ) -> None:
        super().__init__(window)
        self._window, self._deck, self._playback = window, deck, playback
        self._preferences, self._commands = preferences, commands
        self._parts = session, playback, preferences, commands
        self.stage: Stage | None = None
        self.presenting = False
        for signal in (deck.moved, session.changed):
            signal.connect(self._options)

    @property
    def covers_window(self) -> bool:
        return self.presenting and self.screen() is self._window.screen()

    def screen(self) -> QScreen:
        """The chosen screen or else, with two, the one that the window is not on."""
        own, chosen = self._window.screen(), self._preferences.get("screen")
        screens = sorted(QApplication.screens(), key=lambda s: (s.name() != chosen, s is own))
        return screens[0]

    def start(self, from_here: bool = False) -> None:
        if self.presenting:
            return
        if not self._deck.under_way:
            self._deck.go_to(self._deck.index if from_here else 0)
        if self.stage is None:
            self.stage = Stage(*self._parts)
            self.stage.blanked.connect(self.blanked)
            self.stage.addActions(self._commands.for_presenting())
        self.presenting = True
        self._options()
        self.stage.setScreen(self.screen())
        self.stage.setGeometry(self.screen().geometry())
        self.stage.showFullScreen()
        self.stage.activateWindow()
        self.stage.set_blank(False)
        _application().installEventFilter(self)
        self.toggled.emit(True)

    def stop(self) -> None:
        if self.presenting and self.stage:
            self.presenting, self.stage.spotlight = False, None
            _application().removeEventFilter(self)
            self.stage.set_blank(False)
            self.stage.hide()
            self._window.activateWindow()
            self.toggled.emit(False)

    def shut_down(self) -> None:
        self.stop()
        if self.stage:
            self.stage.deleteLater()
            self.stage = None

    def change_text_size(self, notches: int) -> None:
        place = TEXT_SIZES.index(self._text_size()) + notches
        self._preferences.put("text size", TEXT_SIZES[min(max(place, 0), len(TEXT_SIZES) - 1)])
        self._options()

    def toggle_spotlight(self) -> None:
        if self.presenting and self.stage:
            self.stage.toggle_spotlight()

    def toggle_blank(self) -> None:
        if self.presenting and self.stage:
            self.stage.set_blank(not self.stage.blank)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Sees each key before any widget does, so that no focused field can swallow a click."""
        kind = event.type()
        if kind == QEvent.Type.Close and watched is self.stage:
            self.stop()
        if kind in (QEvent.Type.KeyPress, QEvent.Type.ShortcutOverride) and isinstance(
            event, QKeyEvent
        ):
            plain = not event.modifiers() & Qt.KeyboardModifier.ControlModifier
            run = self._meaning(event.key()) if isinstance(watched, QWidget) and plain else None
            if run:
                event.accept()
                if kind == QEvent.Type.KeyPress:
                    run()
                return True
        return False

    def _meaning(self, key: int) -> Callable[[], object] | None:
        if QApplication.activeModalWidget() or QApplication.activePopupWidget():
            return None
        focus = QApplication.focusWidget()
        on_stage = focus is self.stage
        # The one exception: the point of a number that is being typed.
        typing = isinstance(focus, QLineEdit) and focus.isModified() and "." not in focus.text()
        if key == _Key.Key_PageDown or (on_stage and key in (_Key.Key_Down, _Key.Key_Return)):
            return lambda: self._click(self._deck.forward)
        if key == _Key.Key_PageUp or (on_stage and key in (_Key.Key_Up, _Key.Key_Backspace)):
            return lambda: self._click(self._deck.back)
        if key == _Key.Key_Period and not typing and not isinstance(focus, QPlainTextEdit):
            return self.toggle_blank
        if key == _Key.Key_Tab and on_stage and self.stage and not self.stage.overlay.isVisible():
            return self.stage.bring_overlay
        if key == _Key.Key_F5:
            return self._return_to_stage
        return self.stop if key == _Key.Key_Escape else None

    def _click(self, move: Callable[[], object]) -> None:
        """As in other slide shows, a click on a blank screen only brings the picture back."""
        assert self.stage is not None
        blank = self.stage.blank
        if focus := QApplication.focusWidget():
            focus.clearFocus()
        self.stage.set_blank(False)
        if not blank:
            move()

    def _return_to_stage(self) -> None:
        if self.stage:
            self.stage.activateWindow()
            self.stage.set_blank(False)

    def _text_size(self) -> str:
        size = self._preferences.get("text size")
        return size if size in TEXT_SIZES else _USUAL_TEXT_SIZE

    def _options(self) -> None:
        if self.presenting and self.stage:
            self.stage.set_options(
                self._deck.options(replace(_HALL, text_scale=float(self._text_size())))
            )


def _application() -> QObject:
    app = QApplication.instance()
    assert app is not None
    return app
