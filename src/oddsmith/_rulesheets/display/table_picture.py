"""A sheet's game on the table: each thing with what has come from it, and the scores below.

The layout depends only on the sheet and its rules, so nothing jumps from one frame of a film to the next.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from oddsmith import OddsmithError, Prompt, View, pictures
from oddsmith._questions.evaluation import evaluate
from oddsmith._rulesheets import pupil_words
from oddsmith._rulesheets.display import drawings
from oddsmith._rulesheets.display.drawings import HEADS_AND_TAILS, Contents, Part, placed
from oddsmith._rulesheets.display.instructions import held
from oddsmith._rulesheets.display.secret_cards import A_SECRET, SecretCard, card_drawn, card_told
from oddsmith._rulesheets.syntax import Draw, If, Repeat, Roll, Sheet, Step, Thing, how_many
from oddsmith._rulesheets.things import contents
from oddsmith._values import Result, shortened, written

NOT_YET = "–"
"""The value of a score that has none."""
_BEFORE = "before the secret"
_MOST_THINGS, _MOST_PLACES, _MOST_ACROSS, _MOST_SCORES = 8, 12, 6, 8
_WIDEST, _GAP, _PLACE, _ROW, _SCORE = 680, 20, 70, 96, 104
"""In the picture's units: its own width, the space between parts, and the room for an item, a row and a score."""


class Scene(NamedTuple):
    """All that the picture shows. `bags` has what is now in each bag."""

    sheet: Sheet
    rules: Mapping[str, int | Fraction]
    view: View
    bags: Mapping[str, Contents]
    scores: Mapping[str, str]
    next_used: str
    """The thing that is about to be rolled, flipped, spun or drawn from, if any is."""
    verdict: str | None
    """Who has won. It is empty until the end, and None in a game that is not won or lost."""
    secrets: Sequence[SecretCard] = ()
    unsure: Collection[str] = ()
    """The bags whose contents are a secret now. They are shown as they were before."""


class _Item(NamedTuple):
    """Something that has come up, under its step's heading."""

    heading: str
    value: Result


def _open_steps(scene: Scene) -> list[Roll | Draw]:
    return [step for step in pupil_words.chance_steps(scene.sheet) if not step.is_secret]


def _things_on(scene: Scene) -> list[Thing]:
    """The things that are used, and the bags. Where they are too many, those used last are kept."""
    used = [scene.sheet.thing(step.thing) for step in _open_steps(scene)]
    things = list(dict.fromkeys([*used, *(each for each in scene.sheet.things if each.kind == "bag")]))
    if len(things) <= _MOST_THINGS:
        return things
    latest = [prompt.name for prompt, _ in scene.view.prompted[-_MOST_THINGS:] if isinstance(prompt, Prompt)]
    return sorted(things, key=lambda thing: thing.name not in latest)[:_MOST_THINGS]


def table_told(scene: Scene) -> str:
    """The picture in words, with a line for the scores, one for each thing, and last the verdict."""
    scores = {name: value for name, value in scene.scores.items() if value not in (NOT_YET, A_SECRET)}
    lines = [" ".join(f"{name}: {value}." for name, value in scores.items()), *map(card_told, scene.secrets)]
    for thing in _things_on(scene):
        called, items = pupil_words.thing_called(thing), [item.value for item in items_from(scene.view, thing)]
        if items:
            earlier = "…, " if len(items) > _MOST_PLACES else ""
            lines.append(f"From {called}: {earlier}{', '.join(map(written, items[-_MOST_PLACES:]))}.")
        if thing.kind == "bag":
            when = f", {_BEFORE}" if thing.name in scene.unsure else ""
            lines.append(f"In {called}{when}: {held(scene.bags[thing.name]) or 'nothing'}.")
    return "\n".join(filter(None, [*lines, scene.verdict and f"{scene.verdict}."])) or "Nothing has come up yet."


