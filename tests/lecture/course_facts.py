"""The course's slides by title, and what their runs really do."""

import numpy as np
from msgspec.structs import replace

from explorer.lecture.captions import worded
from explorer.lecture.course import lesson
from explorer.lecture.questions import choice_near
from explorer.scene import edits
from explorer.scene.resolve.pipeline import resolve

SLIDES = {slide.title: slide for slide in lesson("all").slides}


def texts_of(slide):
    """All that a student can come to read on it."""
    choices = slide.question.choices if slide.question else ()
    return [
        *(slide.title, slide.caption, slide.answer, slide.hint, slide.explanation),
        *(each.text for each in (*slide.callouts, *choices)),
        *(each.feedback for each in choices),
    ]


class Facts:
    def __init__(self, slide, scene=None):
        self.slide, self.scene = slide, scene or slide.scene
        self.result = resolve(self.scene)
        self.plotted, self.raw = self.result.main_runs[-1], self.result.main_runs[0]
        self.run, self.cost = self.plotted.run, self.plotted.scaled_cost
        self.costs, self.thetas = self.plotted.drawn_costs, self.plotted.drawn_thetas
        self.best, self.lowest = self.cost.objective.minimum, self.cost.objective.lowest
        self.moves, self.ratio = np.diff(self.thetas, axis=0), self.plotted.plane.ratio
        self.rivals = {each.label.split(" (")[0]: each.run for each in self.result.companions[-1]}
        if self.cost.problem:
            rows = self.cost.problem.training
            self.x, self.y = rows.x, rows.y

    def after(self, edit, *values, **fields):
        return Facts(self.slide, edit(self.scene, *values, **fields))

    def but(self, **fields):
        return self.after(replace, **fields)

    def at(self, alpha):
        return self.after(edits.with_alpha, self.scene.amount, alpha)

    def says(self, template, *numbers):
        """Whether the slide has these words, with these numbers in them."""
        wanted = template.format(*(f"{number:,g}".replace("-", "−") for number in numbers))
        return any(wanted in text for text in texts_of(worded(self.slide)))

    @property
    def right(self):
        """The words of the right choice."""
        return next(each.text for each in self.slide.question.choices if each.right)

    @property
    def right_number(self):
        return float(self.right.replace("−", "-"))

    def is_right(self, theta):
        near = choice_near(self.slide.question, self.plotted, theta)
        return near is not None and self.slide.question.choices[near].right

    def h(self, theta=None):
        """The predictions of a model on raw features, by default the starting one."""
        theta = np.array(self.scene.start if theta is None else theta)
        return self.x @ theta[1:] + theta[0] if self.scene.model.intercept else self.x @ theta

    def j(self, theta=None):
        return ((self.h(theta) - self.y) ** 2).mean() / 2

    def slope(self, weight):
        """Of J with one weight."""
        return ((self.h([weight]) - self.y) * self.x[:, 0]).mean()

    @property
    def aim(self):
        """The cosine between the first step and the way to the star, in the plot."""
        axes = self.plotted.plane.axes
        step, way = self.moves[0][axes], (self.best - self.run.start)[axes]
        return step @ way / np.hypot(*step) / np.hypot(*way)

    @property
    def held_out(self):
        return self.result.held_out[0].run.cost(self.run.steps)

    @property
    def trades_with_intercept(self):
        return not np.allclose(self.cost.objective.hessian(self.best)[0, 1:], 0)

    def rise(self, *move):
        """Of J from the minimum, as the two weights move."""
        objective = self.cost.objective
        return objective.value(self.best + np.array([0, *move])) - self.lowest
