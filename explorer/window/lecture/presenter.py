"""Presenting: the stage, its screen, and what lies over it."""

from contextlib import ExitStack
from dataclasses import replace

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QApplication, QWidget

from explorer.figures.options import FigureOptions
from explorer.window.commands import Commands
from explorer.window.lecture.answering import Answering
from explorer.window.lecture.awake import display_awake
from explorer.window.lecture.deck import Deck
from explorer.window.lecture.overview import Overview
from explorer.window.lecture.stage import Stage
from explorer.window.lecture.stage_keys import StageKeys
from explorer.window.playback import Playback
from explorer.window.preferences import Preferences
from explorer.window.session import Session
from explorer.window.widgets.banner import Banner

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
        self._window, self._deck = window, deck
        self._preferences, self._commands = preferences, commands
        self._parts = session, playback, preferences, commands
        self.stage: Stage | None = None
        self._talk = ExitStack()
        self._backstage = QWidget(window, visible=False)  # holds the banner between talks
        self.banner = Banner(self._backstage)
        session.jobs.show_progress_in(self.banner)
        session.failed.connect(self.banner.tell)
        for signal in (deck.moved, session.changed):
            signal.connect(self._options)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        for change in (app.screenAdded, app.screenRemoved):  # once Qt has moved the windows
            change.connect(self._change_screen, Qt.ConnectionType.QueuedConnection)

    @property
    def presenting(self) -> bool:
        return self.stage is not None

    @property
    def covers_window(self) -> bool:
        return self.presenting and self.screen() is self._window.screen()

    def screen(self) -> QScreen:
        """The chosen screen or else, with two, the one that the window is not on."""
        own, chosen = self._window.screen(), self._preferences.get("screen")
        screens = sorted(QApplication.screens(), key=lambda s: (s.name() != chosen, s is own))
        return screens[0]

    def choose_screen(self, name: str) -> None:
        self._preferences.put("screen", name)
        self._change_screen()

    def start(self, from_here: bool = False) -> None:
        if self.presenting:
            return
        if not self._deck.under_way:
            self._deck.go_to(self._deck.index if from_here else 0)
        self._deck.set_in_hall(True)
        self._open_stage()
        if QApplication.platformName() != "offscreen":
            self._talk.enter_context(display_awake())
        self.toggled.emit(True)

    def stop(self) -> None:
        if self.presenting:
            self._close_stage()
            self._talk.close()
            self._deck.set_in_hall(False)
            self._window.activateWindow()
            self.toggled.emit(False)

    def shut_down(self) -> None:
        self.stop()

    def change_text_size(self, notches: int) -> None:
        place = TEXT_SIZES.index(self._text_size()) + notches
        self._preferences.put("text size", TEXT_SIZES[min(max(place, 0), len(TEXT_SIZES) - 1)])
        self._options()

    def toggle_spotlight(self) -> None:
        if self.stage:
            self.stage.toggle_spotlight()

    def toggle_blank(self) -> None:
        if self.stage:
            self.stage.set_blank(not self.stage.blank)

    def toggle_overview(self) -> None:
        if (stage := self.stage) is None or not self._deck.lecture.slides:
            return
        if stage.overview:
            stage.close_overview()
        else:
            overview = Overview(stage, self._deck, self._preferences)
            overview.picked.connect(self._pick)
            stage.show_overview(overview)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Close and watched is self.stage:
            self.stop()
        return False

    def _open_stage(self) -> None:
        """Each is new, since macOS leaves a screen black if its window is only hidden."""
        self.stage = stage = Stage(*self._parts)
        stage.blanked.connect(self.blanked)
        stage.addActions(self._commands.for_presenting())
        Answering(stage, self._deck)
        self._keys = StageKeys(stage, self._deck, self._commands)
        self._keys.typed.connect(self._options)
        self.banner.setParent(stage)
        self.banner.hide()
        for watcher in (self.banner, self):
            stage.installEventFilter(watcher)
        self._options()
        stage.setScreen(self.screen())
        stage.setGeometry(self.screen().geometry())
        stage.showFullScreen()
        stage.activateWindow()
        stage.set_blank(False)

    def _close_stage(self) -> None:
        assert self.stage is not None
        stage, self.stage = self.stage, None
        self._keys.let_go()
        self.banner.setParent(self._backstage)
        stage.set_blank(False)
        stage.close()
        stage.deleteLater()

    def _change_screen(self) -> None:
        if self.stage:
            blank = self.stage.blank
            self._close_stage()
            self._open_stage()
            self.stage.set_blank(blank)
            self.toggled.emit(True)

    def _pick(self, index: int) -> None:
        self.toggle_overview()
        self._deck.go_to(index)

    def _text_size(self) -> str:
        size = self._preferences.get("text size")
        return size if size in TEXT_SIZES else _USUAL_TEXT_SIZE

    def _options(self) -> None:
        if self.stage:
            deck, typed = self._deck, self._keys.number
            place = f"Go to {typed}" if typed else str(deck.index + 1)
            number = f"{place} / {len(deck.lecture.slides)}" if deck.lecture.slides else ""
            hall = replace(_HALL, text_scale=float(self._text_size()), number=number)
            self.stage.show_slide(deck.options(hall))
