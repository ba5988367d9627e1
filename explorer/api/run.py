"""A Run: the numbers of one descent, its figure, its exports and its window."""

import io
import os
from collections.abc import Collection
from html import escape
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np

from explorer.api.keywords import as_fields, converted, nearest, public_errors
from explorer.export.page import Page
from explorer.export_options import ExportOptions, chosen_slide, request_for, save
from explorer.maths.arrays import Floats
from explorer.options import Opening
from explorer.qt import share_qt
from explorer.scene.resolve.pipeline import resolve
from explorer.text.notation import NOTATIONS
from explorer.wording.report import report, report_text

_INLINE_SIZE = (1760, 990)  # shown at half this, so that it is sharp on any screen
_FRAME_STYLE = "width: 100%; max-width: 1100px; aspect-ratio: 3 / 2; min-height: 460px; border: 0"


class LivePage:
    """What Run.live() gives. A notebook shows it, and keeps it working without a kernel."""

    def __init__(self, html: str) -> None:
        self.html = html

    def __repr__(self) -> str:
        return "A live page, which a notebook shows. Elsewhere, use run.save('page.html')."

    def _repr_html_(self) -> str:
        return (
            f'<iframe title="Gradient descent" sandbox="allow-scripts" style="{_FRAME_STYLE}" '
            f'srcdoc="{escape(self.html)}"></iframe>'
        )


class Run:
    """What descend() gives. Its attributes are the keys of `descent-explorer run --json`.

    Vectors are numpy arrays, and a nested object has attributes too. A notebook shows its figure.
    """

    theta: Floats  # (n + 1,) after the last step, in the units in which descent ran
    theta_original: Floats  # the same model, for the unscaled features
    minimum: Floats | None  # the best θ, for the unscaled features
    cost: Floats  # (steps + 1,) J at each step, from the start
    alpha: float
    steps: int
    steps_needed: int | None
    status: str  # "converged", "unfinished" or "diverged"
    verdict: str
    notes: list[str]

    def __init__(
        self, found: Opening, notation: str, slide: int | None, read: Collection[Path]
    ) -> None:
        """`read` lists the files that it came from, which no export may replace."""
        self._found, self._notation, self._slide, self._read = found, notation, slide, read
        self._scene = found.scene if slide is None else chosen_slide(found, slide).scene
        numbers = report(resolve(self._scene), NOTATIONS[notation])
        if found.note:
            numbers["notes"].append(found.note)
        vars(self).update(vars(_for_python(numbers)))

    def save(self, path: str | os.PathLike[str], **options: Any) -> list[Path]:
        """Write any export, by the path's ending, and give the files written.

        The keywords are the options of `descent-explorer export`, such as `theme="dark"`.
        """
        with public_errors():
            target, chosen = converted("path", path, Path), self._export_options(options)
            return save(self._found, target, chosen, lambda _: None, self._read, share_qt)

    def live(self, **options: Any) -> LivePage:
        """The live page, for a notebook to show. The keywords are those of `save`."""
        return LivePage(self._in_memory("html", options)[0].decode())

    def show(self) -> None:
        """Open the window in a process of its own. This one goes on, and may end before it."""
        from explorer.api.window import open_window

        with public_errors():
            open_window(self._found if self._slide is None else Opening(self._scene))

    def __repr__(self) -> str:
        return report_text(resolve(self._scene), NOTATIONS[self._notation])

    def _repr_png_(self) -> tuple[bytes, dict[str, Any]]:
        slide = self._slide or (1 if self._found.lecture else None)
        png, page = self._in_memory("png", {"size": _INLINE_SIZE, "slide": slide})
        return png, {"width": _INLINE_SIZE[0] // 2, "alt": page.description}

    def _in_memory(self, ending: str, keywords: dict[str, Any]) -> tuple[bytes, Page]:
        """An export that is one file, and its first page."""
        with public_errors():
            request = request_for(self._found, ending, self._export_options(keywords))
            request.check()
            share_qt()
            pages = request.pages()
            request.format.writer()(file := io.BytesIO(), pages, lambda _: None)
        return file.getvalue(), pages[0]

    def __getattr__(self, name: str) -> Any:
        keys = [key for key in vars(self) if not key.startswith("_")]
        advice = f"; the nearest is {nearest(name, keys)}" if keys and name[:1] != "_" else ""
        raise AttributeError(f"A run has no attribute {name}{advice}.")

    def _export_options(self, keywords: dict[str, Any]) -> ExportOptions:
        keywords = {"notation": self._notation, "slide": self._slide, **keywords}
        steps = keywords.get("build_up")
        if isinstance(steps, bool):  # the option with no steps after it
            keywords["build_up"] = "auto" if steps else None
        elif steps is not None:
            keywords["build_up"] = ",".join(converted("build_up", steps, tuple[str, ...]))
        return ExportOptions(**as_fields(ExportOptions, keywords))


def _for_python(value: Any) -> Any:
    """JSON with attributes for keys, and arrays for vectors and matrices, where null is NaN."""
    if isinstance(value, dict):
        return SimpleNamespace(**{key: _for_python(each) for key, each in value.items()})
    if not isinstance(value, list | tuple):
        return value
    kinds = set(map(type, value))
    if float in kinds and kinds <= {float, int, type(None)}:
        return np.array(value, dtype=float)
    items = [_for_python(each) for each in value]
    shapes = {each.shape if isinstance(each, np.ndarray) else None for each in items}
    return np.array(items) if len(shapes) == 1 and None not in shapes else items
