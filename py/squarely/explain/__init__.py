"""A fit in words, mathematics and code."""
