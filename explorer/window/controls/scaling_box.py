"""The Scaling switch, the method, and the slider that holds the morph."""

from explorer.figures.style import colour
from explorer.maths.scaling import METHODS
from explorer.scene import edits
from explorer.scene.resolve.result import Result
from explorer.window.controls.box import Box
from explorer.window.preferences import Preferences
from explorer.window.session import Session
from explorer.window.widgets.basics import column, describe, label, row
from explorer.window.widgets.choice import Choice
from explorer.window.widgets.slider import Slider
from explorer.window.widgets.switch import Switch

METHOD_CHOICES = {name: f"{method.label}:  {method.formula}" for name, method in METHODS.items()}


class ScalingBox(Box):
    def __init__(self, session: Session, preferences: Preferences) -> None:
        super().__init__(session, preferences)
        self.switch = Switch()
        describe(self.switch, "Scaling", "Bring the features to a common scale (S)")
        self.switch.clicked.connect(lambda: session.edit("scaling", edits.with_scaling_flipped))
        tip = "Hold the picture anywhere between raw and scaled"
        self.amount = Slider("Amount of scaling", tip, self._set_amount)
        self._asked: tuple[float, object] = (0.0, None)
        self.amount.sliderReleased.connect(lambda: self._set_amount(*self._asked))
        self.method = Choice(
            "Scaling method",
            "What each feature x becomes. σ divides by m, as numpy does; s by m − 1, as R does.",
            lambda name: session.edit("scaling method", lambda s: edits.with_method(s, name)),
        )
        ends = row(label("raw", "quiet"), self.amount, label("scaled", "quiet"), spacing=2)
        self.setLayout(
            column(row(label("Scaling", "heading"), None, self.switch), ends, self.method)
        )

    def show_result(self, result: Result) -> None:
        amount = result.scene.amount
        self.amount.ink = ink = colour(self.preferences.theme.run_colour(amount))
        self.switch.setChecked(bool(self.session.scene.nearer_end))
        self.switch.show_share(amount, ink)
        self.amount.show_share(amount)
        self.method.offer(METHOD_CHOICES, self.session.scene.method)

    def _set_amount(self, share: float, gesture: object) -> None:
        """An amount of 0 ends side by side, so a drag gets there only when it is let go."""
        self._asked = share, gesture
        least = 0.01 if self.amount.isSliderDown() and self.session.scene.compare else 0.0
        amount = max(round(share, 3), least)
        self.session.edit("scaling", lambda scene: edits.with_amount(scene, amount), gesture)
