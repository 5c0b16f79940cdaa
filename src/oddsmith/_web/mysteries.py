"""What a mystery's page shows, in a link and in a room.

A `Scene` is all that the page is made from. Until the reveal it has no secret in it, so the page can tell none.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple, cast

from markupsafe import Markup

from oddsmith import pictures
from oddsmith._class.code_format import hashed
from oddsmith._class.expectations import STAND_IN_TRIALS
from oddsmith._class.fits import Fit, charted, fit_of, outcome_of
from oddsmith._errors import OddsmithError
from oddsmith._rules.game import Game
from oddsmith._rulesheets import pupil_words
from oddsmith._rulesheets.display import drawings
from oddsmith._rulesheets.display.guesses import (
    MOST_OF_ONE,
    Guess,
    Outcome,
    Step,
    items_of,
    likely_items,
    possible_items,
)
from oddsmith._rulesheets.display.instructions import held, instructions
from oddsmith._rulesheets.games import game_of
from oddsmith._rulesheets.results import has_choices
from oddsmith._rulesheets.syntax import Thing
from oddsmith._rulesheets.text.mysteries import Cover, Inside
from oddsmith._show.document import Paragraph
from oddsmith._show.histograms import histogram
from oddsmith._show.pictures import inline
from oddsmith._study.engine import Engine, engine_for
from oddsmith._study.scenario import Scenario
from oddsmith._values import Number, Result, Results, order, packed, written
from oddsmith._views.histograms import Bar, bars, value_in_words
from oddsmith._views.measure import Measure
from oddsmith._views.played_games import played_games
from oddsmith._web.lab import BUDGET, Lab
from oddsmith._web.report.origins import Basis, Findings, by_simulation, origin
from oddsmith._words import mysteries as words
from oddsmith._words.labels import capitalised
from oddsmith._words.reports import my_guess

MOST_GAMES, LIMITS = 1_000, (1, 3, 5, 10, 20, 50, 100)
"""The most games that one pupil may play, and the lower limits that a teacher is offered."""
_MORE = (10, 100)
_MOST_ON_SHOW = 12
_BUDGET = replace(BUDGET, states=20_000, paths=200_000)
"""The chances are worked out afresh for every press of a plus or a minus."""


def engine_of(lab: Lab, kind: type[Game]) -> Engine:
    """Choices are made at random, since best play would depend on the secret."""
    game = lab.cache.get(cast(Hashable, kind), kind)
    return engine_for(Scenario(game, dict.fromkeys(game.players, "random"), {}, _BUDGET), lab.cache)


def games_of(engine: Engine, names: Sequence[str], seed: int, first: int, last: int) -> list[Results | None]:
    """Some results of a seed's games, with None for a game that was cut off. A mistake is not quoted."""
    games: list[Results | None] = []
    try:
        measure, played = Measure(engine, names[0]), played_games(engine, seed)
        while first + len(games) < last:
            batch = played.stretch(first + len(games), last, last, ordered=True)
            rows = [measure.results_of(row) for row in batch.rows]
            shown = [row and {name: row.get(name, 0) for name in names} for row in rows]
            games += [shown[place] for place in batch.order or ()]
    except OddsmithError:
        raise OddsmithError(words.GONE_WRONG) from None
    return games


class Row(NamedTuple):
    """One item of a hidden thing, with its buttons. `real` is how many there really are, once that is revealed."""

    id: str
    words: str
    picture: Markup
    guessed: Number
    share: Fraction
    fewer: str | None
    more: str | None
    real: Number
    real_share: Fraction


class Guessed(NamedTuple):
    """One hidden thing: its picture as guessed and as it is, its rows, and the other items that may be added."""

    called: str
    unit: str
    picture: Markup
    real_picture: Markup
    rows: Sequence[Row]
    others: Sequence[Row]


