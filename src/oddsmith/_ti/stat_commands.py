"""The commands of the STAT menu. Each function reads one command's rest, and gives what works out its variables."""

import re
from collections.abc import Callable
from functools import partial

from oddsmith._ti import summaries
from oddsmith._ti.expressions import Parser
from oddsmith._ti.summaries import Statistics
from oddsmith._ti.values import Error, Matrix, rounded

Analysis = Callable[[], Statistics]
_Summary = Callable[..., Statistics]


def _list_names(parser: Parser) -> list[str]:
    parser.take("(")
    names = [] if parser.is_finished else parser.separated(parser.list_name)
    parser.close()
    return names


def _on_lists(analyse: _Summary, count: int, parser: Parser, names: list[str] | None = None) -> Analysis:
    """It takes so many lists, which are L₁ and L₂ if none is named, and perhaps their frequencies."""
    memory, names = parser.memory, _list_names(parser) if names is None else names
    if names and not count <= len(names) <= count + 1:
        raise Error("ARGUMENT", f"This takes {count} or {count + 1} lists, not {len(names)}.")
    return lambda: analyse(*(memory.sized(memory.values[name]) for name in names or ["L1", "L2"][:count]))


def _on_arguments(analyse: _Summary, least: int, most: int, parser: Parser) -> Analysis:
    parts = parser.arguments(least, most, "This test")
    return lambda: analyse(*(parser.memory.sized(part()) for part in parts))


def _line(slope_name: str, intercept_name: str, parser: Parser) -> Analysis:
    """A last argument such as Y₁ is given the line's formula."""
    names = _list_names(parser)
    equation = names.pop().removeprefix("ʟ") if names and re.fullmatch("ʟY[0-9]", names[-1]) else None
    fit = _on_lists(partial(summaries.line, slope_name, intercept_name), 2, parser, names)

    def analyse() -> Statistics:
        found = fit()
        if equation:
            parser.memory.equations[equation] = f"{found[slope_name]:.14G}X+{found[intercept_name]:.14G}"
        return found

    return analyse


def _independence(parser: Parser) -> Analysis:
    """The second matrix is given the expected counts."""
    memory, observed, expected = parser.memory, "[A]", "[B]"
    if not parser.is_finished:
        observed = parser.name("matrix").text
        if parser.take(","):
            expected = parser.name("matrix").text
        if parser.take(","):
            parser.expression()
    parser.close()

    def analyse() -> Statistics:
        table = memory.values[observed]
        found = summaries.independence(table)
        memory.store(expected, Matrix(map(rounded, row) for row in summaries.expected_counts(table)))
        return found

    return analyse


STAT_COMMANDS: dict[str, Callable[[Parser], Analysis]] = {
    "1varstats": partial(_on_lists, summaries.one_variable, 1),
    "2varstats": partial(_on_lists, summaries.two_variables, 2),
    "linreg(ax+b)": partial(_line, "a", "b"),
    "linreg(a+bx)": partial(_line, "b", "a"),
    "χ²goftest": partial(_on_arguments, summaries.goodness_of_fit, 3, 3),
    "χ²test": _independence,
    "1propztest": partial(_on_arguments, summaries.proportion_test, 3, 5),
    "1propzint": partial(_on_arguments, summaries.proportion_interval, 2, 3),
}
