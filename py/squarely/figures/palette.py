"""The colour of each role and category, on light paper and on dark.

The hues follow Okabe and Ito, which colour-blind readers can tell apart. Roles that are drawn
together, and categories, differ in dash or shape as well, so that they survive black and white.
"""

SHADES: dict[str, tuple[str, str]] = {
    "data": ("#3d5a80", "#9db9dd"),
    "test": ("#ab6600", "#f0b13c"),
    "excluded": ("#6f7682", "#8b93a1"),
    "flagged": ("#c2255c", "#ff7aa8"),
    "fit": ("#d1440d", "#ff8a50"),
    "extended": ("#d1440d", "#ff8a50"),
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

# The corners of each category's marker, within about a unit circle and with y upwards. The first
# is a dot. Dashes and gaps are in widths of the line.
GROUP_MARKERS: tuple[tuple[tuple[float, float], ...], ...] = (
    (),
    ((0, 1.3), (1.2, -0.8), (-1.2, -0.8)),
    ((-0.9, 0.9), (0.9, 0.9), (0.9, -0.9), (-0.9, -0.9)),
    ((0, 1.4), (1, 0), (0, -1.4), (-1, 0)),
    ((0, -1.3), (1.2, 0.8), (-1.2, 0.8)),
    ((-1, 1), (1, 1), (-1, -1), (1, -1)),
    ((1.3, 0), (-0.8, 1.2), (-0.8, -1.2)),
    ((-1, 1), (-1, -1), (1, 1), (1, -1)),
)
GROUP_DASHES: tuple[tuple[float, ...], ...] = (
    (),
    (4, 2),
    (1, 1.5),
    (5, 1.5, 1, 1.5),
    (9, 2),
    (5, 1.5, 1, 1.5, 1, 1.5),
    (2, 3),
    (7, 1.5, 3, 1.5),
)
