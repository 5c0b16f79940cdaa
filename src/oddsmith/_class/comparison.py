"""The verb `compare`: results that people bring, against theory."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

from oddsmith._budget import Budget
from oddsmith._class.expectations import Expectation, allowed_together, expected_of, forget_short_sample
from oddsmith._class.repeats import repeats
from oddsmith._class.significance import Test, fit, mean_gap
from oddsmith._class.verdicts import UNUSUAL, Evidence, far_off_values, verdict
from oddsmith._errors import OddsmithError
from oddsmith._exact.theory import Theory
from oddsmith._files import Upload, decoded, read_bytes
from oddsmith._rules.game import Game, rule_fields
from oddsmith._sheets.choices import Choices, Reading
from oddsmith._sheets.games import ABSENT, Games, places
from oddsmith._sheets.spellings import Kind
from oddsmith._study.answers import About, Listed
from oddsmith._study.engine import Engine
from oddsmith._study.histograms import Bar, bars, is_number, value_in_words
from oddsmith._study.measure import result_names
from oddsmith._study.scenario import Strategies
from oddsmith._study.simulate import about
from oddsmith._values import in_words, order, written

_Weight = TypeVar("_Weight", int, float)
_MEAN_UNUSUAL = 0.01
"""The mean is a second look at the same games, so it overrules the test of the counts only on stronger evidence."""


@dataclass(frozen=True, kw_only=True)
class Compared:
    """One result. `observed` and `expected` are means, or shares for a yes or no. `theory` is None if `expected` is
    from simulation. `shift` is 1 if the values fit once 1 is taken from each, -1 for the reverse, and otherwise 0.
    """

    name: str
    trials: int
    observed: float | None
    expected: float | None
    p_value: float | None
    test: str
    verdict: str
    theory: Theory | None = field(repr=False)
    counts: Mapping[Any, int] = field(repr=False, hash=False)
    impossible: tuple[Any, ...]
    far_off: tuple[float, ...]
    """Values that the rules may allow, but that are too far out to believe."""
    shift: int
    _words: str = field(repr=False)
    _bars: Sequence[Bar] = field(repr=False, hash=False)


@dataclass(frozen=True, kw_only=True)
class Comparison(About, Listed[Compared]):
    """Each result that the file has. `warnings` are about the games, and `notes` about how they were read."""

    trials: int
    results: tuple[Compared, ...]
    warnings: tuple[str, ...]
    notes: tuple[str, ...]
    readings: tuple[Reading, ...] = field(default=(), repr=False, hash=False)
    """How each sheet of the file was read."""

    def _items(self) -> Sequence[Compared]:
        return self.results

    def save(self, path: str | PathLike[str]) -> None:
        """Write an .svg or .png chart."""
        from oddsmith._show.display import save

        save(self, Path(path))


def compare(
    game: Game,
    file: str | PathLike[str],
    *,
    result: str | None = None,
    layout: str | None = None,
    columns: Mapping[str, str] | None = None,
    sideways: bool | None = None,
    header: int | None = None,
    sheets: Sequence[str] = (),
    skip: Sequence[int | str] = (),
    keep: Sequence[int | str] = (),
    blank: str | None = None,
    strategies: Strategies | None = None,
    at: Mapping[str, Any] | None = None,
    budget: Budget | None = None,
) -> Comparison:
    """Set the games in a file beside theory.

    `result` says what a sheet under its own headings holds, and the options after it correct how the sheet is read.
    Where two readings are plausible, this raises `UnclearSheet`, whose `offers` have the options for each.
    """
    engine = Engine.of(game, strategies, at, budget)
    choices = Choices(
        result=result,
        layout=layout,
        columns=columns or {},
        sideways=sideways,
        header=header,
        sheets=[sheets] if isinstance(sheets, str) else sheets,
        skip=[skip] if isinstance(skip, int | str) else skip,
        keep=[keep] if isinstance(keep, int | str) else keep,
        blank=blank,
    )
    return comparison(engine, games_from(engine, file if isinstance(file, Path) else Path(file), choices))


def games_from(engine: Engine, path: Path, choices: Choices) -> Games:
    """Read a file of this game's results."""
    from oddsmith._class.codes import games_in_codes, has_codes
    from oddsmith._sheets.results import MEGABYTES, read_games
    from oddsmith._sheets.rows import is_workbook
    from oddsmith._sheets.totals import Played
    from oddsmith._sheets.values import Result

    data = read_bytes(path, MEGABYTES)
    if len(data) < 10**6 and not is_workbook(data) and has_codes(text := decoded(data, path)):
        return games_in_codes(engine, text, path)
    path = Upload.of(str(path), data)  # A pipe can be read only once.
    result_names(engine)  # This lets a game that has had no trial run show its results.
    words = engine.schema

    def result(name: str) -> Result:
        examples = [True] if engine.is_yes_or_no(words.meaning(name)) else words.fields.get(name, [0])
        return Result(Kind(name, engine.game.results.get(name, ""), examples), partial(expected_of, engine, name))

    played = Played(partial(_rule_here, engine.game), _own_strategies(engine))
    return read_games(path, list(map(result, words.names)), choices, played)


