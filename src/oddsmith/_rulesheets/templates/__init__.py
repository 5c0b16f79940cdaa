"""The rule sheets that the builder offers to start from. Each is a `.odds` file in this folder."""

from importlib.resources import files

_IN_ORDER = (
    "two-spinners",
    "marbles",
    "mystery-bag",
    "carnival",
    "is-it-fair",
    "free-throws",
    "cereal-boxes",
    "quiz",
    "first-to",
    "false-positives",
    "push-your-luck",
    "secret-fingers",
    "bluff",
)


def templates() -> dict[str, str]:
    """The text of each template by its name, with the simplest first."""
    return {name: files(__name__).joinpath(f"{name}.odds").read_text(encoding="utf-8") for name in _IN_ORDER}
