import pytest


@pytest.fixture(autouse=True)
def with_qt(qapp):
    """Fonts need an application."""