def _own_strategies(engine: Engine) -> dict[str, bool]:
    """Whether each strategy of a game for one is assumed. Random play stands for pupils who choose as they like."""
    (player, assumed), *others = engine.strategies.items()
    if others or assumed == "random":
        return {}
    return {name: name == assumed for name in engine.setup.own_strategies(player)}


def _rule_here(game: Game, name: str, text: str) -> str | None:
    """A rule's value in this game, if it is not the one that a sheet says its games were played with."""
    if (rule := rule_fields(type(game)).get(name)) is None or rule.names_files:
        return None
    try:
        is_same = rule.read(text) == getattr(game, name)
    except OddsmithError:
        is_same = text == written(getattr(game, name))
    return None if is_same else written(getattr(game, name))


def _shift(expected: Expectation, counts: Mapping[Any, int], p_value: float) -> int:
    for shift in (
        (1, -1) if p_value < 0.05 and sum(counts.values()) >= 10 and all(type(value) is int for value in counts) else ()
    ):
        moved = {value - shift: count for value, count in counts.items()}
        if all(map(expected.allows, moved)):
            better = fit(moved, expected.chances, expected.simulated).p_value
            if better >= (max(0.001, 1000 * p_value) if better < 0.05 else 20 * p_value):
                return shift
    return 0


def _numbers(counts: Mapping[Any, _Weight]) -> dict[float, _Weight]:
    return {value: weight for value, weight in counts.items() if is_number(value) and abs(value) <= 10**150}


def _tested(expected: Expectation, counts: Mapping[Any, int]) -> tuple[Test, Evidence]:
    """The test of the counts or, where that misses a mean that is far out, the test of the mean."""
    test, by_curve = fit(counts, expected.chances, expected.simulated), None
    if expected.quantity.is_mean and (numbers := _numbers(counts)) and (chances := _numbers(expected.chances)):
        by_curve, of_mean = mean_gap(numbers, chances)
        if expected.simulated:  # The simulated games are a sample too, and may have missed a rare value.
            of_mean = of_mean._replace(p_value=max(of_mean.p_value, sum(numbers.values()) / expected.simulated))
        if test.p_value >= UNUSUAL and of_mean.p_value < _MEAN_UNUSUAL:
            test = of_mean
    seen = expected.quantity.estimate(counts)
    observed = seen.value if seen else None
    return test, Evidence(test.p_value, by_curve, observed, expected.value, bars(counts, expected.chances))


def _far_off(expected: Expectation, counts: Mapping[Any, int]) -> set[float]:
    """A value that only another way of playing gives is not among them, since it says something of the play."""
    chances = _numbers(expected.chances)
    if math.fsum(chances.values()) < 0.5:
        return set()
    unlisted = 3 / expected.simulated if expected.simulated else max(0.0, 1 - math.fsum(expected.chances.values()))
    values = [value for value in _numbers(counts) if chances.get(value) or value not in (expected.allowed or ())]
    return set(far_off_values(chances, values, sum(counts.values()), unlisted))


def compared(expected: Expectation, counts: Mapping[Any, int]) -> Compared:
    """One result's counts against what is expected. Impossible and far-off values are left out of the test alone."""
    possible = {value: count for value, count in counts.items() if expected.allows(value)}
    far_off = _far_off(expected, possible)
    believed = {value: count for value, count in possible.items() if value not in far_off}
    test, evidence = _tested(expected, believed) if believed and expected.chances else (None, None)
    trials, seen = sum(counts.values()), expected.quantity.estimate(counts)
    impossible, left_out = trials - sum(possible.values()), trials - sum(believed.values())
    method = test.method if test else "no test"
    if test and left_out:
        method += f", without {left_out:,} of the games"
    return Compared(
        name=expected.quantity.name,
        trials=trials,
        observed=seen.value if seen else None,
        expected=expected.value,
        p_value=test.p_value if test else None if believed else 0.0,
        test=method,
        verdict=verdict(evidence, trials, impossible, left_out - impossible),
        theory=expected.theory,
        counts={value: counts[value] for value in sorted(counts, key=order)},
        impossible=tuple(sorted(counts.keys() - possible.keys(), key=order)),
        far_off=tuple(sorted(far_off)),
        shift=_shift(expected, counts, 0.0 if impossible * 10 > trials else test.p_value if test else 1.0),
        _words=expected.quantity.words,
        _bars=bars(counts, expected.chances),
    )


