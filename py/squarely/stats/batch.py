"""A table of unknowns, read as readings, dilution factors and sets of replicates.

A cell that cannot be used costs only its own row.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from numbers import Real
from unicodedata import normalize

import numpy as np

from squarely.arrays import Column, Floats, Indices
from squarely.data.reading.file_table import WrittenTable
from squarely.data.reading.options import Convention
from squarely.data.reading.report import quoted
from squarely.data.reading.typed_values import typed_number
from squarely.data.table import Table, is_missing
from squarely.errors import InputError, blaming
from squarely.model.columns import Columns, Data
from squarely.model.expression import names_in
from squarely.model.headers import name_and_unit
from squarely.model.names import find_column, match_column
from squarely.model.new_rows import read_numbers
from squarely.model.units import column_units
from squarely.stats.fit import Fit
from squarely.stats.inversion import is_reversible

_SAMPLE = re.compile(
    r"(sample|specimen|unknown|probe|proben|[ée]chantillon|muestra|campione|amostra)s?"
    r"([ _.-]?(id|name|no|nr|number|code)\.?)?|id|name|label"
)
_DILUTION = re.compile(
    r"(dilution|dil|verd(ü|ue)nnungs?|diluci[óo]n|diluizione|dilui[çc][ãa]o)\.?"
    r"([ _-]?(factor|faktor))?|df|fold[ _-]dilution"
)
_ONE_IN = re.compile(r"1\s*(?::|/|in)\s*(\S+)|(\S+?)\s*(?:x|×|-?fold)|[x×]\s*(\S+)", re.IGNORECASE)
_UNDILUTED = ("", "-", "neat", "none", "undiluted")


@dataclass(frozen=True, eq=False)
class Batch:
    """An entry for each row. By index, `unread` and `undiluted` say what is odd about a cell.

    `unknowns` numbers the unknown that each row is a reading of, in the order of their `firsts`.
    """

    readings: Floats
    unread: dict[int, str]
    dilutions: Floats
    undiluted: dict[int, str]
    names: Column
    unknowns: Indices
    firsts: Indices
    weight_inputs: dict[str, Floats]


def likely_columns(headers: Collection[str], fit: Fit) -> tuple[str | None, str | None]:
    """The sample column and the dilution column, going by their names."""
    taken = {match_column(name, headers) for name in fit.sample.columns}
    names = {h: name_and_unit(h)[0].strip().casefold() for h in headers if h not in taken}
    # "Sample" is a better guess than "ID", which may number the rows.
    samples = sorted((h for h in names if _SAMPLE.fullmatch(names[h])), key=lambda h: len(h) < 6)
    dilutions = (header for header, name in names.items() if _DILUTION.fullmatch(name))
    return next(iter(samples), None), next(dilutions, None)


def holds_unknowns(table: Table, fit: Fit) -> bool:
    """Whether the table has the response, and no value of the one predictor."""
    if not is_reversible(fit) or not match_column(names_in(fit.formula.response)[0], table):
        return False
    own = match_column(fit.predictors[0], table)
    return own is None or bool(is_missing(table[own]).all())


def read_batch(
    fit: Fit, response: str, data: Data, sample: str | None, dilution: str | None
) -> Batch:
    columns = Columns(data)
    for field, name in (("table", response), ("sample", sample), ("dilution", dilution)):
        with blaming(field):
            if name is not None:
                find_column(name, columns)
    readings, texts = _numbers(fit, data, response)
    unread = {row: f"{quoted(text)} is not a number" for row, text in texts.items()}
    for note in data.notes if isinstance(data, Table) else ():
        if note.kind == "skipped_lines":
            unread |= {row - 1: "this line was not read as data" for row in note.rows}
    n = len(readings)
    dilutions, undiluted = np.ones(n), dict[int, str]()
    if dilution is not None:
        dilutions, undiluted = _dilutions(data, dilution, response, n)
    names, unknowns = np.full(n, None, dtype=object), np.arange(n)
    if sample is not None:
        names = _each(np.array([_name(c) for c in _cells(data, sample)], dtype=object), n, sample)
        seen: dict[object, int] = {}
        # Readings at different dilutions cannot be averaged, and a row without a name stands alone.
        pairs = enumerate(zip(_sample_keys(data, sample, names), dilutions.tolist(), strict=True))
        keys = (pair if pair[0] and pair[1] > 0 else row for row, pair in pairs)
        unknowns = np.array([seen.setdefault(key, len(seen)) for key in keys], dtype=np.intp)
    firsts = np.flatnonzero(np.diff(np.maximum.accumulate(unknowns), prepend=-1))
    weighted_by = fit.sample.weighting.columns if fit.sample.weighting else ()
    own = (k for k in weighted_by if k not in (response, *fit.predictors))
    inputs = {k: _each(_numbers(fit, data, k)[0], n, k) for k in own if match_column(k, columns)}
    return Batch(readings, unread, dilutions, undiluted, names, unknowns, firsts, inputs)


def _sample_keys(data: Data, sample: str, names: Column) -> list[str]:
    """Names that the reader takes for one category, or that look the same, are one sample."""
    read = data.as_text(find_column(sample, data)) if isinstance(data, WrittenTable) else names
    texts = (own or name or "" for own, name in zip(read.tolist(), names.tolist(), strict=True))
    return [normalize("NFKC", text) for text in texts]


def _each(values: Column, n: int, name: str) -> Column:
    if len(values) not in (1, n):
        raise InputError(f"There are {n:,} readings, but {name} has {len(values):,} values.")
    return np.resize(values, n)


def _cells(data: Data, name: str, rows: Indices | None = None) -> list[object]:
    """A file's cells as they were written, since it may take 007 for 7 and 1:10 for a time."""
    if not isinstance(data, WrittenTable):
        return Columns(data).cells(name)
    place = list(data).index(find_column(name, data))
    return [text for block in data.written(20_000, rows) for text in block[:, place]]


