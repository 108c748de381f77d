"""What each statistic is called and what it means, in one sentence, for every view."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Definition:
    label: str
    meaning: str


GLOSSARY: dict[str, Definition] = {
    "r_squared": Definition(
        "R²",
        "The share of the variation in y that the fit accounts for: 1 is perfect, and 0 is no "
        "better than the mean.",
    ),
    "uncentred_r_squared": Definition(
        "Uncentred R²",
        "R² measured against zero instead of the mean, as the model has no intercept; it cannot "
        "be compared with an ordinary R².",
    ),
    "adjusted_r_squared": Definition(
        "Adjusted R²",
        "R² with a penalty for each coefficient, so that a useless term tends to lower it.",
    ),
    "correlation": Definition(
        "r",
        "Pearson's correlation of x and y: how closely the points follow a straight line, from −1"
        " to 1, whatever degree is fitted. A transform such as log(x) or 1/y is applied first.",
    ),
    "rmse": Definition(
        "RMSE",
        "Root mean squared error: the typical miss in the units of y, with large misses counting "
        "extra.",
    ),
    "mae": Definition("MAE", "Mean absolute error: the average miss in the units of y."),
    "n": Definition("n", "The number of rows used."),
    "df_residual": Definition(
        "Residual df",
        "Residual degrees of freedom: the number of rows minus the number of coefficients "
        "estimated.",
    ),
    "residual_sd": Definition(
        "Residual SD",
        "The estimated standard deviation of the noise: the root of the residual sum of squares "
        "over its degrees of freedom.",
    ),
    "rss": Definition(
        "Sum of squares",
        "The sum of the squared residuals, which least squares makes as small as it can be.",
    ),
    "tss": Definition(
        "Total sum of squares",
        "The sum of the squared distances of y from its mean: the variation that there is to "
        "explain.",
    ),
    "f_statistic": Definition(
        "F", "How much more the model explains than chance would, as a ratio of variances."
    ),
    "f_p_value": Definition(
        "p of F", "The chance of an F at least this large if no predictor mattered."
    ),
    "log_likelihood": Definition(
        "Log-likelihood",
        "The logarithm of how probable the data are under the fitted model with normal noise.",
    ),
    "aic": Definition(
        "AIC",
        "Akaike's criterion weighs fit against the number of coefficients; on the same data, "
        "lower is better.",
    ),
    "bic": Definition(
        "BIC",
        "Like AIC, but with a penalty per coefficient that grows with the number of rows; lower "
        "is better.",
    ),
    "chi_squared": Definition(
        "χ²",
        "The sum of the squared residuals in units of their known standard deviations; near the "
        "residual df for a good model.",
    ),
    "cross_validated_rmse": Definition(
        "Cross-validated RMSE",
        "The typical miss on rows that were left out of the fit, each part of the data in turn.",
    ),
    "chi_squared_p_value": Definition(
        "p of χ²", "The chance of a χ² at least this large if the model and the given σ are right."
    ),
    "nested_f": Definition(
        "Nested F",
        "Tests whether this model fits better than a smaller one within it, by more than chance.",
    ),
    "test_n": Definition("Rows scored", "The test rows that have a prediction and a response."),
    "test_rmse": Definition("Test RMSE", "The RMSE on rows that the fit has not seen."),
    "test_mae": Definition("Test MAE", "The average miss on rows that the fit has not seen."),
    "test_r_squared": Definition(
        "Test R²", "R² on rows that the fit has not seen; below 0 if their own mean does better."
    ),
    "studentised_residual": Definition(
        "Studentised",
        "The residual in standard deviations of a fit without this row; beyond ±3 is unusual.",
    ),
    "estimate": Definition(
        "Estimate",
        "The fitted coefficient: the change in y for one unit of this term, with the others held "
        "still.",
    ),
    "standard_error": Definition(
        "Std. error", "How much the estimate would typically vary from one sample to the next."
    ),
    "robust_standard_error": Definition(
        "Robust SE",
        "A standard error (HC3) that stays trustworthy when the spread of the noise is unequal.",
    ),
    "t_value": Definition("t", "The estimate divided by its standard error."),
    "p_value": Definition(
        "p",
        "The chance of an estimate at least this far from zero if the true coefficient were zero.",
    ),
    "confidence_interval": Definition(
        "95% interval",
        "A range made by a rule that catches the true value in that share of samples, if the "
        "model is right.",
    ),
    "vif": Definition(
        "VIF",
        "Variance inflation factor: how many times larger this estimate's variance is because its"
        " term overlaps with the others.",
    ),
    "leverage": Definition(
        "Leverage",
        "How hard a row can pull the fit towards itself, from 0 to 1, because its predictors are "
        "unusual.",
    ),
    "cooks_distance": Definition(
        "Cook's distance", "How far the fitted values would move if this row were left out."
    ),
    "guess_rss": Definition(
        "Your sum of squares",
        "The sum of the squared vertical distances from the points to your line.",
    ),
    "training_error": Definition(
        "Training error",
        "The RMSE on the points that the curve was fitted to; a higher degree can only lower it.",
    ),
    "fresh_error": Definition(
        "Error on fresh data",
        "The RMSE on new points from the same generator, which the fit has never seen.",
    ),
    "noise_floor": Definition(
        "Noise floor",
        "The RMSE of the true curve itself, which no fit can beat on fresh data in the long run.",
    ),
    "bias_squared": Definition(
        "Bias²",
        "The mean squared gap between the average refit and the truth: the price of too stiff a "
        "model.",
    ),
    "variance": Definition(
        "Variance",
        "The mean squared gap between each refit and the average refit: the price of too supple a"
        " model.",
    ),
    "noise_variance": Definition(
        "Noise",
        "The variance of the noise: the part of the squared error that no model can remove.",
    ),
    "coefficient_coverage": Definition(
        "Interval coverage",
        "The share of refits whose 95% interval for the chosen coefficient holds its true value.",
    ),
    "band_coverage": Definition(
        "Band coverage",
        "The share of refits whose 95% confidence band holds the truth, averaged over the points.",
    ),
}