@dataclass(frozen=True)
class Scene:
    """`counts` has everyone's charted outcomes. This pupil has `played` some games, and may play `most`."""

    cover: Cover
    counts: Mapping[Result, int]
    played: int = 0
    latest: Results | None = None
    most: int = MOST_GAMES
    guess: Guess = field(default_factory=Guess)
    revealed: Inside | None = None

    @property
    def games(self) -> int:
        return sum(self.counts.values())

    @property
    def is_limited(self) -> bool:
        """Whether the teacher has set a limit."""
        return self.most < MOST_GAMES

    @property
    def hidden_headings(self) -> list[str]:
        return [capitalised(pupil_words.thing_called(thing)) for thing in self.cover.hidden]

    @property
    def outcomes(self) -> list[Outcome]:
        is_single = len(self.cover.sheet.results) == 1
        return [(value,) if is_single else cast(Outcome, value) for value in self.counts]

    @property
    def title(self) -> str:
        """What is counted."""
        headings = [pupil_words.heading_for(self.cover.sheet, name) for name in self.cover.sheet.results]
        return capitalised(", ".join(headings).lower())

    @property
    def verb(self) -> str:
        """The word on the button that plays one game."""
        sheet = self.cover.sheet
        verbs = {pupil_words.VERBS[sheet.thing(step.thing).kind] for step in pupil_words.chance_steps(sheet)}
        return capitalised(verbs.pop()) if len(verbs) == 1 else "Play"

    @property
    def batches(self) -> list[int]:
        """How many games each of the other buttons plays."""
        left = self.most - self.played
        return sorted({min(size, left) for size in _MORE if left > 1})

    @property
    def paragraphs(self) -> Iterator[str]:
        """How to play."""
        sheet = self.cover.sheet
        yield from instructions(sheet, self.cover.rules, hidden=self.cover.hidden)
        if any(thing.kind == "bag" for thing in self.cover.hidden):
            yield words.ALL_IS_PUT_BACK
        if has_choices(sheet):
            yield words.COMPUTER_CHOOSES

    @property
    def covered(self) -> list[Markup]:
        """Each hidden thing, closed. After the reveal it is open."""
        if self.revealed:
            return [each.real_picture for each in self.guessed]
        return [_picture(thing, None) for thing in self.cover.hidden]

    @property
    def came_up(self) -> Iterator[tuple[str, str, list[Markup]]]:
        """Each result of the latest game: its heading, its value in words, and its items if it comes from a thing."""
        for name, value in (self.latest or {}).items():
            thing, items = self.cover.source_of(name), [] if value is None else items_of(value)
            drawn = [self._item(thing, item) for item in items] if thing and len(items) <= _MOST_ON_SHOW else []
            yield pupil_words.heading_for(self.cover.sheet, name), told(value), drawn

    def _item(self, thing: Thing, item: Result) -> Markup:
        known = [(each, 1) for each in self._listed(thing)] if thing in self.cover.hidden else []
        svg = drawings.placed(35, 40, drawings.item_drawn(thing, [*known, (item, 1)], item))
        return inline(pictures.picture(70, 80, written(item), svg), written(item))

    def _listed(self, thing: Thing) -> list[Result]:
        real = self.revealed[thing.name] if self.revealed else {}
        guessed = self.guess.inside(self.cover)[thing.name]
        return sorted({*likely_items(self.cover, thing, self.outcomes), *guessed, *real}, key=order)

    @property
    def guessed(self) -> Iterator[Guessed]:
        """What the guess says of each hidden thing."""
        for thing in self.cover.hidden:
            counts, listed = self.guess.inside(self.cover)[thing.name], self._listed(thing)
            real = self.revealed[thing.name] if self.revealed else {}
            others = [item for item in possible_items(self.cover, thing, self.outcomes) if item not in listed]
            yield Guessed(
                pupil_words.thing_called(thing),
                {"bag": "How many", "die": "Faces", "spinner": "Equal sections"}.get(thing.kind, "Parts"),
                _picture(thing, {item: counts.get(item, 0) for item in listed}),
                _picture(thing, {item: real.get(item, 0) for item in listed}),
                [_row(thing, item, counts, real)._replace(picture=self._item(thing, item)) for item in listed],
                [_row(thing, item, counts, real) for item in others],
            )

    def fit(self, lab: Lab) -> Fit | str:
        """How well the guess fits, or why that cannot be said."""
        inside = self.guess.inside(self.cover)
        if not self.counts:
            return words.NO_RESULTS
        if empty := [pupil_words.thing_called(thing) for thing in self.cover.hidden if not inside[thing.name]]:
            return words.NO_GUESS if self.revealed else words.still_empty(empty)
        try:
            guessed = engine_of(lab, game_of(self.cover.text_with(inside)))
            return fit_of(guessed, self.cover.sheet.results, self.counts, told)
        except OddsmithError:
            return words.CANNOT_BE_PLAYED

    def results(self, fit: Fit | str | None = None) -> tuple[Sequence[Bar], dict[str, object]]:
        """The bars and their chart, with the guess's chances if it has any."""
        made = fit.bars if isinstance(fit, Fit) else bars(self.counts, words=told) if self.counts else []
        return made, histogram(made, self.title, dots=True)

    def origin(self, fit: Fit | str | None = None, seed: int | None = None, address: str = "") -> Markup:
        """For a pupil's report: the game as its cover tells it, and her guess."""
        bases = [Basis("counted", self.games)]
        guesses = [held(list(counts.items())) for counts in self.guess.inside(self.cover).values() if counts]
        if isinstance(fit, Fit):
            bases += [Basis("exact")] if fit.exact else by_simulation(fit.simulated, STAND_IN_TRIALS)
        findings = Findings(self.title, [Paragraph(my_guess(guesses))] if guesses else [], bases, seed)
        return origin(self.cover.sheet.title, findings, (), self.paragraphs, address, address)

    def mark(self, guess: Guess) -> str:
        """How a guess did, once the truth is out."""
        assert self.revealed
        inside = guess.inside(self.cover)
        if any(_shares(inside[name]) != _shares(real) for name, real in self.revealed.items()):
            return words.NOT_QUITE
        bags = [thing.name for thing in self.cover.hidden if thing.kind == "bag"]
        return words.EXACTLY_RIGHT if all(inside[name] == self.revealed[name] for name in bags) else words.RIGHT_SHARES

    def class_guesses(self, guesses: Sequence[Guess]) -> Iterator[tuple[list[str], int, bool]]:
        """Each different guess, the commonest first: its words for each thing, how many made it, and if it is right."""
        for stored, pupils in Counter(guess.stored() for guess in guesses).most_common():
            guess = Guess.read(stored)
            said = [held(list(counts.items())) or "nothing" for counts in guess.inside(self.cover).values()]
            yield said, pupils, bool(self.revealed) and self.mark(guess) == words.EXACTLY_RIGHT


