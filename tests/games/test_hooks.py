"""Hooks: who has them, who inherits them, and what is asked of a user's own shortcut."""

from fractions import Fraction
from typing import Annotated, NamedTuple

import pytest

from oddsmith import Budget, End, Game, OddsmithError, ask, check, games, hook, maximize, simulate, solve, strategy
from oddsmith._lessons.versions import versions
from oddsmith._rules.game import HOOKS
from oddsmith._rules.hooks import has_hook, hook_of, how_to_play
from oddsmith._sampling.threads import Threads
from oddsmith._study.engine import Engine
from oddsmith.lessons import Lesson, Task
from oddsmith.shortcuts import Interval, OutOf, Shortcut, Step

every_hook = pytest.mark.parametrize("name", HOOKS)


def uses_every_hook(game):
    """Each front end's way to a hook, none of which may mistake something else for one."""
    assert versions(Engine.of(game), 1, 2)[1].tasks
    assert (list(hook_of(game, Game.what_ifs)()), hook_of(game, Game.printable_pieces)()) == ([], {})
    assert (hook_of(game, Game.class_activity)(), how_to_play(game), check(game).findings) == (None, [], ())
    assert "<table" in ask(game, trials=10)._repr_html_() and game._repr_html_()


def made(members, *bases):
    return type("Made", bases or (Game,), {"__module__": __name__, **members})


@every_hook
def test_a_rule_may_have_a_hooks_name(name):
    def turn(self, state, table):
        return End(x=table.roll(getattr(self, name)))

    kind = made({"__annotations__": {name: int}, name: 3, "turn": turn})
    assert [ask(game, "E(x)").fraction for game in (kind(), kind(**{name: 5}))] == [2, 3]
    uses_every_hook(kind())
    needs_a_value = made({"__annotations__": {name: int}, "turn": turn})
    assert ask(needs_a_value(7), "E(x)").fraction == 4
    with pytest.raises(OddsmithError, match="has no default"):
        needs_a_value()


@every_hook
def test_so_may_a_method_or_a_strategy(name):
    def turn(self, state, table):
        return End(x=getattr(self, name)(table))

    helper = {name: lambda self, table: table.roll(3)}
    mixin = type("Mixin", (), helper)
    for kind in (made({**helper, "turn": turn}), made({"turn": turn}, Game, mixin), made({"turn": turn}, mixin, Game)):
        assert ask(kind(), "E(x)").fraction == 2
        uses_every_hook(kind())
    choice = {"turn": lambda self, state, table: End(x=table.choose("player", [1, 2])), "goal": maximize("x")}
    game = made({**choice, name: strategy(lambda self, decision: 1)})()
    assert (ask(game, "E(x)", strategies={"player": name}).fraction, solve(game).notes) == (1, ())


def test_a_rule_with_a_hooks_name_hides_no_inherited_hook():
    class Ours(games.Bingo):
        shortcut: int = 3

    assert (Ours().shortcut, ask(Ours(), "E(calls)", trials=0).fraction) == (3, Fraction(8491934, 205275))


def test_a_misspelt_hook_and_a_broken_one_are_explained(game_file, oddsmith):
    rules = "class Coin(Game):\n  def turn(self, state, table): return End(x=table.flip())\n  @hook\n  "
    assert "Did you mean 'lesson'?" in oddsmith("ask", game_file(rules + "def lessons(self, table): pass")).err
    broken = game_file(rules + "def shortcut(self): yield 1 / 0")
    assert "game.py, line 5" in oddsmith("ask", broken).err


def test_a_subclass_with_new_defaults_and_words_keeps_every_hook():
    class Small(games.Spies):
        """A short walk."""

        steps = 2

        def describe(self, view):
            return "A wall."

    assert how_to_play(Small()) == ["A short walk.", *how_to_play(games.Spies(steps=2))]
    assert versions(Engine.of(Small()), 1, 2) == versions(Engine.of(games.Spies(steps=2)), 1, 2)
    assert "The spy's best plan:" in solve(Small()).notes


