"""The class that every game extends, and what it may say about itself."""

import dataclasses
import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import MISSING, dataclass
from functools import wraps
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, dataclass_transform

from oddsmith._display import as_html
from oddsmith._errors import OddsmithError, unknown
from oddsmith._questions.game_words import Words
from oddsmith._rules.faults import Fault, Place, as_fault, here
from oddsmith._rules.fields import Field, field_of
from oddsmith._rules.lessons import Lesson, WhatIf
from oddsmith._rules.pieces import ClassActivity, Click, Piece
from oddsmith._rules.purity import settling_rules
from oddsmith._rules.question import Question as Question
from oddsmith._rules.shortcuts import Outcome, Shortcut
from oddsmith._rules.strategies import Decision, Goal
from oddsmith._rules.table import Table
from oddsmith._rules.turns import is_blank
from oddsmith._rules.workbooks import MinitabGame, Workbook
from oddsmith._values import named_parts, written
from oddsmith._words.play import shown_told

_RESERVED = {"players": tuple | list, "goal": Goal, "results": Mapping, "derived": Mapping, "questions": tuple | list}
_Method = TypeVar("_Method", bound=Callable[..., object])


def hook(method: _Method) -> _Method:
    """Mark a method as one of the hooks that `Game` declares. Unmarked, the same name is the game's own to use."""
    vars(method)["_is_hook"] = True
    return method


def is_hook(member: object) -> bool:
    """Whether a member of a class is marked `@hook`."""
    return inspect.isfunction(member) and "_is_hook" in vars(member)


@dataclass(frozen=True)
class View:
    """What someone can see at one moment. Once the game has ended, `state` is the one its last turn began with."""

    state: Any
    seen: tuple[Any, ...] = ()
    tallies: Mapping[str, Any] = dataclasses.field(default_factory=dict)
    decision: Decision | None = None
    results: Mapping[str, Any] | None = None
    earlier: tuple[tuple[Any, ...], ...] = ()
    """What was seen in each of the last hundred turns before this one. The start is not a turn."""
    prompted: tuple[tuple[str, Any], ...] = ()
    """The last hundred outcomes that were seen and had a prompt, this turn's included, each after its prompt."""
    viewer: str | None = None
    """The player whose view this is, and whose own secrets are in `seen` and `earlier`. None is an onlooker."""


