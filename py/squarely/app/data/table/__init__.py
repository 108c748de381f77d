"""The table of Your data: its rows and headers, an overview, and the actions that change it."""
