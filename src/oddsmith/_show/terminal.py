"""Answers laid out for a terminal."""

import io
import re
import shutil
from collections.abc import Iterable, Iterator, Mapping
from typing import IO, Any

from rich import box
from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from oddsmith._rules.faults import calling
from oddsmith._rules.game import View
from oddsmith._rules.turns import retold
from oddsmith._show.numbers import counted, decimal, estimate_texts, kind_text, theory_text
from oddsmith._study.answers import About, Answer, Answers, Solution, SolvedDecision
from oddsmith._study.asking import summary
from oddsmith._study.simulating import Sample
from oddsmith._values import harmless, order, shortened, written

_MOST_VALUES, _MOST_SEEN, _MOST_DECISIONS, _BAR = 80, 20, 8, 16


def plain(text: object, style: str = "") -> Text:
    """Text that is never read as markup."""
    return Text(harmless(text), style)


def console_for(file: IO[str]) -> Console:
    """A console that is as wide as the terminal, or wide enough for any table when it is not one."""
    return Console(
        file=file, width=None if file.isatty() else shutil.get_terminal_size((120, 0)).columns, highlight=False
    )


def put(file: IO[str], *parts: RenderableType) -> None:
    """Print, without the spaces that pad each line."""
    console = console_for(file)
    with console.capture() as captured:
        console.print(Group(*parts))
    file.write(re.sub(r" +$", "", captured.get(), flags=re.MULTILINE))
    file.flush()


def as_text(result: About) -> str:
    """Any result, as the command line prints it."""
    file = io.StringIO()
    put(file, *laid_out(result))
    return file.getvalue().rstrip()


def laid_out(result: About) -> Iterator[RenderableType]:
    """Any result, under a heading that says what it is about."""
    yield from heading(result)
    if isinstance(result, Solution):
        yield from _solution(result)
    elif isinstance(result, Sample):
        yield from _answers(summary(result))
    elif isinstance(result, Answer | Answers):
        yield from _answers([result] if isinstance(result, Answer) else result)


def settings(values: Mapping[str, Any]) -> str:
    """`sides=6  wins=7,11`."""
    return "  ".join(f"{name}={shortened(written(value), 120)}" for name, value in values.items())


def heading(about: About) -> Iterator[RenderableType]:
    """The game's name and rules, and its position and strategies where they matter."""
    yield Text.assemble(plain(type(about.game).__name__, "bold"), "   ", plain(settings(about.rules), "dim"))
    if about.at:
        yield plain(f"Starting at   {settings(about.at)}")
    if about.strategies != {"player": "random"} or about.game.goal:
        yield plain(f"Strategies   {settings(about.strategies)}", "dim")
    yield Text()


def grid(*titles: str, spaced: bool = False) -> Table:
    """A table in the house style."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, leading=int(spaced))
    for title in titles:
        table.add_column(plain(title), overflow="fold")
    return table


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
            yield from (Padding(plain("\n".join(retold(answer.witness, most=80))), (0, 2)), Text())
    remarks: dict[str, list[str]] = {}
    for answer in answers:
        for remark in (*([f"No theory. {answer.reason}"] if answer.reason else []), *answer.notes):
            remarks.setdefault(remark, []).append(answer.question)
    for remark, questions in remarks.items():
        about_all = len(questions) == len(answers)
        yield from (plain(remark if about_all else f"{', '.join(dict.fromkeys(questions))}: {remark}"), Text())
    for seed in {answer.seed for answer in answers} - {None}:
        yield plain(f"Simulated with seed {seed}.", "dim")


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


def goal_in_words(about: About, is_chance: bool) -> str:
    """`P(enters)` or `E(margin)`."""
    assert about.game.goal is not None
    return f"{'P' if is_chance else 'E'}({about.game.goal.result})"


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
    for note in solution.notes:
        yield Padding(plain(note.strip()), (0, 0, 0, len(note) - len(note.lstrip())))
