import numpy as np
import pytest
from PySide6.QtGui import QImage, QPainter

from explorer.figures.paint.qt_canvas import QtCanvas
from explorer.figures.paint.sprites import Sprites
from explorer.figures.style import THEMES, Style, colour
from explorer.text.notation import NOTATIONS
from tests.figures.painting import pixels_of

pytestmark = pytest.mark.usefixtures("qapp")


def picture(draw, theme, ratio, sprites=None):
    image = QImage(round(420 * ratio), round(60 * ratio), QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(ratio)
    image.fill(colour(THEMES[theme].paper))
    with QPainter(image) as painter:
        draw(QtCanvas(painter, Style(THEMES[theme], NOTATIONS["theta"], 1.3), None, sprites))
    return pixels_of(image)


@pytest.mark.parametrize("ratio", [1, 1.25, 2])
@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("text", ["Ågy θ₁ = −4.3×10⁻⁷", "السعر is fj"])
def test_copied_text_is_the_text_that_is_drawn_at_rest(text, theme, ratio):
    for x, y in ((10, 30), (10.3, 30.4), (11.9, 29.6)):

        def draw(canvas, x=x, y=y):
            canvas.text(text, x, y, 16.5, canvas.theme.raw, bold=True)

        sprites, exact = Sprites(), picture(draw, theme, ratio)
        first, second = (picture(draw, theme, ratio, sprites) for _ in range(2))
        assert sprites.text.cache_info().hits == (ratio != 1.25) and np.ptp(exact) > 100
        assert (first == exact).all() and (second == exact).all()


def test_text_in_the_papers_colour_stays_visible_in_motion():
    def draw(canvas):
        canvas.line((0, 30, 420, 30), canvas.theme.ink, 40)
        canvas.text("chosen", 10, 30, 16, canvas.theme.paper)

    sprites, exact = Sprites(), picture(draw, "light", 1)
    assert all((picture(draw, "light", 1, sprites) == exact).all() for _ in range(3))


@pytest.mark.parametrize("ratio", [1, 1.5, 2])
def test_a_copied_marker_lies_within_an_eighth_of_a_pixel(ratio):
    def middle(pixels):
        ink = 255 - pixels[..., 0]
        return np.array([(ink * each).sum() / ink.sum() for each in np.indices(ink.shape)])

    for at in np.random.default_rng(0).uniform(20, 40, (5, 2)):

        def draw(canvas, at=at):
            canvas.marker(at, "star", canvas.theme.ink, 7.5)

        sprites, exact = Sprites(), picture(draw, "light", ratio)
        _, copied = (picture(draw, "light", ratio, sprites) for _ in range(2))
        assert middle(copied) == pytest.approx(middle(exact), abs=0.14)
        assert (255 - copied).sum() == pytest.approx((255 - exact).sum(), rel=0.02)
