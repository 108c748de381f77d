"""The ± of columns and the user's quantities, kept in step with a table that has changed."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace

from squarely.data.steps.stepped_table import SteppedTable
from squarely.data.table import Table
from squarely.model.formula import ColumnUncertainty, DataModel
from squarely.model.headers import name_and_unit, short_names
from squarely.model.names import match_column
from squarely.model.renaming import Renaming, columns_named, has_equals_sign
from squarely.model.tokens import quote_name
from squarely.notes import listed

# A coefficient's name in backticks, one with a level, or a plain name that is no function's.
_COEFFICIENT = re.compile(r"`[^`]*`|(?<![\w.])[^\W\d][\w.]*(?:\[[^\]]*\]|(?![\w.]|\s*\())")


def carried_uncertainties(
    model: DataModel, old: Collection[str] | None, table: Table, lost: list[str]
) -> DataModel:
    """`old` are the columns that they were written for, if those are known."""
    hidden, kept = getattr(table, "hidden", {}), dict[str, ColumnUncertainty]()
    renaming = Renaming(old or (), table, {name: name for name in old or () if name in table})
    for own in model.uncertainties:
        name, unit = name_and_unit(own.column)
        heir = own.column if own.column in (*table, *hidden) else match_column(name, table)
        # 0.02 s is not 0.02 ms, nor is the column t the column T.
        is_size = not columns_named(own.amount, table, bare=True) and "%" not in own.amount
        is_other = heir != own.column and (
            not heir
            or heir in (old or ())
            or (is_size and unit and name_and_unit(heir)[1] not in ("", unit))
        )
        if heir and not is_other and not renaming.gone(own.amount, bare=True):
            kept.setdefault(heir, replace(own, column=heir))
        elif own.amount.strip():
            lost.append(f"the ± of {own.column}")
    return replace(model, uncertainties=tuple(kept.values()))


def restacked(
    model: DataModel, before: SteppedTable, table: SteppedTable, notes: list[str]
) -> DataModel:
    """A stack takes the ± that its replicates share, and hands its own back to them."""
    given = {u.column: u.amount for u in model.uncertainties if u.amount.strip()}
    if (stack := table.steps.stack) and not before.steps.stack:
        whole, parts = table.by_key[stack.values].header, list(table.hidden)
        amounts = [given[name] for name in (whole, *parts) if name in given]
        if amounts:
            given[whole] = amounts[0]
        if len(set(amounts)) > 1:
            notes.append(
                f"{listed(parts)} differ in their ±. All of {whole} now has ± {amounts[0]}."
            )
    elif (old := before.steps.stack) and not stack:
        parts = [table.by_key[key].header for key in old.keys if key in table.by_key]
        amount = given.pop(before.by_key[old.values].header, None) or given.get(
            parts[0] if parts else ""
        )
        given = (dict.fromkeys(parts, amount) if amount else {}) | given
    else:
        return model
    return replace(model, uncertainties=tuple(ColumnUncertainty(*own) for own in given.items()))


def renamed_quantities(texts: tuple[str, ...], formula: str, renaming: Renaming) -> tuple[str, ...]:
    """A formula's coefficients are called after its columns, and an equation's parameters not."""
    names = renaming.parameters(formula) if has_equals_sign(formula) else _spellings(renaming)
    renamed = []
    for text in texts if names else ():
        own, sign, expression = text.partition("=") if "=" in text else ("", "", text)
        if not re.search(r"±|\+/?-", expression):
            expression = _COEFFICIENT.sub(lambda found: _renamed(found[0], names), expression)
        renamed.append(own + sign + expression)
        names.pop(name_and_unit(own.strip())[0], None)
    return (*renamed, *texts[len(renamed) :])


def _spellings(renaming: Renaming) -> dict[str, str]:
    old, new = short_names(renaming.old), short_names(renaming.new)
    changed = ((a, b) for a, b in renaming.headers.items() if a != b and b in new)
    return {name: new[b] for a, b in changed for name in (a, old[a])}


def _renamed(word: str, names: Mapping[str, str]) -> str:
    bare = word.strip("`")
    choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    pattern = rf"(?<![\w.])({choices})(?![\w.(])|\[[^\]]*\]"
    new = re.sub(pattern, lambda found: names.get(found[0], found[0]), bare) if names else bare
    if new == bare:
        return word
    return new if word.endswith("]") else quote_name(new)
