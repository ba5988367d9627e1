"""Formulas, categories, classes, dates and names, through options, edits and lectures."""

import itertools

import numpy as np
import pytest
from msgspec.structs import replace

from explorer.errors import InputError
from explorer.lecture.file import load_lecture, save_lecture
from explorer.lecture.slides import Lecture, Slide
from explorer.maths.terms import polynomial_terms, term_count
from explorer.options import Options, opening
from explorer.scene import column_edits, table_edits
from explorer.scene.resolve.problem import problem_of
from explorer.scene.side_views.registry import SIDE_VIEWS
from tests.figures.painting import painted

FLATS = """area (m²),district,sold on,owner,price
31,west,2024-03-02,Ann,140
45,South,2024-03-01,Bo,160
52,north,2024-03-05,Cy,235
64,north,2024-04-01,Di,250
70,west,2024-03-09,Ed,231
88,south,2024-03-03,Flo,365
95,north,2024-03-20,Gus,370
40,,2024-03-21,Hal,150
"""
AREA = np.array([31, 45, 52, 64, 70, 88, 95, 40.0])


@pytest.fixture
def path(tmp_path):
    (tmp_path / "flats.csv").write_text(FLATS, encoding="utf-8")
    return tmp_path / "flats.csv"


def scene_on(path, *features, **options):
    return opening(Options(source=path, features=features, **options)).scene


def rows(scene):
    return problem_of(scene.data, scene.inputs).training


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("log(area (m²))", np.log(AREA)),
        ("AREA (m²)² / 1e3", AREA**2 / 1000),
        ("2 `area (m²)` + sqrt('area (m²)')", 2 * AREA + np.sqrt(AREA)),
        ("sold on / 7", np.array([1, 0, 4, 31, 8, 2, 19, 20]) / 7),
    ],
)
def test_a_formula_is_a_feature(path, formula, expected):
    np.testing.assert_allclose(rows(scene_on(path, formula)).x[:, 0], expected)


def test_a_formula_as_target_keeps_its_columns_from_the_features(path):
    assert scene_on(path, target="log(price)").data.features == ("area (m²)",)


def test_a_column_of_that_name_wins_and_undefined_rows_are_counted(path):
    path.write_text("a,log(a),y\n1,7,2\n0,8,3\n3,9,5\n")
    assert rows(scene_on(path, "log(a)")).x[:, 0].tolist() == [7, 8, 9]
    scene = scene_on(path, "ln(a)")
    assert problem_of(scene.data, scene.inputs).rows_used == "2 of 3 rows used; 1 lacks ln(a)."


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"features": ("log(aera)",)}, "“aera” at character 5 is neither"),
        ({"features": ("price (2020)",)}, "no column “price \\(2020\\)”"),
        ({"features": ("log(owner)",)}, "“owner” holds text"),
        ({"features": ("1 + 1",)}, "needs a column"),
        ({"features": ("__import__('os')",)}, "no column"),
        ({"target": "district"}, "3 classes.*--positive"),
        ({"target": "district", "positive": "east"}, "never “east”; its values are “north”"),
        ({"features": ("district",), "target": "district", "positive": "west"}, "both"),
        ({"features": ("district",), "predict": (1, 1), "view": "predict"}, "one at most"),
        ({"names": ("a", "b")}, "has 5 columns"),
        ({"names": ("a", "b", "c", "d", "a")}, "both be named “a”"),
    ],
)
def test_refusals(qapp, path, options, cause):
    with pytest.raises(InputError, match=cause):
        painted(scene_on(path, *options.pop("features", ()), **options))


def test_a_category_has_a_term_for_each_value_but_the_first(path):
    scene = scene_on(path, "district")
    assert scene.data.features == ("district = South", "district = west")
    assert rows(scene).x.T.tolist() == [[0, 1, 0, 0, 0, 1, 0], [1, 0, 0, 0, 1, 0, 0]]
    assert problem_of(scene.data, scene.inputs).codings == [
        "The terms of district are all 0 for north."
    ]


def test_one_class_against_the_rest(path):
    scene = scene_on(path, "1", positive="WEST")
    assert (scene.model.kind, scene.data.target) == ("logistic", "district = west")
    assert rows(scene).y.tolist() == [1, 0, 0, 0, 1, 0, 0]


def test_a_polynomial_repeats_no_term_of_a_category(path):
    x = rows(scene_on(path, "1", "district", degree=2)).x
    assert x.shape[1] == np.linalg.matrix_rank(x) == 6


@pytest.mark.parametrize("groups", [(), ((0,),), ((1, 2), (3, 4)), ((0, 1, 2, 3, 4),)])
def test_terms_are_counted_without_being_listed(groups):
    for shape in itertools.product([5], [1, 2, 4], [False, True], [False, True], [groups]):
        assert term_count(*shape) == len(set(polynomial_terms(*shape)))


@pytest.mark.parametrize("view", SIDE_VIEWS)
@pytest.mark.parametrize("features", [("log(area (m²))", "sold on"), ("district",)])
def test_every_view_is_drawn(qapp, path, view, features):
    scene = scene_on(path, *features, target="log(price)", view=view)
    assert painted(scene)[1].width() == 1000


def test_edits_reach_a_formula_and_the_newer_edit_wins(path):
    scene = scene_on(path, "sqrt(area (m²))")
    data = table_edits.removed(table_edits.moved(scene.data, 2, {"sqrt(area (m²))": 3}), 0)
    data = table_edits.added(data, {"sqrt(area (m²))": 4, "price": 1})
    assert rows(replace(scene, subject=data)).x[[1, -1], 0].tolist() == [3, 4]
    data = table_edits.moved(data, 1, {"area (m²)": 81})
    assert rows(replace(scene, subject=data)).x[1, 0] == 9


def test_a_lecture_keeps_only_what_its_columns_are_made_from(path, tmp_path):
    scene = scene_on(path, "log(area (m²))", "district", "sold on")
    data = table_edits.moved(scene.data, 6, {"log(area (m²))": 2})
    scene, saved = replace(scene, subject=data), tmp_path / "talk.descent"
    save_lecture(Lecture((Slide(scene),)), saved)
    text, loaded = saved.read_text(encoding="utf-8"), load_lecture(saved).slides[0].scene
    assert "Ann" not in text and "88.0" in text and "95.0" not in text
    np.testing.assert_array_equal(rows(loaded).x, rows(scene).x)
    assert (
        "sold on counts the days since 2024-03-01." in problem_of(loaded.data, loaded.inputs).notes
    )


def test_newer_data_brings_a_term_for_its_new_class(path, tmp_path):
    saved = tmp_path / "talk.descent"
    save_lecture(Lecture((Slide(scene_on(path, "district", "log(area (m²))")),)), saved)
    path.write_text(FLATS.replace("40,,", "40,east,"), encoding="utf-8")
    scene = opening(Options(source=saved, data=path)).scene
    assert column_edits.chosen_features(scene.data) == ["district", "log(area (m²))"]
    assert rows(scene).x.shape == (8, 4)


def test_renaming_carries_formulas_terms_and_edits_along(path):
    scene = scene_on(path, "log(area (m²))", "district")
    data = table_edits.moved(scene.data, 0, {"log(area (m²))": 2, "price": 5})
    renamed = table_edits.renamed(data, ["size", "part", "", "", "cost"])
    assert (*renamed.features, renamed.target) == (
        "log(size)",
        "part = South",
        "part = west",
        "cost",
    )
    before, after = (rows(replace(scene, subject=each)) for each in (data, renamed))
    assert (before.x.tolist(), before.y.tolist()) == (after.x.tolist(), after.y.tolist())
