"""Why simulated games give no estimate, or one that is not to be trusted."""

TOO_LARGE = "The simulated results are too large to average."
HEAVY_TAIL = "A few extreme games make up most of the spread (a heavy tail), so do not trust this interval."


def none_met_the_condition(trials: int) -> str:
    return f"None of the {trials:,} simulated games met the condition."


def none_had_a_value(trials: int) -> str:
    return f"None of the {trials:,} simulated games ended with a value for it."
