"""Least squares for any equation. Start reading at `lowest.py`."""
