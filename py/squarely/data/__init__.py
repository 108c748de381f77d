"""Tables: read from files, or generated."""
