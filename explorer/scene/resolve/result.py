"""A Result: all the runs of one Scene, ready to be drawn."""

from dataclasses import dataclass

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

    @property
    def problem(self) -> Problem | None:
        return self.main_runs[0].scaled_cost.problem

    @property
    def steps(self) -> int:
        return max(
            plotted.run.steps for plot in (self.main_runs, *self.companions) for plotted in plot
        )
