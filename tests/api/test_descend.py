import inspect
import json
from datetime import date
from types import SimpleNamespace

import numpy as np
import pytest

import explorer
from explorer import InputError, descend
from explorer.api.keywords import field_types, reader_for
from explorer.cli.main import main
from explorer.export_options import ExportOptions
from explorer.options import Options

RANDOM = np.random.default_rng(1)
X = RANDOM.normal([2, 5], [1, 2], (12, 2))
Y = X @ [2, -1] + 4 + RANDOM.normal(size=12)
ONES = np.ones((12, 1))
TABLE = {
    "size": [50.5, 61, None, 80, 95, 43, 77, 120],
    "rooms": [2, 3, 2, None, 4, 1, 3, 5],
    "lift": ["yes", "no", "yes", "no", None, "no", "yes", "yes"],
    "new": [True, False, False, True, True, False, True, False],
    "district": ["a", "b", "c", "a", "b", "c", None, "a"],
    "sold": [None, *(date(2020, month, 3) for month in range(1, 8))],
    "area": [f"${value},000" for value in (5, 6, 4, 8, 9, 4, 7, 12)],
    "price": [150, 170, 140, 260, 300, 110, 240, 390.5],
}


def loop(design, y, alpha, steps, mean=True):
    history = [np.zeros(design.shape[1])]
    for _ in range(steps):
        gradient = design.T @ (design @ history[-1] - y) / (len(y) if mean else 1)
        history.append(history[-1] - alpha * gradient)
    return history


def as_json(value):
    if isinstance(value, SimpleNamespace):
        return {key: as_json(each) for key, each in vars(value).items()}
    return list(map(as_json, value)) if isinstance(value, list | np.ndarray) else value


@pytest.mark.parametrize(
    ("x", "y"),
    [
        (X, Y),
        (X.tolist(), Y.tolist()),
        (X, Y[:, None]),
        (X, Y[None, :]),
        (np.hstack([ONES, X]), Y),
        (np.hstack([X, ONES]), Y),
        (X.astype(object), Y),
        ({"a": X[:, 0], "b": X[:, 1]}, Y),
        (np.rec.fromarrays(X.T, names="a,b"), Y),
        (np.ma.masked_equal(np.vstack([X, [-9, 1]]), -9), [*Y, 0]),
        ([*X.tolist(), [None, 1]], [*Y, 0]),
    ],
)
def test_every_shape_gives_the_textbook_loop(x, y):
    run = descend(x, y, alpha=0.01, iterations=30)
    assert run.theta == pytest.approx(loop(np.hstack([ONES, X]), Y, 0.01, 30)[-1])
    assert run.cost.shape == (31,) and run.rows == 12


def test_one_feature_all_features_and_ones_without_an_intercept():
    assert descend(X[:, 0], Y).minimum == pytest.approx(np.polyfit(X[:, 0], Y, 1)[::-1])
    assert descend(np.hstack([X, X**2]), Y).features == ["x1", "x2", "x3", "x4"]
    run = descend(np.hstack([X, ONES]), Y, no_intercept=True, alpha=0.01)
    assert run.theta == pytest.approx(loop(np.hstack([X, ONES]), Y, 0.01, 60)[-1])


def test_a_last_row_that_is_the_sum_of_the_others_is_data():
    assert descend([1, 1, 2, 4, 8], [3, 3, 6, 12, 24]).rows == 5


def test_the_attributes_are_the_commands_json(tmp_path, capsys):
    np.savetxt(path := tmp_path / "a.csv", np.c_[X, Y], delimiter=",", header="a,b,c", comments="")
    main(["run", str(path), "--json", "--race", "adam", "--view", "solution", "--hold-out", "0.2"])
    expected = json.loads(capsys.readouterr().out)
    run = descend(str(path), race="adam", view="solution", hold_out=np.float64(0.2), seed=None)
    assert {key: as_json(getattr(run, key)) for key in expected} == expected
    assert isinstance(run.held_out_cost, np.ndarray) and run.other_runs[0].optimizer == "adam"
    assert set(explorer.Run.__annotations__) <= set(expected)
    assert run.verdict in repr(run)
    with pytest.raises(AttributeError, match="nearest is cost"):
        _ = run.costs
    with pytest.raises(InputError, match="made from"):
        run.save(path)


@pytest.mark.parametrize("library", ["pandas", "polars"])
@pytest.mark.parametrize("feature", [None, *list(TABLE)[1:-1]])
def test_a_frame_behaves_as_its_csv(tmp_path, library, feature):
    frames, path = pytest.importorskip(library), tmp_path / "a.csv"
    if library == "pandas":
        frame = frames.DataFrame(TABLE).astype({"district": "category", "rooms": "Int64"})
        frame["sold"] = frames.to_datetime(frame["sold"])
        frame.to_csv(path, index=False)
    else:
        frame = frames.DataFrame(TABLE, strict=False).cast({"district": frames.Categorical})
        frame.write_csv(path)

    def outcome(data):
        run = descend(data, features=feature and ["size", feature], scaling="zscore")
        return run.target, run.features, run.rows, run.theta_original.tolist()

    assert outcome(frame) == outcome(path)
    run = descend(frame[["size", "lift"]], frame["price"])
    assert (run.features, run.target, run.skipped_lines) == (["size", "lift"], "price", [3, 5])


