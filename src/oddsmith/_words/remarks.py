"""What is said around an answer, a solution, a sweep or a comparison when it is shown."""

from collections.abc import Collection, Sequence

from oddsmith._words.audience import has_flags
from oddsmith._words.labels import counted, within_a_sentence

NO_DECISIONS = "Nobody has a decision to make."
NO_PROVED_MOVES = (
    "This game’s values are rounded, so a list could not say for certain which moves are best. "
    "Play with hints on to see each move’s value."
)
ONLY_SIMULATED = "Only a simulation was asked for."
KEY_TO_DIAMONDS = "Expected, with the range that chance explains"
KEY_TO_BARS_AND_DIAMONDS = "Bars: observed. Diamonds: expected, with the range that chance explains."
FIRST_ABOVE_ZERO = "The first above 0 in each row is shaded."
WORKING_IS_CUT = "The rest is left out here. The lab's Theory tab has it all."
HOW_TO_CORRECT_A_READING = "If that is wrong, see --layout and --column in `oddsmith compare --help`."
HOW_TO_SEE_A_GAME = "For one game's rules, results and strategies: oddsmith games NAME"
EVERY_GAMES_STRATEGIES = {
    "best": "Plays as well as is possible, and expects any opponent to do so too.",
    "exploit": "The best reply to the opponent's strategy. It does not learn a person's habits.",
    "random": "Any option, all equally likely.",
}


def no_theory(reason: str) -> str:
    return f"No theory. {reason}"


def no_answer(label: str, reason: str) -> str:
    return f"{label}: no answer. {reason}"


def simulated_with(seed: int) -> str:
    return f"Simulated with seed {seed}."


def estimated_from(games: int, seed: int, interval: str | None) -> str:
    source = f"From {counted(games, 'simulated game')}, seed {seed}."
    if not has_flags():
        source = f"From {counted(games, 'simulated game')}."
        return f"{source} Likely range (95% interval): {interval}." if interval else source
    return f"95% interval: {interval}. {source}" if interval else source


def chart_is_cut(shown: int, values: int) -> str:
    return f"The chart has only the {shown} likeliest of the {values:,} values."


def mistakes_found(count: int) -> str:
    return f"Found {counted(count, 'mistake')}." if count else "No mistakes found."


def goal(sentence: str, *, is_high_good: bool, player: str | None) -> str:
    """What a move's value is, to follow "That is". `player` is None if there is only one."""
    what = within_a_sentence(sentence)
    way = "higher" if is_high_good else "lower"
    if player is None:
        return f"{what}, with best play; {way} is better"
    return f"{what}, with best play; {way} is better for {player}"


def that_is_the_goal(goal: str) -> str:
    return f"That is {goal}."


def one_of_many_starts(goal: str) -> str:
    return (
        "There are too many ways for this game to start to solve them all, so here is one of them. "
        f"Each value is {goal}."
    )


def who_wants_what(meaning: str, players: Sequence[str], *, is_high_good: bool) -> str:
    ways = ("high", "low") if is_high_good else ("low", "high")
    wishes = "; ".join(f"{way} is good for {player}" for player, way in zip(players, ways, strict=False))
    return f"{meaning}: {wishes}."


def to_move(player: str, seen: Sequence[str], prompt: str) -> str:
    lead = "Your move" if player == "you" else f"{player} to move"
    return f"{lead} (after seeing {'; '.join(seen)}). {prompt}" if seen else f"{lead}. {prompt}"


def more_openings(shown: int, openings: int) -> str:
    if has_flags():
        others = counted(openings - shown, "other decision")
        return f"The game can begin with {others}: see --json, or pick one with --at."
    return f"These are the first {shown} of {openings:,} ways for the game to open. For any other, play with hints on."


def more_best_moves(shown: int, decisions: int) -> str:
    return f"These are the first {shown} of {decisions:,}. For any other, play with hints on."


def about_cells(first: str, others: int, remark: str) -> str:
    """A remark on the cell of a sweep whose rules are `first`, and on so many others."""
    if others:
        return f"{first} and {counted(others, 'other cell')}: {remark}"
    return f"{first}: {remark}"


def more_remarks(count: int) -> str:
    if has_flags():
        return f"There are {count} more such notes: see --json."
    return f"There are {count} more such notes."


def more_rows(count: int) -> str:
    return f"There are {count:,} more rows."


def kinds_of_cell(kinds: Collection[str | None]) -> str:
    """The key to the marks in a sweep over two rules. None is the kind of a cell that has no answer."""
    simulated = "~ is simulated (--json has the intervals)" if has_flags() else "~ is simulated"
    meanings = {"bounded": "b is bounded", "estimated": simulated, None: "- has no answer"}
    marked = [meaning for kind, meaning in meanings.items() if kind in kinds]
    if not marked:
        return "Every cell is exact."
    if "exact" in kinds:
        marked.append("the rest are exact")
    return "; ".join(marked) + "."


def key_to_heat_map(*, is_exact: bool) -> str:
    if is_exact:
        return "Every cell is exact."
    return "~ is simulated, and – has no answer. The table says what each cell is."


def bars_twin(subject: str, bars: list[str], *, is_whole: bool) -> str:
    """What a screen reader says in place of a bar chart that has no table."""
    told = f"A bar chart of {subject}." if is_whole else f"A bar chart of {subject}, to be completed."
    return f"{told} {'; '.join(bars)}." if bars else told


def chart_twin(chart: str, subject: str) -> str:
    """What a screen reader says in place of a chart."""
    return f"A {chart} of {subject}. The table below has its numbers."


def how_it_was_read(sheet: str, layout: str, games: int, *, is_sideways: bool) -> str:
    """`Read as a tally, with a row for each value: 60 games.`"""
    subject = f"Sheet {sheet} was read" if sheet else "Read"
    way = "sideways, as" if is_sideways else "as"
    return f"{subject} {way} {layout}: {counted(games, 'game')}."


def no_finite_value(rule: str, values: Sequence[str]) -> str:
    return f"No finite value for {rule} = {', '.join(values)}"


def before_and_after_the_end(position: str, results: str) -> str:
    return f"Before the last turn: {position}\nAt the end: {results}"
