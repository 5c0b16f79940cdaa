"""The verb `compare`: results that people bring, against theory."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

from oddsmith._budget import Budget
from oddsmith._errors import find
from oddsmith._exact.theory import Theory
from oddsmith._files import Upload, decoded, read_bytes
from oddsmith._rules.game import Game
from oddsmith._sheets.games import ABSENT, Games, places
from oddsmith._sheets.spellings import Kind
from oddsmith._study.answers import About, Listed
from oddsmith._study.expecting import Expectation, allowed_together, expectation
from oddsmith._study.histograms import Bar, bars, value_in_words
from oddsmith._study.measuring import Measure, result_names
from oddsmith._study.repeats import repeats
from oddsmith._study.significance import fit
from oddsmith._study.simulating import about
from oddsmith._study.study import Strategies, Study
from oddsmith._values import in_words, order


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
    strategies: Strategies | None = None,
    at: Mapping[str, Any] | None = None,
    budget: Budget | None = None,
) -> Comparison:
    """Set the games in a file beside theory. `result` says what a list with no header holds."""
    study = Study(game, strategies, at, budget)
    return comparison(study, games_from(study, file if isinstance(file, Path) else Path(file), result))


def games_from(study: Study, path: Path, result: str | None) -> Games:
    """Read a file of this game's results."""
    from oddsmith._sheets.reading import is_workbook
    from oddsmith._sheets.results import MEGABYTES, read_games
    from oddsmith._study.codes import games_in_codes, has_codes

    data = read_bytes(path, MEGABYTES)
    if len(data) < 10**6 and not is_workbook(data) and has_codes(text := decoded(data, path)):
        return games_in_codes(study, text, path)
    path = Upload.of(str(path), data)  # A pipe can be read only once.
    names, words = result_names(study), study.vocabulary
    only = find("result", result, names) if result else None

    def kind(name: str) -> Kind:
        examples = [True] if study.is_yes_or_no(words.meaning(name)) else words.fields.get(name, [0])
        return Kind(name, study.game.results.get(name, ""), examples)

    kinds = {name: kind(name) for name in words.names}
    return read_games(path, list(kinds.values()), kinds.get(only or ""))


def expected_of(study: Study, name: str) -> Expectation:
    """What to expect of one of a study's results."""
    return study.keeping(("expectation", name), lambda: expectation(Measure(study, name)))


def _verdict(p_value: float) -> str:
    if p_value >= 0.05:
        often = "in nearly every class" if p_value > 0.95 else f"in about {p_value:.0%} of classes"
        return f"Chance explains this. A gap at least this large comes up {often}."
    if p_value >= 0.01:
        return (
            f"This is a little unusual: chance gives a gap this large in about 1 class in {1 / p_value:.0f}. "
            "More games would tell."
        )
    often = f"about 1 class in {1 / p_value:.0f}" if p_value >= 0.001 else "fewer than 1 class in 1,000"
    return f"This is more than chance explains: it gives a gap this large in {often}. Check the rules and the records."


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


def compared(expected: Expectation, counts: Mapping[Any, int]) -> Compared:
    """One result's counts against what is expected. Values that cannot occur are left out of the test alone."""
    possible = {value: count for value, count in counts.items() if expected.allows(value)}
    trials, seen = sum(counts.values()), expected.quantity.estimate(counts)
    test = fit(possible, expected.chances, expected.simulated) if possible and expected.chances else None
    many_impossible = (trials - sum(possible.values())) * 10 > trials
    return Compared(
        name=expected.quantity.name,
        trials=trials,
        observed=seen and seen.value,  # type: ignore[arg-type]
        expected=expected.value,
        p_value=test.p_value if test else None if possible else 0.0,
        test=test.method if test else "no test",
        verdict=_verdict(test.p_value) if test else "There is nothing that can be tested.",
        theory=expected.theory,
        counts={value: counts[value] for value in sorted(counts, key=order)},
        impossible=tuple(sorted(counts.keys() - possible.keys(), key=order)),
        shift=_shift(expected, counts, 0.0 if many_impossible else test.p_value if test else 1.0),
        _words=expected.quantity.words,
        _bars=bars(counts, expected.chances),
    )


def comparison(study: Study, games: Games) -> Comparison:
    """Every result that some game has."""
    results, notes, warnings = [], games.remarks(), list(games.warnings)
    for at, name in enumerate(games.names):
        counts: Counter[Any] = Counter()
        for values, count in games.counts.items():
            counts[values[at]] += count
        missing = counts.pop(ABSENT, 0)
        if counts and (expected := expected_of(study, name)):
            if missing and None in expected.kind.examples:
                counts[None], missing = counts[None] + missing, 0
            results.append(result := compared(expected, _respelled(counts, expected)))
            warnings += _warnings(result, games, at)
            notes += [f"There is no {name} in {_where(games, at, [ABSENT], missing)}."] * bool(missing)
    warnings += _clashes(study, games, results)
    warnings += repeats(games)
    if study.setup.goal and set(study.strategies.values()) != {"random"}:
        seats = in_words(f"{player} plays {name}" for player, name in study.strategies.items())
        notes.append(f"Theory assumes that {seats}. People who play another way will get other results.")
    if len(results) > 2:
        notes.append(f"With {len(results)} results tested, one may well look a little unusual by chance.")
    return Comparison(
        **about(study), trials=games.trials, results=tuple(results), warnings=tuple(warnings), notes=tuple(notes)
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


def _warnings(result: Compared, games: Games, at: int) -> Iterator[str]:
    if result.impossible:
        values = places(list(map(value_in_words, result.impossible[:4])), len(result.impossible))
        where = _where(games, at, result.impossible, sum(result.counts[each] for each in result.impossible))
        yield f"Impossible: the rules cannot give {result.name} = {values} ({where}). The test leaves those games out."
    if result.shift:
        way, cure = ("high", "taken from") if result.shift > 0 else ("low", "added to")
        yield (
            f"Shifted by one: every value of {result.name} looks one too {way}. They fit the theory once 1 is {cure} "
            "each. Look for a count that starts in the wrong place."
        )


def _clashes(study: Study, games: Games, results: Sequence[Compared]) -> Iterator[str]:
    """Games whose results are each possible, but not together."""
    names, expected = [each.name for each in results], [expected_of(study, each.name) for each in results]
    if len(names) < 2 or any(each.allowed is None or each.open_above or each.open_below for each in expected):
        return
    allowed, clashing = allowed_together(study, names), []
    for values in games.counts if allowed else ():
        mine = tuple(values[games.names.index(name)] for name in names)
        if mine not in (allowed or ()) and all(map(Expectation.allows, expected, mine)):
            clashing.append(values)
    if clashing:
        found = [games.found[values][0] for values in clashing]
        where = places(found, sum(map(games.counts.__getitem__, clashing)) if games.in_order else len(found))
        yield f"Impossible: no one game can give all the results in {where}."
