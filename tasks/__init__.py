"""The steps behind build.py, which need only the standard library, and the wheel's build hook."""
