"""What a game needs in order to bring faster methods of its own, where it is too large for the general engine."""

from oddsmith._budget import flag_hint
from oddsmith._errors import NoTheory, OverBudget
from oddsmith._exact.amounts import Interval
from oddsmith._kernels import compiled, shared
from oddsmith._progress import report
from oddsmith._rules.shortcuts import Asked, Games, Outcome, OutOf, Part, Shortcut, Situation, Step
from oddsmith._values import Results

__all__ = [
    "Asked",
    "Games",
    "Interval",
    "NoTheory",
    "OutOf",
    "Outcome",
    "OverBudget",
    "Part",
    "Results",
    "Shortcut",
    "Situation",
    "Step",
    "compiled",
    "flag_hint",
    "report",
    "shared",
]
