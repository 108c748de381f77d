"""Everything that the page can ask for, as "module:name", so that each is imported on first use.

A panel is a function from a scene, and optionally a dataclass of arguments, to a frozen dataclass.
"""

PANELS: dict[str, str] = {
    "explore_fit": "squarely.app.explore_fit:explore_fit",
    "explore_coefficients": "squarely.app.explore_studies:explore_coefficients",
    "explore_noise": "squarely.app.explore_studies:explore_noise",
    "explore_noise_for": "squarely.app.explore_studies:explore_noise_for",
    "explore_overfitting": "squarely.app.explore_studies:explore_overfitting",
    "explore_resampling": "squarely.app.explore_resampling:explore_resampling",
    "how_picture": "squarely.app.how:how_picture",
    "how_derivation": "squarely.app.how:how_derivation",
    "how_methods": "squarely.app.how:how_methods",
    "checked_scene": "squarely.app.sharing:checked_scene",
    "exhibit": "squarely.app.exhibits:exhibit",
    "exhibit_choices": "squarely.app.exhibits:exhibit_choices",
}

# The panels of the first screen, which the build computes ahead, with their arguments.
OPENING: dict[str, dict[str, object]] = {"explore_fit": {}}

# Values that the build copies into the page.
CONSTANTS: dict[str, str] = {
    "GLOSSARY": "squarely.app.glossary:GLOSSARY",
    "LESSONS": "squarely.app.lessons:LESSONS",
    "LIMITS": "squarely.app.limits:LIMITS",
}
