"""A sample whose rows are weighted by the ± of their columns."""

from dataclasses import replace

import numpy as np

from squarely.arrays import Floats
from squarely.errors import InputError
from squarely.model.calculus import derivative, times
from squarely.model.columns import Columns
from squarely.model.expression import Binary, Call, Name, Node, Number, names_in, numbers_in, sum_of
from squarely.model.notation import LABEL
from squarely.model.sample import Sample
from squarely.model.uncertainty import FIELD, Propagation, Sources, Uncertainties, combined
from squarely.model.weights import Weighting
from squarely.notes import Note, listed, named_rows, row_note


def with_error_bars(sample: Sample, sources: Sources, columns: Columns) -> Sample:
    """Its known σ are those of the response. The estimator adds any ± of a predictor."""
    design, response = sample.design, sample.design.formula.response
    used = np.zeros(sample.row_count, dtype=bool)
    used[sample.rows] = True
    propagation = Propagation(sources, columns, design.time_units, used)
    effects = {
        name: found
        for name in numbers_in(response, *design.quantities)
        if (found := propagation.effects(name))
    }
    if not effects:
        return sample
    if sample.weighting:
        raise InputError(
            f"The ± of {listed(list(effects))} already weights the rows. Remove either that or the "
            f"{'known σ' if sample.known_sigma else 'weights'}.",
            field=FIELD,
        )
    sample = replace(sample, uncertainties=Uncertainties(effects).take(sample.rows))
    nodes = (response, *design.quantities)
    bars = [bar for node in nodes if (bar := sample.uncertainty_of(node)) is not None]
    if not bars:
        return replace(sample, uncertainties=None)
    total = combined(bars)
    sample = _without_gaps(sample, total)
    own = sample.effects_on(response)
    notes = (
        []
        if own
        else [Note("exact_response", f"{LABEL.write(response)} has no ±, so it is taken as exact.")]
    )
    sigmas = combined(own.values()) if own else np.zeros(sample.frame.n)
    if (sigmas > 0).all():
        source = _sigma_expression(response, effects, sources)
        weighting = Weighting("sigma", source or (sigmas if np.ptp(sigmas) else sigmas[:1]))
    else:
        # All of some row's σ comes from its predictors, so this is only a start.
        weighting = Weighting("sigma", sigmas := np.ones(sample.frame.n))
    return replace(sample, weighting=weighting, weight_values=sigmas, notes=(*sample.notes, *notes))


def check_positive(sample: Sample, sigmas: Floats) -> None:
    if (exact := ~(sigmas > 1e-300) | np.isinf(sigmas)).any():
        rows = tuple((sample.rows[exact] + 1).tolist())
        is_endless = not np.isfinite(sigmas[exact][0])
        fault = "no finite ±" if is_endless else "a ± of zero, so it would outweigh all the others"
        raise InputError(
            f"Row {rows[0]} has {fault}. Change that, or leave out {named_rows(rows)}.",
            field=FIELD,
            rows=rows,
        )


def _without_gaps(sample: Sample, total: Floats) -> Sample:
    lost = np.zeros(sample.row_count, dtype=bool)
    lost[sample.rows] = gaps = np.isnan(total)
    notes = row_note("missing", lost, "Left out", "its ± is missing", (FIELD,))
    if gaps.all():
        raise InputError("No row has a ±.", field=FIELD)
    if notes:
        sample = replace(sample.take(np.flatnonzero(~gaps)), notes=(*sample.notes, *notes))
    check_positive(sample, total[~gaps])
    return sample


def _sigma_expression(
    response: Node, effects: dict[str, dict[str, Floats]], sources: Sources
) -> Node | None:
    """In terms of the columns, so that new rows can be given their σ too."""
    squares: list[Node] = []
    for name in (name for name in numbers_in(response) if name in effects):
        if not isinstance(source := sources.get(name), Node):
            return None
        squares.append(times(derivative(response, Name(name)), source))
    sigma: Node = Call("abs", (squares[0],))
    if len(squares) > 1:
        sigma = Call("sqrt", (sum_of([Binary("^", part, Number(2.0)) for part in squares]),))
    elif isinstance(squares[0], Name):
        sigma = squares[0]
    return sigma if names_in(sigma) else None
