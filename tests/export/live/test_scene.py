"""A scene's page in Chromium: its controls, and its frames against the PNG export."""

import numpy as np
import pytest
from msgspec.structs import replace

from explorer import descend
from explorer.export.live import document
from explorer.options import Options, opening
from explorer.scene import edits
from explorer.scene.sources import sample_scene
from tests.export.helpers import difference, export, opened
from tests.export.live.reader import WIDE

OPENING = sample_scene()
SIZE = ("--size", "{}x{}".format(*WIDE))
ALIKE = 45  # of 255. Qt sets type and thin lines a little heavier than a browser does.
ALPHA, AMOUNT = "Learning rate α", "Amount of scaling"
PHONE = {"size": (390, 700), "is_mobile": True, "has_touch": True, "device_scale_factor": 2}


@pytest.fixture(scope="module")
def page(qapp, tmp_path_factory):
    return export(tmp_path_factory.mktemp("live") / "opening.html", scene=OPENING)[0]


def png(folder, scene, *options):
    return opened(export(folder / "frame.png", *SIZE, *options, scene=scene)[0])


def test_the_opening_scene_is_within_its_limit(page):
    assert page.stat().st_size <= 2_000_000


def test_each_control_gives_the_frame_that_the_png_export_does(visit, page, tmp_path):
    reader = visit(page)
    assert difference(reader.picture(), png(tmp_path, OPENING)) < ALIKE
    reader.slider("Step").fill("3")
    assert difference(reader.picture(), png(tmp_path, OPENING, "--step", "3")) < ALIKE
    assert difference(reader.picture(), png(tmp_path, OPENING, "--step", "4")) > ALIKE
    for amount in (0.5, 1.0):
        reader.slider(AMOUNT).fill(f"{amount:g}")
        scene = edits.with_amount(OPENING, amount)
        assert difference(reader.picture(), png(tmp_path, scene)) < ALIKE
    reader.slider(ALPHA).press("End")
    diverging = edits.with_alpha(scene, 1.0, float(reader.value(ALPHA)))
    assert difference(reader.picture(), png(tmp_path, diverging)) < ALIKE


@pytest.mark.parametrize(
    "options",
    [
        {"compare": True, "same_alpha": True},
        {"function": "rosenbrock", "optimizer": "adam"},
        {"sample": "penguin-sex", "view": "fit"},
        {"view": "bowl"},
        {"view": "step"},
        {"view": "features"},
    ],
    ids=lambda options: "-".join(map(str, options.values())),
)
def test_other_figures_are_replayed_as_they_are_drawn(visit, tmp_path, monkeypatch, options):
    monkeypatch.setattr(document, "_SLIDE_SIZE", 1)  # only what it opens with
    scene, look = opening(Options(**options)).scene, ("--step", "7")
    reader = visit(export(tmp_path / "a.html", *look, scene=scene)[0])
    assert difference(reader.picture(), png(tmp_path, scene, *look)) < ALIKE


@pytest.mark.parametrize("amount", ["0", "1"])
def test_alpha_runs_from_too_small_to_diverging_and_the_verdict_is_spoken(visit, page, amount):
    reader = visit(page)
    reader.slider(AMOUNT).fill(amount)
    own, seen = reader.value(ALPHA), {}
    reader.slider(ALPHA).press("Home")
    for _ in range(12):
        seen[reader.value(ALPHA)] = reader.drawn
        reader.press("ArrowRight")
    assert len(seen) >= 9 and own in seen
    assert all(f"α = {alpha}" in drawn for alpha, drawn in seen.items())
    assert "too small" in next(iter(seen.values()))
    reader.wait_for_text("[role=status]", "Diverges")


def test_raw_and_scaled_each_keep_their_own_alpha(visit, page, tmp_path):
    reader = visit(page, reduced_motion="reduce")
    reader.slider(ALPHA).press("End")
    too_large = reader.value(ALPHA)
    assert "Z-scored, this α is safe" in reader.drawn
    reader.press("s")
    reader.wait_for_value(AMOUNT, "100% scaled")
    assert difference(reader.picture(), png(tmp_path, edits.with_amount(OPENING, 1.0))) < ALIKE
    for _ in range(24):
        reader.slider(AMOUNT).press("ArrowLeft")
    assert (reader.value(AMOUNT), reader.value(ALPHA)) == ("0% scaled", too_large)


def test_the_same_alpha_stays_through_a_flip(visit, tmp_path):
    scene = opening(Options(same_alpha=True, iterations=1)).scene
    reader = visit(export(tmp_path / "a.html", scene=scene)[0])
    reader.slider(ALPHA).press("End")
    alpha = reader.value(ALPHA)
    reader.slider(AMOUNT).fill("1")
    assert reader.value(ALPHA) == alpha


