"""The secrets in a sheet's picture. Each has a place of its own, and lies face down there unless the viewer saw it."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from oddsmith import View, pictures
from oddsmith._rulesheets import pupil_words
from oddsmith._rulesheets.display import drawings
from oddsmith._rulesheets.display.drawings import Part, placed
from oddsmith._rulesheets.play.moments import Moment
from oddsmith._rulesheets.play.shown import Shown
from oddsmith._rulesheets.syntax import Choose, Draw, Roll, Sheet, how_many, walk
from oddsmith._rulesheets.things import contents
from oddsmith._values import Number, shortened, written

A_SECRET = "?"
"""The value of a score that the viewer cannot know."""
_MOST_ITEMS, _PLACE, _WIDTH, _HEIGHT = 5, 64, 124, 122


class SecretCard(NamedTuple):
    """What a viewer knows of the name that a secret step sets. It has no `items` until they have been seen."""

    step: Roll | Draw | Choose
    heading: str
    items: tuple[Any, ...] = ()
    is_face_down: bool = False
    is_old: bool = False
    """Whether it is from the round before, and has not been set since."""


def secret_steps(sheet: Sheet) -> dict[str, Roll | Draw | Choose]:
    """A secret step for each name that has one."""
    calls = (step for step in walk(sheet.steps) if isinstance(step, Roll | Draw | Choose))
    return {step.name: step for step in calls if step.is_secret}


def secret_cards(sheet: Sheet, moment: Moment, view: View) -> Iterator[SecretCard]:
    """One for each of those names. The results of a game that has ended are no secret."""
    last_round = {each.name: each.value for seen in view.earlier[-1:] for each in seen if isinstance(each, Shown)}
    known = {**moment.names, **(view.results or {})}
    for name, step in secret_steps(sheet).items():
        card = SecretCard(step, pupil_words.heading_for(sheet, name))
        if name in moment.unknown and name not in known:
            yield card._replace(is_face_down=True)
        elif name in moment.fresh or name in moment.unknown:
            yield card._replace(items=_items(known[name]))
        elif name in last_round:
            yield card._replace(items=_items(last_round[name]), is_old=True)
        else:
            yield card


def _items(value: object) -> tuple[Any, ...]:
    return value if isinstance(value, tuple) else (value,)


def card_told(card: SecretCard) -> str:
    """A sentence, or nothing if there is nothing there yet."""
    if card.is_face_down:
        return f"{card.heading}: a secret."
    when = ", last round" if card.is_old else ""
    return f"{card.heading}{when}: {', '.join(map(written, card.items))}." if card.items else ""


def card_drawn(sheet: Sheet, rules: Mapping[str, Number], card: SecretCard) -> Part:
    """Under its heading. A list has room for a few items, whether or not they are face up."""
    step = card.step
    room = _MOST_ITEMS if not isinstance(step, Choose) and how_many(step) else 1
    width, items = max(_WIDTH, room * _PLACE), card.items[:room]
    if card.is_face_down:
        svg = pictures.box(-28, -39, 56, 78, pictures.ACCENT, pictures.INK, 1.5)
        svg += pictures.label(0, 0, A_SECRET, 34, "white", bold=True)
    elif not items:
        svg = pictures.blank(0, 0)
    elif isinstance(step, Choose):
        word = shortened(written(items[0]), 14)
        svg = pictures.box(-56, -30, 112, 60, "white", pictures.INK, 1.5)
        svg += pictures.label(0, 0, word, min(28, 170 // max(1, len(word))), bold=True)
    else:
        thing = sheet.thing(step.thing)
        drawn = [drawings.item_drawn(thing, contents(thing, rules), item) for item in items]
        svg = "".join(placed((at - (len(drawn) - 1) / 2) * _PLACE, 0, each) for at, each in enumerate(drawn))
    notes = ["last round"] if card.is_old else []
    notes += [f"and {len(card.items) - room} more"] if len(card.items) > room else []
    heading = pictures.label(0, 10, shortened(card.heading, int(width / 8.2)), 15, bold=True)
    return Part(
        heading + placed(0, 63, svg) + pictures.label(0, 114, ", ".join(notes), 13, pictures.FAINT), width, _HEIGHT
    )