def test_a_subclass_that_plays_differently_keeps_the_words_with_a_warning(game_file, oddsmith, tmp_path):
    class Sudden(games.Craps):
        """One roll decides."""

        def turn(self, state, table):
            return End(win=sum(table.dice(2)) > 7)

    own, warning, *borrowed = how_to_play(Sudden())
    assert (own, borrowed) == (
        "One roll decides.",
        how_to_play(games.Craps()),
    ) and "changes the rules of Craps" in warning
    (lesson,) = versions(Engine.of(Sudden()), 1, 1)
    assert "is this game fair?" in lesson.tasks["Predict"][0].text and "written for Craps" in lesson.readings[0]
    assert not any(task.look_for for tasks in lesson.tasks.values() for task in tasks)
    source = (
        "from oddsmith import games\nclass Sudden(games.Craps):\n  def turn(self, state, table): return End(win=True)"
    )
    assert oddsmith("print", "key", game_file(source), "--out", tmp_path / "key.pdf").code == 0


class Lenient:
    def _has_bingo(self, card, called):
        return bool(called)


@pytest.mark.parametrize(
    "kind",
    [
        made({"_has_bingo": Lenient._has_bingo}, games.Bingo),
        made({}, Lenient, games.Bingo),
        made({}, made({"_has_bingo": Lenient._has_bingo}, games.Bingo)),
        made({"__post_init__": lambda self: None}, games.Bingo),
        made({"derived": {"twice": "2 * calls"}}, games.Bingo),
        made({"__annotations__": {"size": Annotated[int, (1, 99)]}, "size": 16, "per_column": 16}, games.Bingo),
    ],
)
def test_it_loses_what_stands_in_for_the_rules(kind):
    assert hook_of(kind(), Game.shortcut)() is None and hook_of(kind(), Game.class_activity)() is None
    assert not has_hook(kind(), Game.shortcut) and kind().picture


def test_words_that_the_rules_read_are_rules():
    class Named(Game):
        def turn(self, state, table):
            return End(x=len(self.describe(None)))

        def describe(self, view):
            return "a"

        @hook
        def shortcut(self):
            yield {"x": 1}, 1

    assert ask(made({"describe": lambda self, view: "ab"}, Named)(), "E(x)").fraction == 2


class Ahead(NamedTuple):
    by: int = 0


class Tosses(Game):
    coins: int = 2
    claims: str = "[({'heads': 0}, F(1, 4)), ({'heads': 1}, F(1, 2)), ({'heads': 2}, F(1, 4))]"

    def start(self, table):
        return Ahead()

    def turn(self, state, table):
        return End(heads=state.by + sum(table.flip() for _ in range(self.coins)), coins=self.coins)

    @hook
    def shortcut(self):
        return eval(self.claims, {"F": Fraction})


@pytest.mark.parametrize(
    ("claims", "complaint"),
    [
        ("[({'heads': 0}, F(1, 4)), ({'heads': 1}, F(1, 2))]", "add up to 3/4, not 1"),
        ("[({'heads': 0}, 0.5), ({'heads': 1}, 0.5)]", "A float may have been rounded"),
        ("[({'heads': 0}, 2), ({'heads': 1}, -1)]", "not some results and their exact chance"),
        ("[(0, 1)]", "not some results and their exact chance"),
        ("[({'heads': n}, F(1, 3)) for n in range(3)]", "heads = 0 the chance 1/3, but the rules give it 1/4"),
    ],
)
@pytest.mark.parametrize("question", ["E(heads)", "Max(heads)"])
def test_a_wrong_shortcut_is_refused(claims, complaint, question):
    with pytest.raises(OddsmithError, match=complaint):
        ask(Tosses(claims=claims), question, trials=0)


def test_a_shortcut_too_large_to_compare_is_still_held_against_simulation():
    answer = ask(Tosses(coins=60), "E(heads)", seed=1, trials=500, budget=Budget(paths=20_000))
    assert answer.kind != "exact" and abs(answer.value - 30) < 1


