"""The `squarely` command."""

import json
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import NoReturn

import numpy as np

from squarely.api import Fit, fit
from squarely.arrays import Indices
from squarely.data.reading.options import ReadOptions
from squarely.data.reading.reader import content_of, read_table
from squarely.data.reading.report import AmbiguityError
from squarely.data.table import Table
from squarely.errors import InputError
from squarely.explain import exports, record, summary
from squarely.notes import printable, row_note
from squarely.stats.prediction import Prediction, Score
from squarely.stats.validation import split

_PICTURES = (".png", ".svg", ".pdf")
_READING = [field.name for field in fields(ReadOptions) if field.name != "columns"]
# These tell where the table lies in one file, and say nothing of a second.
_PLACES = ("sheet", "header_line", "first_line", "last_line")
_SEPARATORS = {"tab": "\t", "\\t": "\t", "space": " "}


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {printable(message)} (see {self.prog} --help)\n")


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        text = _open_app() if options.command == "app" else _fit(options)
        encoding = sys.stdout.encoding or "utf-8"
        print(text.encode(encoding, "replace").decode(encoding), flush=True)
    except InputError as error:
        print(f"squarely: {printable(error.message)}", file=sys.stderr)
        return 1
    except BrokenPipeError:
        # The reader, such as `head`, has had enough; Python must not flush again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def _parser() -> ArgumentParser:
    parser = _Parser(prog="squarely", description="Least-squares regression.")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("app", help="open the app in your browser; it works offline")
    command = commands.add_parser("fit", help="fit a formula to a table")
    add = command.add_argument
    add("file", help="CSV, TSV, aligned text, xlsx, xls or ods; - for standard input")
    add("formula", help="such as 'y ~ poly(x, 2) + group'")
    add("--json", action="store_true", help="print JSON in place of the summary")
    add("--level", type=float, default=0.95, help="of all intervals (default 0.95)")

    add = command.add_mutually_exclusive_group().add_argument
    add("--weights", metavar="COLUMN", help="relative precisions; arithmetic such as 1/x^2 works")
    add("--sigma", metavar="COLUMN", help="known standard deviations of y, or one number")

    add = command.add_mutually_exclusive_group().add_argument
    add("--test", metavar="FILE", help="score the fit on this file")
    add("--test-share", type=float, metavar="SHARE", help="hold out shuffled rows, such as 0.2")
    add("--test-last", type=float, metavar="SHARE", help="hold out the last rows, such as 0.2")

    add = command.add_argument
    add("--seed", type=int, default=1, help="of the shuffle (default 1)")
    add("--predict", metavar="FILE", help="predict the rows of this file")
    add("--plot", type=Path, metavar="OUT", help="save a figure as .png, .svg or .pdf")
    add("--figure", choices=("fit", "diagnostics", "effects", "coefficients"), default="fit")
    add("--save-coefficients", type=Path, metavar="OUT", help="as CSV")
    add("--save-rows", type=Path, metavar="OUT", help="results for each row, as CSV")
    add("--save-predictions", type=Path, metavar="OUT", help="as CSV, in place of printing them")

    add = command.add_argument_group("reading (guessed unless given)").add_argument
    add("--sheet", metavar="NAME")
    add("--encoding", metavar="NAME")
    add("--separator", type=lambda name: _SEPARATORS.get(name, name), help="one character, or tab")
    add("--decimal", metavar="MARK", help=". or ,")
    add("--date-order", choices=("dmy", "mdy", "ymd"))
    add("--clock", choices=("hours", "minutes"), help="what the 25 of 25:30 counts")
    add("--first-year", type=int, metavar="YEAR", help="the earliest that two digits stand for")
    add("--header-line", type=int, metavar="N", help="0 for a file without a header")
    add("--first-line", type=int, metavar="N", help="of the data")
    add("--last-line", type=int, metavar="N", help="of the data")
    add("--missing", action="append", metavar="CODE", help="as in --missing=-999; may repeat")
    add("--not-missing", action="append", metavar="CODE", help="such as NA, if it is a category")
    add("--type", action="append", metavar="COLUMN=TYPE", help="number, text, date or time")
    for flag in (
        "--row-names",
        "--pad-short-rows",
        "--keep-totals",
        "--skip-likely-totals",
        "--join-quoted-rows",
        "--percent-as-fraction",
        "--keep-case",
    ):
        add(flag, action="store_const", const=True)
    return parser


