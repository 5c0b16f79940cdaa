"""`python -m oddsmith` is the `oddsmith` command."""

from oddsmith._cli.main import main

if __name__ == "__main__":
    raise SystemExit(main())
