import json

import pytest
from msgspec.structs import replace
from PIL import Image, ImageSequence

from explorer.export.clip import clip_of
from explorer.export.request import Request
from explorer.export.settings import Settings
from explorer.lecture.slides import Slide
from explorer.scene.scene import Model
from tests.benchmarks.scenes import random_scene
from tests.export.helpers import (
    COMPARED,
    DIVERGING,
    SAMPLE,
    difference,
    export,
    figure,
    opened,
    run,
)

ALIKE = 40


def gif_frames(path):
    with Image.open(path) as gif:
        assert gif.info["loop"] == 0
        return [
            (each.convert("RGB"), each.info["duration"]) for each in ImageSequence.Iterator(gif)
        ]


@pytest.mark.parametrize(("scene", "theme"), [(COMPARED, "light"), (DIVERGING, "dark")])
def test_every_gif_frame_is_the_figure_at_its_step(tmp_path, scene, theme):
    options = ("--from-step", "1", "--step", "8", "--theme", theme)
    frames = gif_frames(*export(tmp_path / "a.gif", *options, scene=scene))
    resting = [frame for frame, duration in frames if duration > 80]  # the others glide
    assert len(frames) > 3 * len(resting)
    for step, frame in zip(range(1, 9), resting, strict=True):
        expected = figure(scene, step, theme=theme)
        assert difference(frame, expected) < ALIKE
        assert frame.getpixel((0, 0)) == expected.getpixel(
            (0, 0)
        )  # it must match the slide's paper


def test_morph_goes_from_raw_to_scaled(tmp_path):
    frames = gif_frames(*export(tmp_path / "a.gif", "--animate", "morph", "--seconds", "0.8"))
    assert sum(duration for _, duration in frames[1:-1]) == 800 - 40
    for index, amount in ((0, 0.0), (10, 0.5), (20, 1.0)):
        assert difference(frames[index][0], figure(replace(SAMPLE, amount=amount))) < ALIKE


def test_a_costly_morph_has_fewer_frames_and_each_is_true(tmp_path, monkeypatch):
    monkeypatch.setattr("explorer.export.clip._WORK_A_FRAME", 1)
    frames = gif_frames(*export(tmp_path / "a.gif", "--animate", "morph", "--seconds", "0.8"))
    assert [duration for _, duration in frames] == [800 + 200, 200, 200, 200, 40 + 2000]
    amounts = (0, 0.5 - 0.125**0.5, 0.5, 0.5 + 0.125**0.5, 1)
    for (frame, _), amount in zip(frames, amounts, strict=True):
        assert difference(frame, figure(replace(SAMPLE, amount=amount))) < ALIKE


def test_only_a_morph_whose_steps_visit_many_rows_loses_frames():
    def morph(kind, rows):
        scene = replace(random_scene(0, Model(kind), rows), iterations=300)
        request = Request(Settings("gif", animation="morph"), "theta", (Slide(scene),))
        return clip_of(request.pages()[0])

    small, summarised = morph("logistic", 1000), morph("linear", 200_000)
    large = morph("logistic", 200_000)
    assert len(small.shots) == len(summarised.shots) == 61
    assert 5 < len(large.shots) < 40 and large.frames == small.frames
    assert (large.shots[0].scene.amount, large.shots[-1].scene.amount) == (0, 1)


def test_a_run_of_no_steps_is_one_frame(tmp_path):
    scene = replace(SAMPLE, iterations=0)
    ((frame, _),) = gif_frames(*export(tmp_path / "a.gif", scene=scene))
    assert difference(frame, figure(scene)) < ALIKE


def test_a_long_run_becomes_a_short_clip():
    request = Request(Settings("mp4"), "theta", (Slide(replace(SAMPLE, iterations=1_000_000)),))
    clip = clip_of(request.pages()[0])
    steps = [shot.step for shot in clip.shots if not shot.glide]
    assert clip.frames / 25 < 20
    assert steps[:4] == [0, 1, 2, 3] and steps[-1] == 1_000_000


def test_mp4_is_h264_with_even_sides_and_true_colours(tmp_path):
    pytest.importorskip("av")
    (path,) = export(tmp_path / "a θ.mp4", "--size", "803x451", "--seconds", "1", scene=COMPARED)
    (video,) = json.loads(run("ffprobe", "-of", "json", "-show_streams", path))["streams"]
    assert (video["codec_name"], video["pix_fmt"]) == ("h264", "yuv420p")
    assert (video["width"], video["height"], video["color_space"]) == (802, 450, "bt709")
    assert float(video["duration"]) == pytest.approx(0.8 + 1 + 2, abs=0.1)
    for seconds, step in ((0.2, 0), (3.5, 60)):
        run("ffmpeg", "-y", "-ss", seconds, "-i", path, "-frames:v", 1, tmp_path / "frame.png")
        expected = figure(COMPARED, step, (802, 450))
        assert difference(opened(tmp_path / "frame.png"), expected) < ALIKE
