"""One picture."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage, QPainter

from explorer.figures.dress import Dress
from explorer.figures.figure import Figure
from explorer.files import replacing
from explorer.scene.result import Result


def render_image(result: Result, step: int, size: QSize, dress: Dress) -> QImage:
    image = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    figure = Figure()
    figure.show(result, step, size, dress)
    with QPainter(image) as painter:
        figure.paint(painter)
    return image


def save_png(path: Path, result: Result, step: int, size: QSize, dress: Dress) -> None:
    with replacing(path) as draft:
        if not render_image(result, step, size, dress).save(str(draft)):
            raise OSError("the picture could not be stored")
