"""The whole file: imports, things, the state, the game's class, and the functions that it calls."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction

from oddsmith._questions.syntax import Expression
from oddsmith._rulesheets.play.program import name_of
from oddsmith._rulesheets.python.cautions import caution
from oddsmith._rulesheets.python.functions import IMPORTS, functions_for
from oddsmith._rulesheets.python.plan import Plan
from oddsmith._rulesheets.python.steps import remarks
from oddsmith._rulesheets.python.text import TOKENS, comment, docstring, fitted, indented, literal, tuple_of
from oddsmith._rulesheets.python.turns import Turns
from oddsmith._rulesheets.results import NOBODY, goal_of, has_choices
from oddsmith._rulesheets.syntax import Rule, Sheet, has_secrets


def python_of(sheet: Sheet) -> str:
    """A file that holds the same game. It has all the sheet's results, and from one seed it plays the same games."""
    plan = Plan(sheet)
    turns = Turns(plan)
    methods = [_fitted(indented(method)) for method in turns.methods()]
    constants, properties = _things(plan, turns)
    members = [_fitted(indented(each)) for each in (_rules(plan), _declarations(plan), _derived(plan), *properties)]
    about = indented(docstring(*plan.sheet.about.split("\n")))
    game = _joined([about, *members, *methods, _fitted(indented(_words(plan)))], gap=1)
    heading = [*caution(plan, turns.state), f"class {plan.title}(Game):"]
    body = [_fitted(constants), _state(plan, turns), [*heading, *game]]
    functions = functions_for(plan.texts)
    early, called = _called(constants, functions), _called(_joined(body, gap=0), functions)
    parts = [*early, *body, *(each for each in called if each not in early)]
    used = _names_in(_joined(parts, gap=0))
    opening = remarks(*(line for _, line in plan.sheet.headings))
    head = _joined([docstring(plan.sheet.title or "My game"), opening, *_imports(used)], gap=1)
    closing = [line for text in plan.sheet.below for line in comment(text.lstrip("#"))]
    return "\n".join(_joined([head, _joined([*parts, closing], gap=2)], gap=1 if constants and not early else 2)) + "\n"


def file_name_of(sheet: Sheet) -> str:
    """A name to save it under. It ends in `_game`, so that it cannot hide one of Python's own modules."""
    words = [word for word in re.findall(r"[a-z0-9]+", re.sub("['’]", "", sheet.title.lower())) if word != "game"]
    return "_".join([*(words[:6] or ["my"]), "game.py"])


def _joined(parts: Sequence[Sequence[str]], *, gap: int) -> list[str]:
    return [line for part in parts if part for line in (*[""] * gap, *part)][gap:]


def _fitted(lines: Sequence[str]) -> list[str]:
    return [part for line in lines for part in fitted(line)]


def _names_in(lines: Sequence[str]) -> set[str]:
    return {token["name"] for token in TOKENS.finditer("\n".join(lines))}


def _called(lines: Sequence[str], functions: Mapping[str, str]) -> list[list[str]]:
    """The functions that some lines call, with any that those call in turn."""
    used, called = _names_in(lines), []
    for name, source in functions.items():
        if name in used:
            called.append(source.split("\n"))
            used |= _names_in([source])
    return called


def _imports(used: set[str]) -> list[list[str]]:
    modules: dict[str, list[str]] = {}
    for name, module in IMPORTS.items():
        if name in used:
            modules.setdefault(module, []).append(name)
    lines = [f"from {module} import {', '.join(names)}" for module, names in modules.items()]
    return [lines[:-1], lines[-1:]]


def _things(plan: Plan, turns: Turns) -> tuple[list[str], list[list[str]]]:
    """The constants, and the properties."""
    constants, properties = [], []
    for thing in plan.sheet.things:
        if (name := turns.things.used.get(thing.name)) is None:
            continue
        contents = turns.things.contents(thing)
        if name.startswith("self."):
            body = [*docstring(plan.as_typed(thing, plan.writer.thing(thing))), f"return {contents}"]
            properties.append(
                [*remarks(thing), "@property", f"def {name.removeprefix('self.')}(self):", *indented(body)]
            )
            continue
        constants += remarks(thing)
        if part := plan.sizes.part_needed(thing.name):
            constants += comment(f"Only the {part} of the cards matter, and that leaves far fewer hands to list.")
        constants.append(f"{name} = {contents}")
    return constants, properties