def test_names_classes_and_formulas():
    named = descend(np.hstack([ONES, X]), Y, names=["a", "b"], features=["log(a)", "b"])
    assert (named.features, named.target) == (["log(a)", "b"], "y")
    assert descend(X, Y, names=["a", "b", "c"]).target == "c"
    assert descend(np.c_[X, Y], names=["a", "b", "c"], target="a").features == ["b", "c"]
    with pytest.raises(InputError, match="needs 2 names for the features, or 4 with"):
        descend(np.hstack([ONES, X]), Y, names=["a", "b", "c"])
    kinds = np.array(["p", "q", "r"] * 4)
    expected = descend(X, kinds == "q", model="logistic").theta
    assert descend(X, kinds, positive="q").theta == pytest.approx(expected)
    assert descend({"a": X[:, 0], "k": kinds}, Y).features == ["a", "k = q", "k = r"]


def test_pandas_labels():
    pandas = pytest.importorskip("pandas")
    assert descend(pandas.DataFrame(np.c_[X, Y]), features=[1, 2], target=0).features == ["1", "2"]
    frame = pandas.DataFrame({"a": X[:, 0], "b": X[:, 1], "c": Y}).set_index("a")
    assert descend(frame, "c", features=["a", "b"]).theta == pytest.approx(descend(X, Y).theta)


def test_the_input_is_copied(tmp_path):
    x, y, start = X.copy(), Y.copy(), np.ones((3, 1))
    run = descend(x, y, start=start)
    before = run.save(tmp_path / "a.py")[0].read_bytes()
    x[:], y[:], start[:], run.theta[:] = 0, 0, 0, 0
    descend(X, Y), descend(X, -Y), descend(-X, Y)  # nothing is left in a cache
    assert run.save(tmp_path / "a.py")[0].read_bytes() == before


@pytest.mark.parametrize("design", [np.hstack([ONES, X]), np.hstack([X, ONES])])
def test_my_run(design, tmp_path):
    right, wrong = loop(design, Y, 0.001, 9), loop(design, Y, 0.001, 9, mean=False)
    assert descend(design, Y, alpha=0.001, my_run=right).my_run.finding == "agrees"
    found = descend(design, Y, alpha=0.001, my_run=np.array(wrong)[..., None]).my_run
    assert (found.finding, found.first_difference) == ("no_mean", 1)


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        ((X, Y), {"iteration": 5}, "nearest is iterations="),
        ((X, Y), {"learning_rate": 5}, "nearest is alpha="),
        ((X, Y), {"scaling": "z"}, "^scaling= must be one of none, "),
        ((X, Y), {"alpha": -1}, "must be greater than 0"),
        ((X, Y), {"alpha": "0.1"}, "alpha= must be a finite number, not '0.1'"),
        ((X, Y), {"alpha": np.nan}, "finite"),
        ((X, Y), {"iterations": 2.5}, "whole number"),
        ((X, Y), {"compare": "no"}, "True or False"),
        ((X, Y), {"axes": [1]}, "a list of 2"),
        ((X, Y), {"sheet": 1}, "for reading a file"),
        ((X, Y), {"encoding": "cp932"}, "for reading a file"),
        ((X, Y), {"target": "x1"}, "either y or target="),
        ((X, Y), {"features": "--a-b"}, "no column “--a-b”"),
        ((X, Y), {"my_run": [[0, 0, 0], [1, 2]]}, "same count"),
        ((X, Y[1:]), {}, "X has 12 rows and y has 11"),
        ((X.T, Y), {}, r"try X\.T"),
        ((X, X), {}, "y has 2 columns"),
        ((X[..., None], Y), {}, "one or two dimensions"),
        (([[1, 2], [3]], [1, 2]), {}, "differ in length"),
        (([], []), {}, "X is empty"),
        ((X * 1j, Y), {}, "complex"),
        ((X * np.nan, Y), {}, "No row can be used"),
        ((5, 6), {}, "not int"),
        (({"a": [1, 2], "b": [1]},), {}, "same length"),
        (("absent.csv",), {}, "There is no file"),
        ((), {"generate": {"ration": 3}}, "nearest is ratio="),
        ((), {"generate": {"rows": 0}}, "rows"),
    ],
)
def test_errors(data, options, message):
    with pytest.raises(ValueError, match=message) as raised:
        descend(*data, **options)
    assert raised.type is InputError


def test_every_option_is_a_keyword():
    """An option of a new type needs a reader in keywords.py."""
    hints = field_types(Options) | field_types(ExportOptions)
    assert all(reader_for(hint).wanted for name, hint in hints.items() if name != "source")
    assert set(field_types(Options)) - set(inspect.signature(descend).parameters) == {"source"}


def test_saving_equals_the_commands_export(qapp, tmp_path):
    run = descend(sample="houses", compare=True, notation="wb")
    (ours,) = run.save(tmp_path / "a.png", size=(640, 360), theme="dark", step=3)
    words = "export --sample houses --compare --notation wb --size 640x360 --theme dark --step 3"
    main([*words.split(), "-o", str(tmp_path / "b.png")])
    assert ours.read_bytes() == (tmp_path / "b.png").read_bytes()
    written = run.save(str(tmp_path / "s.svg"), build_up=[0, "last"])
    assert [path.name for path in written] == ["s-00.svg", "s-60.svg"]
    with pytest.raises(InputError, match=r"^transparent= does not apply to gif"):
        run.save(tmp_path / "a.gif", transparent=True)


def test_a_lecture(qapp, tmp_path):
    first, second = descend(lesson="all"), descend(lesson="all", slide=2)
    assert first._repr_png_()[0] != second._repr_png_()[0]
    assert len(second.save(tmp_path / "a.csv")) == 1
