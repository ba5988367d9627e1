from xml.etree import ElementTree

import numpy as np
import pytest

from tests.export.helpers import (
    COMPARED,
    DIVERGING,
    SAMPLE,
    difference,
    export,
    figure,
    opened,
    pdf_page,
    run,
)

CASES = pytest.mark.parametrize(
    ("scene", "theme"), [(COMPARED, "light"), (SAMPLE, "dark"), (DIVERGING, "print")]
)
ALIKE = 60  # Qt thickens small type in pixels, most of all on dark paper, and others do not
LARGE = (1600, 900)


@pytest.mark.parametrize(
    ("options", "shown"),
    [
        ([], {}),
        (["--step", "7", "--theme", "dark"], {"step": 7, "theme": "dark"}),
        (["--panel", "contours", "--notation", "wb"], {"panel": "contours", "notation": "wb"}),
        (["--title", "T", "--caption", "{rows} rows"], {"title": "T", "caption": "60 rows"}),
        (["--no-settings", "--text-size", "130%"], {"settings": False, "text_scale": 1.3}),
        (["--question"], {"revealed": False, "step": 0}),
        (["--size", "square"], {"size": (1200, 1200)}),
    ],
)
def test_png_is_the_figure(tmp_path, options, shown):
    (path,) = export(tmp_path / "θ figure.PNG", *options)
    assert opened(path).tobytes() == figure(**shown).tobytes()


def test_the_comparison_notices_a_moved_marker():
    assert difference(figure(step=9, size=LARGE), figure(step=10, size=LARGE)) > 2 * ALIKE


@CASES
def test_svg_looks_like_the_figure_and_needs_no_font(tmp_path, scene, theme):
    (path,) = export(
        tmp_path / "a.svg", "--theme", theme, "--step", "9", "--size", "1600x900", scene=scene
    )
    tags = {element.tag.rpartition("}")[2] for element in ElementTree.parse(path).iter()}
    assert not tags & {"text", "image"}
    run("rsvg-convert", path, "-w", LARGE[0], "-h", LARGE[1], "-o", tmp_path / "a.png")
    assert difference(opened(tmp_path / "a.png"), figure(scene, 9, LARGE, theme=theme)) < ALIKE


@CASES
def test_pdf_looks_like_the_figure_and_holds_its_font(tmp_path, scene, theme):
    (path,) = export(
        tmp_path / "a.pdf", "--theme", theme, "--step", "9", "--size", "1600x900", scene=scene
    )
    assert difference(pdf_page(path, LARGE), figure(scene, 9, LARGE, theme=theme)) < ALIKE
    assert not run("pdfimages", "-list", path).splitlines()[2:]
    fonts = run("pdffonts", path).splitlines()[2:]
    assert fonts and all(line.split()[-5] == "yes" for line in fonts)


def test_type_and_lines_scale_with_the_size(tmp_path):
    small, large = (
        export(tmp_path / f"{s}.png", "--size", s)[0] for s in ("1173x660", "3519x1980")
    )
    inks = [255 - np.asarray(opened(path).convert("L")).mean() for path in (small, large)]
    assert inks[1] == pytest.approx(inks[0], rel=0.15)


def test_print_theme_is_grey(tmp_path):
    (path,) = export(tmp_path / "a.png", "--theme", "print", scene=COMPARED)
    assert not np.ptp(np.asarray(opened(path)), axis=2).any()


def test_transparent_png_has_no_paper(tmp_path):
    (path,) = export(tmp_path / "a.png", "--transparent")
    opacity = np.asarray(opened(path))[..., 3]
    assert opacity[0, 0] == 0 and opacity.max() == 255


def test_markup_in_a_title_stays_text_in_svg(tmp_path):
    (path,) = export(tmp_path / "a.svg", "--title", "</title><b>&amp;\x01\x1b]]>")
    assert ElementTree.parse(path).find("{*}title").text == "</title><b>&amp;  ]]>"


def test_build_up_is_numbered_by_step_with_identical_axes(tmp_path):
    paths = export(tmp_path / "up.png", "--build-up", "0-1, 10,last", "--panel", "contours")
    assert [path.name for path in paths] == ["up-00.png", "up-01.png", "up-10.png", "up-60.png"]
    assert sorted(tmp_path.iterdir()) == paths
    pictures = [opened(path) for path in paths]
    assert len({picture.tobytes() for picture in pictures}) == 4
    assert len({picture.crop((0, 0, 50, 450)).tobytes() for picture in pictures}) == 1
    assert pictures[2].tobytes() == figure(step=10, panel="contours").tobytes()


def test_build_up_chooses_round_steps(tmp_path):
    paths = export(tmp_path / "up.svg", "--build-up")
    assert [int(path.stem[3:]) for path in paths] == [0, 1, 2, 5, 10, 20, 50, 60]
