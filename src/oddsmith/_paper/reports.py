"""A pupil's project report, with room for their own conclusions."""

import re
import shlex
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from oddsmith._class.comparison import comparison, games_from
from oddsmith._paper.blocks import Block, answer_blocks, block, chart, line, note, step_blocks, table, theory_parts
from oddsmith._paper.lessons import rules_blocks
from oddsmith._rules.game import changed_rules
from oddsmith._sheets.choices import Choices
from oddsmith._show.comparisons import figures
from oddsmith._show.histograms import histogram, running_chart
from oddsmith._show.numbers import counted, estimate_texts
from oddsmith._show.readings import reading_lines
from oddsmith._show.words import title_of
from oddsmith._study.ask import answer_all, standard_questions
from oddsmith._study.engine import Engine
from oddsmith._study.histograms import bars, chances_in
from oddsmith._study.measure import Measure
from oddsmith._study.run import Run
from oddsmith._study.simulate import checked_trials, quick_sample
from oddsmith._values import harmless, written

_TRIALS, _SECONDS = 10_000, 4.0
_PROMPTS = (
    "What did you predict, and what surprised you?",
    "Do the simulation and your own games agree with the theory? How do you know that a gap is, or is not, chance?",
    "Find a published answer to one of the questions. Where is it from, and does it agree?",
    "What would you change or ask next?",
)


def _command(engine: Engine, name: str, seed: int, trials: int, data: Path | None, choices: Choices) -> str:
    named = {player: engine.strategies[player] for player in engine.named}
    pairs = {"--set": changed_rules(engine.game), "--strategy": named, "--at": engine.at}
    words = ["oddsmith", "print", "report", name]
    words += [
        word
        for flag, given in pairs.items()
        for key, value in given.items()
        for word in (flag, f"{key}={written(value)}")
    ]
    words += [
        "--seed",
        str(seed),
        "--trials",
        str(trials),
        *["--data", str(data)] * bool(data),
        *shlex.split(choices.flags()),
    ]
    command = harmless(shlex.join([*words, "--out", "report.pdf"]))
    return command if len(command) < 85 else re.sub(r" (?=--[a-z]+ )", " \\\\\n  ", command)


def report(
    engine: Engine, name: str, seed: int, trials: int | None, data: Path | None, choices: Choices
) -> Iterator[Block]:
    """`name` is the game as the command line knows it."""
    own = comparison(engine, games_from(engine, data, choices)) if data else None
    trials = (
        quick_sample(engine, _TRIALS, seed, _SECONDS).trials
        if trials is None
        else checked_trials(trials, engine.budget, 1)
    )
    questions = [each for each in standard_questions(engine) if not (each.at or each.strategies)][
        :3
    ] or standard_questions(engine)[:1]
    answers = answer_all(engine, questions, trials, seed, beside=True, explain=True)
    run = Run(measure := Measure(engine), seed)
    for _ in run.reach(trials):
        pass
    measure.cross_check(run.counts)
    yield block("title", text=f"{title_of(type(engine.game))}: a report", aside="", names=True)
    yield from (block("heading", text="The game and the questions"), *rules_blocks(engine))
    yield line("This report asks: " + "; ".join(each.label or each.question for each in answers) + ".")
    seats = "".join(f" {player} played “{play}”." for player, play in engine.strategies.items() if engine.setup.goal)
    yield block("heading", text="Method")
    yield line(
        f"A computer played {counted(trials, 'game')} from these rules, with seed {seed}.{seats} Each estimate has a "
        "95% "
        "interval: about 19 in 20 such intervals hold the true value. Theory was worked out from the same rules."
    )
    yield block("heading", text="Simulation")
    made = histogram(bars(run.counts, chances_in(measure.table)), measure.name)
    charts = (
        chart(made, f"A histogram of {measure.name}", 5),
        chart(running_chart(run, True, None), "The running estimate", 5),
    )
    yield from (
        block("sheet", figures=list(charts)),
        note("Bars: simulated. Diamonds, whiskers and shading: theory, and the range that chance explains."),
    )
    rows = [
        [
            each.label or each.question,
            *estimate_texts(each.simulated),
            theory_parts(each.theory) if each.theory else "none",
        ]
        for each in answers
        if each.simulated and each.table is None
    ]
    yield from [table([["Question", "Simulated", "95% interval", "Theory"], *rows])] * bool(rows)
    yield block("heading", text="My own games")
    if own is None:
        yield block(
            "record", text="Play 20 games, and record each one.", titles=[harmless(measure.quantity.help)], games=20
        )
    for reading in own.readings if own else ():
        yield note(" ".join(reading_lines(reading)))
    for each in own or ():
        observed, expected, test = figures(each)
        words = [
            line(f"{each._words}, over {counted(each.trials, 'game')}", bold=True),
            line(f"Observed {observed}. Expected {expected}."),
        ]
        drawn = chart(histogram(each._bars, each.name), f"A histogram of {each.name} in the games played", 4.2)
        yield block("beside", left=[*words, line(each.verdict), note(test)], right=[drawn])
    yield from map(note, (*own.warnings, *own.notes) if own else ())
    yield block("heading", text="Theory")
    for at, answer in enumerate(answers):
        yield from answer_blocks(answer.label or answer.question, answer)
        yield from [block("working", blocks=list(step_blocks(answer.steps)))] * (not at and bool(answer.steps))
    yield block("heading", text="Conclusions")
    yield from (
        block("task", number=at, text=text, figure=[], lines=3, answer=[]) for at, text in zip(count(1), _PROMPTS)
    )
    yield from (
        block("heading", text="To make this again"),
        block("code", text=_command(engine, name, seed, trials, data, choices)),
    )
