import csv

import numpy as np
from msgspec.structs import replace

from explorer.scene import edits
from explorer.scene.resolve.pipeline import resolve
from explorer.scene.scene import Dataset, Inputs, Scene, Source
from explorer.scene.sources import function_scene
from explorer.tables.table import Column, Table
from tests.export.helpers import DIVERGING, SAMPLE, export


def rows_of(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


def test_rows_follow_the_update_rule_from_step_0(tmp_path):
    scene = replace(SAMPLE, iterations=2500)
    header, *rows = rows_of(*export(tmp_path / "a.csv", scene=scene))
    assert header[:2] == ["step", "theta0_intercept"] and header[4] == "J" and len(header) == 8
    table = np.array(rows, float)
    thetas, costs, gradients = table[:, 1:4], table[:, 4], table[:, 5:]
    assert table[:, 0].tolist() == list(range(2501))
    assert thetas[0].tolist() == list(scene.start)
    alpha = resolve(scene).main_runs[0].run.alpha
    np.testing.assert_allclose(thetas[1:], thetas[:-1] - alpha * gradients[:-1], atol=1e-9)
    columns = {column.name: column.values for column in scene.data.source.table.columns}
    x = np.column_stack([np.ones(60), *(columns[name] for name in scene.data.features)])
    errors = thetas @ x.T - columns[scene.data.target]
    np.testing.assert_allclose(costs, (errors**2).mean(axis=1) / 2)


def test_side_by_side_leaves_blanks_after_the_shorter_run(tmp_path):
    scene = edits.with_compare(DIVERGING, True)
    header, *rows = rows_of(*export(tmp_path / "a.csv", "--notation", "wb", scene=scene))
    first, last = (dict(zip(header, row, strict=True)) for row in (rows[0], rows[-1]))
    assert last["raw_J"] == "" and float(last["scaled_J"]) > 0
    assert np.isclose(float(first["scaled_original_b_intercept"]), float(first["raw_b_intercept"]))


def test_a_function_has_x_y_and_f(tmp_path):
    header, *rows = rows_of(*export(tmp_path / "a.csv", scene=function_scene("x^2 + 3*y^2")))
    assert header == ["step", "x", "y", "f", "gradient_x", "gradient_y"]
    _, x, y, *found = np.array(rows, float).T
    np.testing.assert_allclose(found, [x**2 + 3 * y**2, 2 * x, 6 * y], atol=1e-9)


def test_rivals_and_held_out_cost_have_columns(tmp_path):
    scene = replace(SAMPLE, rivals=("adam",), inputs=Inputs(held_out=0.3))
    header, *rows = rows_of(*export(tmp_path / "a.csv", scene=scene))
    last, result = dict(zip(header, map(float, rows[-1]), strict=True)), resolve(scene)
    assert np.isclose(last["held_out_J"], result.held_out[0].run.cost(60))
    assert np.isclose(last["run2_Adam_J"], result.companions[0][0].run.cost(60))


def test_column_names_cannot_become_formulas_or_lines(tmp_path):
    names = ('=SUM(A1);@x,"y"\n+1', "-2\t=3", "y")
    values = np.random.default_rng(0).normal(size=(3, 9))
    table = Table("t", tuple(map(Column, names, values)))
    scene = Scene(Dataset(Source(table, "t"), names[:2], "y"))
    (path,) = export(tmp_path / "a.csv", "--step", "3", scene=scene)
    header, *rows = path.read_text(encoding="utf-8").splitlines()
    assert header.startswith("step,theta0_intercept,theta1_SUM_A1_x_y_1,theta2_2_3,J,")
    assert len(rows) == 4


def test_only_names_beyond_ascii_bring_the_mark_that_excel_needs(tmp_path):
    assert export(tmp_path / "a.csv")[0].read_bytes().startswith(b"step,theta0_intercept,")
    names, values = ("Größe", "面積", "y"), np.random.default_rng(0).normal(size=(3, 9))
    table = Table("t", tuple(map(Column, names, values)))
    (path,) = export(tmp_path / "a.csv", scene=Scene(Dataset(Source(table, "t"), names[:2], "y")))
    assert path.read_bytes().startswith("\ufeffstep,theta0_intercept,theta1_Größe,".encode())