def test_plain_outcomes_answer_only_for_the_usual_start_and_strategies():
    class Choice(Game):
        goal = maximize("x")

        def turn(self, state, table):
            return End(x=table.choose("player", [1, 3]), y=2)

        @hook
        def shortcut(self):
            yield {"x": 3}, 1

    assert [ask(Choice(), each).fraction for each in ("E(x)", "Min(x)", "Count(x)", "E(y)")] == [3, 1, 2, 2]
    assert ask(Choice(), "E(x)", strategies={"player": "random"}).fraction == 2
    assert ask(Tosses(), "E(heads)", at={"by": 5}).fraction == 6
    assert ask(Tosses(claims="[]"), "E(heads)").fraction == 1


class Own(Shortcut):
    example_of_heads = (True,)

    def outcomes(self, situation, asked):
        near = Interval(Fraction(499, 1000), Fraction(501, 1000))
        return [({"heads": 0}, near), ({"heads": 1}, near)]

    def example(self, situation, results):
        return self.example_of_heads

    def steps(self, situation, asked):
        yield Step("Count", lines=[(asked.subject, "=", OutOf(2, 4)), ("more", "=", Fraction(1, 3**20))], final=True)


def test_a_shortcut_may_give_bounds_examples_and_steps(monkeypatch):
    game = made({"shortcut": hook(lambda self: Own())}, Tosses)(coins=1)
    answer = ask(game, "P(heads = 1)", trials=0, explain=True)
    assert (answer.kind, answer.value) == ("bounded", 0.5) and 0.001 <= answer.theory.error < 0.0011
    assert "heads = 1 = 2/4 = 1/2" in str(answer) and "more ≈ 2.86797e-10" in str(answer)
    assert ask(game, "Max(heads)").witness[-1].outcome == End(heads=1, coins=1)
    monkeypatch.setattr(Own, "example_of_heads", (False,))
    with pytest.raises(OddsmithError, match="does not have the results that it stands for"):
        ask(game, "Max(heads)")


def test_a_shortcut_may_simulate_with_the_streams_own_words():
    import numpy

    from oddsmith import streams

    class Die(Game):
        def turn(self, state, table):
            table.tally("face", table.roll(1000))
            return End()

    class Rolls(Shortcut):
        def games(self, situation, seed):
            self.key = streams.seed_key(seed)
            return self

        def codes(self, first, last):
            keys = streams.mix(self.key + numpy.arange(first + 1, last + 1, dtype=numpy.uint64) * streams.GAMMA)
            return streams.below(streams.mix(keys + streams.GAMMA), numpy.uint64(999))

        def results(self, code):
            return {"face": code + 1}

    engine = Engine.of(made({"shortcut": hook(lambda self: Rolls())}, Die)())
    batch = engine.shortcut.simulator(engine, 7, Threads()).batch(0, 50, True)
    assert [batch.rows[index] for index in batch.order] == [
        ((), (("face", face),)) for face in simulate(Die(), 50, seed=7).columns()["face"]
    ]


def test_check_points_out_a_hook_that_was_not_marked_but_not_a_helper_or_strategy_of_that_name():
    class Forgetful(Game):
        def turn(self, state, table):
            return End(x=table.choose("player", self.shortcut()))

        def shortcut(self):
            return 1, 2

        @strategy
        def guide(self, decision):
            return 1

        def how_to_play(self):
            yield "Choose."

    found = check(Forgetful())
    assert not found
    assert [note.split("`")[1] for note in found.notes if "@hook" in note] == ["how_to_play"]


def thirds(self):
    """What a die of three sides gives, if `x` is whether it shows a 1."""
    return [({"x": 1}, Fraction(1, 3)), ({"x": 0}, Fraction(2, 3))]


class Thirds:
    shortcut = hook(thirds)