def _state(plan: Plan, turns: Turns) -> list[str]:
    fields = [f"{turns.which}: int  # Which loop is being played."] if turns.which else []
    for name in turns.state:
        first = f" = {'()' if name in plan.program.bags else turns.things.first_value(name)}" if turns.which else ""
        fields.append(f"{plan.locals[name]}: {_kind(plan, name)}{first}")
    told = docstring("What the game must remember from one turn to the next.")
    return ["class State(NamedTuple):", *indented([*told, "", *fields])] if fields else []


def _kind(plan: Plan, name: str) -> str:
    holds = plan.holds.get(name)
    if name in plan.program.bags or holds is None:
        return "tuple" if name in plan.program.bags else "int"
    number = "int" if plan.is_whole(name_of(name)) else "Fraction"
    kinds = {{"flag": "bool", "text": "str"}.get(sort, number) for sort in holds.sorts} if holds.is_single else set()
    return " | ".join(sorted(kinds | {"tuple"} if holds.is_list else kinds)) or "int"


def _rules(plan: Plan) -> list[str]:
    return [
        line for rule in plan.sheet.rules for line in (*remarks(rule), f"{plan.fields[rule.name]}: {_rule(plan, rule)}")
    ]


def _rule(plan: Plan, rule: Rule) -> str:
    """A rule that is declared as a float arrives as a Fraction, so a short decimal is exact."""
    if rule.name in plan.whole_rules:
        return f"int = {rule.value}"
    if isinstance(rule.value, int):
        return f"float = {rule.value}"
    is_short = "/" not in rule.text and (rule.value * 10**4).denominator == 1 and abs(rule.value) < 10**4
    return f"float = {float(rule.value)}" if is_short else f"Fraction = {literal(Fraction(rule.value))}"


def _declarations(plan: Plan) -> list[str]:
    sheet, tallies, lines = plan.sheet, plan.program.tallies, []
    if has_choices(sheet) or (has_secrets(sheet) and sheet.players):
        lines.append(f"players = {tuple_of([*map(literal, sheet.players)])}")
    if goal := goal_of(sheet):
        lines.append(f"goal = {'maximize' if goal[1] else 'minimize'}({literal(goal[0])})")
    if tallies:
        lines.append(
            f'results = dict.fromkeys({tuple_of([*map(literal, sheet.results)])}, "")  # Tallies too, in order.'
        )
    if sheet.asks:
        lines += [*remarks(*sheet.asks), f"questions = {tuple_of([literal(ask.text) for ask in sheet.asks])}"]
    return lines


def _derived(plan: Plan) -> list[str]:
    if not plan.derived:
        return []
    pairs = []
    for name, step in plan.derived.items():
        has_rules = bool(step.value.names & plan.fields.keys())
        pairs.append(f'{literal(name)}: {"f" if has_rules else ""}"{_as_a_question(plan, step.value)}"')
    told = docstring("Results that are worked out once the game has ended, so that counters can be tallies.")
    body = [*told, *remarks(*plan.derived.values()), f"return {{{', '.join(pairs)}}}"]
    return ["@property", "def derived(self):", *indented(body)]


def _as_a_question(plan: Plan, value: Expression, *, is_inside: bool = False) -> str:
    """A sum in the words of questions, with a gap for each rule."""
    if value.kind == "name":
        return f"({{self.{plan.fields[value.detail]}}})" if value.detail in plan.fields else str(value.detail)
    if value.kind == "value":
        number = Fraction(value.detail)
        return str(number) if number >= 0 and number.denominator == 1 else f"({number})"
    signs = ("", *(value.detail if value.kind == "arithmetic" else "^"))
    is_a_sum = set(signs) <= {"", "+", "-"}
    parts = (_as_a_question(plan, part, is_inside=not (is_a_sum and part.detail == ("*",))) for part in value.parts)
    text = " ".join(f"{sign} {part}" for sign, part in zip(signs, parts, strict=True)).strip()
    return f"({text})" if is_inside else text


def _words(plan: Plan) -> list[str]:
    """So that a question can say `red wins`."""
    if "winner" not in plan.sheet.results or not any(
        "win" in ask.text.lower().replace("winner", "") for ask in plan.sheet.asks
    ):
        return []
    events = {f"winner = {literal(each)}": f"{each.replace('_', ' ')} wins" for each in (*plan.sheet.players, NOBODY)}
    pairs = ", ".join(f"{literal(event)}: {literal(said)}" for event, said in events.items())
    return ["@hook", "def words(self):", *indented([f"return {{{pairs}}}"])]
