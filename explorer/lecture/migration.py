"""Slides saved in lecture format 1, rewritten in the present format."""

from typing import Any

import msgspec

_DISPLAY = {  # the keys that moved into `display`, and their names there
    "axes": "axes",
    "others_best": "others_best",
    "true_scale": "true_scale",
    "log_cost": "log_cost",
    "marks": "marks",
    "framed_start": "framed_start",
    "raw_view": "raw_zoom",
    "scaled_view": "scaled_zoom",
}
_Object = dict[str, Any]


def slides_from_version_1(saved: msgspec.Raw) -> bytes:
    """JSON in, JSON out. Raises msgspec.DecodeError where the slides are not of that format."""
    slides = msgspec.json.decode(saved, type=list[_Object])
    return msgspec.json.encode([slide | {"scene": _scene(slide.get("scene"))} for slide in slides])


def _scene(saved: object) -> _Object:
    scene = _object(saved)
    data, function = scene.pop("data", None), scene.pop("function", None)
    if function is None:
        scene["subject"] = _object(data) | {"type": "dataset"}
    else:  # the data beside a function was never used
        scene["subject"] = _object(function) | {"type": "function"}
    scene["pinned"] = scene.pop("ghost", None)
    scene["alpha_start"] = scene.get("framed_start")  # one key served for both
    scene["display"] = {new: scene.pop(old) for old, new in _DISPLAY.items() if old in scene}

    side_view = _object(scene.pop("detail", {}))
    dials = {key: side_view.pop(key) for key in ("tilt", "turn") if key in side_view}
    if 180 < abs(turn := msgspec.convert(dials.get("turn", 0), float)) <= 360:
        dials["turn"] = (turn + 180) % 360 - 180
    scene["display"]["side_view"] = side_view | {"dials": list(dials.items())}
    return scene


def _object(saved: object) -> _Object:
    return msgspec.convert(saved, _Object)
