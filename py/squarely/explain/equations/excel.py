"""An equation as a spreadsheet formula, on cells as Excel types them and within its limits."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import filterfalse
from typing import ClassVar

from squarely.errors import InputError
from squarely.explain.equations.code import Code
from squarely.explain.equations.columns import Content, alike_as_numbers
from squarely.explain.equations.forms import Form, Lookup
from squarely.model.columns import SECONDS
from squarely.model.design import Category
from squarely.model.expression import FUNCTIONS, Binary, Level, Name, Node, Number
from squarely.model.notation import ATOM, PRODUCT, SUM, Phrase

_LONGEST_FORMULA, _LONGEST_LITERAL, _MOST_CASES = 8192, 255, 126
# Not its number, which differs in workbooks that count from 1904.
_EPOCH = "DATE(1970, 1, 1)"
_MARCH_1900 = -25_508
_DATES_ANYWHERE = ("%Y", "%d %", "%d-%b-%Y", "%b", "%B")
_YEAR_FIRST_OR_SERIAL = re.compile(r"\d{4}")
_TRUTHS = ("TRUE", "FALSE")
# What Excel may turn into a number: 02134, 5%, $5, 1-2, 1e3, 9 am, Jan-24, SEPT2.
_CONVERTIBLE = re.compile(
    r"(?=.*\d)(?:[\W\d]|(?<=[\d ])(?:[ap]m?|e|t)|(?:jan|feb|m[aä]r|apr|ma[iy]|ju[nl]|aug|sep|o[ck]t"
    r"|nov|de[cz])[a-z]*+)++",
    re.IGNORECASE,
)


class Excel(Code):
    title = "Excel"
    deepest = 64
    # Excel drops any further digits of a typed number.
    digits = 15
    spellings: ClassVar = {name: f"{name.upper()}({{}})" for name in FUNCTIONS} | {
        "log": "LN({})",
        "log2": "LOG({}, 2)",
        "log1p": "LN(1 + ({}))",
    }
    operators: ClassVar = {"==": "=", "!=": "<>"}
    negation = "NOT({})"
    # Such a name would silently mean a cell, a row or a column.
    _reserved = r"[A-Z]{1,3}[0-9]+|R[0-9]*(C[0-9]*)?|C[0-9]*|TRUE|FALSE"
    # How its region writes numbers and dates.
    decimal, dates_here = ".", "%m/%d/%Y"
    _switches = False

    def accepts(self, name: str) -> bool:
        valid = name.isidentifier() and len(name) <= _LONGEST_LITERAL
        return valid and not re.fullmatch(self._reserved, name, re.IGNORECASE)

    def identity(self, name: str) -> str:
        return name.casefold()

    def program(self, form: Form, coefficients: Sequence[float], result: Content | None) -> str:
        # Sums of comparisons work in every version. SWITCH is shorter, but needs Excel 2019.
        for tree in (form.tree, form.lookup_tree):
            code = "=" + self._as_cell(tree(coefficients), result)
            if (length := _length(code)) <= _LONGEST_FORMULA:
                self._switches = tree == form.lookup_tree
                # Quotes are doubled here, so a backslash escapes nothing.
                self.within_depth(code.replace("\\", ""))
                return code
        raise InputError(
            f"This formula would have {length:,} characters, and Excel allows "
            f"{_LONGEST_FORMULA:,}. Download the results for each row, or use Python or R."
        )

    def _as_cell(self, tree: Node, result: Content | None) -> str:
        if result is None:
            return self.write(tree)
        days = self.write(tree, ATOM) + "/86400" * (result.unit == "second")
        return f"{_EPOCH} + {days}" if result.kind == "date" else days

    def remarks(self) -> Iterator[str]:
        yield from super().remarks()
        for name, content in self.contents.items():
            if _is_rescaled(content) and content.is_time:
                yield f"Write {name} as mm:ss. The formula allows for Excel taking that for hours."
            elif _is_rescaled(content):
                yield f"Write {name} with its % sign."
        if self._switches:
            yield "It needs Excel 2019 or later."

    def cautions(self) -> Iterator[str]:
        yield from super().cautions()
        for name, content in self._times.items():
            if content.earliest * SECONDS[content.unit] < _MARCH_1900 * SECONDS["day"]:
                yield f"Excel cannot count dates before March 1900, and {name} has some."

    def misread(self, content: Content) -> str:
        convention, cells = content.convention, content.cells
        if content.kind == "date":
            sure = content.date_format.startswith((self.dates_here, *_DATES_ANYWHERE))
            return "" if sure else next(filterfalse(_YEAR_FIRST_OR_SERIAL.match, cells), "")
        if (rescaled := _rescaled_cells(content)) and not _is_rescaled(content):
            return rescaled[0]
        if content.kind == "plain" and (convention.grouped or convention.decimal == ","):
            # Its region decides what the marks mean.
            foreign = convention.decimal != self.decimal
            return next((cell for cell in cells if foreign and re.search("[.,]", cell)), "")
        return "" if convention.as_fraction else content.misread

    def confused(self, category: Category) -> list[str]:
        return alike_as_numbers(category.levels)

    def number(self, value: float) -> Phrase:
        return f"{value:.{self.digits}G}", ATOM

    def literal(self, text: str) -> str:
        # A character beyond the basic plane counts twice.
        step = _LONGEST_LITERAL // (1 if _length(text) == len(text) else 2)
        parts = (text[k : k + step].replace('"', '""') for k in range(0, len(text) or 1, step))
        return "&".join(f'"{part}"' for part in parts)

    def phrase(self, node: Node) -> Phrase:
        if isinstance(node, Lookup):
            return self._lookup(node), SUM
        if type(node) is Name and node.name in self.contents:
            return self._count(node.name)
        return super().phrase(node)

    def _count(self, column: str) -> Phrase:
        """Excel keeps dates and durations as days, and 5% as 0.05."""
        name, content = self.name(column), self.contents[column]
        cell = name
        for old, new in content.replacements:
            if old != "," and "%" not in old:
                cell = f"SUBSTITUTE({cell}, {self.literal(old)}, {self.literal(new)})"
        name = name if cell == name else f"VALUE({cell})"
        if _is_rescaled(content):
            return f"{name}*{1440 if content.is_time else 100}", PRODUCT
        if not content.is_time:
            return name, ATOM
        if content.date_format == "%Y%m%d":
            day = f"DATE(LEFT({name}, 4), MID({name}, 5, 2), RIGHT({name}, 2))"
            name = f"IF({name} > 10000000, {day}, {name})"
        days = f"({name} - {_EPOCH})" if content.kind == "date" else name
        return (days, ATOM) if content.unit == "day" else (f"{days}*86400", PRODUCT)

    def connected(self, operator: str, tests: list[str]) -> str:
        """AND and OR would gather a whole named column into one answer."""
        return f"({('*' if operator == '&' else ' + ').join(tests)} > 0)"

    def compared(self, node: Node, other: Node) -> str:
        text = self.write(node)
        if not isinstance(node, Name):
            return text
        if (content := self.contents[node.name]).is_time or _is_rescaled(content):
            return _rounded_count(text, content)
        # A cell that says TRUE ranks above every number, until arithmetic makes it 1.
        return text if isinstance(other, Number) and other.value > 1 else f"{text} + 0"

    def indicator(self, node: Level) -> str:
        return self._tests(self.categories[node.column], [node.level])[0]

    def _tests(self, category: Category, levels: Sequence[str]) -> list[str]:
        subject, cases = self._cases(category)
        name = self.name(category.column)
        tests = []
        for level in levels:
            text = self.literal(_trimmed(level))
            if level in cases:
                tests.append(f"({subject}={cases[level]})")
            elif level.upper() in _TRUTHS and self.contents[category.column].kind != "text":
                tests.append(f"(({name}={level.upper()}) + (TRIM({name})={text}) > 0)")
            elif sum(_trimmed(other) == _trimmed(level) for other in category.levels) > 1:
                tests.append(f"EXACT({name}, {self.literal(level)})")
            else:
                tests.append(f"EXACT(TRIM({name}), {text})")
        return tests

    def _cases(self, category: Category) -> tuple[str, dict[str, str]]:
        """What to compare with =, and with what, for the levels that = can tell from the rest."""
        name, content = self.name(category.column), self.contents[category.column]
        lost = alike_as_numbers(category.levels)
        if category.numeric or content.is_time:
            count = self._count(category.column)[0]
            numbers = {
                k: self.number(float(v))[0] for k, v in content.keys.items() if k not in lost
            }
            if content.is_time or _is_rescaled(content):
                count = _rounded_count(count, content)
            return count, numbers
        # Its = ignores letter case.
        folded = Counter(_trimmed(level).casefold() for level in category.levels)
        cases = {
            level: self._typed(_trimmed(level))
            for level in category.levels
            if folded[_trimmed(level).casefold()] == 1
            and level.upper() not in _TRUTHS
            and level not in lost
        }
        converts = any(case[0] != '"' for case in cases.values())
        return f"IFERROR(VALUE({name}), TRIM({name}))" if converts else f"TRIM({name})", cases

    def _typed(self, level: str) -> str:
        """What the level becomes in a cell. Only Excel knows, as it depends on the region."""
        if re.fullmatch("[0-9]{1,15}", level):
            return str(int(level))
        text = self.literal(level)
        return f"IFERROR(VALUE({text}), {text})" if _CONVERTIBLE.fullmatch(level) else text

    def _lookup(self, node: Lookup) -> str:
        subject, cases = self._cases(node.category)
        amounts = {level: self.number(amount)[0] for level, amount in node.amounts}
        pairs = [f"{cases[level]},{amounts[level]}" for level in amounts if level in cases]
        chunks = (pairs[k : k + _MOST_CASES] for k in range(0, len(pairs), _MOST_CASES))
        others = [level for level in amounts if level not in cases]
        tests = zip(others, self._tests(node.category, others), strict=True)
        switches = (f"SWITCH({subject},{','.join(chunk)},0)" for chunk in chunks)
        return " + ".join([*switches, *(f"{amounts[level]}*{test}" for level, test in tests)])

    def negative(self, operand: Node) -> str:
        """Excel reads -x^2 as (-x)^2."""
        first = operand
        while isinstance(first, Binary) and first.operator != "^":
            first = first.left
        return "-" + self.write(operand, ATOM if isinstance(first, Binary) else PRODUCT)


class SemicolonExcel(Excel):
    """For regions that write 0,5 and part arguments with semicolons."""

    decimal, dates_here = ",", "%d.%m.%Y"

    def program(self, form: Form, coefficients: Sequence[float], result: Content | None) -> str:
        parts = super().program(form, coefficients, result).split('"')
        parts[::2] = (part.replace(",", ";").replace(".", ",") for part in parts[::2])
        return '"'.join(parts)

    def remarks(self) -> Iterator[str]:
        yield from super().remarks()
        yield "Functions keep their English names."


def _rounded_count(count: str, content: Content) -> str:
    """Excel's conversion of units can leave it a last digit off what it is compared with."""
    return f"ROUND({count}, {3 if content.is_time else 10})"


def _rescaled_cells(content: Content) -> list[str]:
    """Those that Excel takes for another size: 5% for 0.05, and minutes for hours."""
    if content.kind == "duration" and content.in_minutes:
        return [cell for cell in content.cells if re.fullmatch(r"-?\d+:\d\d", cell)]
    if content.kind == "plain" and not content.convention.as_fraction:
        return [cell for cell in content.cells if "%" in cell]
    return []


def _is_rescaled(content: Content) -> bool:
    """Whether that holds for the whole column, so that one factor undoes it."""
    cells = _rescaled_cells(content)
    others = content.cells.keys() - cells if cells else ()
    return bool(cells) and content.unit == "second" and not any(c.strip("0.,:") for c in others)


def _trimmed(text: str) -> str:
    """As TRIM leaves it."""
    return re.sub(" +", " ", text).strip(" ")


def _length(text: str) -> int:
    return len(text.encode("utf-16-le", "replace")) // 2
