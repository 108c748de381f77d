"""The colour of each role and category, on light paper and on dark.

The hues follow Okabe and Ito, which colour-blind readers can tell apart. Roles that are drawn
together differ in dash or shape as well.
"""

SHADES: dict[str, tuple[str, str]] = {
    "data": ("#3d5a80", "#9db9dd"),
    "test": ("#ab6600", "#f0b13c"),
    "excluded": ("#6f7682", "#8b93a1"),
    "flagged": ("#c2255c", "#ff7aa8"),
    "fit": ("#d1440d", "#ff8a50"),
    "prediction": ("#d1440d", "#ff8a50"),
    "truth": ("#00866b", "#3fd0ae"),
    "residual": ("#8a63b8", "#bb9ce6"),
    "guess": ("#0072b2", "#56b4e9"),
    "guide": ("#6b7280", "#98a0ad"),
    "text": ("#1f2430", "#e8eaee"),
    "muted": ("#5b6270", "#a6adba"),
    "grid": ("#1f243014", "#ffffff17"),
    "paper": ("#ffffff", "#1a1e28"),
}

GROUP_SHADES: tuple[tuple[str, str], ...] = (
    ("#0072b2", "#56b4e9"),
    ("#c98500", "#f0b13c"),
    ("#009e73", "#3fd0ae"),
    ("#bb5f94", "#e59cc6"),
    ("#d55e00", "#ff8a50"),
    ("#3d9bd1", "#a9dcf8"),
    ("#857a00", "#f0e442"),
    ("#3b3f48", "#d5d8de"),
)