class Die(Game):
    SIDES = 3
    shortcut = hook(thirds)

    def turn(self, state, table):
        return End(x=int(table.roll(self.SIDES + getattr(self, "more", 0)) == 1))


class Mixed(Game, Thirds):
    def turn(self, state, table):
        return End(x=int(table.roll(3) == 1))


def test_a_shortcut_is_lost_to_a_constant_made_a_rule_a_rule_that_is_sought_and_a_new_turn_over_a_mixin():
    class AnySides(Die):
        SIDES: int = 3

    class More(Die):
        more: int = 1

    class Remixed(Mixed):
        def turn(self, state, table):
            return End(x=int(table.roll(4) == 1))

    assert has_hook(AnySides(), Game.shortcut) and has_hook(Mixed(), Game.shortcut)
    for game in (AnySides(SIDES=4), More(), Remixed()):
        assert not has_hook(game, Game.shortcut)
        assert ask(game, "E(x)").fraction == Fraction(1, 4)


class Three(Shortcut):
    def outcomes(self, situation, asked):
        return [({"heads": 3}, 1)] if asked.measure == "Max" else None

    def values(self, decision):
        return [9, 1]


def test_a_small_game_holds_every_kind_of_answer_to_its_rules():
    with pytest.raises(OddsmithError, match=r"gives 3 for Max\(heads\), but the rules give 2"):
        ask(made({"shortcut": hook(lambda self: Three())}, Tosses)(), "Max(heads)", trials=0)

    def stalls(self, state, table):
        return End(x=1) if state == () and table.flip() else "stuck"

    with pytest.raises(OddsmithError, match="the rules give"):
        ask(made({"turn": stalls, "shortcut": hook(lambda self: [({"x": 1}, 1)])}, Game)(), "P(ends)", trials=0)

    def chooses(self, state, table):
        return End(x=table.choose("player", [1, 2]))

    chooser = {"turn": chooses, "goal": maximize("x")}
    with pytest.raises(OddsmithError, match="the rules give"):
        solve(made({**chooser, "shortcut": hook(thirds)}, Game)())
    (first,) = solve(made({**chooser, "shortcut": hook(lambda self: Three())}, Game)()).decisions
    assert [move.theory.fraction for move in first.moves] == [1, 2]


def test_a_shortcut_is_not_asked_about_another_start_unless_it_says_that_it_allows_for_one():
    game = made({"shortcut": hook(lambda self: Own())}, Tosses)(coins=60)
    assert ask(game, "E(heads)", trials=0).kind == "bounded"
    assert ask(game, "E(heads)", at={"by": 3}, trials=0, budget=Budget(turn_paths=100)).theory is None


@pytest.mark.parametrize(
    ("members", "complaint"),
    [
        ({"shortcut": hook(lambda self: [({"heads": 0}, Fraction(26, 27))])}, "add up to 26/27"),
        ({"shortcut": hook(lambda self: [({"heads": 1}, 1)])}, "the rules give it 1/4"),
        ({"shortcut": hook(lambda self: Fraction(1, 2))}, "returned Fraction"),
        ({"lesson": hook(lambda self: None)}, "takes 1 positional argument"),
        ({"lesson": hook(lambda self, table: Lesson([Task("Why?")], []))}, "did not return a lesson"),
        ({"printable_pieces": hook(lambda self: ["spinner"])}, "did not return pieces"),
    ],
)
def test_check_finds_a_mistake_in_a_hook_and_gives_a_line(members, complaint):
    (finding,) = check(made(members, Tosses)())
    assert complaint in finding.problem and finding.line


def test_a_task_may_give_its_questions_as_text():
    lesson = Lesson({"Work": [Task("How many?", ["E(heads)"]), Task("And now?", "Max(heads)")]}, ["heads"])
    (version,) = versions(Engine.of(made({"lesson": hook(lambda self, table: lesson)}, Tosses)()), 1, 1)
    assert [task.questions[0].text for task in version.tasks["Work"]] == ["E(heads)", "Max(heads)"]
