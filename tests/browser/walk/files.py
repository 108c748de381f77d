"""The files that a walk brings: versions of one table, unrelated ones, and one that is refused."""

import hashlib
import io

import openpyxl


def _run(count):
    rows = [[x, x * x % 7, "abc"[x % 3], 2 * x + x * x / 9 + x % 4 / 3] for x in range(1, count)]
    rows[4][3], rows[8][3] = 90, -999
    return [["x", "z", "g", "y"], *([*row[:3], round(row[3], 2)] for row in rows)]


def _text(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows).encode()


def _workbook(sheets):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


_RUN = _run(19)
_DOSES = [["dose", "effect"], *([d, round(3 * 1.3**d + d % 3, 1)] for d in range(12))]
_WITHOUT_Z = [[x, g, y] for x, _, g, y in _RUN]

FIRST_SHEET = "First"
TABLES = [
    ("run.csv", _text(_RUN)),
    ("run.csv", _text(_RUN).replace(b"-999", b"27")),
    ("longer.csv", _text([_RUN[0], *_run(25)[:0:-1]])),
    ("narrower.csv", _text(_WITHOUT_Z)),
    ("wider.csv", _text([[*_RUN[0], "c"], *([*row, row[0] % 5] for row in _RUN[1:])])),
    ("doses.csv", _text(_DOSES)),
    ("commas.csv", _text([*_DOSES, [12, "n.d."]], ";").replace(b".", b",")),
    ("book.xlsx", _workbook({FIRST_SHEET: _RUN, "Second": _WITHOUT_Z[:14], "Doses": _DOSES})),
    ("empty.csv", b"\n"),
]
SECOND_FILES = [
    ("new.csv", b"x,z,g,y,dose\n3.5,1,a,9,2\n30,2,b,150,4\n7,5,c,20,20\n"),
    ("unknowns.csv", b"sample,y,effect,dilution\na,9,5,1\na,9.4,6,1\nb,30,20,10\n"),
    ("few.csv", b"x,dose\n2,1\n4,3\n"),
]
PASTED = _text(_run(12), "\t")
# A link names this file without holding it.
SENT = ("sent.csv", _text(_run(15)))

_ALL = [*(content for _, content in [*TABLES, *SECOND_FILES, SENT]), PASTED]
BY_KEY = {hashlib.sha256(content).hexdigest(): content for content in _ALL}
