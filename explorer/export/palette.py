"""Pixels in 255 colours, which keeps GIFs possible and decks small."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Pixels = NDArray[np.uint32]  # each 0xffRRGGBB

SPARE = 255  # the index that no colour takes
_FLAT_COLOURS = 48


class Palette:
    """The colours of the pictures' flat areas exactly, and a spread for the edges."""

    def __init__(self, pictures: Iterable[Pixels]) -> None:
        sampled = np.concatenate([picture[::2, ::2].flatten() for picture in pictures])
        colours, counts = np.unique(sampled, return_counts=True)
        commonest = _rgb(colours[np.argsort(-counts, kind="stable")])
        spread = commonest.quantize(SPARE - _FLAT_COLOURS).getpalette() or []
        flat = np.asarray(commonest)[0, :_FLAT_COLOURS]
        found = np.concatenate([flat, np.array(spread, np.uint8).reshape(-1, 3)])[:SPARE]
        found = found[np.sort(np.unique(found & 0xFC, axis=0, return_index=True)[1])]
        self.colours: bytes = found.tobytes().ljust(768, b"\0")
        # Pillow looks colours up by their top six bits. Against the true palette, paper would turn
        # into whichever off-white lies nearest to that.
        self._lookup = Image.new("P", (1, 1))
        self._lookup.putpalette((found & 0xFC).tobytes())

    def indexes(self, pixels: Pixels) -> NDArray[np.uint8]:
        indexed = _rgb(pixels).quantize(palette=self._lookup, dither=Image.Dither.NONE)
        return np.asarray(indexed).reshape(pixels.shape)


def _rgb(pixels: Pixels) -> Image.Image:
    return Image.frombytes("RGB", (pixels.size, 1), pixels.tobytes(), "raw", "BGRX")
