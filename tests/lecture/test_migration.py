"""release.descent was saved by the release that wrote format 1, which also made release-runs.json:
α, the steps, the last J and the last θ of each run on each slide."""

import json
from pathlib import Path

import msgspec
import pytest

from explorer.lecture.file import load_lecture, save_lecture
from explorer.lecture.migration import slides_from_version_1, table_from_version_1
from explorer.scene.resolve.pipeline import resolve
from explorer.scene.scene import Zoom
from explorer.scene.side_views.controls import TILT, TURN

RELEASE = Path(__file__).with_name("release.descent")
RUNS = json.loads(RELEASE.with_name("release-runs.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="module", params=["as released", "saved again"])
def scenes(request, tmp_path_factory):
    lecture, path = load_lecture(RELEASE), tmp_path_factory.mktemp("again") / "again.descent"
    if request.param == "saved again":
        save_lecture(lecture, path)
        lecture = load_lecture(path)
    return {slide.title: slide.scene for slide in lecture.slides}


def test_every_run_is_the_one_that_the_release_made(scenes):
    assert list(scenes) == list(RUNS)
    for title, scene in scenes.items():
        result = resolve(scene)
        plotted = [*result.main_runs, *(each for group in result.companions for each in group)]
        for run, wanted in zip((each.run for each in plotted), RUNS[title], strict=True):
            found = [run.alpha, run.steps, run.cost(run.steps), *run.theta(run.steps)]
            assert found == pytest.approx(wanted, rel=1e-6, abs=1e-9), title


def test_views_and_unused_columns_survive(scenes):
    turned, plain = (scenes[name].display.side_view for name in ("turned", "default tilt"))
    assert (turned.name, TURN.value(turned), TILT.value(turned)) == ("bowl", -110, 0.3)
    assert (TURN.value(plain), TILT.value(plain)) == (-40, 0.6)
    display = scenes["zoomed"].display
    assert (display.raw_zoom, display.scaled_zoom) == (Zoom(0.1, -0.2, 0.5, 0.5), Zoom(0, 0, 2, 2))
    assert scenes["typed function"].display.marks == {"field", "axes"}
    assert scenes["edited"].data.source.table.column("email").texts[0] == "jon@example.org"


def test_omitted_keys_are_spelled_out_so_that_todays_defaults_do_not_matter():
    pinned = {"settings": {}}
    saved = [{"scene": {"data": {"source": 0}, "ghost": pinned}}]
    (slide,) = json.loads(slides_from_version_1(msgspec.Raw(json.dumps(saved))))
    settings = {
        "momentum": 0.9,
        "rms_smoothing": 0.99,
        "beta1": 0.9,
        "beta2": 0.999,
        "batch_size": 16,
    }
    settings |= {"seed": 0, "decay": 0}
    zoom = {"x": 0, "y": 0, "width": 1, "height": 1}
    assert slide == {
        "title": "",
        "caption": "",
        "notes": "",
        "answer": "",
        "first": 0,
        "last": None,
        "motion": "play",
        "ask": False,
        "goal_steps": None,
        "goal_cost": None,
        "formulas": False,
        "scene": {
            "subject": {"type": "dataset", "source": 0},
            "inputs": {
                "degree": 1,
                "products": True,
                "roots": False,
                "moons": 0,
                "held_out": 0,
                "seed": 0,
            },
            "model": {
                "kind": "linear",
                "intercept": True,
                "penalty": "none",
                "strength": 0,
                "solve_intercept": False,
                "cost": "half-mse",
            },
            "method": "zscore",
            "amount": 0,
            "optimizer": "gd",
            "settings": settings,
            "alphas": [],
            "partway_alpha": None,
            "same_alpha": None,
            "iterations": 60,
            "tolerance": None,
            "start": None,
            "alpha_start": None,
            "compare": False,
            "rivals": [],
            "several_rates": False,
            "pinned": {"settings": settings},
            "display": {
                "axes": None,
                "others_best": False,
                "true_scale": False,
                "log_cost": True,
                "marks": [],
                "framed_start": None,
                "raw_zoom": zoom,
                "scaled_zoom": zoom,
                "side_view": {
                    "name": "",
                    "row": 0,
                    "query": None,
                    "dials": [["tilt", 0.6], ["turn", 0]],
                },
            },
        },
    }
    recipe = json.loads(table_from_version_1(msgspec.Raw('{"recipe": {}}')))["recipe"]
    assert recipe == {
        "ratio": 6,
        "offset": 0,
        "correlation": 0,
        "noise": 0.3,
        "rows": 80,
        "seed": 1,
    }
