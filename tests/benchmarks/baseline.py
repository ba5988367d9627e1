"""The same scene in matplotlib: two contour plots with 1,000-step paths, and a cost curve."""

import numpy as np
from matplotlib.backends.backend_qtagg import FigureCanvasQTAgg
from matplotlib.figure import Figure
from PySide6.QtWidgets import QApplication

from tests.benchmarks.timing import time_frames

DPI, GRID, LEVELS, STEPS, PATH_PIXELS = 100, 200, 20, 1000, 3
X_LIMIT, Y_LIMIT = 1.4, 1.0
PANELS = ((20.0, 0.5), (3.0, -0.6))  # the ellipses' axis ratio, and their tilt in radians


def rotation(tilt):
    return np.array([[np.cos(tilt), -np.sin(tilt)], [np.sin(tilt), np.cos(tilt)]])


def cost(points, ratio, tilt):
    along, across = np.moveaxis(points @ rotation(tilt), -1, 0)
    return 0.5 * (along**2 + (ratio * across) ** 2)


def zigzag(tilt):
    step = np.arange(STEPS + 1)
    decay = np.exp(-3.0 * step / STEPS)
    return np.column_stack([-1.1 * decay, 0.3 * (-1.0) ** step * decay]) @ rotation(tilt).T


class Baseline:
    def __init__(self):
        figure = Figure(dpi=DPI)
        self.canvas = FigureCanvasQTAgg(figure)
        margins = {"left": 0.05, "right": 0.99, "top": 0.98, "bottom": 0.06}
        layout = figure.add_gridspec(2, 2, height_ratios=(2, 1), wspace=0.12, hspace=0.2, **margins)
        self.panels = [figure.add_subplot(layout[0, column]) for column in range(2)]
        cost_axes = figure.add_subplot(layout[1, :], xlabel="iteration", ylabel="J")
        sides = np.linspace(-X_LIMIT, X_LIMIT, GRID), np.linspace(-Y_LIMIT, Y_LIMIT, GRID)
        self.grid = np.stack(np.meshgrid(*sides), axis=-1)
        self.contours = []
        self.draw_contours(1.0)

        style = {"linewidth": PATH_PIXELS * 72 / DPI, "color": "tab:red", "zorder": 3}
        self.curves = []
        for axes, (_, tilt) in zip(self.panels, PANELS, strict=True):
            axes.set(xlim=(-X_LIMIT, X_LIMIT), ylim=(-Y_LIMIT, Y_LIMIT), xlabel="θ₀", ylabel="θ₁")
            path = zigzag(tilt)
            self.curves.append((axes.plot(*path.T, **style)[0], path))
        costs = np.column_stack([np.arange(STEPS + 1), cost(self.curves[0][1], *PANELS[0])])
        self.curves.append((cost_axes.plot(*costs.T, **style)[0], costs))
        self.canvas.resize(1920, 1080)
        self.canvas.show()
        QApplication.processEvents()

    def draw_contours(self, stretch):
        for contour in self.contours:
            contour.remove()
        self.contours = []
        x, y = np.moveaxis(self.grid, -1, 0)
        for axes, (ratio, tilt) in zip(self.panels, PANELS, strict=True):
            values = cost(self.grid, ratio * stretch, tilt)
            levels = values.max() * np.linspace(0, 1, LEVELS + 1) ** 2
            self.contours += [
                axes.contourf(x, y, values, levels=levels, cmap="viridis"),
                axes.contour(x, y, values, levels=levels[1:], colors="white", linewidths=72 / DPI),
            ]

    def advance(self, frame):
        for line, points in self.curves:
            line.set_data(*points[: STEPS + 1 - frame % 20].T)

    def redraw(self, frame):
        self.advance(frame)
        self.canvas.draw()
        self.canvas.repaint()

    def morph(self, frame):
        self.draw_contours(1.0 + 0.01 * frame)
        self.redraw(0)

    def blit(self, frame):
        self.advance(frame)
        self.canvas.restore_region(self.background)
        for line, _ in self.curves:
            line.axes.draw_artist(line)
        self.canvas.blit(self.canvas.figure.bbox)


def measure(frames=24):
    scene = Baseline()
    times = {"redraw": time_frames(scene.redraw, range(frames))}
    times["morph"] = time_frames(scene.morph, range(frames))
    for line, _ in scene.curves:
        line.set_animated(True)
    scene.redraw(0)
    scene.background = scene.canvas.copy_from_bbox(scene.canvas.figure.bbox)
    times["blit"] = time_frames(scene.blit, range(frames))
    scene.canvas.close()
    return {f"matplotlib_{name}_ms": float(np.median(each)) for name, each in times.items()}
