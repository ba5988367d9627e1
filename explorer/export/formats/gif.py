"""GIF, written a frame at a time: one shared palette, and only the pixels that changed."""

from collections import Counter
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image
from PySide6.QtCore import QRect, QSize, Qt

from explorer.export.clip import FRAMES_A_SECOND, Clip, clip_of
from explorer.export.page import Page
from explorer.progress import Progress

_UNCHANGED = 255  # the transparent index, through which the frame before shows
_FLAT_COLOURS = 48
_SAMPLES = 7
_SAMPLE_SIZE = QSize(960, 960)
_KEEP = 1  # the disposal method that leaves a frame in place


def write(file: BinaryIO, pages: list[Page], progress: Progress) -> None:
    write_clip(file, clip_of(pages[0]), QSize(*pages[0].settings.size), progress)


def write_clip(file: BinaryIO, clip: Clip, size: QSize, progress: Progress) -> None:
    palette = _palette(clip, size, progress)
    # Pillow looks colours up by their top six bits. Against the true palette, paper would turn
    # into whichever off-white lies nearest to that.
    lookup = Image.new("P", (1, 1))
    lookup.putpalette((palette & 0xFC).tobytes())
    screen = Image.new("P", (size.width(), size.height()))
    screen.putpalette(palette.tobytes().ljust(768, b"\0"))
    file.writelines(GifImagePlugin.getheader(screen, info={"loop": 0, "optimize": False})[0])

    shown = np.full((size.height(), size.width()), _UNCHANGED, np.uint8)
    for index, (shot, pixels, changed) in enumerate(clip.painted(size)):
        progress(index / len(clip.shots))
        box = QRect(0, 0, 1, 1) if changed.isEmpty() else changed
        area = np.s_[box.y() : box.y() + box.height(), box.x() : box.x() + box.width()]
        indexed = np.array(_rgb(pixels[area]).quantize(palette=lookup, dither=Image.Dither.NONE))
        same = indexed == shown[area]
        shown[area] = indexed
        indexed[same] = _UNCHANGED
        chunks = GifImagePlugin.getdata(
            Image.fromarray(indexed),
            (box.x(), box.y()),
            duration=shot.frames * 1000 // FRAMES_A_SECOND,
            transparency=_UNCHANGED,
            disposal=_KEEP,
        )
        file.writelines(chunks)
        chunks.clear()  # Pillow keeps the list in a class that lives until the next collection
    file.write(b";")


def _palette(clip: Clip, size: QSize, progress: Progress) -> NDArray[np.uint8]:
    """At most 255 colours (k, 3): those of flat areas exactly, and a spread for the edges."""
    places = np.unique(np.linspace(0, len(clip.shots) - 1, _SAMPLES).round().astype(int))
    sample = Clip([clip.shots[place]._replace(exact=True) for place in places], clip.options)
    small = size.scaled(_SAMPLE_SIZE, Qt.AspectRatioMode.KeepAspectRatio)
    counts: Counter[int] = Counter()
    for _, pixels, _ in sample.painted(small):
        progress(0.0)
        colours, numbers = np.unique(pixels, return_counts=True)
        counts.update(dict(zip(colours.tolist(), numbers.tolist(), strict=True)))
    commonest = _rgb(np.array([[colour for colour, _ in counts.most_common()]], np.uint32))
    spread = commonest.quantize(_UNCHANGED - _FLAT_COLOURS).getpalette() or []
    flat = np.asarray(commonest)[0, :_FLAT_COLOURS]
    palette = np.concatenate([flat, np.array(spread, np.uint8).reshape(-1, 3)])[:_UNCHANGED]
    return palette[np.sort(np.unique(palette & 0xFC, axis=0, return_index=True)[1])]


def _rgb(pixels: NDArray[np.uint32]) -> Image.Image:
    height, width = pixels.shape
    return Image.frombytes("RGB", (width, height), pixels.tobytes(), "raw", "BGRX")