def comparison(engine: Engine, games: Games) -> Comparison:
    """Every result that some game has."""
    results, notes, warnings = [], games.remarks(), list(games.warnings)
    for at, name in enumerate(games.names):
        counts: Counter[Any] = Counter()
        for values, count in games.counts.items():
            counts[values[at]] += count
        missing = counts.pop(ABSENT, 0)
        if counts and (expected := expected_of(engine, name)):
            results.append(result := compared(expected, _respelled(counts, expected)))
            warnings += _warnings(result, games, at)
            if missing:
                notes.append(f"There is no {name} in {_where(games, at, [ABSENT], missing)}.")
    warnings += _clashes(engine, games, results)
    warnings += repeats(games)
    if engine.setup.goal and set(engine.strategies.values()) != {"random"}:
        seats = in_words(f"{player} plays {name}" for player, name in engine.strategies.items())
        notes.append(f"Theory assumes that {seats}. People who play another way will get other results.")
    if (few := forget_short_sample(engine)) is not None:
        warnings.append(f"Time ran out, so what is expected rests on only {few:,} simulated games. Try again for more.")
    if len(results) > 2:
        notes.append(f"With {len(results)} results tested, one may well look a little unusual by chance.")
    return Comparison(
        **about(engine),
        trials=games.trials,
        results=tuple(results),
        warnings=tuple(warnings),
        notes=tuple(notes),
        readings=tuple(games.readings),
    )


def _respelled(counts: Counter[Any], expected: Expectation) -> Counter[Any]:
    """Text in the game's own letter case, now that all of its values are known."""
    own = {each.casefold(): each for each in expected.kind.examples if isinstance(each, str)}
    tidied: Counter[Any] = Counter()
    for value, count in counts.items():
        foreign = isinstance(value, str) and value not in expected.kind.examples
        tidied[own.get(value.casefold(), value) if foreign else value] += count
    return tidied


def _where(games: Games, at: int, values: Sequence[Any], count: int) -> str:
    found = [place for each, some in games.found.items() if each[at] in values for place in some]
    return places(sorted(set(found), key=lambda place: (len(place), place)), count if games.in_order else len(found))


def briefly(value: object) -> str:
    """A number as a cell would show it: 500.5 and 1e+99, not 1001/2 and a hundred digits."""
    if (
        isinstance(value, int | Fraction)
        and not isinstance(value, bool)
        and (abs(float(value)) > 10**12 or 10**6 % value.denominator == 0)
    ):
        return f"{float(value):.12g}"
    return value_in_words(value)


def _warnings(result: Compared, games: Games, at: int) -> Iterator[str]:
    def named(odd: Sequence[Any]) -> str:
        values = places(list(map(briefly, odd[:4])), len(odd))
        return f"{result.name} = {values} ({_where(games, at, odd, sum(result.counts[each] for each in odd))})"

    if result.impossible:
        yield f"Impossible: the rules cannot give {named(result.impossible)}. The test leaves those games out."
    if result.far_off:
        yield f"Far off: chance hardly ever gives {named(result.far_off)}. The test leaves those games out."
    if result.shift:
        way, cure = ("high", "taken from") if result.shift > 0 else ("low", "added to")
        yield (
            f"Shifted by one: every value of {result.name} looks one too {way}. They fit the theory once 1 is {cure} "
            "each. Look for a count that starts in the wrong place."
        )


def _clashes(engine: Engine, games: Games, results: Sequence[Compared]) -> Iterator[str]:
    """Games whose results are each possible, but not together."""
    names, expected = [each.name for each in results], [expected_of(engine, each.name) for each in results]
    if len(names) < 2 or any(each.allowed is None or each.open_above or each.open_below for each in expected):
        return
    allowed, clashing = allowed_together(engine, names), []
    for values in games.counts if allowed else ():
        mine = tuple(values[games.names.index(name)] for name in names)
        if mine not in (allowed or ()) and all(map(Expectation.allows, expected, mine)):
            clashing.append(values)
    if clashing:
        found = [games.found[values][0] for values in clashing]
        where = places(found, sum(map(games.counts.__getitem__, clashing)) if games.in_order else len(found))
        yield f"Impossible: no one game can give all the results in {where}."
