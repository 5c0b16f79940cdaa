"""A secret as it is shown at the table."""

from typing import Any, Self

from oddsmith._rulesheets.play.play_mistakes import said
from oddsmith._values import written


class Shown(str):
    """Reads as `3 (red card)`. It also holds the `name` and the `value`, so that a picture can put it in its place."""

    name: str
    value: Any

    def __new__(cls, name: str, value: Any) -> Self:
        items = value if isinstance(value, tuple) else (value,)
        words = (("no", "yes")[item] if isinstance(item, bool) else written(item) for item in items)
        shown = super().__new__(cls, f"{', '.join(words)} ({said(name)})")
        shown.name, shown.value = name, value
        return shown

    def __getnewargs__(self) -> tuple[Any, ...]:
        return self.name, self.value

    def __eq__(self, other: object) -> bool:
        """The word "2" reads just as the number does, but a player can tell them apart."""
        return isinstance(other, Shown) and (self.name, self.value) == (other.name, other.value)

    __hash__ = str.__hash__
