"""The parts of the R and Python scripts that `scripts` puts together."""
