"""What goes into the page's file, how large it grows, and stopping its recording."""

import numpy as np
import pytest
from msgspec.structs import replace

from explorer import descend
from explorer.errors import Cancelled, InputError
from explorer.export.live import document
from explorer.export.live.adapting import adapted
from explorer.lecture.slide_parts import Choice, Question
from explorer.lecture.slides import Lecture, Slide
from tests.export.helpers import SAMPLE, export
from tests.export.live.reader import all_text, slides

SHORT = replace(SAMPLE, iterations=2)


def test_it_holds_nothing_of_the_table(tmp_path, one_alpha):
    a, b = np.random.default_rng(0).normal(size=(2, 30))
    a[0] = 1.2345678
    table = {"a": a, "b": b, "salary": np.full(30, 76543.0), "who": ["Secret"] * 30, "y": a + b}
    run = descend(table, features=["a", "b"], target="y", iterations=2)
    text = all_text(run.save(tmp_path / "a.html")[0])
    assert "30 rows" in text
    assert not [each for each in ("1.2345", "salary", "76543", "Secret") if each in text]


@pytest.mark.parametrize("limit", [("_SLIDE_SIZE", 15_000), ("_WORK", 0)])
def test_a_heavy_scene_keeps_its_own_alpha_raw_and_scaled_and_few_others(
    tmp_path, monkeypatch, limit
):
    monkeypatch.setattr(document, *limit)
    (slide,) = slides(export(tmp_path / "a.html", scene=replace(SAMPLE, iterations=12))[0])
    own = slide["rates"][0]
    assert len(slide["rates"]) < 5 and (own[0]["amount"], own[-1]["amount"]) == (0, 1)


def test_contours_that_are_slow_to_trace_are_recorded_at_few_steps(tmp_path, one_alpha):
    (slide,) = slides(descend(sample="penguin-sex", iterations=40).save(tmp_path / "a.html")[0])
    steps = slide["rates"][0][0]["steps"]
    assert len(steps) < 12 and {0, 1, 2, 40} <= set(steps)


def test_slides_share_the_size_of_a_lecture(tmp_path, monkeypatch):
    monkeypatch.setattr(document, "_LECTURE_SIZE", 240_000)
    fixed = 430_000  # fonts and scripts
    (page,) = export(tmp_path / "a.html", lecture=Lecture((Slide(SAMPLE),) * 3))
    assert page.stat().st_size - fixed < 240_000 * 4 / 3 * 1.1
    assert all(len(slide["rates"]) > 1 for slide in slides(page))


def test_progress_rises_in_small_parts(tmp_path):
    shares = []
    export(tmp_path / "a.html", lecture=Lecture((Slide(SHORT),) * 2), progress=shares.append)
    assert shares[-1] == 1 and np.diff(shares).min() > -1e-9 and np.diff(shares).max() < 0.1


def test_the_options_of_an_animation_are_refused(tmp_path):
    with pytest.raises(InputError, match="--seconds does not apply to html"):
        export(tmp_path / "a.html", "--seconds", "3")


def test_cancelling_keeps_the_old_file(tmp_path):
    def cancel(share):
        if share > 0.2:
            raise Cancelled

    (page := tmp_path / "a.html").write_text("old")
    with pytest.raises(Cancelled):
        export(page, scene=SHORT, progress=cancel)
    assert list(tmp_path.iterdir()) == [page] and page.read_text() == "old"


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("A bowl. Drag it round.", "A bowl. In the app you can drag it round."),
        ("Try Adam under Optimizer.", "In the app you can try Adam under Optimizer."),
        ("Drag α up. Drag the slider under Scaling. Try for under 9 steps.", None),
        ("Clicks and drags differ. We type fast.", None),
    ],
)
def test_what_only_the_window_can_do_is_not_asked(written, shown):
    assert adapted(Slide(SHORT, caption=written), False).caption == (shown or written)
    question = Question((Choice(theta=(0, 0, 0)),))
    asking = adapted(Slide(SHORT, "", written, ask=True, answer=written, question=question), False)
    assert (asking.caption, asking.answer) == (written, shown or written)
