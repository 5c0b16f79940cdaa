"""Notes on what the rules have been seen to do that is allowed, but may be a slip."""

from collections.abc import Iterable, Sized
from pathlib import Path
from typing import Any, NamedTuple

from oddsmith._rules.faults import Place, here, is_built_in
from oddsmith._rules.setup import Setup
from oddsmith._rules.weights import Weights
from oddsmith._words import notes, secrets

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
    return _with(cautions, weights.place or here(), weights.caution)


def with_open_choices(
    cautions: Cautions, setup: Setup, first: tuple[int, str, Any, str], second: str, options: Sized
) -> Cautions:
    """Some cautions, once a turn has begun with two open choices, which may have been meant to be made together."""
    _, player, earlier_options, _ = first
    is_a_sheet = setup.game._sheet_text is not None
    if player == second or min(len(earlier_options), len(options)) < 2 or (setup.has_built_in_rules and not is_a_sheet):
        return cautions
    return _with(cautions, here(), secrets.second_sees_first(player, second, is_a_sheet=is_a_sheet))


def _with(cautions: Cautions, place: Place | None, text: str) -> Cautions:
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
