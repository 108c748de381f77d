"""The words of each step. `chapter` lists the derivation, and `method_comparison` follows it."""
