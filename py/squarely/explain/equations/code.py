"""An equation as code, to run on the user's columns as that language reads them.

Users' names and levels always stay names and text.
"""

import json
import keyword
import math
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from squarely.errors import InputError
from squarely.explain.equations.cells import Written
from squarely.explain.equations.columns import (
    NUMERAL,
    Content,
    alike_as_numbers,
    as_written,
    category_content,
)
from squarely.explain.equations.forms import Form
from squarely.model.columns import SECONDS
from squarely.model.design import Category
from squarely.model.expression import (
    FUNCTIONS,
    Binary,
    Call,
    Condition,
    Constant,
    Level,
    Node,
    Number,
    Scaled,
    is_condition,
)
from squarely.model.notation import ATOM, POWER, PRODUCT, Notation, Phrase
from squarely.model.tokens import quote
from squarely.notes import listed


class Code(Notation):
    """`renamed` holds the columns whose names the language would not accept."""

    times = "*"
    digits = 17
    title = ""
    deepest = math.inf  # brackets within brackets
    gaps: frozenset[str] = frozenset()  # cells that the language's reader takes as missing
    spellings: ClassVar[dict[str, str]] = {}
    operators: ClassVar[dict[str, str]] = {}
    negation = "(!{})"

    def __init__(
        self,
        columns: Sequence[str],
        categories: Sequence[Category] = (),
        numbers: Mapping[str, Content] | None = None,
        written: Mapping[str, Written] | None = None,
    ) -> None:
        self.columns, self.categories = columns, {c.column: c for c in categories}
        self.contents = {name: c for name, c in (numbers or {}).items() if name in columns}
        self._counted = set(self.contents)
        self._times = {name: content for name, content in self.contents.items() if content.is_time}
        for category in categories:
            counted = self.contents.get(category.column)
            self.contents[category.column] = category_content(category, self.gaps, counted)
        for name, cells in (written or {}).items():
            self.contents[name] = as_written(self.contents[name], cells)
        self.renamed: dict[str, str] = {}
        kept = {self.identity(name): name for name in reversed(columns) if self.accepts(name)}
        taken = {name.casefold() for name in kept}
        for column in columns:
            if kept.get(self.identity(column)) != column:
                plain = unicodedata.normalize("NFKD", column).encode("ascii", "ignore").decode()
                name = "_".join(re.findall("[A-Za-z0-9]+", plain))[:200] or "column"
                if self.accepts(spelled := unicodedata.normalize("NFKC", column)):
                    name = spelled
                name = f"_{name}" if name[0].isdigit() else name
                while not self.accepts(name) or name.casefold() in taken:
                    name += "_"
                taken.add(name.casefold())
                self.renamed[column] = name

    def accepts(self, name: str) -> bool:
        return True

    def identity(self, name: str) -> str:
        return name

    def program(self, form: Form, coefficients: Sequence[float], result: Content | None) -> str:
        """The whole equation. `result` is set if the response is a date or a duration."""
        return self.within_depth(self.write(form.tree(coefficients)))

    def within_depth(self, code: str) -> str:
        depth = 0
        for mark in re.findall(r'"(?:\\.|[^"\\])*"|[()]', code):
            depth += (mark == "(") - (mark == ")")
            if depth > self.deepest:
                raise InputError(
                    f"This equation nests more brackets than {self.title} allows. "
                    "Lower the degree, or export it for Python."
                )
        return code

    def remarks(self) -> Iterator[str]:
        yield from (f"{new} stands for {old}." for old, new in self.renamed.items())

    def dates(self) -> Iterator[tuple[str, str]]:
        """Each column of dates, with a text that the code can read."""
        for name, content in self.contents.items():
            if content.kind == "date":
                yield name, next(iter(content.cells)) if content.date_format else "2030-12-31"

    def cautions(self) -> Iterator[str]:
        """Where the tool's usual reading of the file loses what the equation needs."""
        for category in self.categories.values():
            if lost := self.confused(category):
                yield (
                    f"Read {category.column} as text: otherwise {self.title} cannot tell "
                    f"{listed(lost)} apart."
                )
        for name, content in self.contents.items():
            if cell := self.misread(content):
                yield (
                    f'{self.title} may read "{cell}" in {name} otherwise than the fit did. '
                    f"Give it {content.meaning(cell)} in such a cell."
                )

    def misread(self, content: Content) -> str:
        return content.misread

    def confused(self, category: Category) -> list[str]:
        missing = [level for level in category.levels if level in self.gaps]
        present = [level for level in category.levels if level not in self.gaps]
        numbers = alike_as_numbers(present) if all(map(NUMERAL.fullmatch, present)) else []
        return numbers + missing * (len(missing) > 1)

    def name(self, name: str) -> str:
        return self.renamed.get(name, name)

    def condition(self, node: Condition | Level) -> Phrase:
        """As a number, since not every language adds, negates and compares truth values as such."""
        return self.product(Number(1.0), node)

    def product(self, left: Node, right: Node) -> Phrase:
        if is_condition(right):
            return self.write(left, PRODUCT) + self.times + self.test(right), PRODUCT
        return super().product(left, right)

    def test(self, node: Node) -> str:
        """As a truth value, which needs no more brackets."""
        match node:
            case Level():
                return self.indicator(node)
            case Condition("!", (operand,)):
                return self.negation.format(self.test(operand))
            case Condition("&" | "|" as operator, operands):
                return self.connected(operator, [self.test(operand) for operand in operands])
            case Condition(operator, (left, right)):
                sides = self.compared(left, right), self.compared(right, left)
                return self.bracket(f" {self.operators.get(operator, operator)} ".join(sides))
        return self.test(Condition("!=", (node, Number(0.0))))

    def connected(self, operator: str, tests: list[str]) -> str:
        return self.bracket(f" {self.operators.get(operator, operator)} ".join(tests))

    def compared(self, node: Node, other: Node) -> str:
        return self.write(node)

    def constant(self, node: Constant) -> Phrase:
        return self.phrase(Number(node.value))

    def scaled(self, node: Scaled) -> Phrase:
        return self.phrase(node.expanded)

    def logarithm(self, argument: Node, base: Node) -> Phrase:
        if base in (Number(2), Number(10)):
            return self.call("log2" if base == Number(2) else "log10", argument)
        return self.phrase(Binary("/", Call("log", (argument,)), Call("log", (base,))))

    def indicator(self, node: Level) -> str:
        return f"({self.name(node.column)} == {self.key(node)})"

    def key(self, node: Level) -> str:
        if self.categories[node.column].numeric:
            return node.level
        key = self.contents[node.column].keys.get(node.level, "")
        return self.literal(key) if isinstance(key, str) else repr(key).removesuffix(".0")

    def literal(self, text: str) -> str:
        return json.dumps(text, ensure_ascii=False)

    def number(self, value: float) -> Phrase:
        # Always with a point: arithmetic on whole numbers would overflow or truncate.
        return repr(value), ATOM

    def call(self, function: str, argument: Node) -> Phrase:
        return self.spellings.get(function, function + "({})").format(self.write(argument)), ATOM


