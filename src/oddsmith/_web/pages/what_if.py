"""What if: one question, over one or two changed rules."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from oddsmith._errors import OddsmithError, find
from oddsmith._progress import meanwhile, report
from oddsmith._rules.fields import Field
from oddsmith._rules.game import rule_fields
from oddsmith._show.charts import sweep_chart
from oddsmith._study.answers import Answer, Sweep
from oddsmith._study.ask import own_questions, result_questions
from oddsmith._study.clock import is_cut_short
from oddsmith._study.ranges import values_for
from oddsmith._study.sweep import TRIALS_IN_A_CELL, Grid
from oddsmith._values import in_words, written
from oddsmith._web.lab import BUDGET
from oddsmith._web.previews import Preview
from oddsmith._web.settings import Setting, game_page
from oddsmith._web.visits import Reply

_AXES = (("vary", "over"), ("vary2", "over2"))


def _suggested(rule: Field, now: Any) -> str:
    """Some values to try, around the one that the rule has."""
    if rule.choices:
        return ",".join(map(written, rule.choices))
    if isinstance(now, int):
        step: int = 10 ** max(0, len(str(abs(now))) - 2) * (1 if abs(now) < 20 else 5)
        low = now - 3 * step if rule.low is None else max(rule.low, now - 3 * step)
        high = now + 3 * step if rule.high is None else min(rule.high, now + 3 * step)
        return f"{written(low)}..{written(high)}" + f":{step}" * (step > 1)
    if isinstance(now, Fraction) and 0 <= now <= 1:
        return "0..1:0.1"
    return "" if now in (None, ()) else written(now)


def _query(question: str, axes: Iterable[tuple[str, str]]) -> dict[str, Any]:
    pairs = (zip(names, axis, strict=True) for names, axis in zip(_AXES, axes, strict=False))
    return {"q": question, **{name: text for each in pairs for name, text in each}}


class Preset(NamedTuple):
    """One of a game's `_sweeps`. One that goes `without` some rules also has the usual start and players."""

    label: str
    question: str
    vary: Mapping[str, str]
    without: Sequence[str] = ()

    def link(self, setting: Setting) -> str:
        query = _query(self.question, self.vary.items())
        if not self.without:
            return setting.link("whatif", **query)
        rules = [(f"set.{name}", text) for name, text in setting.changed.items() if name not in self.without]
        return setting.visit.link(setting.visit.path, [*rules, *query.items()])

    def words(self, setting: Setting) -> str:
        left_out = [name for name in self.without if name in setting.changed]
        return f"{self.label} (without your {in_words(left_out)})" if left_out else self.label


class Done(NamedTuple):
    """A sweep, and how many of its cells are still to be worked out. There is no sweep until one has an answer."""

    sweep: Sweep | None = None
    left: int = 0


def _seed_in(setting: Setting) -> int:
    """As in Theory, estimates come from one fixed seed, so the address needs none. An older link may give one."""
    return setting.seed if setting.visit.get("seed") else 1


def _swept(setting: Setting, grid: Grid, question: str, page: Callable[[Done], Reply]) -> Sweep:
    """Work out the cells, showing them as they come and keeping each, so that Stop throws none away."""
    kept: dict[str, Answer | str] = setting.keeping(("cells", question, _seed_in(setting)), dict)
    answers = {index: kept[repr(cell)] for index, cell in enumerate(grid.cells) if repr(cell) in kept}
    on_screen = setting.visit.whole("done", 0, BUDGET.cells)

    def so_far() -> Reply:
        has_answer = any(isinstance(answer, Answer) for answer in answers.values())
        return page(Done(grid.sweep(answers) if has_answer else None, len(grid.cells) - len(answers)))

    preview = Preview(setting.visit, so_far, wait=0)
    preview.is_out_of_date = len(grid.cells) > len(answers) >= on_screen
    preview.show_if_due()
    with meanwhile(preview.show_if_due):
        for index, cell in enumerate(grid.cells):
            if index in answers:
                continue
            answer = answers[index] = grid.answer(index, checked=True)
            if isinstance(answer, str) or not is_cut_short(answer, TRIALS_IN_A_CELL):
                kept[repr(cell)] = answer
            preview.is_out_of_date = len(grid.cells) > len(answers) >= on_screen
            report("Sweeping", len(answers), len(grid.cells))
    return grid.sweep(answers)


@game_page("whatif")
def what_if(setting: Setting) -> Reply:
    visit, engine = setting.visit, setting.engine
    rules = {name: rule for name, rule in rule_fields(setting.kind).items() if not rule.names_files}
    ready = [each for each in (*own_questions(engine), *result_questions(engine)) if not each.text.startswith("Dist")]
    questions = {each.text: each.label for each in ready[::-1] if not (each.rules or each.at or each.strategies)}
    question = visit.get("q") or (ready[0].text if ready else "")
    axes = [(visit.get(name), visit.get(values)) for name, values in _AXES if visit.get(name)]
    vary = dict(axes)
    suggested = {name: _suggested(rule, getattr(setting.game, name)) for name, rule in rules.items()}
    query = _query(question, axes) if vary else {}
    presets = [Preset(*each) for each in vars(setting.kind).get("_sweeps", ())]

    def page(done: Done, **mistakes: str) -> Reply:
        sweep, seed = done.sweep, visit.get("seed") or None
        return setting.page(
            "whatif",
            "whatif.html",
            setting.link("whatif", **query, seed=seed),
            question=question,
            questions=dict(reversed(questions.items())),
            suggested=suggested,
            axes=[*(axes or list(suggested.items())[:1]), ("", ""), ("", "")][:2],
            presets=presets,
            mistakes=mistakes,
            sweep=sweep,
            left=done.left,
            carry_on=setting.link("whatif", **query, seed=seed, done=len(sweep) - done.left if sweep else None),
            cut_short=sum(1 for cell in sweep or () if cell.simulated and is_cut_short(cell, TRIALS_IN_A_CELL)),
            chart=sweep and {key: part for key, part in sweep_chart(sweep).items() if key != "title"},
            seats=engine.strategies,
            kept=query or {"q": visit.get("q") or None},
        )

    try:
        engine.bind(question)
    except OddsmithError as error:
        return page(Done(), q=str(error))
    if not vary:
        return page(Done())
    try:
        if len(vary) < len(axes):
            raise OddsmithError("Choose two different rules, or “no other”.")
        values = {name: values_for(rules[find("rule to vary", name, rules)], text) for name, text in vary.items()}
        seed = _seed_in(setting)
        grid = Grid(setting.kind, setting.rules, question, values, setting.strategies, setting.at, None, seed, BUDGET)
        return page(Done(_swept(setting, grid, question, page)))
    except OddsmithError as error:
        return page(Done(), over=str(error))
