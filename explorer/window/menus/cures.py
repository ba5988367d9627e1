"""The Descent menu's cures: those that the Features view offers to the mouse."""

from functools import partial

from PySide6.QtWidgets import QMenu

from explorer.scene.cure_edits import with_cause_cured
from explorer.scene.resolve.cures import Cause
from explorer.scene.side_views.features import offer_for
from explorer.window.commands import Commands
from explorer.window.session import Session

_CURES: dict[Cause, tuple[str, str]] = {
    "alpha": ("Best learning rate", "Run plain descent at the rate that needs the fewest steps"),
    "intercept": ("Solve the intercept", "Let only the weights descend, at their best rate"),
    "ranges": ("Z-score", "Give the features equal ranges, on top of the cures above"),
    "correlation": ("Whiten", "Remove the correlation, on top of the cures above"),
}


def add_cures(commands: Commands, menu: QMenu, session: Session) -> None:
    for cause, (text, tip) in _CURES.items():
        cure = partial(session.edit, "cure", partial(with_cause_cured, cause=cause))
        commands.add(menu, f"cure {cause}", text, tip, cure)

    def enable_those_on_offer() -> None:
        offer = offer_for(session.result.main_runs[0])
        for cause in _CURES:
            applies = offer and cause in offer.cures
            commands.offer(f"cure {cause}", None if applies else "Done, or not for this run")

    menu.aboutToShow.connect(enable_those_on_offer)
