"""An equation as Python, on the columns that pandas reads."""

import keyword
import unicodedata
from collections.abc import Iterator, Sequence
from typing import ClassVar

from squarely.explain.equations.code import Code
from squarely.explain.equations.columns import (
    Content,
)
from squarely.explain.equations.forms import Form
from squarely.model.design import Category
from squarely.model.expression import (
    FUNCTIONS,
    Level,
    Node,
)
from squarely.model.notation import ATOM, POWER, Phrase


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