def tally(games: Sequence[Results | None]) -> Counter[Result]:
    """The charted outcomes of the games that ended."""
    return Counter(charted(outcome_of(game.values())) for game in games if game)


def told(value: Result) -> str:
    """A result, or several, in a pupil's words."""
    if not isinstance(value, tuple):
        return value_in_words(value)
    return ("; " if any(isinstance(each, tuple) for each in value) else ", ").join(map(told, value)) or "nothing"


def _shares(counts: Mapping[Result, Number]) -> dict[Result, Fraction]:
    return {item: Fraction(count, sum(counts.values())) for item, count in counts.items() if count}


def _row(thing: Thing, item: Result, counts: Mapping[Result, Number], real: Mapping[Result, Number]) -> Row:
    count, none = counts.get(item, 0), Fraction(0)
    return Row(
        id=hashed(packed((thing.name, item)), 4).hex(),
        words=written(item),
        picture=Markup(),
        guessed=count,
        share=Fraction(count, sum(counts.values()) or 1),
        fewer=Step(thing.name, item, -1).text if count else None,
        more=Step(thing.name, item, 1).text if count < MOST_OF_ONE else None,
        real=real.get(item, 0),
        real_share=Fraction(real[item], sum(real.values())) if item in real else none,
    )


def _picture(thing: Thing, inside: Mapping[Result, Number] | None) -> Markup:
    svg = drawings.mystery_picture(thing, None if inside is None else list(inside.items()))
    return inline(
        svg, capitalised(pupil_words.thing_called(thing)) + (", whose inside is hidden" if inside is None else "")
    )
