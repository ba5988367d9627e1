"""A PowerPoint deck: the figure as a picture or a GIF, under words that can be edited."""

from dataclasses import replace
from datetime import UTC, datetime
from io import BytesIO
from typing import Any, BinaryIO

from msgspec import structs
from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE, PP_ALIGN
from pptx.util import Emu, Inches, Pt
from PySide6.QtCore import QRect, QSize

from explorer.export.clip import clip_of
from explorer.export.formats import gif, png
from explorer.export.page import Page, printable
from explorer.export.settings import Settings
from explorer.figures.figure import Figure
from explorer.figures.paint.fonts import LINE_HEIGHT, fit, wrap
from explorer.figures.style import THEMES
from explorer.progress import Progress

_TITLE_ONLY = 5  # among the layouts of python-pptx's template
_SHORT_SIDE, _LONGEST_SIDE = Inches(7.5), Inches(56)
_TITLE, _CAPTION, _MARGIN, _GAP = 28, 16, 20, 8  # points, on a slide of the usual height
_USUAL_HEIGHT = 540
_MOST_CAPTION_LINES = 3
_rgb: Any = RGBColor.from_string  # which has no annotations


def write(file: BinaryIO, pages: list[Page], progress: Progress) -> None:
    deck = _Presentation(pages[0].settings)

    def advance(share: float) -> None:
        progress((index + share) / len(pages))

    for index in range(len(pages)):
        advance(0.0)
        deck.add(pages[index], advance)
    deck.save(file, pages[0].document_title)


class _Presentation:
    """A presentation being built. Its rectangles are in pixels of the export's size."""

    def __init__(self, settings: Settings) -> None:
        self._size = QSize(*settings.size)
        self._theme = THEMES[settings.theme]
        short, long = sorted(settings.size)
        self._emu = min(_SHORT_SIDE / short, _LONGEST_SIDE / long)  # PowerPoint's units a pixel
        self._point = short / _USUAL_HEIGHT  # in pixels
        self._text_point = self._point * settings.text_size / 100
        self._deck = deck = Presentation()
        self._resize_template(*(Emu(round(side * self._emu)) for side in settings.size))
        paper = deck.slide_master.background.fill
        paper.solid()
        paper.fore_color.rgb = _rgb(self._theme.paper[1:])
        self._layout = deck.slide_layouts[_TITLE_ONLY]

    def add(self, page: Page, progress: Progress) -> None:
        slide, options = self._deck.slides.add_slide(self._layout), page.worded
        heading: Any = slide.shapes.title
        top = round(_GAP * self._point)
        if options.title:
            place = self._band(top, _TITLE, 1)
            self._write(heading, printable(options.title), place, _TITLE, 1, bold=True)
            top += place.height()
        else:
            heading.element.getparent().remove(heading.element)
        if options.caption or options.answer:
            # Room for the longer of the two, so that the plots stay in place when the answer shows.
            pixels, width = round(_CAPTION * self._text_point), self._band(0, 0, 0).width()
            needed = (len(wrap(t, pixels, False, width)) for t in (options.caption, options.answer))
            lines = min(max(needed), _MOST_CAPTION_LINES)
            place = self._band(top, _CAPTION, lines)
            box = slide.shapes.add_textbox(*self._placed(place))
            box.name = "Caption"
            caption = options.answer if options.answer and options.revealed else options.caption
            self._write(box, printable(caption), place, _CAPTION, lines)
            top += place.height()

        place = QRect(0, top, self._size.width(), self._size.height() - top)
        figure = self._figure(page, place.size(), progress)
        picture = slide.shapes.add_picture(figure, *self._placed(place))
        picture.name = "Figure"
        picture.element.nvPicPr.cNvPr.set("descr", page.description)
        if notes := page.notes:
            slide.notes_slide.notes_text_frame.text = notes

    def save(self, file: BinaryIO, title: str) -> None:
        about = self._deck.core_properties  # the template's would name its own author
        about.title = title[:255]
        about.author = about.last_modified_by = about.comments = ""
        about.created = about.modified = datetime.now(UTC)
        self._deck.save(file)

    def _figure(self, page: Page, size: QSize, progress: Progress) -> BytesIO:
        whole = Figure()  # the text keeps the size that it has in a figure of the whole slide
        whole.show(page.result, 0, self._size, replace(page.worded, text_scale=1.0))
        options = replace(page.options, smallest_unit=whole.style.unit)
        if page.slide.caption or page.slide.answer:
            options = replace(options, data_line=False)
        slide = structs.replace(page.slide, title="", caption="", answer="")
        settings = structs.replace(page.settings, size=(size.width(), size.height()))
        bare, made = Page(slide, settings, options), BytesIO()
        if page.moves and len((clip := clip_of(bare)).shots) > 1:
            gif.write_clip(made, clip.with_poster(), size, progress)
        else:
            png.write(made, [bare], progress)
        return made

    def _resize_template(self, width: Emu, height: Emu) -> None:
        """The template is 4:3, and slides that the user adds must fit too."""
        deck: Any = self._deck
        across, down = width / deck.slide_width, height / deck.slide_height
        deck.slide_width, deck.slide_height = width, height
        deck.element.sldSz.attrib.pop("type", None)
        for part in (deck.slide_master, *deck.slide_layouts):
            for shape in part.placeholders:
                if shape.element.xfrm is not None:  # the others inherit their place
                    shape.left, shape.width = int(shape.left * across), int(shape.width * across)
                    shape.top, shape.height = int(shape.top * down), int(shape.height * down)

    def _band(self, top: int, points: int, lines: int) -> QRect:
        margin = round(_MARGIN * self._point)
        height = round((lines * points * LINE_HEIGHT + 3) * self._text_point)
        return QRect(margin, top, self._size.width() - 2 * margin, height)

    def _placed(self, place: QRect) -> tuple[Emu, Emu, Emu, Emu]:
        sides = place.x(), place.y(), place.width(), place.height()
        left, top, width, height = (Emu(round(side * self._emu)) for side in sides)
        return left, top, width, height

    def _write(
        self, shape: Any, text: str, place: QRect, points: int, lines: int, bold: bool = False
    ) -> None:
        shape.left, shape.top, shape.width, shape.height = self._placed(place)
        _, pixels = fit(text, round(points * self._text_point), bold, place.width(), lines)
        frame = shape.text_frame
        frame.text, frame.word_wrap = text, True
        frame.auto_size, frame.vertical_anchor = MSO_AUTO_SIZE.TEXT_TO_FIT_SHAPE, MSO_ANCHOR.TOP
        frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = 0
        for paragraph in frame.paragraphs:
            paragraph.alignment = PP_ALIGN.LEFT
            for run in paragraph.runs:
                run.font.size, run.font.bold = Pt(round(pixels * self._emu / Pt(1))), bold
                run.font.color.rgb = _rgb(self._theme.ink[1:])
