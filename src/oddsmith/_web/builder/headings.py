"""The rest of a sheet: its title and About, its rules, players, results and goal, and its questions."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from oddsmith._errors import OddsmithError
from oddsmith._questions.game_words import is_plural
from oddsmith._questions.parser import opens_as_formula, parse_question
from oddsmith._questions.writer import write_question
from oddsmith._rulesheets.results import ending
from oddsmith._rulesheets.syntax import Ask, Choose, Finish, Goal, Heading, Rule, Sheet, WithPlayer, walk
from oddsmith._web.builder import names
from oddsmith._web.builder.amounts import NUMBERS, number_in, typed_expression
from oddsmith._web.builder.controls import Box, Button, Choice, Edited, Menu, Piece, Refusal, Row, removal
from oddsmith._web.builder.items import CHANCES
from oddsmith._web.builder.names import spoken
from oddsmith._web.builder.places import comments_of, spliced
from oddsmith._web.builder.scope import NUMBER, Scope, name
from oddsmith._web.builder.secrets import PLAYER_NAMES, with_another_player, with_two_players
from oddsmith._words import questions as question_words

_RULE_NAMES = "cost", "reward", "target", "tries", "skill", "rounds", "limit"
_MOST_PLAYERS = 6


def _comments(sheet: Sheet, heading: Heading) -> list[str]:
    return [text for which, line in sheet.headings if which == heading for text in comments_of(line)]


def _one_line(text: str) -> str:
    return " ".join(text.split())


def title(sheet: Sheet) -> Row:
    """What the game is called."""
    return Row(
        "game", [Box("title", "The game’s name", sheet.title, lambda text: replace(sheet, title=_one_line(text)))]
    )


def about(sheet: Sheet) -> Row:
    """What it is about."""

    def typed(text: str) -> Sheet:
        return replace(sheet, about="\n".join(filter(None, map(_one_line, text.splitlines()))))

    comments = _comments(sheet, "title") + _comments(sheet, "about")
    return Row("game-about", [Box("about", "About the game", sheet.about, typed)], comments=comments)


def _rule(sheet: Sheet, at: int) -> Row:
    rule = sheet.rules[at]

    def named(text: str) -> Sheet | Edited:
        is_same = names.typed_name(text) == rule.name
        return sheet if is_same else names.renamed(sheet, rule.name, names.free_name(sheet, text))

    def valued(text: str) -> Sheet:
        return replace(sheet, rules=spliced(sheet.rules, at, replace(rule, text=text)))

    def typed(text: str) -> Sheet:
        if number_in(typed_expression(text)) is None:
            raise Refusal("A rule is a number, such as 5, 0.3, 70% or 3/5.")
        return valued("".join(text.split()))

    def removed() -> Edited:
        names.need_unused(rule.name, names.readers_of(sheet, rule.name))
        return Edited(replace(sheet, rules=spliced(sheet.rules, at)), "rules-add1", "Removed the rule.")

    taken, is_chance = names.taken(sheet), 0 < rule.value < 1
    wishes = [Choice(word, partial(named, word)) for word in _RULE_NAMES if word not in taken]
    values = {"Numbers": tuple(map(str, NUMBERS))} | CHANCES
    if names.readers_of(sheet, rule.name):
        values = CHANCES if is_chance else {"Numbers": values["Numbers"]}
    choices = [Choice(text, partial(valued, text), group) for group, texts in values.items() for text in texts]
    pieces: list[Piece] = [
        "Rule",
        Menu("label", "Name of the rule", spoken(rule.name), wishes, named),
        "is",
        Menu("value", f"Value of {spoken(rule.name)}", rule.text, choices, typed),
        removal(f"the rule {spoken(rule.name)}", removed),
    ]
    return Row(f"rule-{at}", pieces, rule.line, comments_of(rule))


def rules(sheet: Sheet) -> list[Row]:
    """The numbers that What if can change."""

    def longer() -> Edited:
        rule = Rule(names.fresh(sheet, *_RULE_NAMES), "5")
        return Edited(replace(sheet, rules=(*sheet.rules, rule)), f"rule-{len(sheet.rules)}", "Added a rule.")

    return [
        *(_rule(sheet, at) for at in range(len(sheet.rules))),
        Row("rules", [Button("add", "Rule", longer, "Add a rule: a number that What if can change")]),
    ]


def _player(sheet: Sheet, at: int) -> Row:
    player = sheet.players[at]

    def named(text: str) -> Sheet:
        is_same = names.typed_name(text) == player
        return sheet if is_same else names.player_renamed(sheet, player, names.free_name(sheet, text))

    def removed() -> Edited:
        names.need_unused(player, (s for s in walk(sheet.steps) if isinstance(s, WithPlayer) and s.player == player))
        return Edited(replace(sheet, players=spliced(sheet.players, at)), "players-add1", "Removed the player.")

    taken = names.taken(sheet)
    choices = [Choice(word.capitalize(), partial(named, word)) for word in (*PLAYER_NAMES, "you") if word not in taken]
    menu = Menu("thing", f"Player {at + 1}", spoken(player).capitalize(), choices, named)
    return Row(f"player-{at}", [menu, removal(f"the player {spoken(player)}", removed)])


def players(sheet: Sheet) -> list[Row]:
    """Who chooses, or can win. A game of one needs none until it has a choice."""

    def longer() -> Edited:
        new = with_two_players(with_another_player(sheet))
        return Edited(new, f"player-{len(sheet.players)}", "Added a player.")

    words = "+ Add a player" if sheet.players else "+ Make it a game for two"
    adding = Button("add", words, longer if len(sheet.players) < _MOST_PLAYERS else None)
    rows = [_player(sheet, at) for at in range(len(sheet.players))]
    return [*rows, Row("players", [adding], comments=_comments(sheet, "players"))]


def results(sheet: Sheet, recorded: Sequence[str]) -> list[Row]:
    """A switch for each name. `recorded` has those that are on, whether or not the sheet lists them."""

    def switched(word: str) -> Sheet:
        new = [each for each in recorded if each != word] if word in recorded else [*recorded, word]
        new = [each for each in new if each not in ending(sheet, Finish("end")) or each in ("win", "winner")]
        is_goal = sheet.goal is not None and sheet.goal.name == word
        return replace(sheet, results=tuple(new), goal=None if is_goal else sheet.goal)

    switches: list[Piece] = []
    for word in names.recordable(sheet):
        is_needed = word in ending(sheet, Finish("end")) or list(recorded) == [word]
        switches.append(
            Button("result", spoken(word), None if is_needed else partial(switched, word), is_on=word in recorded)
        )
    return [Row("results", switches, comments=_comments(sheet, "results"))] if switches else []


def goal(scope: Scope, recorded: Sequence[str]) -> list[Row]:
    """What best play is for, in a game with choices."""
    sheet, aim = scope.sheet, scope.sheet.goal
    if not aim and not any(isinstance(step, Choose) for step in walk(sheet.steps)):
        return []

    def words(is_high: bool, word: str) -> str:
        if word == "win":
            return "to win" if is_high else "to lose"
        return f"{'high' if is_high else 'low'} {spoken(word)}"

    def aimed(is_high: bool, word: str) -> Sheet:
        return replace(sheet, goal=replace(aim or Goal(is_high, word), is_high=is_high, name=word))

    usual = "to win" if {"win", "winner"} & set(recorded) else "nothing yet"
    choices = [Choice(usual, partial(replace, sheet, goal=None))]
    for word in sheet.names:
        if scope.holds(name(word)).is_like(NUMBER):
            choices += [Choice(words(is_high, word), partial(aimed, is_high, word)) for is_high in (True, False)]
    menu = Menu("verb", "The goal", words(aim.is_high, aim.name) if aim else usual, choices)
    return [Row("goal", ["The goal is", menu], aim.line if aim else 0, comments_of(aim) if aim else ())]


def _in_words(question: str) -> str:
    """A common formula, or a question kept from the menus, in the words of its answer."""
    with suppress(OddsmithError):
        query = parse_question(question)
        is_unworded = opens_as_formula(question) or question == write_question(query)
        if is_unworded and query.measure in ("P", "E", "Dist") and not query.score:
            subject, given = query.typed
            if query.measure == "P":
                said = question_words.chance_that("you win" if subject == "win" else subject)
            else:
                is_a_noun = query.subject.kind == "word" and not is_plural(subject)
                said = question_words.about(query.measure, subject, is_a_noun=is_a_noun)
            return f"{said} given that {given}" if given else said
    return question


def questions(sheet: Sheet) -> list[Row]:
    """Those that the game comes with. The button that keeps the question on show is beside its answer."""

    def put(at: int, text: str) -> Sheet:
        new = [replace(sheet.asks[at], text=_one_line(text))] if text.strip() else []
        return replace(sheet, asks=spliced(sheet.asks, at, *new))

    def kept(text: str) -> Edited:
        others = (ask for ask in sheet.asks if ask.text != _one_line(text))
        return Edited(
            replace(sheet, asks=(Ask(_one_line(text)), *others)),
            focus="question-opener",
            said="The game now opens with this question.",
        )

    rows = [
        Row(
            f"ask-{at}",
            [
                Box("question", f"Question {at + 1}", _in_words(ask.text), partial(put, at)),
                removal(f"question {at + 1}", partial(put, at, "")),
            ],
            ask.line,
            comments_of(ask),
        )
        for at, ask in enumerate(sheet.asks)
    ]
    return [*rows, Row("asks", [Box("keep", "", "", kept, is_unseen=True)])]
