"""Plots described as data."""
