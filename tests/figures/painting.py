"""Figures from command-line options, and their pixels."""

import shlex

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage, QPainter

from explorer.cli.main import make_parser
from explorer.cli.scene_arguments import scene_options
from explorer.figures.figure import Figure
from explorer.figures.options import FigureOptions
from explorer.options import opening
from explorer.scene.resolve.pipeline import resolve


def scene_of(options=""):
    """On the textbook houses, unless the options name another subject."""
    words = shlex.split(options.replace("\\", "/"))  # or a Windows path would lose its backslashes
    given = scene_options(make_parser("run").parse_args(words))
    if not given.given("source", "sample", "lesson", "function", "generate"):
        given = replace(given, sample="houses")
    return opening(given).scene


def painted(scene, step=None, size=(1000, 610), **options):
    """The figure, and its picture."""
    result, figure = resolve(scene), Figure()
    figure.show(
        result, result.steps if step is None else step, QSize(*size), FigureOptions(**options)
    )
    image = QImage(*size, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        figure.paint(painter)
    return figure, image


def pixels_of(image):
    """(height, width, 3) as red, green and blue."""
    rgb = image.convertToFormat(QImage.Format.Format_RGBX8888)
    return np.array(rgb.constBits()).reshape(rgb.height(), rgb.width(), 4)[..., :3].astype(int)


def panels_of(figure, kind):
    return [panel for panel in figure.panels if isinstance(panel, kind)]
