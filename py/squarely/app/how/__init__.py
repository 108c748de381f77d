"""The scene section and the panels of the How it works view."""
