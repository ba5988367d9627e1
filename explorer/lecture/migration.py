"""Lecture format 1, rewritten in the present format: JSON in, JSON out.

Every key that format 1 let a file omit is filled in with its default of that time, so that a
change of today's defaults changes no old lecture. Bad input raises msgspec.DecodeError.
"""

from typing import Any

import msgspec

_Object = dict[str, Any]

# fmt: off
_SLIDE: _Object = {
    "title": "", "caption": "", "notes": "", "answer": "", "first": 0, "last": None,
    "motion": "play", "ask": False, "goal_steps": None, "goal_cost": None, "formulas": False,
}
_SCENE: _Object = {
    "method": "zscore", "amount": 0.0, "optimizer": "gd", "alphas": [], "partway_alpha": None,
    "same_alpha": None, "iterations": 60, "tolerance": None, "start": None, "compare": False,
    "rivals": [], "several_rates": False,
}
_PARTS: dict[str, _Object] = {
    "inputs": {
        "degree": 1, "products": True, "roots": False, "moons": 0, "held_out": 0.0, "seed": 0,
    },
    "model": {
        "kind": "linear", "intercept": True, "penalty": "none", "strength": 0.0,
        "solve_intercept": False, "cost": "half-mse",
    },
    "settings": {
        "momentum": 0.9, "rms_smoothing": 0.99, "beta1": 0.9, "beta2": 0.999, "batch_size": 16,
        "seed": 0, "decay": 0.0,
    },
}
_DISPLAY: _Object = {
    "axes": None, "others_best": False, "true_scale": False, "log_cost": True, "marks": [],
    "framed_start": None,
}
# fmt: on
_ZOOM = {"x": 0.0, "y": 0.0, "width": 1.0, "height": 1.0}
_SIDE_VIEW: _Object = {"name": "", "row": 0, "query": None, "turn": 0.0, "tilt": 0.6}
_RECIPE = {"ratio": 6.0, "offset": 0.0, "correlation": 0.0, "noise": 0.3, "rows": 80, "seed": 1}


def slides_from_version_1(saved: msgspec.Raw) -> bytes:
    slides = msgspec.json.decode(saved, type=list[_Object])
    return msgspec.json.encode([_SLIDE | s | {"scene": _scene(s.get("scene"))} for s in slides])


def table_from_version_1(saved: msgspec.Raw) -> bytes:
    table: _Object = msgspec.json.decode(saved, type=dict[str, msgspec.Raw])
    if (recipe := msgspec.json.decode(table.get("recipe", b"null"))) is not None:
        table["recipe"] = _RECIPE | _object(recipe)
    return msgspec.json.encode(table)


def _scene(saved: object) -> _Object:
    scene = _SCENE | _object(saved)
    for key, defaults in _PARTS.items():
        scene[key] = defaults | _object(scene.get(key, {}))
    data, function = scene.pop("data", None), scene.pop("function", None)
    if function is None:
        scene["subject"] = _object(data) | {"type": "dataset"}
    else:  # the data beside a function was never used
        scene["subject"] = _object(function) | {"type": "function"}
    if (pinned := scene.pop("ghost", None)) is not None:
        settings = _PARTS["settings"] | _object(_object(pinned).get("settings"))
        scene["pinned"] = pinned | {"settings": settings}
    if scene["amount"] == 0:  # it would show the raw run twice
        scene["compare"] = False
    scene["alpha_start"] = scene.get("framed_start")  # one key served for both

    display = {key: scene.pop(key, default) for key, default in _DISPLAY.items()}
    for kind in ("raw", "scaled"):
        display[f"{kind}_zoom"] = _ZOOM | _object(scene.pop(f"{kind}_view", {}))
    side_view = _SIDE_VIEW | _object(scene.pop("detail", {}))
    tilt, turn = side_view.pop("tilt"), msgspec.convert(side_view.pop("turn"), float)
    if 180 < abs(turn) <= 360:
        turn = (turn + 180) % 360 - 180
    display["side_view"] = side_view | {"dials": [("tilt", tilt), ("turn", turn)]}
    return scene | {"display": display}


def _object(saved: object) -> _Object:
    return msgspec.convert(saved, _Object)
