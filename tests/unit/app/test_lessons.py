import re

import pytest

from squarely.app.lessons import LESSONS


def test_the_keys_that_links_store_never_change():
    keys = [
        "noise",
        "by-eye",
        "overfitting",
        "leverage",
        "sampling",
        "anscombe",
        "collinearity",
        "years",
    ]
    assert [lesson.key for lesson in LESSONS] == keys


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.key)
def test_a_lesson_is_three_or_four_sentences(lesson):
    assert len(re.findall(r"\.(?: |$)", lesson.text)) in (3, 4)
