"""Each step as a sentence of menus."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

from oddsmith._questions.syntax import Expression, constant
from oddsmith._rulesheets import syntax
from oddsmith._rulesheets.syntax import Change, Choose, Draw, Item, Roll, Sheet, Step
from oddsmith._web.builder import names, secrets
from oddsmith._web.builder.amounts import amount, going_on, how_many, offers
from oddsmith._web.builder.controls import Button, Choice, Edited, Group, Menu, Piece
from oddsmith._web.builder.items import item_pieces, next_item
from oddsmith._web.builder.names import spoken
from oddsmith._web.builder.new_steps import MOVES, SCORES, SUMS, endings, usual_name, verb_for
from oddsmith._web.builder.places import Place, spliced, step_at, with_step
from oddsmith._web.builder.scope import NUMBER, Holds, Scope, name

_Setter = Roll | Draw | syntax.Set | Change | Choose
_CHANGES = {"+": ("Add", "to"), "-": ("Subtract", "from"), "*": ("Multiply", "by"), "/": ("Divide", "by")}
_BACK_ONE = {"never": "and keep it out", "each": "and put it back"}
_BACK_SEVERAL = {"never": "and keep them out", "each": "putting each back", "after": "then put them all back"}
_ITEM_NAMES = "first", "second", "third", "mine", "yours", "colour", "number", "prize"
_LIST_NAMES = "dice", "hand", "pair", "throws", "sample"


@dataclass(frozen=True)
class _Sentence:
    """The step at a place, where `scope` has what is set above it."""

    scope: Scope
    place: Place

    @property
    def sheet(self) -> Sheet:
        return self.scope.sheet

    def put(self, **changes: Any) -> Sheet:
        """The sheet with some of the step's fields changed."""
        return with_step(self.sheet, self.place, replace(step_at(self.sheet, self.place), **changes))

    def setting(self, field: str) -> Callable[[object], Sheet]:
        return lambda value: self.put(**{field: value})

    def name_menu(self, step: _Setter, wishes: Sequence[str]) -> Menu:
        """A name that only this step sets is renamed everywhere, and so is any name that is typed over."""
        sheet, old = self.sheet, step.name
        is_sole = names.setters_of(sheet, old) == 1

        def chosen(new: str) -> Sheet | Edited:
            if is_sole:
                return names.renamed(sheet, old, new)
            is_a_new_score = sheet.results and old in sheet.results and new not in sheet.names
            return replace(self.put(name=new), results=(*sheet.results, new) if is_a_new_score else sheet.results)

        def typed(text: str) -> Sheet | Edited:
            new = names.typed_name(text)
            return chosen(new) if new in sheet.names else names.renamed(sheet, old, names.free_name(sheet, text))

        holds, taken = self.scope.given_by(step), names.taken(sheet)
        alike = [word for word in sheet.names if self.scope.holds(name(word)).is_like(holds)]
        choices = [Choice(spoken(word), partial(chosen, word), "Names in use") for word in alike]
        choices += [Choice(word, partial(chosen, word), "New names") for word in wishes if word not in taken]
        return Menu("label", "Name", spoken(old), choices, typed)

    def thing_menu(self, shown: str, things: Sequence[syntax.Thing], holds: Holds | None) -> Menu:
        """With `holds`, only things of that kind."""
        fitting = [each.name for each in things if not holds or self.scope.things[each.name].kind == holds.kind]
        choices = [Choice(spoken(word), partial(self.put, thing=word)) for word in fitting]
        return Menu("thing", "Which thing", spoken(shown), choices)

    def counted(self, step: Roll | Draw, field: str, count: Expression | None) -> Sheet | Edited:
        """One item becomes a list, or a list one item. Whatever reads the name goes on making sense."""
        sheet, was_list = self.put(**{field: count}), self.scope.given_by(step).is_list
        if was_list == (count is not None):
            return sheet
        usual = usual_name(sheet.thing(step.thing))
        if names.setters_of(sheet, step.name) > 1:
            return self.put(**{field: count}, name=names.fresh(sheet, usual if was_list else f"{usual}s"))
        follow = _as_one if was_list else partial(_as_list, self.scope.given_by(step).kind == "number")
        sheet = names.changed(sheet, partial(follow, name(step.name)))
        stem = step.name.rstrip("s0123456789")
        if not stem.endswith(usual):
            return sheet
        return names.renamed(sheet, step.name, names.fresh(sheet, stem if was_list else f"{stem}s"))

    def taking(self, step: Roll | Draw) -> list[Piece]:
        sheet, holds = self.sheet, self.scope.given_by(step)
        is_relied_on = names.is_read(sheet.steps, step.name) or names.setters_of(sheet, step.name) > 1
        called: list[Piece] = ["as", self.name_menu(step, _LIST_NAMES if holds.is_list else _ITEM_NAMES)]
        if isinstance(step, Roll):
            things = [each for each in map(sheet.thing, self.scope.things) if each not in self.scope.bags]
            times = how_many(self.scope, step.times, partial(self.counted, step, "times"), "once", "{} times")
            which = self.thing_menu(step.thing, things, holds if is_relied_on else None)
            return [verb_for(sheet.thing(step.thing)), which, *times, *called]
        ways = _BACK_SEVERAL if step.count else _BACK_ONE
        choices = [Choice(words, partial(self.put, back=way)) for way, words in ways.items()]
        return [
            "Draw",
            *how_many(self.scope, step.count, partial(self.counted, step, "count"), "one", "{}"),
            "from",
            self.thing_menu(step.thing, self.scope.bags, holds if is_relied_on else None),
            *called,
            Menu("verb", "Whether it goes back", ways.get(step.back, _BACK_ONE["each"]), choices),
        ]

    def moving(self, step: syntax.Put | syntax.Remove) -> list[Piece]:
        scope, holds = self.scope, self.scope.things[step.thing]
        item = amount(scope, step.item, self.setting("item"), holds, "Which item")
        if isinstance(menu := item[0], Menu):
            is_unsettled = not self.sheet.thing(step.thing).items
            fitting = (word for word in scope.names if is_unsettled or scope.holds(name(word)).kind == holds.kind)
            menu.choices = [*offers(map(name, fitting), self.setting("item"), "Names"), *menu.choices]
        bag = self.thing_menu(step.thing, scope.bags, holds)
        if isinstance(step, syntax.Remove):
            return ["Take", *item, "out of", bag]
        return ["Put", *how_many(scope, step.count, self.setting("count"), "one", "{} of"), *item, "in", bag]

    def changing(self, step: Change) -> list[Piece]:
        verb, joint = _CHANGES[step.sign]
        choices = [Choice(words, partial(self.put, sign=sign)) for sign, (words, _) in _CHANGES.items()]
        much = amount(self.scope, step.amount, self.setting("amount"), NUMBER, "How much")
        menu, which = Menu("verb", "What to do", verb, choices), self.name_menu(step, SCORES)
        return [menu, which, joint, *much] if joint == "by" else [menu, *much, joint, which]

    def setting_a_name(self, step: syntax.Set) -> list[Piece]:
        scope, put, holds = self.scope, self.setting("value"), self.scope.holds(name(step.name))
        value = amount(
            scope, step.value, put, holds._replace(values=()) if holds.kind == "number" else holds, "Its value"
        )
        is_free = not names.is_read(self.sheet.steps, step.name) and names.setters_of(self.sheet, step.name) == 1
        if is_free and len(value) == 1 and isinstance(menu := value[0], Menu):
            (anything, *_) = amount(scope, step.value, put, None, "")
            menu.choices = [*(each for each in getattr(anything, "choices", ()) if each.group != "More"), *menu.choices]
        return ["Set", self.name_menu(step, (*SUMS, *SCORES)), "to", *value, *going_on(scope, step.value, put)]

    def choosing(self, step: Choose) -> list[Piece]:
        def put(options: Sequence[Item]) -> Sheet:
            return self.put(options=tuple(options))

        players = [Choice(spoken(each).capitalize(), partial(self.put, player=each)) for each in self.sheet.players]
        pieces: list[Piece] = [Menu("thing", "Who chooses", spoken(step.player).capitalize(), players)]
        verb = "choose from" if step.player == "you" else "chooses from"
        ways = {verb: False, f"secretly {verb}": True}
        secrecy = [Choice(words, partial(self.put, is_secret=is_secret)) for words, is_secret in ways.items()]
        pieces.append(Menu("verb", "Whether the others see it", list(ways)[step.is_secret], secrecy))
        for at in range(len(step.options)):
            option = item_pieces(self.scope, step.options, at, put, names.is_read(self.sheet.steps, step.name))
            if len(step.options) > 2 and isinstance(menu := option[0], Menu):
                menu.choices = [
                    *menu.choices,
                    Choice("Remove this one", partial(put, spliced(step.options, at)), "More"),
                ]
            pieces += option
        more = [Button("longer", "Another option", partial(put, (*step.options, next_item(step.options))))]
        if not names.is_read(self.sheet.steps, step.name):
            more.append(Button("longer", "A number from … to …", partial(put, [Item(constant(1), constant(6))])))
            bags = (bag.name for bag in self.scope.bags if bag.kind == "bag")
            more += [Button("longer", f"Anything in {spoken(bag)}", partial(put, [Item(name(bag))])) for bag in bags]
        return [*pieces, Group("more", more, "+", "More options"), "as", self.name_menu(step, MOVES)]

    def ending(self, step: syntax.Finish | syntax.Leave) -> list[Piece]:
        shown = "Stop repeating"
        if isinstance(step, syntax.Finish):
            shown = f"{spoken(step.player)} {step.outcome}s" if step.player else step.outcome
        choices = [
            Choice(
                words, partial(with_step, self.sheet, self.place, replace(new, above=step.above, beside=step.beside))
            )
            for words, new in endings(self.sheet, self.place[:-1]).items()
        ]
        return [Menu("verb", "How it ends", shown.capitalize(), choices)]