def _name(cell: object) -> str | None:
    text = "" if cell is None else str(cell).strip()
    return (text.removesuffix(".0") if isinstance(cell, float) else text) or None


def _numbers(fit: Fit, data: Data, name: str) -> tuple[Floats, dict[int, str]]:
    """The column's values, and the text of the cells that hold something else."""
    try:
        values = read_numbers(fit.design, Columns(data), (name,))[name]
        gaps = np.flatnonzero(np.isnan(values) & isinstance(data, WrittenTable))
        cells = _cells(data, name, gaps) if len(gaps) else []
    except InputError:
        # Words such as "n.d." have made it a column of text.
        cells = _cells(data, name)
        convention = _convention(fit.sample.source, name)
        values = np.array([_number(cell, convention) for cell in cells])
        gaps = np.flatnonzero(np.isnan(values))
        cells = [cells[row] for row in gaps.tolist()]
    pairs = zip(gaps.tolist(), map(_name, cells), strict=True)
    return values, {row: text for row, text in pairs if text}


def _convention(table: Data | None, name: str) -> Convention:
    if isinstance(table, WrittenTable) and (header := match_column(name, table)):
        return table.convention(header)
    return Convention("number")


def _number(cell: object, convention: Convention) -> float:
    if isinstance(cell, Real):
        return float(cell)
    try:
        return typed_number(_name(cell) or "none", convention)
    except InputError:
        return np.nan


def _dilutions(data: Data, name: str, response: str, n: int) -> tuple[Floats, dict[int, str]]:
    """10, 1:10, 1/10 and 10x are all tenfold. With the factors comes a note for each odd one."""
    cells = _each(np.array(_cells(data, name), dtype=object), n, name).tolist()
    factors, header = np.full(n, np.nan), find_column(name, Columns(data))
    if column_units(data)(header) == "%":
        return factors, dict.fromkeys(range(n), "a percentage is no dilution factor: 50% is 2")
    if isinstance(data, WrittenTable) and data[header].dtype.kind == "f":
        factors = data[header].copy()
    # The readings show whether 1:1.000 has a decimal point.
    convention = replace(_convention(data, response), unit="")
    notes, known = {}, dict[object, float]()
    for row in np.flatnonzero(~((factors > 0) & (factors < np.inf))).tolist():
        cell, text = cells[row], _name(cells[row]) or ""
        if cell not in known:
            found = _ONE_IN.fullmatch(text)
            number = _number(found[found.lastindex or 0] if found else cell, convention)
            known[cell] = 1 if text.casefold() in _UNDILUTED else number
        factors[row] = known[cell]
        if not 0 < factors[row] < np.inf:
            factors[row], notes[row] = np.nan, f"{quoted(text)} is no dilution factor"
        elif not text:
            notes[row] = "no dilution is given, so 1 is used"
    return factors, notes
