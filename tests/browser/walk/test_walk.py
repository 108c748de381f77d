"""A short random walk. SQUARELY_WALKS asks for others, as in "site:1:300 offline:2:300"."""

import os

import pytest

from browser.walk.walker import Walk

WALKS = os.environ.get("SQUARELY_WALKS", "site:4:20").split()


@pytest.mark.parametrize("walk", WALKS)
def test_no_work_is_lost_or_stale_on_a_random_walk(walk, new_page, dist, site_url, settle):
    place, seed, length = walk.split(":")
    url = {"site": site_url, "offline": (dist / "squarely.html").resolve().as_uri()}[place]
    Walk(new_page(), url, new_page(), site_url, settle, int(seed)).run(int(length))