def _as_list(is_of_numbers: bool, whole: Expression, part: object) -> object:
    """What read one item now reads the total, or the first."""
    if part != whole:
        return part
    return (
        Expression("summary", (whole,), "total")
        if is_of_numbers
        else Expression("summary", (constant(1), whole), "item")
    )


def _as_one(whole: Expression, part: object) -> object:
    """The total of one item is that item, and so on. The other words for lists take it as a list of one."""
    if isinstance(part, Expression) and part.kind == "summary" and part.parts[-1] == whole:
        return whole if part.detail in ("total", "product", "largest", "smallest", "item") else part
    return part


Family = Literal["chance", "bag", "score", "choose", "end", "if", "repeat"]


def sentence(scope: Scope, place: Place, step: Step) -> tuple[Family, list[Piece]]:
    """A step that has no steps inside it, with the family that gives it its colour."""
    words = _Sentence(scope.at(place), place)
    match step:
        case Roll() | Draw():
            return "chance", [*words.taking(step), *secrets.who_sees(scope.sheet, place, step)]
        case syntax.Put() | syntax.Remove():
            return "bag", words.moving(step)
        case syntax.Refill():
            return "bag", ["Refill", words.thing_menu(step.thing, scope.bags, None)]
        case Change():
            return "score", words.changing(step)
        case syntax.Set():
            return "score", words.setting_a_name(step)
        case Choose():
            return "choose", words.choosing(step)
        case syntax.Show():
            return "choose", secrets.showing(words.scope, place, step)
    assert isinstance(step, syntax.Finish | syntax.Leave)
    return "end", words.ending(step)
