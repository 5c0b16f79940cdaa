"""The meter on arithmetic, which decides whether an answer can be exact or must be bounded."""

from oddsmith._budget import DEFAULT, flag_hint
from oddsmith._errors import OverBudget
from oddsmith._progress import report
from oddsmith._values import Number
from oddsmith._words import no_theory

_REPORT_EVERY = 50_000.0


class TooMuchWork(OverBudget):
    """The arithmetic ran past the budget."""


class Meter:
    """Counts arithmetic in steps of about a microsecond. It never reads a clock, so an answer's kind is repeatable."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.spent = 0.0
        self._next_report = min(_REPORT_EVERY, limit)

    @classmethod
    def lenient(cls, limit: int) -> "Meter":
        """A meter for work that has nothing cheaper to fall back on, which a low limit on fractions does not stop."""
        return cls(4 * max(limit, DEFAULT.work))

    @staticmethod
    def cost(number: Number | float) -> float:
        """The steps in one sum or product of numbers about this long. Reducing a fraction takes quadratic time."""
        if isinstance(number, float):
            return 0.2
        top, bottom = number.as_integer_ratio()
        bits = (abs(top) | bottom).bit_length()
        return 1 + bits / 400 + bits * bits / 1200**2

    def charge(self, operations: float, number: Number | float) -> None:
        """Count some operations on numbers about as long as this one."""
        self.spent += operations * self.cost(number)
        if self.spent > self._next_report:
            self.expect(0)
            self._next_report = min(self.spent + _REPORT_EVERY, self.limit)
            report("Steps of arithmetic", int(self.spent))

    def expect(self, steps: float) -> None:
        """Raise TooMuchWork now if this many more steps would pass the limit."""
        if self.spent + steps > self.limit:
            raise TooMuchWork(no_theory.too_much_arithmetic(self.limit, flag_hint("work")))
