"""The steps behind build.py. They use the standard library only, as they set up all the rest."""
