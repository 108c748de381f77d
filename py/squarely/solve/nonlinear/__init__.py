"""Least squares for any equation. Start reading at `minimum.py`."""
