"""The scene section and the panels of the Your data view."""
