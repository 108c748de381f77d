"""The scene section and the panels of the Explore view."""
