"""Scenes of the Your data view, made as the page makes them."""

import hashlib
from dataclasses import replace

from squarely.app.data.loading import Candidate, data_import
from squarely.app.data.scene import DataSource, OwnFile
from squarely.app.files import store
from squarely.app.scene import Scene
from squarely.data.reading.options import ReadOptions
from squarely.model.formula import DataModel


def source_of(text, **options):
    content = text.encode() if isinstance(text, str) else text
    key = hashlib.sha256(content).hexdigest()
    store(key, content)
    return DataSource(OwnFile(key, "file.csv"), ReadOptions(**options))


def imported(scene, source, slot="source"):
    return replace(scene, data=data_import(scene, Candidate(source, slot)).data)


def changed(scene, formula=None, **settings):
    if formula is not None:
        settings["model"] = DataModel(formula)
    return replace(scene, data=replace(scene.data, **settings))


def loaded(text, formula=None, **settings):
    return changed(imported(Scene(view="data"), source_of(text)), formula, **settings)


def csv_of(**columns):
    rows = zip(*columns.values(), strict=True)
    return "".join(",".join(map(str, row)) + "\n" for row in [columns, *rows])
