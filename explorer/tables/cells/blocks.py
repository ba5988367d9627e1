"""Some thousands of cells, sorted by shape so that each shape is looked at only once."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from explorer.tables.cells.kinds import WORD_OPENINGS, Kind, kind_of, shapes_of

Places = NDArray[np.intp]

NEWLINE = ord("\n")
# Only numbers need their own shapes, and a column of names has as many shapes as cells.
_STAND_INS = {Kind.MISSING: "", Kind.WORDS: "words"}
_OPENS_WORD = np.zeros(2**16, bool)  # by a cell's first two bytes
_OPENS_WORD[np.frombuffer("".join(WORD_OPENINGS).encode(), ">u2")] = True
_FEW = 100  # cells, for which a loop is faster than numpy


@dataclass(frozen=True)
class Block:
    """Cells as they were written. As UTF-8 they take a tenth of the memory of strings."""

    text: bytes  # each cell ends with \n
    shapes: list[str]
    codes: NDArray[np.unsignedinteger]  # each cell's place among the shapes

    def cells(self) -> list[str]:
        return self.text[:-1].decode().split("\n")

    def where(self, test: Callable[[str], object]) -> NDArray[np.bool_]:
        """Whether the shape of each cell passes the test."""
        return np.array([bool(test(shape)) for shape in self.shapes]).take(self.codes)

    def by_shape(self) -> Iterator[tuple[str, Places, NDArray[np.bytes_]]]:
        """Each shape of a number, with the places of its cells, and those cells."""
        starts = _bounds(self.text)
        for code, places in _groups(self.codes):
            if kind_of(shape := self.shapes[code]).is_number:
                yield shape, places, _slices(self.text, starts.take(places), len(shape.encode()))


class MixedCells:
    """The cells of several columns, from which a Block is taken for each."""

    def __init__(self, text: bytes, bounds: Places | None = None) -> None:
        self.text = text
        self.bounds = _bounds(text) if bounds is None else bounds
        self.lengths = np.diff(self.bounds)

    @cached_property
    def block(self) -> Block:
        shaped = shapes_of(self.text)
        known = {_STAND_INS[Kind.WORDS]: 0}

        def code_of(line: bytes) -> int:
            shape = line[:-1].decode()
            return known.setdefault(_STAND_INS.get(kind_of(shape), shape), len(known))

        codes = np.zeros(len(self.lengths), np.uint32)
        data, starts = np.frombuffer(self.text, np.uint8), self.bounds[:-1]
        openings = data.take(starts) * np.uint16(256) + data.take(starts + 1, mode="clip")
        are_words = _OPENS_WORD.take(openings)
        for length, places in _groups(self.lengths * ~are_words):
            if length:
                codes[places] = _coded(_slices(shaped, starts.take(places), length), code_of)
        return Block(self.text, list(known), codes.astype(np.min_scalar_type(len(known))))

    def take(self, places: Places) -> Block:
        starts, lengths = self.bounds.take(places), self.lengths.take(places)
        ends = np.cumsum(lengths)
        steps = np.ones(ends[-1], np.intp)  # from each wanted byte to the next
        steps[0], steps[ends[:-1]] = starts[0], np.diff(starts) - lengths[:-1] + 1
        sources = np.cumsum(steps, out=steps)
        text = np.frombuffer(self.text, np.uint8).take(sources, mode="clip").tobytes()
        return Block(text, self.block.shapes, self.block.codes.take(places))


def _coded(lines: NDArray[np.bytes_], code_of: Callable[[bytes], int]) -> NDArray[np.uint32]:
    """Lines of one length mostly have a few shapes, which numpy takes off one at a time."""
    first = lines[:1].tobytes()
    codes = np.full(len(lines), code_of(first), np.uint32)
    if lines.tobytes() == first * len(lines):
        return codes
    others = np.flatnonzero(lines != lines[0])
    if _FEW < len(others) < 0.95 * len(lines):
        codes[others] = _coded(lines.take(others), code_of)
    else:
        rest = lines.take(others).tolist()
        known = {line: code_of(line) for line in set(rest)}
        codes[others] = list(map(known.__getitem__, rest))
    return codes


def one_on_each_line(cells: Sequence[str]) -> bytes:
    text = "\n".join([*cells, ""])
    if text.count("\n") > len(cells):
        text = "".join(cell.replace("\n", " ") + "\n" for cell in cells)
    return text.encode()


def _bounds(text: bytes) -> Places:
    """Where each line starts, and where the last one ends."""
    return np.flatnonzero(np.frombuffer(b"\n" + text, np.uint8) == NEWLINE)


def _slices(text: bytes, starts: Places, length: int) -> NDArray[np.bytes_]:
    every = np.ndarray(len(text) - length + 1, f"S{length}", text, strides=1)
    return every[starts]


def _groups(keys: NDArray[np.integer]) -> Iterator[tuple[int, Places]]:
    """Each value among small whole numbers, with its places."""
    keys = keys.astype(np.min_scalar_type(keys.max()), copy=False)  # short ones sort far faster
    order = np.argsort(keys, kind="stable")
    ordered = keys.take(order)
    changes = np.flatnonzero(ordered[1:] != ordered[:-1]) + 1
    for start, end in pairwise([0, *changes.tolist(), len(keys)]):
        yield int(ordered[start]), order[start:end]
