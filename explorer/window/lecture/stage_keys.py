"""The keys of a talk. They are seen before any widget, so that no field can swallow a click."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QWidget

from explorer.window.commands import Commands
from explorer.window.lecture.deck import Deck
from explorer.window.lecture.stage import Stage

_Key = Qt.Key
_Act = Callable[[], object]
_ENTER = (_Key.Key_Return, _Key.Key_Enter)
_FORWARD = (_Key.Key_Down, *_ENTER)
_BACK = (_Key.Key_Up, _Key.Key_Backspace)
_BLANK = (_Key.Key_Period, _Key.Key_Colon)  # on AZERTY a clicker's “.” arrives as “:”
_DIGITS = range(_Key.Key_0, _Key.Key_9 + 1)
_ARROWS = (_Key.Key_Left, _Key.Key_Right)


class StageKeys(QObject):
    typed = Signal()

    def __init__(self, stage: Stage, deck: Deck, commands: Commands) -> None:
        super().__init__(stage)
        self._stage, self._deck, self._commands = stage, deck, commands
        self.number = ""  # of the slide to jump to, as far as it has been typed
        app = QApplication.instance()
        assert app is not None
        self._app = app
        app.installEventFilter(self)

    def let_go(self) -> None:
        self._app.removeEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind not in (QEvent.Type.KeyPress, QEvent.Type.ShortcutOverride):
            return False
        if QApplication.activeModalWidget() or QApplication.activePopupWidget():
            return False
        assert isinstance(event, QKeyEvent)
        act = self._meaning(event) if isinstance(watched, QWidget) else None
        if act:
            event.accept()
            if kind == QEvent.Type.KeyPress:
                act()
        return act is not None

    def _meaning(self, event: QKeyEvent) -> _Act | None:
        key, stage, focus = event.key(), self._stage, QApplication.focusWidget()
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            displaced = focus is stage and (key in _ARROWS or key in _DIGITS)
            return partial(self._commands.press, key) if displaced else None
        if event.modifiers() & Qt.KeyboardModifier.AltModifier:
            return None  # an answer to a question
        if stage.overview:
            closes = key in (_Key.Key_Escape, _Key.Key_V)
            return stage.close_overview if closes else partial(stage.overview.keyPressEvent, event)
        if focus is stage and (act := self._on_stage(event)):
            return act
        if key in (_Key.Key_PageDown, _Key.Key_PageUp):
            return partial(self._click, key == _Key.Key_PageDown)
        # The one exception: the point of a number that is being typed.
        typing = isinstance(focus, QLineEdit) and focus.isModified() and "." not in focus.text()
        if key in _BLANK and not typing and not isinstance(focus, QPlainTextEdit):
            return self._commands["blank"].trigger
        if key == _Key.Key_F5:
            return self._return_to_stage
        if key == _Key.Key_Escape:
            return self._commands["leave"].trigger
        # With two screens the laptop may hold the focus, where the arrows would only step.
        in_window = focus is None or focus.window() is not stage
        if in_window and not isinstance(focus, QLineEdit | QPlainTextEdit):
            return self._arrow(event)
        return None

    def _on_stage(self, event: QKeyEvent) -> _Act | None:
        key, slides = event.key(), len(self._deck.lecture.slides)
        if slides and key in _DIGITS:
            return partial(self._type, (self.number + chr(key))[-len(str(slides)) :])
        if self.number and key in _ENTER:
            return self._jump
        if self.number and key in (_Key.Key_Escape, _Key.Key_Backspace):
            return partial(self._type, "")
        if key in _FORWARD or key in _BACK or (slides and key == _Key.Key_Space):
            return partial(self._click, key not in _BACK)
        if key == _Key.Key_Tab and not self._stage.overlay.isVisible():
            return self._stage.bring_overlay
        return self._arrow(event)

    def _arrow(self, event: QKeyEvent) -> _Act | None:
        skipping = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if self._deck.lecture.slides and event.key() in _ARROWS and not skipping:
            return partial(self._click, event.key() == _Key.Key_Right)
        return None

    def _type(self, number: str) -> None:
        self.number = number
        self.typed.emit()

    def _jump(self) -> None:
        index = int(self.number) - 1
        self._type("")
        self._stage.set_blank(False)
        self._deck.go_to(index)

    def _click(self, forward: bool) -> None:
        """As in other slide shows, a click on a blank screen only brings the picture back."""
        blank = self._stage.blank
        if focus := QApplication.focusWidget():
            focus.clearFocus()
        self._type("")
        self._stage.set_blank(False)
        if blank:
            return
        if forward:
            self._deck.forward()
        else:
            self._deck.back()

    def _return_to_stage(self) -> None:
        self._stage.activateWindow()
        self._stage.set_blank(False)
