"""Arithmetic that keeps more digits, or a wider range, than doubles do."""
