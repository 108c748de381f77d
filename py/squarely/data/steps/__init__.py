"""What the user does to a table between reading it and fitting it."""
