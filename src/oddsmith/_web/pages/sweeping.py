"""What if: one question, over one or two changed rules."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from oddsmith._errors import OddsmithError, find
from oddsmith._rules.fields import Field
from oddsmith._rules.game import rule_fields
from oddsmith._show.charts import sweep_chart
from oddsmith._study.answers import Sweep
from oddsmith._study.asking import own_questions, result_questions
from oddsmith._study.ranges import values_for
from oddsmith._study.sweeping import sweep_rules
from oddsmith._values import written
from oddsmith._web.lab import BUDGET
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


def _query(question: str, vary: Mapping[str, str]) -> dict[str, Any]:
    pairs = (zip(names, axis, strict=True) for names, axis in zip(_AXES, vary.items(), strict=False))
    return {"q": question, **{name: text for each in pairs for name, text in each}}


def _swept(setting: Setting, question: str, vary: Mapping[str, str], rules: Mapping[str, Field]) -> Sweep:
    values = {name: values_for(rules[find("rule to vary", name, rules)], text) for name, text in vary.items()}
    given = {"strategies": setting.strategies, "at": setting.at, "seed": setting.seed, "budget": BUDGET}
    return sweep_rules(setting.kind, setting.rules, question, values, trials=None, workers=None, executor=None, **given)  # type: ignore[arg-type]


@game_page("whatif")
def what_if(setting: Setting) -> Reply:
    visit, study = setting.visit, setting.study
    rules = {name: rule for name, rule in rule_fields(setting.kind).items() if not rule.names_files}
    ready = [each for each in (*own_questions(study), *result_questions(study)) if not each.text.startswith("Dist")]
    questions = {each.text: each.label for each in ready[::-1] if not (each.rules or each.at or each.strategies)}
    question = visit.get("q") or (ready[0].text if ready else "")
    vary = {visit.get(name): visit.get(values) for name, values in _AXES if visit.get(name)}
    sweep, mistakes = None, {}
    try:
        study.bind(question)
    except OddsmithError as error:
        mistakes["q"] = str(error)
    try:
        if vary and not mistakes:
            sweep = setting.keeping(
                (question, *vary.items(), setting.seed), lambda: _swept(setting, question, vary, rules)
            )
    except OddsmithError as error:
        mistakes["over"] = str(error)
    suggested = {name: _suggested(rule, getattr(setting.game, name)) for name, rule in rules.items()}
    query = _query(question, vary) if vary else {}
    presets = vars(setting.kind).get("_sweeps", ())
    return setting.page(
        "whatif",
        "whatif.html",
        setting.link("whatif", **query, seed=setting.seed if vary else None),
        question=question,
        questions=dict(reversed(questions.items())),
        suggested=suggested,
        axes=[*(vary.items() or list(suggested.items())[:1]), ("", ""), ("", "")][:2],
        presets=[(label, setting.link("whatif", **_query(text, axes))) for label, text, axes in presets],
        mistakes=mistakes,
        sweep=sweep,
        chart=sweep and {key: part for key, part in sweep_chart(sweep).items() if key != "title"},
        seats=study.strategies,
        kept=query or {"q": visit.get("q") or None},
    )
