"""The one place that knows where assets/ is."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel holds assets/ inside the package; a checkout holds it beside the package.
ASSETS = _PACKAGE / "assets" if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent / "assets"
PACKAGED = (ASSETS / "packaged").exists()  # a download that `./run package` built, which has no pip
