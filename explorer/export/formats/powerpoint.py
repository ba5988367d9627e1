"""A PowerPoint deck: the figure as a picture or a GIF, under words that can be edited."""

import math
import re
from dataclasses import replace
from datetime import UTC, datetime
from io import BytesIO
from typing import Any, BinaryIO

from PIL import Image
from pptx import Presentation
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE, PP_ALIGN
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Emu, Inches, Pt
from PySide6.QtCore import QRectF, QSize

from explorer.export.clip import FRAMES_A_SECOND, Clip, Shot, clip_of
from explorer.export.editable_words import Words, slide_words
from explorer.export.formats import gif
from explorer.export.page import Page, printable
from explorer.export.palette import Palette
from explorer.export.settings import Settings
from explorer.figures.figure import Figure
from explorer.figures.slide.block import block
from explorer.figures.style import THEMES
from explorer.progress import Progress

_TITLE_ONLY = 5  # among the layouts of python-pptx's template
_SHORT_SIDE, _LONGEST_SIDE = Inches(7.5), Inches(56)
_COMPACT_SHARE, _COMPACT_SIDE = 2 / 3, 1280  # a lecture's GIFs: their scale, and least pixels
_LINE, _EMPTY_LINE, _INDENT = 1.3, 0.6, 0.95  # in type sizes
_BULLET = re.compile(r"[-*•] +(?=\S)")


def write(file: BinaryIO, pages: list[Page], progress: Progress) -> None:
    deck = _Presentation(pages[0].settings, compact=len({page.slide for page in pages}) > 1)

    def advance(share: float) -> None:
        progress((index + share) / len(pages))

    for index in range(len(pages)):
        advance(0.0)
        deck.add(pages[index], advance)
    deck.save(file, pages[0].document_title)


