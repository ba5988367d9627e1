"""The controls that a side view may ask the sidebar for."""

from typing import NamedTuple

from explorer.scene.scene import SideViewState


class Dial(NamedTuple):
    """A number with a field and a slider. Its value is kept in the scene under `key`."""

    key: str
    label: str
    tip: str
    low: float
    high: float
    default: float
    decimals: int

    def value(self, state: SideViewState) -> float:
        return dict(state.dials).get(self.key, self.default)


class Controls(NamedTuple):
    row: bool = False  # a field for the row that is worked out
    dials: tuple[Dial, ...] = ()
    commands: tuple[str, ...] = ()  # of the window, as check boxes
    query: bool = False  # a field for each feature's value
    hint: str = ""


TURN = Dial("turn", "Turn", "Or drag the view sideways", -180, 180, 0.0, 0)
TILT = Dial("tilt", "Tilt", "0 looks straight down", 0, 1, 0.6, 2)
