"""A table of unknowns, read as readings, dilution factors and sets of replicates.

A cell that cannot be used costs only its own row.
"""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from squarely.arrays import Column, Floats, Indices
from squarely.data.reading.file_table import WrittenTable
from squarely.data.reading.options import Convention
from squarely.data.reading.report import quoted
from squarely.data.reading.typed_values import typed_number
from squarely.errors import InputError, blaming
from squarely.model.columns import Columns, Data
from squarely.model.headers import name_and_unit
from squarely.model.names import find_column, match_column
from squarely.model.new_rows import read_numbers
from squarely.stats.fit import Fit

_SAMPLE = re.compile(
    r"(sample|specimen|unknown|probe|proben|[ée]chantillon|muestra|campione|amostra)s?"
    r"([ _.-]?(id|name|no|nr|number|code)\.?)?|id|name|label"
)
_DILUTION = re.compile(
    r"(dilution|dil|verd(ü|ue)nnungs?|diluci[óo]n|diluizione|dilui[çc][ãa]o)\.?"
    r"([ _-]?(factor|faktor))?|df|fold[ _-]dilution"
)
_ONE_IN = re.compile(r"1\s*(?::|/|in)\s*(\S+)|(\S+?)\s*(?:x|×|-?fold)|[x×]\s*(\S+)", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Batch:
    """An entry for each row. `unread` has the text of readings that are no numbers, by index.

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


def read_batch(
    fit: Fit, response: str, data: Data, sample: str | None, dilution: str | None
) -> Batch:
    columns = Columns(data)
    for field, name in (("table", response), ("sample", sample), ("dilution", dilution)):
        with blaming(field):
            if name is not None:
                find_column(name, columns)
    readings, unread = _numbers(fit, data, response)
    n = len(readings)
    dilutions, undiluted = np.ones(n), dict[int, str]()
    if dilution is not None:
        dilutions, undiluted = _dilutions(fit, data, dilution, n)
    names, unknowns = np.full(n, None, dtype=object), np.arange(n)
    if sample is not None:
        levels, codes = columns.levels(sample, as_text=True)
        names = _each(np.array([*levels, None], dtype=object)[codes], n, sample)
        seen: dict[object, int] = {}
        # Readings at different dilutions cannot be averaged, and a row without a name stands alone.
        pairs = enumerate(zip(names.tolist(), dilutions.tolist(), strict=True))
        keys = (pair if pair[0] and pair[1] > 0 else row for row, pair in pairs)
        unknowns = np.array([seen.setdefault(key, len(seen)) for key in keys], dtype=np.intp)
    firsts = np.flatnonzero(np.diff(np.maximum.accumulate(unknowns), prepend=-1))
    weighted_by = fit.sample.weighting.columns if fit.sample.weighting else ()
    own = (k for k in weighted_by if k not in (response, *fit.predictors))
    inputs = {k: _each(_numbers(fit, data, k)[0], n, k) for k in own if match_column(k, columns)}
    return Batch(readings, unread, dilutions, undiluted, names, unknowns, firsts, inputs)


def _each(values: Column, n: int, name: str) -> Column:
    if len(values) not in (1, n):
        raise InputError(f"There are {n:,} readings, but {name} has {len(values):,} values.")
    return np.resize(values, n)


def _numbers(fit: Fit, data: Data, name: str) -> tuple[Floats, dict[int, str]]:
    """The column's values, and the text of the cells that hold something else."""
    columns = Columns(data)
    header = find_column(name, columns)
    try:
        values = read_numbers(fit.design, columns, (name,))[name]
    except InputError:
        # Words such as "n.d." have made it a column of text.
        cells = columns.cell_texts(header)
        values = np.array([_number(fit, name, text) for text in cells])
        return values, {row: text for row, text in enumerate(cells) if np.isnan(values[row]) and text}
    gaps = np.flatnonzero(np.isnan(values))
    if not (len(gaps) and isinstance(data, WrittenTable)):
        return values, {}
    place = list(data).index(header)
    texts = (text.strip() for rows in data.written(20_000, gaps) for text in rows[:, place])
    return values, {row: text for row, text in zip(gaps.tolist(), texts, strict=True) if text}


def _number(fit: Fit, name: str, text: str) -> float:
    source, convention = fit.sample.source, Convention("number")
    if isinstance(source, WrittenTable) and (header := match_column(name, source)):
        convention = source.convention(header)
    with suppress(InputError):
        return typed_number(text, convention) if text else np.nan
    return np.nan


def _dilutions(fit: Fit, data: Data, name: str, n: int) -> tuple[Floats, dict[int, str]]:
    """10, 1:10, 1/10 and 10x are all tenfold. With the factors comes a note for each odd one."""
    header = find_column(name, Columns(data))
    if isinstance(data, WrittenTable) and data[header].dtype.kind != "f":
        # The reader takes 1:10 for a time of day.
        place = list(data).index(header)
        cells = [text for rows in data.written(20_000) for text in rows[:, place]]
        data = {header: cells}
    found, texts = _numbers(fit, data, header)
    if len(found) < n:
        texts = dict.fromkeys(range(n * len(texts)), texts.get(0, ""))
    found = _each(found, n, name)
    factors, notes = found.copy(), {}
    for row in np.flatnonzero(~((found > 0) & (found < np.inf))).tolist():
        text = texts.get(row, "" if np.isnan(found[row]) else f"{found[row]:g}")
        written = _ONE_IN.fullmatch(text)
        factor = _number(fit, name, written[written.lastindex or 0]) if written else np.nan
        if text.casefold() in ("", "-", "neat", "none", "undiluted"):
            factor = 1
            notes |= {} if text else {row: "no dilution is given, so 1 is used"}
        elif not 0 < factor < np.inf:
            factor, notes[row] = np.nan, f"{quoted(text)} is no dilution factor"
        factors[row] = factor
    return factors, notes
