"""What turns a sample into a fit. Only these know how a solver works."""
