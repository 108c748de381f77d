"""From typed text to the columns of a design matrix."""
