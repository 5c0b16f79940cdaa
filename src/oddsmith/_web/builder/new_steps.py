"""The steps that can be added to a block, each ready made so that the sheet still reads."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from oddsmith._questions.syntax import Expression, constant
from oddsmith._rulesheets import syntax
from oddsmith._rulesheets.results import ending
from oddsmith._rulesheets.syntax import Branch, Change, Draw, Finish, If, Item, Leave, Repeat, Roll, Sheet, Step, Thing
from oddsmith._rulesheets.text.checks import never_goes_on
from oddsmith._web.builder.amounts import latest_subject, subjects
from oddsmith._web.builder.conditions import new_condition
from oddsmith._web.builder.controls import Button, Edit, Edited, Group, Piece
from oddsmith._web.builder.names import fresh, spoken
from oddsmith._web.builder.places import Place, id_of, inserted, loops_around, steps_in, with_block
from oddsmith._web.builder.scope import NUMBER, Scope, name
from oddsmith._web.builder.secrets import secret_names, with_two_players

_VERBS = {"die": "Roll", "coin": "Flip", "spinner": "Spin", "bag": "Draw from", "deck": "Draw from"}
_GIVES = {"die": "face", "coin": "side", "spinner": "spin", "bag": "pick", "deck": "card"}
SCORES = "score", "points", "rolls", "turns", "hits", "streak", "prizes"
SUMS = "total", "result", "profit", "gap", "best"
MOVES = "move", "choice", "call"


class _Offer(NamedTuple):
    """`family` gives the button the colour that its step will have."""

    family: str
    words: str
    edit: Edit


def verb_for(thing: Thing) -> str:
    """What one does with a thing."""
    return _VERBS[thing.kind]


def usual_name(thing: Thing) -> str:
    """What one item from a thing is called, unless its author says otherwise."""
    return _GIVES[thing.kind]


def use_of(scope: Scope, thing: Thing) -> Roll | Draw:
    """A step that takes one item from a thing."""
    usual = usual_name(thing)
    given = fresh(scope.sheet, usual, f"second_{usual}", f"third_{usual}")
    return Draw(thing.name, given) if thing.kind in ("bag", "deck") else Roll(thing.name, given)


def _end_of(steps: Sequence[Step]) -> int:
    """Nothing after a step that ends the game would ever be done."""
    return next((at for at, step in enumerate(steps) if never_goes_on(step)), len(steps))


def added(sheet: Sheet, block: Place, *new: Step) -> Edited:
    """With steps at the end of a block. A new score is recorded, as it would be if the results were not listed."""
    place = (*block, _end_of(steps_in(sheet, block)))
    longer = inserted(sheet, place, *new)
    if sheet.results and isinstance(new[0], syntax.Set | Change) and new[0].name not in sheet.names:
        longer = replace(longer, results=(*sheet.results, new[0].name))
    return Edited(longer, id_of(place), "Added a step.")


def _chance(scope: Scope, block: Place) -> Iterator[_Offer]:
    sheet = scope.sheet
    plain = [each for each in (syntax.DIE, syntax.COIN) if all(thing.name != each.name for thing in sheet.things)]
    for thing in (*sheet.things, *plain):
        words = f"{verb_for(thing)} {'a ' if thing in plain else ''}{spoken(thing.name)}"
        yield _Offer("chance", words, partial(lambda thing: added(sheet, block, use_of(scope, thing)), thing))
    for bag in scope.bags:
        said, holds = spoken(bag.name), scope.things[bag.name]
        drawn = [name(word) for word in scope.names if scope.holds(name(word)).kind == holds.kind]
        item = drawn[-1] if drawn else constant(holds.values[0] if holds.values else 1)
        yield _Offer("bag", f"Put something in {said}", partial(added, sheet, block, syntax.Put(item, bag.name)))
        yield _Offer(
            "bag", f"Take something out of {said}", partial(added, sheet, block, syntax.Remove(item, bag.name))
        )
        yield _Offer("bag", f"Refill {said}", partial(added, sheet, block, syntax.Refill(bag.name)))


def _scores(scope: Scope, block: Place) -> Iterator[_Offer]:
    sheet = scope.sheet
    kept = [step.name for step in syntax.walk(sheet.steps) if isinstance(step, Change)]

    def adding(word: str | None) -> Edited:
        return added(sheet, block, Change(word or fresh(sheet, *SCORES), "+", constant(1)))

    def setting() -> Edited:
        numbers = [each for each in subjects(scope)["Names"] if scope.holds(each).is_like(NUMBER)]
        value = latest_subject(scope) or constant(0)
        if len(numbers) > 1 and value == numbers[0]:
            value = Expression("arithmetic", (numbers[1], numbers[0]), ("+",))
        wishes = SUMS if value.detail in ("total", ("+",)) else SUMS[1:]
        return added(sheet, block, syntax.Set(fresh(sheet, *wishes), value))

    for word in dict.fromkeys(kept):
        yield _Offer("score", f"Add to {spoken(word)}", partial(adding, word))
    yield _Offer("score", "Add to a new score" if kept else "Add to a score", partial(adding, None))
    for word in dict.fromkeys(kept):
        yield _Offer(
            "score", f"Set {spoken(word)} back to 0", partial(added, sheet, block, syntax.Set(word, constant(0)))
        )
    yield _Offer("score", "Set a name to …", setting)


def _choosing(sheet: Sheet, block: Place) -> Edited:
    options = Item(constant("roll")), Item(constant("stop"))
    choice = syntax.Choose(sheet.players[0] if sheet.players else "you", options, fresh(sheet, *MOVES))
    return _with_choices(replace(sheet, players=sheet.players or ("you",)), block, choice)


def _with_choices(sheet: Sheet, block: Place, *choices: syntax.Choose) -> Edited:
    """With a first choice comes a goal, so that there is a best way to play."""
    scores = [step.name for step in syntax.walk(sheet.steps) if isinstance(step, Change)]
    is_aimless = not sheet.goal and scores and not ending(sheet, Finish("end"))
    goal = syntax.Goal(True, scores[0]) if is_aimless else sheet.goal
    return added(replace(sheet, goal=goal), block, *choices)


def _secrets(scope: Scope, block: Place) -> Iterator[_Offer]:
    """A secret needs someone to keep it from, so each of these makes it a game for two."""
    sheet = with_two_players(scope.sheet)

    def choosing(*players: str) -> Edited:
        options = Item(constant(1)), Item(constant(2))
        choices = (syntax.Choose(each, options, fresh(sheet, f"{each}_move"), is_secret=True) for each in players)
        return _with_choices(sheet, block, *choices)

    def taking(thing: Thing) -> Edited:
        """It goes to the first player who has had none from that thing."""
        steps = [step for step in syntax.walk(sheet.steps) if isinstance(step, Roll | Draw)]
        served = [step.player for step in steps if step.thing == thing.name]
        player = min(sheet.players, key=served.count)
        called = fresh(sheet, f"{player}_{'card' if thing in scope.bags else usual_name(thing)}")
        return added(sheet, block, replace(use_of(scope, thing), name=called, is_secret=True, player=player))

    yield _Offer("choose", "Both choose at the same time", partial(choosing, *sheet.players[:2]))
    yield _Offer("choose", "A secret choice", partial(choosing, sheet.players[0]))
    for thing in sheet.things or (syntax.DIE,):
        words = f"{verb_for(thing)} {spoken(thing.name)} so that only one player sees"
        yield _Offer("chance", words, partial(taking, thing))
    if names := secret_names(scope):
        yield _Offer("choose", "Show a secret", partial(added, scope.sheet, block, syntax.Show(tuple(names[-2:]))))


def _flow(scope: Scope, block: Place) -> Iterator[_Offer]:
    sheet, test = scope.sheet, new_condition(scope)
    steps, add = steps_in(sheet, block), partial(partial, added, sheet, block)
    above = steps[: _end_of(steps)]

    def around(loop: Repeat) -> Edited:
        """Waiting for something is mostly about how long it takes, so in a game with no score the turns are counted."""
        new = with_block(sheet, block, (loop, *steps[len(above) :]))
        if loop.until and not any(isinstance(step, Change) for step in syntax.walk(sheet.steps)):
            new = added(new, (*block, 0, 0), Change(fresh(sheet, "turns", *SCORES), "+", constant(1))).sheet
        return Edited(new, id_of((*block, 0)), "Added a repeat.")

    def until() -> Edited:
        roll = use_of(scope, next((each for each in sheet.things if each not in scope.bags), sheet.thing("die")))
        inside = Scope.of(inserted(sheet, (*block, len(above)), roll)).at((*block, len(above) + 1))
        return added(sheet, block, Repeat((roll,), until=new_condition(inside)))

    # An If is more often about what came up than about the score.
    scores = {step.name for step in syntax.walk(sheet.steps) if isinstance(step, Change)}
    if asked := new_condition(replace(scope, names=tuple(each for each in scope.names if each not in scores))) or test:
        yield _Offer("if", "If …", add(If((Branch(asked, ()),))))
        yield _Offer("if", "If … otherwise …", add(If((Branch(asked, ()), Branch(None, ())))))
    yield _Offer("repeat", "Repeat … times", add(Repeat((), constant(3))))
    yield _Offer("repeat", "Repeat until …", until)
    if above and test:
        yield _Offer("repeat", "Repeat the steps above … times", partial(around, Repeat(above, constant(3))))
        yield _Offer("repeat", "Repeat the steps above until …", partial(around, Repeat(above, until=test)))
    yield _Offer("choose", "A player’s choice", partial(_choosing, sheet, block))


def endings(sheet: Sheet, block: Place) -> dict[str, Step]:
    """The steps that nothing can follow, by their words."""
    found: dict[str, Step] = {"Win": Finish("win"), "Lose": Finish("lose")}
    if len(sheet.players) > 1:
        found = {f"{spoken(player).capitalize()} wins": Finish("win", player) for player in sheet.players}
    found["End"] = Finish("end")
    if loops_around(sheet, block):
        found["Stop repeating"] = Leave()
    return found


def _ends(scope: Scope, block: Place) -> Iterator[_Offer]:
    sheet, test = scope.sheet, new_condition(scope)
    steps, found = steps_in(sheet, block), endings(sheet, block)
    is_open = _end_of(steps) == len(steps)
    (first, winning), (second, losing) = list(found.items())[:2]
    if test:
        deciding = If((Branch(test, (winning,), is_inline=True),))
        if is_open and not loops_around(sheet, block):
            yield _Offer(
                "end", f"{first} if …, otherwise {second.lower()}", partial(added, sheet, block, deciding, losing)
            )
        else:
            yield _Offer("end", f"{first} if …", partial(added, sheet, block, deciding))
    if is_open:
        yield from (_Offer("end", words, partial(added, sheet, block, step)) for words, step in found.items())


def palette(scope: Scope, block: Place) -> Group:
    """Every step that fits at the end of a block, folded behind one button."""
    scope = scope.at((*block, _end_of(steps_in(scope.sheet, block))))
    shelves: list[Piece] = []
    kinds = {"Chance": _chance, "Scores": _scores, "What happens next": _flow, "The end": _ends, "Secrets": _secrets}
    for title, offers in kinds.items():
        if buttons := [Button(family, words, edit) for family, words, edit in offers(scope, block)]:
            shelves.append(Group("shelf-of-steps", [title, *buttons]))
    return Group("palette", shelves, "+ Add a step", "Add a step inside" if block else "")