class Python(Code):
    title = "pandas"
    negation = "np.logical_not({})"
    gaps = frozenset(("NA", "N/A", "n/a", "#N/A", "#NA", "<NA>", "NULL", "null", "None"))
    gaps |= {"NaN", "nan"}
    spellings: ClassVar = {name: f"np.{ufunc.__name__}({{}})" for name, ufunc in FUNCTIONS.items()}

    def accepts(self, name: str) -> bool:
        # Python would read the µ of a name as the Greek letter, and so look for another name.
        stable = name.isidentifier() and unicodedata.is_normalized("NFKC", name)
        return stable and not keyword.iskeyword(name) and name not in ("np", "pd")

    def program(self, form: Form, coefficients: Sequence[float], result: Content | None) -> str:
        code = super().program(form, coefficients, result)
        names, values = [*map(self.name, self.columns)], [*map(self._converted, self.columns)]
        if values != names:
            code = f"(lambda {', '.join(names)}: {code})({', '.join(values)})"
        if result is None:
            return code
        function = "to_datetime" if result.kind == "date" else "to_timedelta"
        return f'pd.{function}({code}, unit="{"D" if result.unit == "day" else "s"}")'

    def _converted(self, column: str) -> str:
        name, content = self.name(column), self.contents.get(column, Content("plain"))
        # Through text, so that pandas refuses a bare number and does not take it for nanoseconds.
        cells, unit = f'pd.Series({name}).astype("str")', f"pd.Timedelta({content.unit}s=1)"
        match content.kind:
            case "date":
                is_iso = content.date_format in ("", "%Y%m%d")
                form = "ISO8601" if is_iso else content.date_format
                given = cells if is_iso else f"pd.Series({name})"
                moments = f'pd.to_datetime({given}, format="{form}", utc=True)'
                return f'({moments} - pd.Timestamp(0, tz="UTC")) / {unit}'
            case "duration":
                whole = r"\g<1>0:\2" if content.in_minutes else r"\1\2:00"
                clock = rf'{cells}.replace(r"^(-?)(\d+:[\d.]+)$", r"{whole}", regex=True)'
                return f"pd.to_timedelta({clock}) / {unit}"
            case "code" if self._gap_levels(column):
                return f'pd.to_numeric({name}, errors="coerce")'
            case "code":
                return f'np.asarray({name}, "d")'
            case "word" | "text":
                stripped = f'np.char.strip(np.asarray({name}, "U"))'
                return f"np.char.lower({stripped})" if content.kind == "word" else stripped
            case "plain" if content.replacements:
                cells = f'np.asarray({name}, "U")'
                for old, new in content.replacements:
                    cells = f"np.char.replace({cells}, {self.literal(old)}, {self.literal(new)})"
                return f'np.asarray({cells}, "d")'
        return name

    def _gap_levels(self, column: str) -> frozenset[str]:
        return self.gaps.intersection(self.categories[column].levels)

    def indicator(self, node: Level) -> str:
        column = node.column
        if self._gap_levels(column) != {node.level}:
            return super().indicator(node)
        if self.contents[column].kind == "code":
            return f"np.isnan({self.name(column)})"
        return f'np.isin({self.name(column)}, [{self.key(node)}, "nan"])'

    def confused(self, category: Category) -> list[str]:
        return [] if category.numeric else super().confused(category)

    def remarks(self) -> Iterator[str]:
        yield from super().remarks()
        yield from (f"{name} must be parsed, or written as in {day}." for name, day in self.dates())

    def power(self, base: Node, exponent: Node) -> Phrase:
        return f"{self.write(base, ATOM)}**{self.write(exponent, ATOM)}", POWER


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