@dataclass_transform(frozen_default=True)
class Game:
    """A game's rules. A subclass is a frozen dataclass, and each of its annotated fields is a rule."""

    if TYPE_CHECKING:
        # Read-only here, so that a game may give each of these as a plain attribute or as a property.
        __dataclass_fields__: ClassVar[dict[str, Any]]

        @property
        def players(self) -> Sequence[str]: ...
        @property
        def goal(self) -> Goal | None: ...
        @property
        def results(self) -> Mapping[str, str]: ...
        @property
        def derived(self) -> Mapping[str, str]: ...
        @property
        def questions(self) -> Sequence[str | Question]: ...

    else:
        players = ("player",)
        goal = None
        results = {}
        derived = {}
        questions = ()

    _defined: ClassVar[Place | None] = None
    """The line on which the class begins."""
    _sheet_text: ClassVar[str | None] = None
    """The rule sheet that the class was made from, if any."""
    _title: ClassVar[str | None] = None
    """That sheet's title, which no name in Python could hold."""
    _defaults_as_typed: ClassVar[Mapping[str, str]] = {}
    """How that sheet writes each rule's value, such as `60%`."""
    _outline: ClassVar[str] = ""
    """What that sheet says without its layout, by which result codes know it."""
    _given_titles: ClassVar[Mapping[str, str]] = {}
    """The `title=` of a class, under its name. So a subclass has the title only if it has the name too."""

    def _former_methods(self) -> Mapping[str, object]:
        """Methods of a built-in game as stored copies restate them, if with these rules they play as today's do."""
        return {}

    def __init_subclass__(cls, title: str = "", **options: object) -> None:
        super().__init_subclass__(**options)
        if title:
            cls._given_titles = {cls.__name__: str(title)}
        cls._defined = here()
        cls.__annotations__ = _annotations(cls)
        _keep_hooks_apart(cls)
        for name in cls.__annotations__:
            if isinstance(default := vars(cls).get(name), list | dict | set) and not _is_shared(cls, name):
                setattr(cls, name, dataclasses.field(default_factory=default.copy))
        told = cls.__doc__
        try:
            dataclass(frozen=True)(cls)
        except (TypeError, ValueError) as error:
            raise Fault(
                f"The rules of {cls.__name__} cannot be set up: {error}.",
                "Give every rule a default, as in `sides: int = 6`.",
                here(),
            ) from None
        cls.__doc__ = told
        cls.__init__ = _checking_rules(cls.__init__)  # type: ignore[method-assign]

    def start(self, table: Table) -> Any:
        """The first state."""
        return ()

    def turn(self, state: Any, table: Table) -> Any:
        """Play one turn, and return the next state or an `End`."""
        raise NotImplementedError

    def validate(self, state: Any) -> None:
        """Raise ValueError, saying why, if a position given with `at` cannot occur."""

    def describe(self, view: View) -> str:
        """The position, in text."""
        return ", ".join(f"{name}: {written(value)}" for name, value in Game._named_values(self, view).items())

    def _named_values(self, view: View) -> dict[str, Any]:
        """The parts of the state and the tallies. A rule sheet also knows them part of the way through a turn."""
        parts = named_parts(view.state)
        if parts is None:
            parts = {} if is_blank(view.state) else {"state": view.state}
        return {**parts, **view.tallies}

    def _part_in_words(self, name: str, value: object) -> str:
        """What a menu calls one value of a part of the state, where a rule sheet's own form would mean little."""
        return ""

    def describe_move(self, decision: Decision, move: Any) -> str:
        """One of a decision's options, in words."""
        return written(move)

    def describe_secret(self, value: Any) -> str:
        """Something that is shown to one player alone, in words, such as "card 3"."""
        return shown_told(value)

    def picture(self, view: View) -> str:
        """The position as SVG, or nothing. An element with `data-move="i"` plays option i."""
        return ""

    # The hooks. A game gives one by marking a method of the same name with `@hook`, and `hooks.py` finds it.

    @hook
    def how_to_play(self) -> Iterable[str]:
        """The rules as they are now set, in paragraphs. With none, the docstring is used."""
        return ()

    @hook
    def words(self) -> Mapping[str, str | Words]:
        """What results and events are called in a sentence, each by its name or its condition."""
        return {}

    @hook
    def lesson(self, table: Table | None) -> Lesson | None:
        """The game's own lesson. The first version has no table; each later one rolls other numbers on its own."""
        return None

    @hook
    def what_ifs(self) -> Iterable[WhatIf]:
        """Sweeps for the lab to suggest."""
        return ()

    @hook
    def printable_pieces(self) -> Mapping[str, Piece]:
        """What the game offers to print, each by the name that `oddsmith print` takes."""
        return {}

    @hook
    def class_activity(self) -> ClassActivity | None:
        """The game as a class plays it together, with a caller and a card for each pupil, if it can be played so."""
        return None

    @hook
    def workbook(self) -> Workbook | None:
        """Formulas that play the game in a spreadsheet, for `export` to use in place of its tables."""
        return None

    @hook
    def minitab_game(self) -> MinitabGame | None:
        """Commands that play the game in Minitab, for `export` to use in place of its tables."""
        return None

    @hook
    def shortcut(self) -> Shortcut | Iterable[Outcome] | None:
        """A faster way to exact answers: every `(results, chance)` of the game as usually played, or a Shortcut."""
        return None

    @hook
    def smaller_game(self, wanted: Mapping[str, str]) -> "Game | None":
        """A game for theory to list where this one is too large. It is never played.

        `wanted` maps names to formulas: this game's results, or summaries such as `total of dice`. The smaller game has
        results of those names, with the same chances together. It keeps the players, their choices and the goal.
        """
        return None

    @hook
    def guide(self, best: Mapping[Decision, Sequence[Any]]) -> Iterable[str]:
        """Best play in words, given the best moves at every decision that it reaches."""
        return ()

    @hook
    def arithmetic(self, views: Sequence[View]) -> Iterable[tuple[str, str]]:
        """How a finished game's score adds up, as pairs of words and a sum, from what was seen after each turn."""
        return ()

    @hook
    def clicks(self, state: Any) -> Iterable[Click]:
        """What a click on each spot of the picture does to a position that is being set up."""
        return ()

    @hook
    def start_in_full(self, table: Table) -> Any:
        """The first state of a game that is played out move by move, where that needs more detail than theory does.

        From the same seed, it must lead to the same results as `start`.
        """
        return self.start(table)

    @hook
    def rule_sheet(self) -> str | None:
        """The game with its present rules as the text of a rule sheet, for the builder to start from."""
        return None

    @hook
    def settled_rules(self) -> Mapping[str, object]:
        """The rules whose values follow from another rule, as the number of cards follows from a file of cards."""
        return {}

    def _repr_html_(self) -> str:
        return as_html(self)


HOOKS = tuple(name for name, member in vars(Game).items() if is_hook(member))


def own_sheet(game: type) -> str | None:
    """The rule sheet that a class was made from. A class that extends it may play differently, and has none."""
    text: str | None = vars(game).get("_sheet_text")
    return text


def name_of(game: type[Game]) -> str:
    """What headings and messages call a game: its sheet's title, or else its class's name."""
    return vars(game).get("_title") or game.__name__