class _Presentation:
    """A presentation being built. Its rectangles are in pixels of the export's size."""

    def __init__(self, settings: Settings, compact: bool) -> None:
        self._size, self._compact = QSize(*settings.size), compact
        short, long = sorted(settings.size)
        self._emu = min(_SHORT_SIDE / short, _LONGEST_SIDE / long)  # PowerPoint's units a pixel
        self._gif_share = min(max(_COMPACT_SHARE, _COMPACT_SIDE / long), 1) if compact else 1
        self._deck: Any = Presentation()
        self._laid_out = Figure()  # the clicks of one slide share its layout
        self._resize_template(*(Emu(round(side * self._emu)) for side in settings.size))
        self._colour_template(settings.theme)

    def add(self, page: Page, progress: Progress) -> None:
        slide = self._deck.slides.add_slide(self._deck.slide_layouts[_TITLE_ONLY])
        words, top = slide_words(page, self._laid_out)
        clip = clip_of(page, self._compact) if page.moves else None
        if clip is None or len(clip.shots) == 1:
            clip = Clip([Shot(page.slide.scene, page.steps[1], exact=True)], page.worded)
        figure, place = self._figure(clip, words, top, progress)
        picture = slide.shapes.add_picture(figure, *self._placed(place))
        picture.name = "Figure"
        said = [*(each.text for each in words if each.typeset), page.description]
        picture.element.nvPicPr.cNvPr.set("descr", printable(" ".join(said)).strip())
        heading = slide.shapes.title
        heading.element.getparent().remove(heading.element)
        for each in words:
            if each.name == "Title":  # a typeset one lies behind the picture, for the outline
                neighbour = picture.element
                (neighbour.addprevious if each.typeset else neighbour.addnext)(heading.element)
                self._write(heading, each)
            elif not each.typeset:
                self._write(slide.shapes.add_textbox(0, 0, 0, 0), each)
        if page.morphs_from is not None:  # it leads on by itself, so the morph costs no click
            wait = clip.frames * 1000 // FRAMES_A_SECOND + 300
            slide.element.append(parse_xml(f'<p:transition {nsdecls("p")} advTm="{wait}"/>'))
        elif notes := page.notes:
            slide.notes_slide.notes_text_frame.text = notes

    def save(self, file: BinaryIO, title: str) -> None:
        deck = self._deck
        about = deck.core_properties  # the template's would name its own author
        about.title = title[:255]
        about.author = about.last_modified_by = about.comments = ""
        about.created = about.modified = datetime.now(UTC)
        # python-pptx does not list the notes master, and Keynote then refuses the deck.
        master = deck.part.relate_to(deck.part.notes_master_part, RELATIONSHIP_TYPE.NOTES_MASTER)
        entry = f'<p:notesMasterId r:id="{master}"/>'
        listed = f"<p:notesMasterIdLst {nsdecls('p', 'r')}>{entry}</p:notesMasterIdLst>"
        deck.element.sldMasterIdLst.addnext(parse_xml(listed))
        deck.save(file)

    def _figure(
        self, clip: Clip, words: list[Words], top: float, progress: Progress
    ) -> tuple[BytesIO, QRectF]:
        """The picture without the words that are set as text, and its place."""
        made, still = BytesIO(), len(clip.shots) == 1
        share = 1 if still else self._gif_share
        # The margin is for accents, which may stand out of their line.
        places = (each.place.adjusted(-3, -3, 3, 1) for each in words if not each.typeset)
        blank = tuple(QRectF(each.topLeft() * share, each.size() * share) for each in places)
        size = self._size * share
        clip = replace(clip, blank=blank, top=math.ceil(top * share))
        if still:
            ((_, pixels, _),) = clip.painted(size, self._laid_out)
            palette = Palette([pixels])
            image = Image.fromarray(palette.indexes(pixels))
            image.putpalette(palette.colours)
            image.save(made, "PNG", compress_level=3)
        else:
            gif.write_clip(made, clip.with_poster() if clip.loops else clip, size, progress)
        top = clip.top / share
        return made, QRectF(0, top, self._size.width(), self._size.height() - top)

    def _colour_template(self, name: str) -> None:
        """In the deck's theme, so that what the user adds is legible too."""
        theme = THEMES[name]
        part = self._deck.slide_master.part.part_related_by(RELATIONSHIP_TYPE.THEME)
        for role, ink in (("dk1", theme.ink), ("lt1", theme.paper)):
            own = f'<a:{role}><a:srgbClr val="{ink[1:].upper()}"/></a:{role}>'.encode()
            part.blob = re.sub(f"(?s)<a:{role}>.*?</a:{role}>".encode(), own, part.blob)

    def _resize_template(self, width: Emu, height: Emu) -> None:
        """The template is 4:3, and slides that the user adds must fit too."""
        deck = self._deck
        across, down = width / deck.slide_width, height / deck.slide_height
        deck.slide_width, deck.slide_height = width, height
        deck.element.sldSz.attrib.pop("type", None)
        for part in (deck.slide_master, *deck.slide_layouts):
            for shape in part.placeholders:
                if shape.element.xfrm is not None:  # the others inherit their place
                    shape.left, shape.width = int(shape.left * across), int(shape.width * across)
                    shape.top, shape.height = int(shape.top * down), int(shape.height * down)

    def _placed(self, place: QRectF) -> list[Emu]:
        sides = place.x(), place.y(), place.width(), place.height()
        return [Emu(round(side * self._emu)) for side in sides]

    def _write(self, shape: Any, words: Words) -> None:
        shape.name = words.name
        shape.left, shape.top, shape.width, shape.height = self._placed(words.place)
        frame, size = shape.text_frame, Pt(max(math.floor(words.pixels * self._emu / Pt(1)), 1))
        lines = printable(words.text).split("\n")
        frame.text, frame.word_wrap = "\n".join(_without_bullet(line) for line in lines), True
        frame.auto_size, frame.vertical_anchor = MSO_AUTO_SIZE.TEXT_TO_FIT_SHAPE, MSO_ANCHOR.TOP
        frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = 0
        for paragraph, line in zip(frame.paragraphs, lines, strict=True):
            backwards = block(line, words.pixels, words.place.width(), False).backwards
            side = PP_ALIGN.RIGHT if backwards else PP_ALIGN.LEFT
            paragraph.alignment = PP_ALIGN.CENTER if words.centred else side
            paragraph.line_spacing = Emu(round(size * (_LINE if line.strip() else _EMPTY_LINE)))
            style = paragraph._pPr  # python-pptx has no names for these
            style.set("rtl", str(int(backwards)))
            if _BULLET.match(line):
                indent = round(_INDENT * size)
                style.attrib.update({"marL": str(indent), "indent": str(-indent)})
                style.append(parse_xml(f'<a:buChar {nsdecls("a")} char="•"/>'))
            for run in paragraph.runs:
                run.font.size, run.font.bold = size, words.name == "Title"


def _without_bullet(line: str) -> str:
    bullet = _BULLET.match(line)
    return line[bullet.end() :] if bullet else line
