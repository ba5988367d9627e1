import json
import unicodedata
from pathlib import Path

import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.errors import InputError
from explorer.lecture.captions import filled
from explorer.lecture.file import load_lecture, save_lecture
from explorer.lecture.slides import Lecture, Slide
from explorer.scene import edits
from explorer.scene.resolve.pipeline import resolve
from explorer.scene.scene import Dataset, Scene, Source
from explorer.tables.names import safe_name
from explorer.tables.table import Column, Table
from tests.figures.painting import scene_of

VERSION_1 = Path(__file__).with_name("version-1.descent")
OPTIONS = [
    "--scaling whiten --compare --alpha 0.123456789012345",
    "--degree 2 --moons 2 --hold-out 0.3 --lasso 4 --seed 5 --scaling mean --axes 0 4",
    "--sample penguin-sex --optimizer minibatch --batch-size 8 --predict 4000 17 --view predict",
    "--function sin(x)cos(y) --race adam newton --marks field axes --linear-cost",
    "--generate ratio=3 correlation=0.5 --several-rates --tolerance 1e-3 --no-intercept",
]
words = st.text(st.characters(exclude_categories=["Cs", "Cc"]), max_size=12)
names = words.map(safe_name).map(lambda text: unicodedata.normalize("NFC", text))
cells = st.floats(-1e50, 1e50) | st.sampled_from([np.nan, np.inf, -np.inf])


@st.composite
def own_scenes(draw):
    x = [0.0, 1.0, 2.0, *draw(st.lists(cells, min_size=3, max_size=3))]
    columns = (
        Column(f"x {draw(names)}.", np.array(x)),
        Column("y", np.array([0, 1, 1, np.nan, 0, 1]), coding=("no", draw(names))),
        Column("text", None, draw(st.lists(words, min_size=6, max_size=6))),
    )
    source = Source(Table("t", columns, (draw(names),), lines=np.arange(3, 15, 2)), draw(names))
    return Scene(Dataset(source, (columns[0].name,), "y", frozenset({4})))


slides = st.builds(
    Slide,
    st.sampled_from(OPTIONS).map(scene_of).map(edits.with_pin_flipped) | own_scenes(),
    title=names,
    caption=words,
    notes=words,
    first=st.integers(0, 9),
    last=st.none() | st.integers(0, 99),
    motion=st.sampled_from(["play", "step", "still"]),
    ask=st.booleans(),
)


def described(source):
    table = source.table
    columns = [
        (c.name, c.coding, list(c.texts or ()), c.values is None or list(map(repr, c.values)))
        for c in table.columns
    ]
    lines = [table.line(row) for row in range(table.rows)]
    return [source.title, source.sample, source.recipe, table.notes, columns, lines]


@given(st.lists(slides, max_size=3))
def test_a_saved_lecture_reopens_exactly(tmp_path_factory, some):
    path = tmp_path_factory.mktemp("saved") / "lecture.descent"
    save_lecture(Lecture(tuple(some), keep_other_columns=True), path)
    reopened = load_lecture(path).slides
    as_saved, as_reopened = (
        msgspec.to_builtins(each, enc_hook=described, order="deterministic")
        for each in (tuple(some), reopened)
    )
    assert as_reopened == as_saved
    for before, after in zip(some, reopened, strict=True):
        costs = [resolve(slide.scene).main_runs[-1].drawn_costs for slide in (before, after)]
        np.testing.assert_array_equal(*costs)


def test_a_version_1_file_opens_whole():
    first, second, third = load_lecture(VERSION_1).slides
    assert (first.title, first.ask, first.last) == ("Too bold?", True, 4)
    assert resolve(first.scene).main_runs[0].status == "diverged"
    assert first.scene.data.source is second.scene.data.source
    assert filled(second.caption, second) == "From 4 rows."
    scaled = resolve(second.scene).main_runs[1].scaled_cost
    np.testing.assert_allclose(scaled.scaling.to_original(scaled.objective.minimum), [1, 2, 3])
    assert (third.scene.function.text, third.scene.rivals) == ("x^2 + 10y^2", ("adam",))


def test_a_version_1_file_keeps_its_other_columns_and_opens_at_any_size(monkeypatch):
    monkeypatch.setattr("explorer.lecture.file._LARGEST_FILE", 100)
    assert load_lecture(VERSION_1.with_name("release.descent")).keep_other_columns


def changed(change):
    content = json.loads(VERSION_1.read_text(encoding="utf-8"))
    change(content)
    return json.dumps(content).encode()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "damaged"),
        (b"\xff\xfe\x00", "damaged"),
        (VERSION_1.read_bytes()[:300], "truncated"),
        (b"[" * 100_000, "damaged"),
        (changed(lambda file: file.update(version=3, novelty=1)), "newer"),
        (changed(lambda file: file.update(format="other")), "not a Descent Explorer lecture"),
        (changed(lambda file: file["slides"][0]["scene"].update(iterations=-1)), "slide 1: Iter"),
        (changed(lambda file: file["slides"][1]["scene"]["data"].update(source=9)), "no table 9"),
        (changed(lambda file: file["slides"][0]["scene"]["data"].update(target="z")), "“z”"),
        (changed(lambda file: file["slides"][2]["scene"]["function"].update(text="x+")), "slide 3"),
        (changed(lambda file: file["tables"][0]["columns"][1]["values"].pop()), "length"),
    ],
    ids=range(11),
)
def test_a_bad_file_is_refused_with_its_cause_and_left_alone(tmp_path, content, cause):
    path = tmp_path / "bad.descent"
    path.write_bytes(content)
    with pytest.raises(InputError, match=cause):
        load_lecture(path)
    assert path.read_bytes() == content


def test_a_failed_save_keeps_the_older_file(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "lecture.descent"
    path.write_bytes(b"older")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(InputError, match="No space left"):
        save_lecture(load_lecture(VERSION_1), path)
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"older"]


def test_a_captions_raw_numbers_are_the_raw_runs_even_when_it_is_out_of_sight():
    slide = Slide(scene_of("--scaling zscore"))
    assert filled("{raw needed}, {needed}, {other}", slide) == "3,831 steps, 17 steps, {other}"


def test_newer_data_that_a_slide_cannot_take_is_refused():
    def source(lowest):
        return Source(
            Table("t", (Column("x", np.array([lowest, 2, 5.0])), Column("y", np.ones(3)))), "t"
        )

    scene = edits.with_inputs(Scene(Dataset(source(1), ("x",), "y")), roots=True)
    with pytest.raises(InputError, match=r"slide 1: .* no square root"):
        Lecture((Slide(scene),)).refreshed(source(-1))


def test_a_run_that_was_only_cut_short_is_not_called_endless():
    def needed(options):
        return filled("{needed}", Slide(scene_of(options)))

    assert needed("--scaling zscore --optimizer adam --iterations 20") == "over 20 steps"
    assert needed("--alpha 1") == "endless steps"