def table_picture(scene: Scene) -> str:
    """The whole picture."""
    things = _things_on(scene)
    scores = [_score(name, value) for name, value in list(scene.scores.items())[:_MOST_SCORES]]
    if scene.verdict is not None:
        scores.append(_score("Result", scene.verdict or NOT_YET, pictures.GOLD if scene.verdict else pictures.TINT))
    secrets = [card_drawn(scene.sheet, scene.rules, card) for card in scene.secrets[:_MOST_THINGS]]
    rows = [*_in_rows([*(_station(scene, thing) for thing in things), *secrets]), *_in_rows(scores)]
    width = max([220, *map(_width_of, rows)]) + _GAP
    parts, top = [], _GAP / 2
    for row in rows:
        left = (width - _width_of(row)) / 2
        for part in row:
            parts.append(placed(left + part.width / 2, top, part.svg))
            left += part.width + _GAP
        top += max(part.height for part in row) + _GAP / 2
    return pictures.picture(width, top, table_told(scene), *parts) if rows else ""


def _width_of(row: Sequence[Part]) -> float:
    return sum(part.width + _GAP for part in row) - _GAP


def _in_rows(parts: Sequence[Part]) -> list[list[Part]]:
    rows: list[list[Part]] = []
    for part in parts:
        if not rows or _width_of([*rows[-1], part]) > _WIDEST:
            rows.append([])
        rows[-1].append(part)
    return rows


def _small_print(x: float, y: float, text: str, room: float) -> str:
    text = shortened(text, int(room / 5.5))
    return pictures.label(x, y, text, min(15, round(1.85 * room / max(1, len(text)), 1)), pictures.FAINT)


