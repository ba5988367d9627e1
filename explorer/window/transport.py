"""The bar under the figure: play, step, scrub, speed and loop."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from explorer.window.commands import Commands
from explorer.window.playback import SPEEDS, Playback
from explorer.window.preferences import Preferences
from explorer.window.session import Session
from explorer.window.widgets.basics import Button, holder, icon, keep_room, label, row
from explorer.window.widgets.choice import Choice
from explorer.window.widgets.slider import Slider

_VIEWING = ("true_scale", "fit all", "log_cost")
_ROOM_FOR_ALL = 820
_WAYS = ("solved", "descends")


class Transport(QWidget):
    def __init__(
        self, session: Session, playback: Playback, preferences: Preferences, commands: Commands
    ) -> None:
        super().__init__()
        self._playback, self._preferences, self._commands = playback, preferences, commands
        self._session = session
        self._withheld: frozenset[str] = frozenset()
        self.buttons = {
            name: Button(commands[name], "primary" if name == "play" else "flat")
            for name in ("first", "back", "play", "forward", "last", "loop")
        }
        for name, each in self.buttons.items():
            each.setIconSize(QSize(18, 18))
            each.setFixedSize(52 if name == "play" else 32, 34)
        self.scrubber = Slider(
            "Step",
            "Drag through the run",
            lambda share, _: playback.seek(round(share * playback.last)),
        )
        self.scrubber.stepped = lambda up: playback.skip(1 if up else -1)
        self.speed = Choice("Speed", "Playback speed (F, Shift+F)", playback.set_speed)
        self.speed.setFixedWidth(72)
        *steps, loop = self.buttons.values()
        viewing = {name: Button(commands[name], "flat") for name in _VIEWING}
        self.intercept = {way: Button(commands[f"intercept {way}"], "flat") for way in _WAYS}
        self._intercept_name = label()
        self._switch = holder(row(self._intercept_name, *self.intercept.values(), spacing=0))
        self._switch.setContentsMargins(8, 0, 8, 0)
        true_scale, *always = viewing.values()
        commands["true_scale"].enabledChanged.connect(true_scale.setVisible)
        keep_room(true_scale)  # or the morph would change the scrubber's length
        self._room_for_true_scale = holder(row(true_scale))
        ends = self._switch, row(self._room_for_true_scale, *always, spacing=0)
        layout = row(*steps, self.scrubber, self.speed, loop, *ends, spacing=4)
        self.viewing = viewing
        layout.setContentsMargins(10, 6, 10, 6)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        keep_room(self)

        for signal in (playback.moved, session.changed):
            signal.connect(self._show_step)
        for signal in (playback.state_changed, preferences.changed):
            signal.connect(self._show_state)
        self._show_state()
        for signal in (session.settled, preferences.changed):
            signal.connect(self._show_intercept)
        self._show_intercept()

    def withhold(self, controls: frozenset[str]) -> None:
        self._withheld = controls
        self.setVisible("play" not in controls)
        self.viewing["log_cost"].setVisible("log_cost" not in controls)
        self._show_intercept()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """On a narrow screen it gives way to the scrubber; the View menu has it."""
        self._room_for_true_scale.setVisible(self.width() >= _ROOM_FOR_ALL)

    def _show_intercept(self) -> None:
        cost = self._session.result.main_runs[0].scaled_cost
        why_not = None
        if not cost.can_solve_intercept:
            why_not = "With one feature the intercept is an axis of the plot, and descends."
        self._commands.offer("intercept solved", why_not)
        self._commands["intercept descends"].setEnabled(cost.scaling.intercept)
        self._intercept_name.setText(f"{self._preferences.notation.intercept}: ")
        self._switch.setVisible(cost.scaling.intercept and "intercept" not in self._withheld)

    def _show_step(self) -> None:
        width = self.scrubber.track_width()  # a move of less than a pixel is not worth a repaint
        self.scrubber.show_share(
            round(width * self._playback.step / max(self._playback.last, 1)) / width
        )

    def _show_state(self) -> None:
        playback = self._playback
        for name in self.buttons:
            drawing = "pause" if name == "play" and playback.playing else name
            ink = "#ffffff" if name == "play" else self._preferences.theme.ink
            self._commands[name].setIcon(icon(drawing, ink))
        self._commands["loop"].setChecked(playback.loop)
        self.buttons["loop"].setVisible(playback.loop)  # to show that it is on, and to end it
        self.speed.offer({speed: f"{speed:g}×" for speed in SPEEDS}, playback.speed)
