"""Where numbers become numerals, matrices and tables, as data that the page draws."""
