"""Answers laid out for a terminal."""

from collections.abc import Iterable, Iterator, Sequence

from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from oddsmith._class.comparison import Comparison
from oddsmith._rules.faults import calling
from oddsmith._rules.game import Game, View
from oddsmith._rules.turns import Turn, retold, state_of
from oddsmith._show.findings import findings_text
from oddsmith._show.numbers import counted, decimal, estimate_texts, kind_text, theory_text
from oddsmith._show.steps import steps_text
from oddsmith._show.tables import grid, plain
from oddsmith._show.words import goal_in_words, remarks_on, settings
from oddsmith._study.answers import About, Answer, Answers, Findings, Replay, Solution, SolvedDecision, Sweep
from oddsmith._study.ask import summary
from oddsmith._study.simulate import Sample
from oddsmith._values import order, shortened, written

_MOST_VALUES, _MOST_SEEN, _MOST_DECISIONS, _BAR = 80, 20, 8, 16


def laid_out(result: About) -> Iterator[RenderableType]:
    """Any result, under a heading that says what it is about."""
    if isinstance(result, Findings):
        yield from findings_text(result.findings, result.notes)
        return
    yield from heading(result)
    if isinstance(result, Solution):
        yield from _solution(result)
    elif isinstance(result, Sweep):
        from oddsmith._show.sweeps import sweep_tables

        yield from sweep_tables(result)
    elif isinstance(result, Comparison):
        from oddsmith._show.comparisons import comparison_tables

        yield from comparison_tables(result)
    elif isinstance(result, Replay):
        yield from _game(result.game, result.turns)
    elif isinstance(result, Sample):
        yield from _answers(summary(result))
    elif isinstance(result, Answer | Answers):
        yield from _answers([result] if isinstance(result, Answer) else result)


def heading(about: About) -> Iterator[RenderableType]:
    """The game's name and rules, and its position and strategies where they matter."""
    rules = about.fixed if isinstance(about, Sweep) else about.rules
    yield Text.assemble(plain(type(about.game).__name__, "bold"), "   ", plain(settings(rules), "dim"))
    if about.at:
        yield plain(f"Starting at   {settings(about.at)}")
    if about.strategies != {"player": "random"} or about.game.goal:
        yield plain(f"Strategies   {settings(about.strategies)}", "dim")
    yield Text()


def _two_lines(first: str, second: str | None) -> Text:
    return Text("\n").join([plain(first), *([plain(second, "dim")] if second else [])])


def _own_settings(answer: Answer) -> str:
    asked = answer._asked
    strategies = {player: getattr(play, "__name__", play) for player, play in (asked.strategies or {}).items()}
    return settings({**(asked.at or {}), **strategies})


def _answers(answers: Iterable[Answer]) -> Iterator[RenderableType]:
    answers = list(answers)
    single = [answer for answer in answers if answer.table is None]
    if single:
        yield from (_single_values(single), Text())
    for answer in answers:
        if answer.table is not None:
            yield from (*_distribution(answer), Text())
        if answer.witness:
            yield plain(f"A game that reaches {answer.question}:", "bold")
            yield from _game(answer.game, answer.witness)
        if answer.steps:
            title = "  ".join(filter(None, (answer.question, _own_settings(answer))))
            yield from (plain(f"Working for {title}\n", "bold underline"), *steps_text(answer.steps))
    for remark in remarks_on(answers):
        yield from (plain(remark), Text())
    for seed in {answer.seed for answer in answers} - {None}:
        yield plain(f"Simulated with seed {seed}.", "dim")


def _game(game: Game, turns: Sequence[Turn], *, drawn: bool = True) -> Iterator[RenderableType]:
    """A whole game. One that can draw itself shows its first position, in place of every turn's state."""
    draws = type(game).describe is not Game.describe and len(turns) > 1
    if draws and drawn:
        yield from (Padding(plain(calling(game.describe, View(state_of(turns[0].outcome)))), (0, 2)), Text())
    told = [turns[0]._replace(events=()), *turns[1:]] if draws else turns
    yield from (Padding(plain("\n".join(retold(told, most=100, states=not draws))), (0, 2)), Text())


def _single_values(answers: list[Answer]) -> Table:
    with_theory = any(answer.theory or answer.reason for answer in answers)
    with_simulation = any(answer.simulated for answer in answers)
    table = grid("Question", *["Theory"] * with_theory, *["Simulated", "95% interval"] * with_simulation, spaced=True)
    for column in table.columns[1 + with_theory :]:
        column.no_wrap = True
    for answer in answers:
        asked = "  ".join(filter(None, (answer.question, _own_settings(answer))))
        cells = [_two_lines(answer.label, asked) if answer.label else plain(asked)]
        if with_theory:
            theory = answer.theory
            cells.append(_two_lines(theory_text(theory), kind_text(theory)) if theory else plain("see below", "dim"))
        if estimate := answer.simulated:
            value, interval = estimate_texts(estimate)
            some = f"from {estimate.counted:,} of them" if estimate.counted != estimate.trials else None
            cells += [_two_lines(value, counted(estimate.trials, "game")), _two_lines(interval, some)]
        table.add_row(*cells)
    return table


