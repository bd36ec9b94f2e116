"""`python -m gamecore`, for when the `gamecore` command is not on the PATH."""

from gamecore.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
