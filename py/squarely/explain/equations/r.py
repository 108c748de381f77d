"""An equation as R, on the columns that read.csv reads."""

import re
from collections.abc import Iterator, Sequence

from squarely.explain.equations.code import Code
from squarely.explain.equations.columns import (
    Content,
)
from squarely.explain.equations.forms import Form
from squarely.model.columns import SECONDS
from squarely.model.expression import (
    Level,
)
from squarely.model.notation import ATOM, Phrase
from squarely.model.tokens import quote


class R(Code):
    title = "R"
    # R's parser stops at 50, and the code around an equation takes a few.
    deepest = 45
    gaps = frozenset(("NA",))
    _reserved = (
        r"if|else|repeat|while|function|for|in|next|break|TRUE|FALSE|NULL|Inf|NaN|NA(_\w+_)?"
    )

    def name(self, name: str) -> str:
        bare = re.fullmatch(r"[A-Za-z][A-Za-z0-9._]*", name) and not re.fullmatch(
            self._reserved, name
        )
        return name if bare else quote(name, "`")

    def program(self, form: Form, coefficients: Sequence[float], result: Content | None) -> str:
        code = super().program(form, coefficients, result)
        if result and result.kind == "duration":
            code = f'as.difftime({code}, units = "{"days" if result.unit == "day" else "secs"}")'
        elif result and result.unit == "day":
            code = f'as.Date({code}, origin = "1970-01-01")'
        elif result:
            code = f'as.POSIXct({code}, origin = "1970-01-01", tz = "UTC")'
        steps = [step for column in self.columns for step in self._steps(column)]
        return "\n  ".join(["local({", *steps, code]) + "\n})" if steps else code

    def _steps(self, column: str) -> Iterator[str]:
        x, text = self.name(column), self.literal(column)
        # read.csv changes such names, and readr does not. A reserved word always "exists".
        if re.fullmatch(self._reserved, column):
            yield f'if (exists("{column}.")) {x} <- {column}.'
        elif x != column:
            yield f"if (!exists({text})) {x} <- get(make.names({text}))"
        content = self.contents.get(column, Content("plain"))
        per_unit = f" / {SECONDS[content.unit]}" * (content.unit != "second")
        match content.kind:
            case "date":
                if form := content.date_format:
                    yield f'if (!inherits({x}, c("Date", "POSIXt")))'
                    yield f'  {x} <- as.POSIXct(as.character({x}), "UTC", "{form}")'
                # Left to itself, as.POSIXct drops times after a T and reads 31/01/24 as year 31.
                yield f'{x} <- chartr("T", " ", format({x}, digits = 6, justify = "none"))'
                yield f'{x} <- paste0({x}, substring("YYYY-MM-01 00:00:00", nchar({x}) + 1))'
                yield rf'{x} <- sub("(:..:[0-9.]+)Z?$", "\\1+0000", {x})'
                yield rf'{x} <- sub("([-+]..):(..)$", "\\1\\2", {x})'
                yield f'{x} <- as.numeric(as.POSIXct({x}, "UTC", "%F %H:%M:%OS%z")){per_unit}'
            case "duration":
                first = "length(p)" if content.in_minutes else "3"
                yield f'{x} <- if (inherits({x}, "difftime")) as.numeric({x}, units = "secs") else'
                yield f'  sapply(strsplit(trimws({x}), ":"), function(p) ifelse(startsWith(p[1],'
                yield f'    "-"), -1, 1) * sum(abs(as.numeric(p)) * 60^({first} - seq_along(p))))'
                if per_unit:
                    yield f"{x} <- {x}{per_unit}"
            case "code":
                yield f"{x} <- as.numeric(as.character({x}))"
            case "word":
                yield f"{x} <- tolower(trimws({x}))"
            case "text":
                yield f"{x} <- trimws({x})"
            case "plain" if content.replacements:
                cells = x
                for old, new in content.replacements:
                    cells = f"gsub({self.literal(old)}, {self.literal(new)}, {cells}, fixed = TRUE)"
                yield f"if (!is.numeric({x})) {x} <- as.numeric({cells})"

    def key(self, node: Level) -> str:
        # Which letters beyond ASCII have a lower case depends on R's locale.
        if self.contents[node.column].kind == "word" and not node.level.isascii():
            return f"tolower({self.literal(node.level.strip())})"
        return super().key(node)

    def indicator(self, node: Level) -> str:
        levels = set(self.categories[node.column].levels)
        others = {"T": ', "true"', "F": ', "false"'} if levels == {"T", "F"} else {"NA": ", NA"}
        if not levels & set(others):
            return super().indicator(node)
        keys = self.key(node) + others.get(node.level, "")
        return f"({self.name(node.column)} %in% c({keys}))"

    def remarks(self) -> Iterator[str]:
        for name, day in self.dates():
            yield f"{name} must be Date or POSIXct, or written as in {day}."

    def number(self, value: float) -> Phrase:
        return repr(value).removesuffix(".0"), ATOM