def _fit(options: Namespace) -> str:
    _check_outputs(options)
    table = _read(options.file, options)
    rows, held = None, None
    if options.test_share is not None:
        rows, held = split(table.row_count, options.test_share, options.seed)
    elif options.test_last is not None:
        rows, held = split(table.row_count, options.test_last, None)
    model = fit(options.formula, table, weights=options.weights, sigma=options.sigma, rows=rows)
    score = _score(model, table, held, options)
    new = None if options.predict is None else _read(options.predict, options, like=table)
    prediction = None
    if new is not None:
        prediction = model.predict(new, options.level)
        notes = new.notes_on(model.predictors, model.sample.text_columns)
        prediction = replace(prediction, notes=(*notes, *prediction.notes))
    text = (_as_json if options.json else _as_text)(model, score, prediction, options)

    if options.save_coefficients:
        _save(options.save_coefficients, exports.coefficients_csv(model, options.level))
    if options.save_rows:
        reasons = dict.fromkeys([] if held is None else (held + 1).tolist(), "held out for testing")
        _save(options.save_rows, exports.rows_csv(model, table, reasons))
    if options.save_predictions and new is not None:
        _save(options.save_predictions, exports.predictions_csv(model, new, options.level))
    if options.plot:
        from squarely.figures.matplotlib_fit import picture

        _save(options.plot, picture(model, options.figure, options.plot.suffix[1:].lower()))
    return text


def _score(model: Fit, table: Table, held: Indices | None, options: Namespace) -> Score | None:
    if options.test is not None:
        test = _read(options.test, options, like=table)
        score = model.score(test)
        notes = test.notes_on(model.sample.columns, model.sample.text_columns)
        return replace(score, notes=(*notes, *score.notes))
    if held is None:
        return None
    score = model.score(table.take(held))
    # The score's own notes count rows within the test set, not as the file does.
    lost = np.zeros(table.row_count, dtype=bool)
    lost[held] = ~(np.isfinite(score.observed) & np.isfinite(score.predicted))
    reason = "a value is missing, or the fit has no prediction there"
    return replace(score, notes=tuple(row_note("missing", lost, "No score for", reason)))


def _as_json(model: Fit, score: Score | None, new: Prediction | None, options: Namespace) -> str:
    extras = {"test": record.plain(score), "predictions": record.plain(new)}
    return json.dumps(record.fit_record(model, options.level) | extras, allow_nan=False)


def _as_text(model: Fit, score: Score | None, new: Prediction | None, options: Namespace) -> str:
    parts = [summary.summary_text(model, options.level)]
    if score:
        parts.append(summary.score_text(score))
    if new and not options.save_predictions:
        parts.append(summary.prediction_text(new))
    return "\n\n".join(parts)


def _read(path: str, options: Namespace, like: Table | None = None) -> Table:
    settings = [name for name in _READING if like is None or name not in _PLACES]
    given = {name: value for name in settings if (value := getattr(options, name)) is not None}
    if like is None:
        given["columns"] = dict(setting.rpartition("=")[::2] for setting in options.type or [])
    content = content_of(sys.stdin.buffer if path == "-" else path)
    try:
        return read_table(content, like=like, **given)
    except AmbiguityError as error:
        flag = _flag(error.field)
        ways = (flag if value is True else f"{flag} {value}" for value in error.values)
        raise InputError(f"{path}: {error.question} Pass {' or '.join(ways)}") from error
    except InputError as error:
        advice = f" (see {_flag(error.field)})" if error.field else ""
        raise InputError(f"{path}: {error.message}{advice}") from error


def _flag(field: str | None) -> str:
    return "--" + ("type" if field == "columns" else str(field).replace("_", "-"))


def _check_outputs(options: Namespace) -> None:
    if options.plot and options.plot.suffix.lower() not in _PICTURES:
        raise InputError(f"--plot needs a name that ends in {', '.join(_PICTURES)}.")
    if options.save_predictions and not options.predict:
        raise InputError("--save-predictions needs a file to predict: pass --predict.")
    taken = [Path(path).resolve() for path in (options.file, options.test, options.predict) if path]
    saved = (options.plot, options.save_coefficients, options.save_rows, options.save_predictions)
    for path in filter(None, saved):
        if path.resolve() in taken:
            raise InputError(
                f"{path} is already read or written by this command. Choose another name."
            )
        taken.append(path.resolve())


def _save(path: Path, content: str | bytes) -> None:
    try:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {str(error.strerror).lower()}.") from error


def _open_app() -> str:
    import webbrowser

    package = Path(__file__).resolve().parent
    for page in (package / "squarely.html", package.parents[1] / "dist" / "squarely.html"):
        if page.is_file():
            opened = webbrowser.open(page.as_uri())
            return f"Opened {page}" if opened else f"Open this file in a browser: {page}"
    raise InputError("The app has not been built. In the checkout, run: python3 build.py")
