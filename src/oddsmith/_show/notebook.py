"""Results as HTML, for Jupyter. Users' text is escaped, and their pictures go in as images, which can run no script."""

import json
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from html import escape

from oddsmith._budget import DEFAULT
from oddsmith._class.comparison import Comparison
from oddsmith._exact.theory import Theory
from oddsmith._explain.steps import Step
from oddsmith._rules.faults import calling
from oddsmith._rules.game import Game, View, rule_fields, rules_in_play
from oddsmith._rules.plays import play
from oddsmith._rules.setup import Setup
from oddsmith._rules.turns import Turn, retold, state_of
from oddsmith._sampling.stream import Stream
from oddsmith._show.charts import Spec, distribution_chart, sweep_chart
from oddsmith._show.comparisons import comparison_chart, figures
from oddsmith._show.maths import math_markup, theory_markup
from oddsmith._show.numbers import counted, decimal, estimate_texts, kind_text
from oddsmith._show.positions import position_text
from oddsmith._show.readings import reading_lines
from oddsmith._show.words import goal_in_words, remarks_on, settings, told
from oddsmith._study.answers import About, Answer, Answers, Findings, Replay, Solution, Sweep
from oddsmith._study.ask import summary
from oddsmith._study.simulate import Sample
from oddsmith._values import harmless, written

_MOST_ROWS, _MOST_PICTURES = 40, 12
_CELL = "text-align:left;padding:.25em .7em"


def _text(words: object, tag: str = "p") -> str:
    return f"<{tag}>{escape(harmless(words))}</{tag}>"


