"""Exporting as the command does, and looking at the files through other programs."""

import argparse
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image, ImageFilter
from PySide6.QtCore import QSize

from explorer.cli.export_arguments import add_export_options, export_options
from explorer.export.still import render_image
from explorer.export_options import save
from explorer.figures.options import FigureOptions
from explorer.lecture.slides import Lecture, Slide
from explorer.options import Opening
from explorer.scene import edits
from explorer.scene.resolve.pipeline import resolve
from explorer.scene.sources import sample_scene

SIZE = (800, 450)
SAMPLE = sample_scene("houses")
COMPARED = edits.with_compare(SAMPLE, True)
DIVERGING = edits.with_alpha(SAMPLE, 0.0, 0.05)
LECTURE = Lecture(
    (
        Slide(SAMPLE, "Zigzag", "It needs {needed}.", "Mention {rows} rows.", motion="still"),
        Slide(DIVERGING, "Larger", "Guess.", "It diverges.", ask=True, answer="Too large."),
        Slide(COMPARED, first=2, last=5),
    )
)


def export(path, *options, scene=SAMPLE, lecture=None, progress=lambda share: None):
    parser = argparse.ArgumentParser()
    add_export_options(parser)
    given = parser.parse_args(["-o", str(path), "--size", "{}x{}".format(*SIZE), *options])
    return save(Opening(scene, lecture), path, export_options(given), progress, keep=())


def run(program, *arguments):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    command = [program, *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout


def opened(path):
    with Image.open(path) as image:
        return image.copy()


def as_pillow(image):
    size = image.width(), image.height()
    return Image.frombytes("RGB", size, bytes(image.constBits()), "raw", "BGRX")


def figure(scene=SAMPLE, step=None, size=SIZE, **options):
    """The raster figure, as the window paints it."""
    result = resolve(scene)
    step = result.steps if step is None else step
    return as_pillow(
        render_image(result, step, QSize(*size), FigureOptions(data_line=True, **options))
    )


def difference(one, other):
    """The largest difference, of 255, once a blur has taken away how each smooths its edges."""
    assert one.size == other.size
    blurred = (image.convert("RGB").filter(ImageFilter.GaussianBlur(2)) for image in (one, other))
    return int(np.abs(np.subtract(*(np.asarray(image, int) for image in blurred))).max())


def pdf_page(path, size, number=1):
    """Drawn large and reduced, since poppler widens lines that are thinner than a pixel."""
    scale = ("-scale-to-x", 2 * size[0], "-scale-to-y", 2 * size[1])
    run("pdftoppm", "-f", number, *scale, "-singlefile", path, path.with_name("page"))
    return opened(path.with_name("page.ppm")).reduce(2)


def pdf_texts(path):
    return run("pdftotext", path, "-").split("\f")[:-1]


def shapes_of(slide):
    return {shape.name: shape for shape in slide.shapes}
