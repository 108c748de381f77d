"""Scene in, view out: what the page calls."""
