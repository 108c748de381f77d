"""Results as plain values for JSON, under the names of their attributes."""

import math
from dataclasses import fields, is_dataclass

import numpy as np

from squarely.stats.regression import Regression

_ATTRIBUTES = """response names coefficients standard_errors robust_standard_errors t_values
    p_values vif covariance n rank df_residual r_squared adjusted_r_squared residual_sd rmse mae
    rss tss correlation f_statistic f_p_value chi_squared chi_squared_p_value log_likelihood aic
    bic notes rows observed fitted residuals standardised_residuals studentised_residuals leverage
    cooks_distance"""


def fit_record(fit: Regression, level: float) -> dict[str, object]:
    return {
        "formula": str(fit.formula),
        "level": level,
        "confidence_intervals": plain(fit.confidence_intervals(level)),
        **{name: plain(getattr(fit, name)) for name in _ATTRIBUTES.split()},
    }


def plain(value: object) -> object:
    """JSON has no nan or infinity, so they become null."""
    if isinstance(value, np.ndarray):
        return np.where(np.isfinite(value), value, np.array(None)).tolist()
    if isinstance(value, np.generic):
        return plain(value.item())
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    if is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in fields(value)}
    return value
