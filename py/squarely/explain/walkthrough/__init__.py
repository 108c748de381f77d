"""The derivation of least squares, written out with one model's own numbers.

`compute` finds the numbers, `typeset` sets them as mathematics, and `text` writes the steps.
"""
