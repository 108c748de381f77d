"""What the user takes away: the equation in each language, tables and scripts."""

from dataclasses import dataclass
from typing import Literal

from squarely.app.data.calibration import BatchSource, unknowns_of
from squarely.app.data.model import analysis_of, fit_of, table_of
from squarely.app.data.scene import DataScene
from squarely.app.scene import Scene
from squarely.explain.calibration import recovery_csv, unknowns_csv
from squarely.explain.equations import printed_equation
from squarely.explain.exports import coefficients_csv, predicted_rows_csv, rows_csv
from squarely.explain.scripts import DATA_FILE, script, script_data
from squarely.explain.table_export import table_csv
from squarely.model.expression import names_in

ExportKind = Literal[
    "table",
    "coefficients",
    "rows",
    "held_out",
    "second",
    "python",
    "r",
    "script_data",
    "pasted_unknowns",
    "second_unknowns",
    "recovery",
]

_NAMES: dict[ExportKind, str] = {
    "table": "table.csv",
    "coefficients": "coefficients.csv",
    "rows": "rows.csv",
    "held_out": "held-out-predictions.csv",
    "second": "predictions.csv",
    "pasted_unknowns": "unknowns.csv",
    "second_unknowns": "unknowns.csv",
    "recovery": "recovery.csv",
    "python": "squarely-fit.py",
    "r": "squarely-fit.R",
    "script_data": DATA_FILE,
}


@dataclass(frozen=True)
class EquationRequest:
    language: Literal["text", "latex", "python", "r", "c", "excel", "excel-semicolon"] = "text"


@dataclass(frozen=True)
class CopiedEquation:
    text: str
    remark: str | None


@dataclass(frozen=True)
class ExportRequest:
    kind: ExportKind = "coefficients"


@dataclass(frozen=True)
class ExportedFile:
    name: str
    content: bytes


def data_equation(scene: Scene, request: EquationRequest) -> CopiedEquation:
    fit, table = fit_of(scene.data), table_of(scene.data)
    equation = printed_equation(fit, request.language)
    # The user's file has no such columns to apply the equation to.
    columns = table.behind([*names_in(fit.formula.response), *fit.predictors])
    remarks = [equation.remark, *(column.derivation for column in columns if column.bound)]
    if table.filter_text:
        remarks.append(f"Fitted where {table.filter_text}.")
    return CopiedEquation(equation.text, " ".join(filter(None, remarks)) or None)


def data_export(scene: Scene, request: ExportRequest) -> ExportedFile:
    return ExportedFile(_NAMES[request.kind], _text(scene.data, request.kind).encode())


def _text(scene: DataScene, kind: ExportKind) -> str:
    analysis = analysis_of(scene, with_second=kind == "second")
    if kind == "table":
        return table_csv(analysis.table, analysis.set_aside)
    fit, level = analysis.fit, scene.show.level
    match kind:
        case "coefficients":
            return coefficients_csv(fit, level)
        case "rows":
            return rows_csv(fit, analysis.table, analysis.withheld)
        case "held_out" | "second":
            unseen, prediction = analysis.unseen(kind), analysis.prediction(kind, level)
            return predicted_rows_csv(fit, unseen.table, prediction, unseen.indices)
        case "pasted_unknowns" | "second_unknowns":
            source: BatchSource = "pasted" if kind == "pasted_unknowns" else "second"
            return unknowns_csv(fit, *unknowns_of(scene, source))
        case "recovery":
            return recovery_csv(fit)
        case "python" | "r":
            return script(fit, kind, (analysis.partition.excluded + 1).tolist(), level)
        case "script_data":
            return script_data(fit)
