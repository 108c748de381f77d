"""The derivation of least squares, written out with one model's own numbers."""
