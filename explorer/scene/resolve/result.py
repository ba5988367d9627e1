"""A Result: all the runs of one Scene, ready to be drawn."""

from dataclasses import dataclass
from itertools import chain

from explorer.scene.resolve.plotted_run import PlottedRun
from explorer.scene.resolve.problem import Problem
from explorer.scene.scene import Scene, Zoom


@dataclass(frozen=True, eq=False)
class Result:
    scene: Scene
    main_runs: tuple[
        PlottedRun, ...
    ]  # the main run of each contour plot; side by side, raw comes first
    companions: tuple[tuple[PlottedRun, ...], ...]  # the other runs in each plot
    held_out: tuple[PlottedRun, ...]  # the main runs again, with their cost on the rows held out
    zooms: tuple[Zoom, ...]
    # A draft stands in during motion, and its runs may be cut short. This is the last scene that
    # was resolved whole.
    draft_after: Scene | None = None

    @property
    def problem(self) -> Problem | None:
        return self.main_runs[0].scaled_cost.problem

    @property
    def steps(self) -> int:
        runs = self.main_runs if self.cut_short else self.runs  # the user's own is never cut
        return max(plotted.run.steps for plotted in runs)

    @property
    def runs(self) -> tuple[PlottedRun, ...]:
        return (*self.main_runs, *chain(*self.companions))

    @property
    def cut_short(self) -> bool:
        return self.main_runs[0].cut_short

    def steps_on_axis(self, revealed: bool) -> int:
        """Where the end of the runs is a secret or unknown, the iterations that were asked for."""
        return self.steps if revealed and not self.cut_short else self.scene.iterations
