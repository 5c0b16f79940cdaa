"""Notes on what the rules have been seen to do that is allowed, but may be a slip."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from oddsmith._rules.faults import Place, here, is_built_in
from oddsmith._rules.weights import Weights
from oddsmith._words import notes

_MOST = 5


class Caution(NamedTuple):
    """One note, and the line of the rules that it is about."""

    place: Place | None
    text: str


Cautions = tuple[Caution, ...]


def with_caution(cautions: Cautions, weights: Weights) -> Cautions:
    """Some cautions, and the one that comes with the weights that the rules have just given."""
    if weights.caution is None or len(cautions) >= _MOST:
        return cautions
    place, text = weights.place or here(), weights.caution
    if place and not is_built_in(place.file):
        text = notes.at_line(text, Path(place.file).name, place.line)
    return merged([*cautions, Caution(place, text)])


def merged(cautions: Iterable[Caution]) -> Cautions:
    """The first caution about each line, up to a handful."""
    firsts: dict[Place | None, Caution] = {}
    for caution in cautions:
        firsts.setdefault(caution.place, caution)
    return tuple(firsts.values())[:_MOST]


def texts_of(*groups: Cautions) -> tuple[str, ...]:
    """The notes to show for some groups of cautions, with none repeated."""
    return tuple(dict.fromkeys(caution.text for caution in merged(each for group in groups for each in group)))
