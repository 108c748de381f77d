"""`python -m squarely` is the `squarely` command."""

from squarely.cli import main

raise SystemExit(main())