def author_of(game: type[Game], hook_name: str) -> type:
    """The nearest class that gives a hook, which is `Game` if there is only the default."""
    return next((base for base in game.__mro__ if base is not Game and is_hook(vars(base).get(hook_name))), Game)


def _keep_hooks_apart(game: type[Game]) -> None:
    """Refuse a misspelt hook, and let no inherited hook get in the way of a game's own use of the same name."""
    for name, member in vars(game).items():
        if is_hook(member) and name not in HOOKS:
            raise Fault(str(unknown("hook", name, HOOKS)), "Rename the method, or take away its `@hook`.", here())
    for name in HOOKS:
        if name in vars(game) or not is_hook(inspect.getattr_static(game, name)):
            continue
        hidden = [vars(base)[name] for base in game.__mro__ if name in vars(base) and not is_hook(vars(base)[name])]
        if hidden:  # It belongs to a base that is listed after Game.
            setattr(game, name, hidden[0])
        elif name in game.__annotations__:  # The hook would be taken for this rule's default.
            setattr(game, name, dataclasses.field())


def _is_shared(game: type, name: str) -> bool:
    return "ClassVar" in str(inspect.get_annotations(game)[name])


def _annotations(game: type) -> dict[str, Any]:
    """A class's rules: not `players` and its like, but including an inherited rule that is given a new default."""
    annotations = dict(inspect.get_annotations(game))
    for name, kind in _RESERVED.items():
        if annotations.pop(name, None) and not isinstance(vars(game).get(name, 0), kind | None):
            raise Fault(
                f"A rule cannot be called {name!r}, which has a meaning of its own in every game.",
                "Give it another name, such as `target` or `people`.",
                here(),
            )
    for name, inherited in getattr(game, "__dataclass_fields__", {}).items():
        if name in vars(game):
            annotations.setdefault(name, field_of(game, name).kind if inherited.init else inherited.type)
    return annotations


def rule_fields(game: type[Game]) -> dict[str, Field]:
    """A game's rules, with their types, bounds and help."""
    return {each.name: field_of(game, each.name) for each in dataclasses.fields(game) if each.init}


def default_rules(game: type[Game]) -> dict[str, Any]:
    """The default of each rule that has one."""
    defaults = {
        each.name: each.default_factory() if callable(each.default_factory) else each.default
        for each in dataclasses.fields(game)
        if each.init
    }
    # By type, since a class that was sent to a worker has its own copy of MISSING.
    return {name: value for name, value in defaults.items() if type(value) is not type(MISSING)}


def changed_rules(game: Game) -> dict[str, Any]:
    """The rules that do not have their defaults."""
    usual, fields = default_rules(type(game)), rule_fields(type(game))
    return {
        name: value
        for name, value in rules_of(game).items()
        if name not in usual or value != (None if usual[name] is None else fields[name].read(usual[name]))
    }


def rules_of(game: Game) -> dict[str, Any]:
    """The value of each rule."""
    return {name: getattr(game, name) for name in rule_fields(type(game))}


def rules_in_play(game: Game) -> dict[str, Any]:
    """The rules as people are told them: each as it was set, unless another rule settles it.

    A rule that is marked as an extra is left out while it has its default.
    """
    settled = vars(author_of(type(game), "settled_rules"))["settled_rules"]
    rules = {**rules_of(game), **settled(game)}
    for each in dataclasses.fields(game):
        if each.metadata.get("extra") and rules.get(each.name) == each.default:
            rules.pop(each.name, None)
    return rules


def _checking_rules(initialise: Callable[..., None]) -> Callable[..., None]:
    """Read and check every rule before the dataclass, and any `__post_init__`, sees it."""

    @wraps(initialise)
    def checked(game: Game, /, *ordered: Any, **given: Any) -> None:
        rules = rule_fields(type(game))
        if len(ordered) > len(rules):
            raise OddsmithError(f"{type(game).__name__} was given more values than it has rules.")
        given = dict(zip(rules, ordered, strict=False), **given)
        for name in given:
            if name not in rules:
                raise unknown("rule", name, rules)
        given = default_rules(type(game)) | given
        for name in rules:
            if name not in given:
                raise OddsmithError(f"The rule {name!r} has no default, so it needs a value.")
        # A default of None stands even where the annotation forgets to allow it.
        unset = [name for name, value in given.items() if value is None is game.__dataclass_fields__[name].default]
        try:
            with settling_rules(game._defined) if hasattr(game, "__post_init__") else nullcontext():
                initialise(game, **{name: None if name in unset else rules[name].read(given[name]) for name in rules})
        except ValueError as error:
            raise OddsmithError(f"These rules do not fit together: {error}") from None
        except Exception as error:
            raise as_fault(error) from None

    return checked
