"""From an action on the table to the new figure, natively, through the page's own requests."""

import json
import time
from dataclasses import asdict
from statistics import median

import numpy as np

from squarely.app import files
from squarely.app.data.scene import EMPTY_TABLE, DataScene, DataSource, OwnFile
from squarely.app.rpc import answer
from squarely.model.formula import DataModel
from tests.bench.results import Result

TURNS = 9


class Session:
    def __init__(self, data):
        self.data = json.loads(json.dumps(asdict(data)))

    def ask(self, name, **arguments):
        request = {"name": name, "scene": {"data": self.data}, "arguments": arguments}
        return json.loads(answer(json.dumps(request))[0])["value"]

    def act(self, kind, **action):
        self.data = self.ask("data_edit", action={"kind": kind, **action})["data"]
        self.ask("data_fit")

    def edit(self, turn):
        self.act("type", block={"row": 7 * turn, "column": 1}, text=f"{turn}.5")

    def insert(self, turn):
        self.act("insert_rows", block={"row": 7 * turn})

    def refit(self, turn):
        self.data["excluded"] = [turn + 1]
        self.ask("data_fit")


def milliseconds(step):
    """The median of the processor's time."""
    times = []
    for turn in range(TURNS):
        start = time.process_time()
        step(turn)
        times.append(1000 * (time.process_time() - start))
    return median(times)


def lines(rows, separator):
    random = np.random.default_rng(1)
    x = random.uniform(0, 10, rows)
    cells = zip(x, 2 * x + random.normal(size=rows), random.choice([*"ABC"], rows), strict=True)
    return "".join(f"{x:.4f}{separator}{y:.4f}{separator}{site}\n" for x, y, site in cells)


def loaded(rows):
    files.store("bench", f"x,y,site\n{lines(rows, ',')}".encode())
    return Session(DataScene(DataSource(OwnFile("bench", "bench.csv")), model=DataModel("y ~ x")))


def edits(_bench):
    typed = Session(EMPTY_TABLE)
    typed.act("paste", block={}, text=lines(1000, "\t"))
    for kind, session in (("typed", typed), ("loaded", loaded(1000))):
        ours = milliseconds(session.edit)
        yield Result(f"An edit natively, 1,000 {kind} rows", ours, "the target", 50, most=1)

    session = loaded(1_000_000)
    for steps in ("", ", derived and filtered"):
        refit = milliseconds(session.refit)
        for label, step in (("An edit", session.edit), ("An inserted row", session.insert)):
            work = f"{label} natively, 1,000,000 rows{steps}"
            most = 2 if step == session.edit else None
            yield Result(work, milliseconds(step), "a refit", refit, most=most)
        session.data["steps"]["filters"] = [{"condition": 'site != "B" and y > 0'}]
        session.data["model"]["formula"] = f"u{len(steps)} ~ x"
        session.act("derive", name=f"u{len(steps)}", expression="mean(x, y)^2")
