import pytest

from browser.data.analyst import Analyst


@pytest.fixture
def analyst(app, settle):
    """Someone who has just opened the Your data view."""
    return Analyst(app, settle)
