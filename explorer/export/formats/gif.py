"""GIF, written a frame at a time: one shared palette, and only the pixels that changed."""

from typing import BinaryIO

import numpy as np
from PIL import GifImagePlugin, Image
from PySide6.QtCore import QSize, Qt

from explorer.export.clip import FRAMES_A_SECOND, Clip, Shot, clip_of
from explorer.export.page import Page
from explorer.export.palette import SPARE, Palette, Pixels
from explorer.progress import Progress

_SAMPLES = 5  # odd, so that the colour half-way through a morph is among them
_SAMPLE_SIZE = QSize(960, 960)
_KEEP = 1  # the disposal method that leaves a frame in place


def write(file: BinaryIO, pages: list[Page], progress: Progress) -> None:
    write_clip(file, clip_of(pages[0]), QSize(*pages[0].settings.size), progress)


def write_clip(file: BinaryIO, clip: Clip, size: QSize, progress: Progress) -> None:
    samples = [] if _opens_on_every_colour(clip) else _samples(clip)
    _held = [shot.resolved() for shot in samples]  # so that their runs are computed only once
    shown = None
    for index, (shot, pixels, box) in enumerate(clip.painted(size)):
        progress(index / len(clip.shots))
        if shown is None:
            shown = np.zeros_like(pixels)
            palette = _palette(Clip(samples, clip.options), size) if samples else Palette([pixels])
            screen = Image.new("P", (pixels.shape[1], pixels.shape[0]))
            screen.putpalette(palette.colours)
            info = {"optimize": False} | ({"loop": 0} if clip.loops else {})
            file.writelines(GifImagePlugin.getheader(screen, info=info)[0])
        area = np.s_[box.y() : box.y() + box.height(), box.x() : box.x() + box.width()]
        patch, x, y = _patch(shown[area], pixels[area], palette)
        shown[area] = pixels[area]
        chunks = GifImagePlugin.getdata(
            patch,
            (box.x() + x, box.y() + y),
            duration=shot.frames * 1000 // FRAMES_A_SECOND,
            transparency=SPARE,
            disposal=_KEEP,
        )
        file.writelines(chunks)
        chunks.clear()  # Pillow keeps the list in a class that lives until the next collection
    file.write(b";")


def _patch(before: Pixels, after: Pixels, palette: Palette) -> tuple[Image.Image, int, int]:
    """The least picture that turns one into the other, and its corner. The rest is transparent."""
    changed = before != after
    rows, columns = (np.flatnonzero(changed.any(axis)) for axis in (1, 0))
    if not len(rows):
        return Image.new("L", (1, 1), SPARE), 0, 0
    box = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    patch = np.full(changed[box].shape, SPARE, np.uint8)
    patch[changed[box]] = palette.indexes(after[box][changed[box]])
    return Image.fromarray(patch), int(columns[0]), int(rows[0])


def _opens_on_every_colour(clip: Clip) -> bool:
    """A descent's poster shows all that is to come. A morph passes through other colours."""
    first, last = clip.shots[0], clip.shots[-1]
    return first.step == last.step and all(shot.scene is first.scene for shot in clip.shots)


def _samples(clip: Clip) -> list[Shot]:
    places = np.unique(np.linspace(0, len(clip.shots) - 1, _SAMPLES).round().astype(int))
    return [clip.shots[place] for place in places]


def _palette(sample: Clip, size: QSize) -> Palette:
    small = size.scaled(_SAMPLE_SIZE, Qt.AspectRatioMode.KeepAspectRatio)
    return Palette(pixels for _, pixels, _ in sample.painted(small))
