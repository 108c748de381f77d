"""A table worked as the page works it: every scene goes through JSON and the endpoints."""

import csv
import io
import json
from dataclasses import asdict, replace

from squarely.app import wire
from squarely.app.data.model import analysis_of
from squarely.app.data.scene import EMPTY_TABLE
from squarely.app.rpc import answer
from squarely.app.scene import Scene
from squarely.data.steps.steps import RowFilter
from unit.app.data.steps import changed, loaded, source_of


class Refusal(Exception):
    def __init__(self, problem):
        super().__init__(problem["message"])
        self.field, self.span = problem["field"], problem["span"]


class Sheet:
    def __init__(self, text=None, formula=None, **settings):
        typed = changed(Scene(view="data", data=EMPTY_TABLE), formula, **settings)
        self.scene = typed if text is None else loaded(text, formula, **settings)
        self.notes = []

    def ask(self, name, **arguments):
        request = {"name": name, "scene": asdict(self.scene), "arguments": arguments}
        text, self.buffer = answer(json.dumps(request))
        assert "fault in Squarely" not in text
        if "problem" in (reply := json.loads(text)):
            raise Refusal(reply["problem"])
        return reply["value"]

    def take(self, reply):
        if "question" in reply:
            raise Refusal({"message": reply["question"], "field": "file", "span": None})
        self.scene = wire.read(Scene, {"view": "data", "data": reply["data"]})
        self.notes = reply["notes"]
        return reply

    def do(self, kind, order=None, **action):
        self.take(self.ask("data_edit", action={"kind": kind, **action}, order=order or {}))
        return self

    def on(self, kind, row=0, column=0, rows=1, columns=1, **more):
        block = {"row": row, "column": column, "rows": rows, "columns": columns}
        return self.do(kind, block=block, **more)

    def type(self, row, column, text, **more):
        return self.on("type", row, column, text=text, **more)

    def paste(self, text, row=0, column=0, **more):
        return self.on("paste", row, column, text=text, **more)

    def rename(self, header, name, **more):
        return self.do("name", key=self.key(header), name=name, **more)

    def derive(self, name, expression):
        return self.do("derive", name=name, expression=expression)

    def stack(self, *headers):
        return self.do("stack", keys=[self.key(header) for header in headers])

    def set(self, formula=None, **settings):
        self.scene = changed(self.scene, formula, **settings)
        return self

    def filter(self, *rules):
        rules = (RowFilter(condition=rule) if isinstance(rule, str) else rule for rule in rules)
        return self.set(steps=replace(self.data.steps, filters=tuple(rules)))

    def load(self, text, slot="source", **options):
        source = asdict(source_of(text, **options))
        return self.take(self.ask("data_import", source=source, slot=slot))

    def key(self, header):
        return self.analysis.table.by_header[header].key

    @property
    def data(self):
        return self.scene.data

    @property
    def analysis(self):
        return analysis_of(self.data)

    @property
    def fit(self):
        self.ask("data_fit")
        return self.analysis.fit

    @property
    def columns(self):
        return {column["header"]: column for column in self.ask("data_table")["columns"]}

    def rows(self, **order):
        return self.ask("data_rows", block={"rows": 1000, "columns": 20}, order=order)["rows"]

    def cells(self, **order):
        return [row["cells"] for row in self.rows(**order)]

    def column(self, header, **order):
        place = list(self.columns).index(header)
        return [cells[place] for cells in self.cells(**order)]

    def having(self, status, header):
        place = list(self.columns).index(header)
        return [row["cells"][place] for row in self.rows() if row["status"] == status]

    def marks(self):
        marks = ((row["number"], mark) for row in self.rows() for mark in row["marks"])
        return {(number, m["column"]): (m["kind"], m["message"]) for number, m in marks}

    def export(self, kind):
        self.ask("data_export", kind=kind)
        return self.buffer.decode("utf-8-sig")

    def exported(self, kind):
        return list(csv.DictReader(io.StringIO(self.export(kind))))
