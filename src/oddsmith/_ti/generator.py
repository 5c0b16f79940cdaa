"""The calculator's own random numbers: L'Ecuyer's combined generator of 1988."""

from statistics import NormalDist

from oddsmith._ti.values import rounded

_FIRST, _SECOND = 2147483563, 2147483399


class Generator:
    def __init__(self, seed: float) -> None:
        whole = int(abs(seed))
        self._states = (40014 * whole % _FIRST, whole % _SECOND) if whole else (12345, 67890)

    def rand(self) -> float:
        first, second = self._states = self._states[0] * 40014 % _FIRST, self._states[1] * 40692 % _SECOND
        difference = first - second
        # Not a division by the modulus: only this constant gives the published digits.
        return rounded((difference if difference >= 1 else difference + _FIRST - 1) * 4.656613059555e-10)

    def integer(self, low: int, high: int) -> float:
        return float(min(low, high) + int((abs(high - low) + 1) * self.rand()))

    def binomial(self, trials: int, chance: float) -> float:
        return float(sum(self.rand() < chance for _ in range(trials)))

    def normal(self, mean: float, spread: float) -> float:
        return rounded(mean - spread * NormalDist().inv_cdf(self.rand()))

    def shuffled(self, low: int, high: int) -> list[float]:
        """Fisher and Yates's shuffle. The calculator's own method is not published."""
        numbers = list(map(float, range(min(low, high), max(low, high) + 1)))
        for at in range(len(numbers) - 1):
            other = int(self.integer(at, len(numbers) - 1))
            numbers[at], numbers[other] = numbers[other], numbers[at]
        return numbers