def _table(header: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    """From cells that are already HTML."""
    lines = ["".join(f'<th scope="col" style="{_CELL}">{cell}</th>' for cell in header)]
    lines += ["".join(f'<td style="{_CELL}">{cell}</td>' for cell in row) for row in rows]
    return '<table style="border-collapse:collapse">' + "".join(f"<tr>{line}</tr>" for line in lines) + "</table>"


def _image(svg: str, twin: str) -> str:
    if "xmlns=" not in svg:
        svg = svg.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
    data = b64encode(svg.encode()).decode()
    return f'<img style="max-width:100%;margin:.3em" alt="{escape(twin)}" src="data:image/svg+xml;base64,{data}">'


def _chart(spec: Spec) -> str:
    with suppress(ImportError):
        import vl_convert

        return _image(vl_convert.vegalite_to_svg(json.dumps(spec)), "A chart of the table")
    return ""


def position(game: Game, view: View) -> str:
    """The game's picture of a position, or else its text."""
    twin, svg = position_text(game, view), calling(game.picture, view)
    return _image(svg, twin) if svg else _text(twin, "pre") if twin else ""


def _cells(answer: Answer, simulated: bool) -> list[str]:
    cells = [theory_markup(answer.theory), kind_text(answer.theory).partition(" (")[0] if answer.theory else ""]
    if estimate := answer.simulated:
        cells += [*estimate_texts(estimate), f"{estimate.trials:,}"]
    return cells + [""] * (2 + 3 * simulated - len(cells))


def _answers_table(first: Sequence[str], rows: Sequence[tuple[list[str], Answer]]) -> str:
    simulated = any(answer.simulated for _, answer in rows)
    skipped = 0 if any(answer.theory for _, answer in rows) else 2
    header = ["Theory", "Kind", *["Simulated", "95% interval", "Games"] * simulated][skipped:]
    return _table([*first, *header], ([*cells, *_cells(answer, simulated)[skipped:]] for cells, answer in rows))


def as_html(result: About) -> str:
    """Any result."""
    rules = result.fixed if isinstance(result, Sweep) else result.rules
    seats = {} if set(result.strategies.values()) <= {"random"} and not result.game.goal else result.strategies
    parts = filter(None, (rules, result.at, seats))
    name, about = _text(type(result.game).__name__, "strong"), _text(" · ".join(map(settings, parts)), "small")
    return f"<div><p>{name} {about}</p>{''.join(_body(result))}</div>"


def game_card(game: Game) -> str:
    """A game's description and rules, and one position that it can start from."""
    first = play(Setup.of(game, None, DEFAULT), {}, Stream(0), turns=0).view
    rules = (
        [escape(name), escape(written(rules_in_play(game)[name])), escape(rule.help)]
        for name, rule in rule_fields(type(game)).items()
    )
    picture = "" if first.state is None else position(game, first)
    heading = _text(type(game).__name__, "strong") + _text(told(type(game)))
    return f"<div>{heading}{picture}{_table(['Rule', 'Now', 'Meaning'], rules)}</div>"


def _body(result: About) -> Iterator[str]:
    if isinstance(result, Sample):
        result = summary(result)
    if isinstance(result, Answer | Answers):
        yield from _answers([result] if isinstance(result, Answer) else result)
    elif isinstance(result, Sweep):
        rows = [([escape(written(value)) for value in cell.varied.values()], cell) for cell in result.rows]
        yield from (_chart(sweep_chart(result)), _answers_table(list(map(escape, result.vary)), rows[:_MOST_ROWS]))
        yield _text(f"There are {len(rows) - _MOST_ROWS:,} more rows.") * (len(rows) > _MOST_ROWS)
        yield from map(_text, remarks_on(result.rows)[:6])
    elif isinstance(result, Comparison):
        yield from (_text(line) for reading in result.readings for line in reading_lines(reading))
        compared = (map(escape, (each._words, *figures(each), each.verdict)) for each in result)
        yield _table(["Result", "Observed", "Expected", "Test", "Meaning"], compared)
        yield from (_chart(comparison_chart(result)), *map(_text, (*result.warnings, *result.notes)))
    elif isinstance(result, Solution):
        yield from _solution(result)
    elif isinstance(result, Replay):
        views = (
            result.views
            if len(result.views) <= _MOST_PICTURES
            else (*result.views[: _MOST_PICTURES - 1], result.views[-1])
        )
        yield from (*(position(result.game, view) for view in views), _turns(result.turns))
    elif isinstance(result, Findings):
        yield from (_text(finding, "pre") for finding in result)
        yield from map(_text, (f"Found {counted(len(result), 'mistake')}.", *result.notes))


def _turns(turns: Sequence[Turn]) -> str:
    return _text("\n".join(retold(turns, most=40)), "pre")


def _answers(answers: Sequence[Answer]) -> Iterator[str]:
    def asked(answer: Answer) -> str:
        return (escape(answer.label) + "<br>" if answer.label else "") + _text(answer.question, "code")

    if rows := [([asked(answer)], answer) for answer in answers if answer.table is None]:
        yield _answers_table(["Question"], rows)
    for answer in answers:
        if answer.table is not None:
            yield from (_chart(distribution_chart(answer)), _distribution(answer))
        if answer.witness:
            yield _text(f"A game that reaches {answer.question}:")
            if len(answer.witness) > 1:
                yield position(answer.game, View(state_of(answer.witness[0].outcome)))
            yield _turns(answer.witness)
        if answer.steps:
            yield _text(f"Working for {answer.question}", "h4") + f"<ol>{''.join(map(_step, answer.steps))}</ol>"
    yield from map(_text, remarks_on(answers))
    yield from (_text(f"Simulated with seed {seed}.", "small") for seed in {each.seed for each in answers} - {None})


def _distribution(answer: Answer) -> str:
    exact: Mapping[object, Theory] = (answer.theory and answer.theory.table) or {}
    seen = (answer.simulated and answer.simulated.table) or {}
    chances = {value: chance.value or 0.0 for value, chance in (exact or seen).items()}
    likeliest = set(sorted(chances, key=chances.__getitem__, reverse=True)[:_MOST_ROWS])
    rows = [
        [
            escape(written(value)),
            *([theory_markup(exact[value])] if exact else []),
            *(estimate_texts(seen[value]) if value in seen else ()),
        ]
        for value in chances
        if value in likeliest
    ]
    if rest := sum(chances[value] for value in chances.keys() - likeliest) + ((answer.tail and answer.tail.value) or 0):
        rows.append(["the rest", decimal(rest, 3)])
    kind = f"Theory ({answer.kind})"
    return _table(["Value", *[kind] * bool(exact), *["Simulated", "95% interval"] * bool(seen)], rows)


def _step(step: Step) -> str:
    table = ""
    if step.table:
        cells = [
            [
                f"<mark><strong>{html}</strong></mark>" if (row, at) in step.marked else html
                for at, html in enumerate(map(math_markup, each))
            ]
            for row, each in enumerate(step.table)
        ]
        table = _table(cells[0], cells[1:])
    lines = "".join(f'<div style="margin:.5em 0;overflow-x:auto">{math_markup(line)}</div>' for line in step.lines)
    return f"<li>{_text(step.title, 'strong')}{_text(step.text) * bool(step.text)}{table}{lines}</li>"


def _solution(solution: Solution) -> Iterator[str]:
    goal = escape(goal_in_words(solution, solution._is_chance))
    yield f"<p>{goal}: {theory_markup(solution.theory)} ({kind_text(solution.theory)})</p>"
    for solved in solution.decisions[:_MOST_PICTURES]:
        decision = solved.decision
        if decision.state is not None:
            yield position(solution.game, View(decision.state, decision.seen, {}, decision))
        yield _text(f"{decision.player} to move. {decision.prompt}")
        yield _table(
            ["Move", goal, ""], ([escape(m.words), theory_markup(m.theory), "best" * m.best] for m in solved.moves)
        )
    yield from map(_text, solution.notes)
