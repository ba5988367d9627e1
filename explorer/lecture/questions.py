"""Judging an answer to a slide's question."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from explorer.lecture.slide_parts import Question
from explorer.maths.arrays import Floats
from explorer.scene.resolve.plotted_run import PlottedRun


class Feedback(NamedTuple):
    text: str
    right: bool | None  # None in a poll, where no choice is the right one


def plotted_point(plotted: PlottedRun, theta: Sequence[float] | Floats) -> Floats | None:
    """A θ in the original units, on the plot's axes. None if it is of another model."""
    if len(theta) != len(plotted.run.start):
        return None
    return plotted.scaled_cost.scaling.from_original(np.array(theta, float))[plotted.plane.axes]


def reach(plotted: PlottedRun, radius: float) -> Floats:
    """How far a Choice's radius reaches along each of the plot's axes."""
    home = plotted.home
    return np.asarray(radius * home.size.max() / home.stretch[: len(plotted.plane.axes)])


def choice_near(
    question: Question, plotted_run: PlottedRun, theta: Sequence[float] | Floats
) -> int | None:
    """The nearest place that θ, in the original units, lies within the radius of."""
    point, near = plotted_point(plotted_run, theta), []
    for index, choice in enumerate(question.choices):
        place = plotted_point(plotted_run, choice.theta or ())
        if place is not None and point is not None:
            distance = float(np.hypot.reduce((point - place) / reach(plotted_run, 1), initial=0))
            if distance <= choice.radius:
                near.append((distance, index))
    return min(near)[1] if near else None


def feedback_on(question: Question, chosen: int | None) -> Feedback:
    """For a choice or, given None, for a click that is near none of the places."""
    choice = None if chosen is None else question.choices[chosen]
    text = choice.feedback if choice else question.elsewhere
    if not any(each.right for each in question.choices):
        return Feedback(text, None)
    right = choice is not None and choice.right
    return Feedback(text or ("Right." if right else "Not quite."), right)
