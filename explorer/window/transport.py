"""The bar under the figure: play, step, scrub, speed and loop."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from explorer.window.commands import Commands
from explorer.window.playback import SPEEDS, Playback
from explorer.window.preferences import Preferences
from explorer.window.session import Session
from explorer.window.widgets.basics import Button, icon, row
from explorer.window.widgets.choice import Choice
from explorer.window.widgets.slider import Slider

_VIEWING = ("fit all", "fit path", "true_scale", "log_cost")


class Transport(QWidget):
    def __init__(
        self, session: Session, playback: Playback, preferences: Preferences, commands: Commands
    ) -> None:
        super().__init__()
        self._playback, self._preferences, self._commands = playback, preferences, commands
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
        layout = row(
            *steps, self.scrubber, self.speed, loop, row(*viewing.values(), spacing=0), spacing=4
        )
        self.viewing = viewing
        layout.setContentsMargins(10, 6, 10, 6)
        self.setLayout(layout)

        for signal in (playback.moved, session.changed):
            signal.connect(self._show_step)
        for signal in (playback.state_changed, preferences.changed):
            signal.connect(self._show_state)
        self._show_state()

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
        self.speed.offer({speed: f"{speed:g}×" for speed in SPEEDS}, playback.speed)