def test_the_switch_morphs_through_the_amounts_between(visit, page):
    reader = visit(page)
    reader.tab.clock.install()
    reader.tab.clock.pause_at(4e9)
    reader.control("switch", "Scaling").click()
    amounts = []
    for _ in range(10):
        reader.tab.clock.run_for(100)
        amounts.append(int(reader.value(AMOUNT).split("%")[0]))
    assert amounts == sorted(amounts) and len(set(amounts)) > 7 and amounts[-1] == 100
    assert "Raw" not in reader.drawn


def test_keys_play_pause_step_and_scale(visit, page):
    reader = visit(page, reduced_motion="reduce")
    reader.tab.clock.install()
    reader.tab.clock.pause_at(4e9)
    reader.press("ArrowLeft", "ArrowLeft", "ArrowRight")
    assert "step 59 of 60" in reader.drawn
    reader.press("ArrowRight", "Space")
    reader.tab.clock.run_for(1500)
    reader.press("Space")
    paused = reader.value("Step")
    reader.tab.clock.run_for(1000)
    assert 0 < int(paused) < 10 and f"step {paused} of 60" in reader.drawn
    reader.press("s")
    reader.tab.clock.run_for(50)
    assert (reader.value(AMOUNT), reader.value("Step")) == ("100% scaled", paused)


def test_tab_reaches_every_control_and_each_has_a_name(visit, page):
    reader, reached = visit(page), []
    for _ in range(7):
        reader.press("Tab")
        reached.append(reader.find(":focus").aria_snapshot().split('"')[1])
    assert reached == ["Scaling", AMOUNT, ALPHA, "Play", "Step back", "Step forward", "Step"]


def test_a_phone_gets_a_tall_figure_and_controls_for_fingers(visit, page):
    reader = visit(page, **PHONE)
    figure = reader.find("#figure").bounding_box()
    assert figure["width"] > 389 and figure["height"] > 500
    assert reader.tab.evaluate("document.documentElement.scrollWidth") == 390
    heights = [text.bounding_box()["height"] for text in reader.find("#picture text").all()]
    assert min(heights) > 9
    for control in reader.find("#controls :is(button, input)").all():
        box = control.bounding_box()
        assert min(box["width"], box["height"]) >= 24 and box["y"] + box["height"] <= 700
    reader.control("button", "Step back").tap()
    assert "step 59 of 60" in reader.drawn
    reader.control("switch", "Scaling").tap()
    reader.wait_for_value(AMOUNT, "100% scaled")


def test_alpha_is_never_cut_short(visit, page):
    reader = visit(page)
    reader.slider(ALPHA).press("Home")  # a power of ten, which is the longest
    for width, height in ((320, 600), (570, 800), (768, 1000), (800, 370), (1100, 700)):
        reader.tab.set_viewport_size({"width": width, "height": height})
        assert reader.find("#alpha-text").evaluate("text => text.scrollWidth <= text.clientWidth")


def test_it_works_in_a_sandboxed_iframe_that_is_hidden_at_first(visit, page):
    site = page.with_name("site.html")
    site.write_text(
        f'<iframe src="{page.name}" sandbox="allow-scripts" width=900 height=500 hidden '
        'onload="setTimeout(() => this.hidden = false, 300)"></iframe>'
    )
    reader = visit(site, framed=True)
    reader.click("Step back")
    assert "step 59 of 60" in reader.drawn
    assert reader.find("html").evaluate("all => [all.scrollWidth, all.scrollHeight]") == [900, 500]


def test_a_notebook_gets_the_same_page(visit, tmp_path, one_alpha):
    x = np.random.default_rng(0).normal(size=(20, 2)) * [1, 5]
    run, words = descend(x, x @ [1, 2] + 3, iterations=3), {"title": '"><b>&amp;'}
    live = run.live(**words)
    assert live.html == run.save(tmp_path / "a.html", **words)[0].read_text(encoding="utf-8")
    assert len(repr(live)) < 100
    (notebook := tmp_path / "notebook.html").write_text(live._repr_html_(), encoding="utf-8-sig")
    reader = visit(notebook, framed=True)
    reader.click("Step back")
    assert "step 2 of 3" in reader.drawn and words["title"] in reader.drawn


@pytest.mark.parametrize("iterations", [0, 2])
def test_a_figure_in_which_nothing_descends_has_only_scaling(visit, tmp_path, iterations):
    scene = opening(Options(view="features", iterations=iterations)).scene
    reader = visit(export(tmp_path / "a.html", "--hide", "contours", "cost", scene=scene)[0])
    assert not reader.slider(ALPHA).count() and not reader.slider("Step").count()
    reader.press("Space", "s")
    reader.wait_for_value(AMOUNT, "100% scaled")


def test_a_function_has_no_scaling_control(visit, tmp_path):
    scene = replace(opening(Options(function="x^2 + 4y^2")).scene, iterations=3)
    reader = visit(export(tmp_path / "a.html", scene=scene)[0])
    assert reader.slider(ALPHA).is_visible() and not reader.control("switch", "Scaling").count()
