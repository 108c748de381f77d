"""The one reader of files. Start at `reader`."""