class C(Code):
    spellings: ClassVar = {"abs": "fabs({})"}
    operators: ClassVar = {"&": "&&", "|": "||"}
    _reserved = (
        "auto|bool|break|case|char|const|continue|default|do|double|else|enum|extern|false|float|"
        "for|goto|if|inline|int|long|register|restrict|return|short|signed|sizeof|static|struct|"
        "switch|true|typedef|union|unsigned|void|volatile|while|pow|fabs|strcmp|NULL|NAN|INFINITY|"
    ) + "|".join(FUNCTIONS)

    def accepts(self, name: str) -> bool:
        return name.isascii() and name.isidentifier() and not re.fullmatch(self._reserved, name)

    def program(self, form: Form, coefficients: Sequence[float], result: Content | None) -> str:
        counted = (name for name in self.columns if name in self._times)
        legend = [f"{self.name(name)} is in {self.contents[name].count}" for name in counted]
        legend += [f"the result is in {result.count}"] if result else []
        code = super().program(form, coefficients, result)
        return f"{code} /* {'; '.join(legend)} */" if legend else code

    def confused(self, category: Category) -> list[str]:
        return []

    def misread(self, content: Content) -> str:
        return ""

    def indicator(self, node: Level) -> str:
        column = node.column
        if self.categories[column].numeric or column in self._counted:
            return super().indicator(node)
        plain = (
            chr(b) if 32 <= b < 127 and b not in b'"\\?' else f"\\{b:03o}"
            for b in node.level.encode(errors="replace")
        )
        return f'(strcmp({self.name(column)}, "{"".join(plain)}") == 0)'

    def power(self, base: Node, exponent: Node) -> Phrase:
        return f"pow({self.write(base)}, {self.write(exponent)})", ATOM