def _distribution(answer: Answer) -> Iterator[RenderableType]:
    theory, estimate = answer.theory, answer.simulated
    exact = (theory and theory.table) or {}
    seen = (estimate and estimate.table) or {}
    chances = {value: chance.value or 0.0 for value, chance in (exact or seen).items()}
    tail = (answer.tail and answer.tail.value) or 0.0
    listed = sorted(chances, key=chances.__getitem__, reverse=True)[: _MOST_VALUES if theory else _MOST_SEEN]
    if tail and theory:
        listed = [value for value in listed if chances[value] >= 0.0005] or listed
    sources = [kind_text(theory)] if theory else []
    sources += [counted(estimate.trials, "simulated game")] if estimate else []
    yield Text.assemble(
        plain(f"{answer.label}   " if answer.label else "", "bold"),
        plain("  ".join(filter(None, (answer.question, _own_settings(answer))))),
        plain(f"   {'; '.join(sources)}", "dim"),
    )
    table = grid("Value", *["Theory"] * bool(theory), *["Simulated", "95% interval"] * bool(estimate), "")
    tallest = max(chances.values(), default=0) or 1
    for value in sorted(listed, key=order):
        cells = [shortened(written(value), 40), *([theory_text(exact[value], 24)] if theory else [])]
        if estimate:
            cells += estimate_texts(seen[value]) if value in seen else ("0", "")
        table.add_row(*map(plain, cells), Text("█" * round(_BAR * chances[value] / tallest), "cyan", no_wrap=True))
    if tail or len(listed) < len(chances):
        shown = set(listed)
        rest = [decimal(tail + sum(chances[value] for value in chances.keys() - shown), 3)] if theory else []
        if estimate and estimate.tail:
            rest.append(decimal((estimate.tail.value or 0) + sum(seen[v].value or 0 for v in seen.keys() - shown), 3))
        table.add_row("the rest", *map(plain, rest))
    yield table


def moves_table(solved: SolvedDecision, goal: str) -> Table:
    """Each move with the goal's mean after it."""
    table = grid("Move", goal, "")
    for move in solved.moves:
        value = theory_text(move.theory) if move.theory else "no limit"
        table.add_row(plain(move.words), plain(value), plain("best" if move.best else "", "bold green"))
    return table


def _solution(solution: Solution) -> Iterator[RenderableType]:
    game, goal = solution.game, goal_in_words(solution, solution._is_chance)
    assert game.goal is not None
    meaning = game.results.get(game.goal.result)
    how = "With best play" if set(solution.strategies.values()) == {"best"} else "With these strategies"
    yield Text.assemble(
        plain(f"{how}: {goal} {'≈' if solution.theory.error else '='} "),
        plain(theory_text(solution.theory).removeprefix("≈ "), "bold"),
        plain(f"   {kind_text(solution.theory)}", "dim"),
    )
    ways = ("high", "low") if game.goal.sign > 0 else ("low", "high")
    wishes = "; ".join(f"{way} is good for {player}" for player, way in zip(game.players, ways, strict=False))
    yield from (plain(f"{meaning}: {wishes}." if meaning else f"The goal: {wishes}.", "dim"), Text())
    for solved in solution.decisions[:_MOST_DECISIONS]:
        decision = solved.decision
        if drawing := calling(game.describe, View(decision.state, decision.seen, {}, decision)):
            yield from (plain(drawing), Text())
        seen = f" (after seeing {'; '.join(map(written, decision.seen))})" if decision.seen else ""
        yield plain(f"{decision.player} to move{seen}. {decision.prompt}", "bold")
        yield from (moves_table(solved, goal), Text())
    if (more := len(solution.decisions) - _MOST_DECISIONS) > 0:
        yield plain(f"The game can begin with {counted(more, 'other decision')}: see --json, or pick one with --at.\n")
    if not solution.decisions:
        yield plain("Nobody has a decision to make.")
    if solution.line:
        yield plain("The best line:" if how == "With best play" else "One game with these strategies:", "bold")
        yield from _game(game, solution.line, drawn=False)
    for note in solution.notes:
        yield Padding(plain(note.strip()), (0, 0, 0, len(note) - len(note.lstrip())))
