import pytest

from explorer.errors import InputError
from explorer.options import CHOICES, Options, opening
from tests.figures.painting import scene_of


def test_options_need_no_command_line():
    options = Options(sample="ames", scaling="mean", alpha=0.5, race=("adam",), ridge=0.0)
    typed = "--sample ames --scaling mean --alpha 0.5 --race adam --ridge 0"
    assert opening(options).scene == scene_of(typed)
    assert opening(options).scene.model.penalty == "ridge"


@pytest.mark.parametrize("name", CHOICES)
def test_an_unknown_choice_is_refused_with_those_there_are(name):
    value = ("huber",) if name in ("race", "marks") else "huber"
    with pytest.raises(InputError, match=f"--{name} must be one of {next(iter(CHOICES[name]))}"):
        opening(Options(**{name: value}))


@pytest.mark.parametrize("option", ["--ridge", "--iterations", "--predict 3", "--start 1 2"])
def test_every_option_refuses_a_number_with_two_readings(option):
    with pytest.raises(InputError, match=f"{option.split()[0]}: “1,000” could be 1000 or 1;"):
        scene_of(f"{option} 1,000")


def test_a_function_has_no_table():
    assert scene_of("--function bowl").data is None
