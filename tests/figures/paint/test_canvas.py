import ast
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QLineF
from PySide6.QtGui import QImage, QPainter

import explorer.figures
from explorer.figures.paint.canvas import Canvas
from explorer.figures.paint.qt_arrays import draw_lines, polygon
from explorer.figures.paint.qt_canvas import QtCanvas
from explorer.figures.side_views.registry import SIDE_VIEW_PANELS
from tests.figures.painting import painted, pixels_of, scene_of

pytestmark = pytest.mark.usefixtures("qapp")
FIGURES = Path(explorer.figures.__file__).parent
SHAPES_AND_COLOURS = {"QRegion", "QPolygonF", "QTransform", "QColor"}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_only_the_paint_folder_can_paint():
    found = {
        (path.relative_to(FIGURES).as_posix(), name.rpartition(".")[2])
        for path in FIGURES.rglob("*.py")
        if path.parent.name != "paint"
        for name in imports(path)
        if name.startswith(("PySide6.QtGui", "pyqtgraph", "explorer.figures.paint.qt_"))
        and name.rpartition(".")[2] not in SHAPES_AND_COLOURS
    }
    assert found == {
        ("figure.py", "QPainter"),
        ("figure.py", "QtCanvas"),
    }  # to wrap one in the other


class Recorder(Canvas):
    """Has no painter. It keeps each primitive, and each start and end of a clip or a turn."""

    def __init__(self, style):
        super().__init__(style)
        self.calls = []

    def __enter__(self):
        pass

    def __exit__(self, *_):
        self.calls.append(("end", (), {}))

    def replay(self, canvas):
        entered = []
        for name, inputs, keywords in self.calls:
            if name == "end":
                entered.pop().__exit__(None, None, None)
            elif context := getattr(canvas, name)(*inputs, **keywords):
                context.__enter__()
                entered.append(context)


def recording(name):
    return lambda self, *inputs, **keywords: self.calls.append((name, inputs, keywords)) or self


PRIMITIVES = {*Canvas.__abstractmethods__, "rules"}
Recording = type("Recording", (Recorder,), {name: recording(name) for name in PRIMITIVES})


@pytest.mark.parametrize(
    "options",
    [
        *(f"--view {name} --compare" for name in SIDE_VIEW_PANELS),
        "--function minima --race all",
        "--sample penguin-sex --view fit --lasso 3 --marks components field",
    ],
)
def test_a_recorded_figure_replays_to_the_same_picture(options):
    figure, image = painted(scene_of(options), 3)
    recorder = Recording(figure.style)
    figure.draw(recorder)
    replayed = QImage(image.size(), image.format())
    with QPainter(replayed) as painter:
        recorder.replay(QtCanvas(painter, figure.style))
    assert replayed == image


def test_arrays_reach_qt_unchanged():
    segments = np.array([[1.0, 2, 18, 2], [3, 5, 3, 17]])
    assert [point.toTuple() for point in polygon(segments[:, 2:])] == [(18, 2), (3, 17)]
    ours, theirs = (QImage(20, 20, QImage.Format.Format_RGB32) for _ in range(2))
    ours.fill("white")
    theirs.fill("white")
    with QPainter(ours) as painter:
        draw_lines(painter, segments)
    with QPainter(theirs) as painter:
        painter.drawLines([QLineF(*each) for each in segments])
    assert ours == theirs and not pixels_of(ours)[2, 10].any()
