"""A seeded random walk through the page, with the invariants checked wherever it comes to rest."""

import random

from playwright.sync_api import TimeoutError as Missed

from browser.walk import watching
from browser.walk.actions import ACTIONS, answer_dialog
from browser.walk.invariants import Analyses, assert_shows_its_scene

HURRY = 0.6
AUDIT_EVERY = 100


class Walk:
    """`page` walks from `url`. `fresh` has a profile of its own, and opens each scene on `site`."""

    def __init__(self, page, url, fresh, site, settle, seed):
        self.page, self.fresh, self.site, self.settle, self.seed = page, fresh, site, settle, seed
        self.random = random.Random(seed)
        self.log, self.scenes, self.addresses = [], [], []
        self.analyses = Analyses()
        # The actions since the page was last idle.
        self.burst = []
        page.context.add_init_script(watching.WATCH)
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(url)
        settle(page)
        # On file:// this has the key to Recent work.
        self.home = page.evaluate("location.href").split("#")[0]
        self.rest()

    def run(self, length):
        try:
            while len(self.log) < length:
                self.act()
                if len(self.log) % AUDIT_EVERY == 0 or len(self.log) == length:
                    self.rest()
                    self.analyses.assert_reachable(self.page, self.home, self.settle)
                elif self.random.random() > HURRY:
                    self.rest()
        except Exception as error:
            error.add_note(f"Seed {self.seed}, after:\n" + "\n".join(self.log))
            raise

    def act(self):
        """Draws actions until one can be done here."""
        if self.page.locator("dialog[open]").count():
            self.rest()
        view = self.page.locator("nav[aria-label=Views] [aria-current]").text_content()
        offered = [action for action in ACTIONS if action.view in (None, view)]
        while True:
            [action] = self.random.choices(offered, [action.weight for action in offered])
            try:
                done = action.do(self)
            except Missed:
                # Only a page that is still changing may take a control away.
                if not self.burst:
                    raise
                done = "(its control went away)"
            if done:
                break
        self.burst.append(action)
        self.log.append(f"{len(self.log) + 1:4} {action.do.__name__} {done}")
        self.note()

    def note(self):
        edited = any(action.edits for action in self.burst)
        self.analyses.note(self.page, len(self.log), edited)

    def rest(self):
        page = self.page
        self.settle(page)
        while answer_dialog(self):
            self.settle(page)
        # A point that has the pointer or the focus is lit, which is no part of a scene.
        page.mouse.move(0, 0)
        page.evaluate("document.activeElement?.blur()")
        scene = watching.scene_of(page)
        self.settle(page)
        self.note()
        self.burst = []
        if self.log:
            self.log[-1] += ", and wait"
            assert_shows_its_scene(page, scene, self.fresh, self.site, self.settle)
        self.scenes.append(scene)
        self.addresses.append(page.evaluate("location.hash.slice(1)"))
