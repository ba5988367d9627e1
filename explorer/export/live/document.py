"""The HTML file: the recordings of all slides, the fonts, and the script that replays them."""

import gzip
from base64 import b64encode
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template

import msgspec

from explorer.export.live.recording import Allowance, SlideRecording
from explorer.export.live.tape import GRID
from explorer.export.page import Page, printable
from explorer.figures.style import THEMES
from explorer.progress import Progress
from explorer.resources import ASSETS
from explorer.text.notation import NOTATIONS

# Bytes on tapes. In the file they take a third more, and the fonts and scripts come on top.
_SLIDE_SIZE, _LECTURE_SIZE, _LEAST_SLIDE_SIZE = 950_000, 3_000_000, 60_000
_WORK = 1_500_000  # steps: see export.work
_COLOURS = ("paper", "ink", "muted", "rule", "raw", "scaled", "danger")


def live_page(pages: list[Page], progress: Progress) -> str:
    """One slide of the page for each of the pages."""
    slides, tapes, left = [], [], _LECTURE_SIZE
    steps, morph = (60, 12) if len(pages) == 1 else (20, 8)
    for index, page in enumerate(pages):

        def advance(share: float, index: int = index) -> None:
            progress((index + share) / len(pages))

        size = min(max(left / (len(pages) - index), _LEAST_SLIDE_SIZE), _SLIDE_SIZE)
        advance(0)
        recording = SlideRecording(page, Allowance(size, _WORK / len(pages), steps, morph), advance)
        script = msgspec.json.encode(recording.record())
        slides.append(msgspec.Raw(script))
        tapes.append(recording.tape.packed())
        left -= len(tapes[-1]) + len(script) // 4
    first = pages[0]
    rate = NOTATIONS[first.options.notation].rate
    script = msgspec.json.encode({"grid": GRID, "rate": rate, "slides": slides})
    blocks = {"script": _zipped(script), **{f"tape-{i}": tape for i, tape in enumerate(tapes)}}
    for weight, name in ((400, "Regular"), (600, "SemiBold")):
        blocks[f"font-{weight}"] = _zipped((ASSETS / "fonts" / f"Inter-{name}.otf").read_bytes())
    return _filled(first, blocks)


def _filled(first: Page, blocks: dict[str, bytes]) -> str:
    """Apart from the title, users' text is only within the blocks, where it cannot be markup."""
    theme = THEMES[first.options.theme]
    colours = "".join(f"--{name}: {getattr(theme, name)}; " for name in _COLOURS)
    scheme = "dark" if first.options.theme == "dark" else "light"
    style = f":root {{ {colours}color-scheme: {scheme} }}\n{_source('page.css')}"
    code = "".join(_source(f"{name}.js") for name in ("drawing", "asking", "page"))
    return Template(_source("page.html")).substitute(
        title=escape(printable(first.document_title)),
        style=style,
        style_hash=_hash(style),
        code=code,
        code_hash=_hash(code),
        blocks="\n".join(
            f'<script type="text/plain" id="{name}">{b64encode(data).decode()}</script>'
            for name, data in blocks.items()
        ),
    )


def _source(name: str) -> str:
    return files("explorer.export.live").joinpath(name).read_text(encoding="utf-8")


def _zipped(data: bytes) -> bytes:
    return gzip.compress(data, mtime=0)


def _hash(text: str) -> str:
    return b64encode(sha256(text.encode()).digest()).decode()