def _score(name: str, value: str, fill: str = pictures.TINT) -> Part:
    value = shortened(value, 14)
    svg = pictures.box(-_SCORE / 2, 0, _SCORE, 58, fill, "none") + _small_print(0, 14, name, _SCORE)
    return Part(svg + pictures.label(0, 39, value, min(24, 160 // max(1, len(value))), bold=True), _SCORE, 58)


def _station(scene: Scene, thing: Thing) -> Part:
    """One thing under its name. What has come from it is beside a large thing, and below a small one."""
    inside, items = contents(thing, scene.rules), items_from(scene.view, thing)
    source, places = _source(scene, thing, inside, items), _places(scene, thing, inside, items)
    if source.height > _ROW and places.width > (3 * _PLACE if len(_things_on(scene)) > 1 else 0):
        width, height = source.width + _GAP + places.width, max(source.height, places.height)
        body = placed((source.width - width) / 2, 0, source.svg)
        body += placed((width - places.width) / 2, (height - places.height) / 2, places.svg)
        middle, room = (source.width - width) / 2, source.width
    else:
        width, height = max(source.width, places.width, 130), source.height + places.height
        body = source.svg + placed(0, source.height, places.svg)
        middle, room = 0, width
    if thing not in scene.sheet.things and len(_things_on(scene)) == 1:  # A plain die or coin, alone, needs no name.
        return Part(pictures.named(body, thing.name), width, height)
    svg = drawings.title(thing, middle, 10, room) + placed(0, 24, pictures.named(body, thing.name))
    return Part(svg, width, height + 24)


def items_from(view: View, thing: Thing) -> list[_Item]:
    """What has lately come from a thing, oldest first."""
    items = []
    for prompt, outcome in view.prompted:
        if isinstance(prompt, Prompt) and prompt.name == thing.name:
            values = outcome if isinstance(outcome, tuple) else (outcome,)
            sides = (HEADS_AND_TAILS[not value] if isinstance(value, bool) else value for value in values)
            items += [_Item(prompt.heading, value) for value in sides]
    return items


def _source(scene: Scene, thing: Thing, inside: Contents, items: Sequence[_Item]) -> Part:
    """The thing itself, which shows what is inside it. A plain die or coin needs nothing but its places."""
    if thing.kind == "spinner":
        wheel = drawings.spinner(inside, items[-1].value if items else None, len(items))
        return wheel._replace(height=wheel.height + 4)
    if thing.kind == "bag":
        now = scene.bags[thing.name]
        others = (each for other in _things_on(scene) for each in contents(other, scene.rules))
        bag = drawings.bag(now, inside or list(others))  # What is put in an empty bag keeps the colour that it had.
        words = held([(item, count) for item, count in now if isinstance(item, str)])  # A marble has only an initial.
        words = _BEFORE if thing.name in scene.unsure else words
        return Part(bag.svg + _small_print(0, 152, words, 210), bag.width, bag.height + 22)
    is_even = len({weight for _, weight in inside}) == 1
    if is_even and tuple(item for item, _ in inside) in (HEADS_AND_TAILS, (1, 2, 3, 4, 5, 6)):
        return Part("", 0, 0)
    return drawings.drawn(thing, inside, face_size=28)


def _places(scene: Scene, thing: Thing, inside: Contents, items: Sequence[_Item]) -> Part:
    """The latest items, and a blank for each that is sure to come."""
    expected = list(_headings(scene, thing, scene.sheet.steps))
    if not expected:
        return Part("", 0, 0)
    steps = [step for step in _open_steps(scene) if step.thing == thing.name]
    repeats = any(pupil_words.is_repeated(scene.sheet, step) for step in steps)
    lately = _MOST_ACROSS if len(_things_on(scene)) == 1 else _MOST_ACROSS // 2
    places = min(max(len(expected), lately if repeats else 0), _MOST_PLACES)
    shown = items[-places:]
    blanks = expected[len(items) : places] if scene.view.results is None else []
    if not blanks and len(items) < places and scene.next_used == thing.name:
        blanks = [""]
    down = -(-places // _MOST_ACROSS)
    across = -(-places // down)
    headings = [*(item.heading for item in shown), *blanks]
    if len(set(expected)) == 1 and "{nth}" in expected[0]:  # The thing's own name says enough.
        headings = ["" for _ in headings]

    def spot(place: int) -> tuple[float, float]:
        return (place % across - (across - 1) / 2) * _PLACE, place // across * _ROW + 42

    svg = pictures.box(-across * _PLACE / 2, 4, across * _PLACE, 76, stroke="none") if repeats and down == 1 else ""
    svg += "".join(pictures.blank(*spot(place)) for place in range(len(shown), len(headings)))
    for place, item in enumerate(shown):
        svg += placed(*spot(place), drawings.item_drawn(thing, inside, item.value))
    for (_, heading), group in groupby(enumerate(headings), lambda each: (each[0] // across, each[1])):
        spots = [spot(place) for place, _ in group]
        room = len(spots) * _PLACE if across > 1 else 130
        words = pupil_words.as_a_heading(heading.removeprefix("{nth} "))
        svg += _small_print((spots[0][0] + spots[-1][0]) / 2, spots[0][1] + 46, words, room)
    if len(items) > places:
        svg += pictures.label(-across * _PLACE / 2 - 6, 42, "…", 14, pictures.FAINT)
    return Part(svg, across * _PLACE, down * _ROW)


def _headings(scene: Scene, thing: Thing, steps: Sequence[Step]) -> Iterator[str]:
    """A heading for each item that comes from a thing, on the longest way through these steps with no repeats."""
    for step in steps:
        if isinstance(step, Repeat):
            yield from _headings(scene, thing, step.steps)
        elif isinstance(step, If):
            yield from max((list(_headings(scene, thing, branch.steps)) for branch in step.branches), key=len)
        elif isinstance(step, Roll | Draw) and step.thing == thing.name and not step.is_secret:
            yield from [pupil_words.prompt_for(scene.sheet, step).heading] * _number_given(scene, step)


def _number_given(scene: Scene, step: Roll | Draw) -> int:
    if (count := how_many(step)) is None:
        return 1
    if count.names <= scene.rules.keys():
        with suppress(OddsmithError):
            number = evaluate(count, scene.rules)
            return min(number, _MOST_PLACES) if isinstance(number, int) else 1
    return _MOST_ACROSS
