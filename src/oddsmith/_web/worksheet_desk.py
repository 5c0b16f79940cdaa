"""A worksheet laid out for editing: each item as it will print, and the choices for the one that is chosen."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import count
from typing import NamedTuple

from markupsafe import Markup

from oddsmith._errors import OddsmithError
from oddsmith._lessons.answer_key import PLAIN_SPACES, diagram_of, diagram_to_complete, engine_of
from oddsmith._lessons.general_lesson import shows_positions
from oddsmith._lessons.handout import Board, Handout, Heading, Item, Problem, Record, Words
from oddsmith._lessons.rules_told import rules_told
from oddsmith._lessons.versions import LESSON_SEED
from oddsmith._paper.lessons import dice_for, exercise, opening_picture, unnumbered
from oddsmith._paper.parts import result_heading
from oddsmith._rules.fields import Field
from oddsmith._rules.game import rule_fields
from oddsmith._rules.lessons import Lesson, Space, Task
from oddsmith._rules.question import Question
from oddsmith._rulesheets.links import pack
from oddsmith._show.document import AnswerSpace, Block, Section
from oddsmith._show.renderers.html_pages import blocks_html
from oddsmith._show.words import strategies_told
from oddsmith._study.seats import deciding_players
from oddsmith._values import written
from oddsmith._views.measure import result_names
from oddsmith._views.question_menus import Group, question_menus
from oddsmith._web.lab import plain_name
from oddsmith._web.settings import Setting
from oddsmith._web.starts import offers_setting_up
from oddsmith._words import menus, paper
from oddsmith._words import worksheets as words
from oddsmith._worksheets.file import text_of
from oddsmith._worksheets.lesson_copy import mark_of
from oddsmith._worksheets.printouts import for_pupils, tells_other_rules
from oddsmith._worksheets.ready import (
    is_as_the_lesson_gave_it,
    ready_item,
    ready_problem,
    statement,
    table_statements,
    usable,
    why_unanswered,
)
from oddsmith._worksheets.versions import VERSIONS_TO_TRY, has_answers, versions_of
from oddsmith._worksheets.worksheet import Worksheet

_KINDS = {Heading: "heading", Words: "text", Record: "record", Board: "board"}


def packed(worksheet: Worksheet) -> str:
    """A worksheet as it travels in an address."""
    return pack(text_of(worksheet, is_compact=True), "worksheet")


class Row(NamedTuple):
    """One item. Its `kind` is as in the file, and its `text` as it is printed."""

    place: int
    kind: str
    item: Item
    text: str
    figure: Markup = Markup()
    number: int = 0
    beside: Markup = Markup()
    room: Markup = Markup()
    mistake: str = ""


class Asked(NamedTuple):
    """The question whose menus are open. `players` has the strategy of each player who decides, and those on offer."""

    lines: Sequence[Group]
    rules: Sequence[tuple[Field, str]]
    """Each rule of its own, with its value as it is typed."""
    other_rules: Mapping[str, Field]
    players: Mapping[str, tuple[str, Iterable[str]]]
    position_link: str | None


class Desk:
    """`chosen` is the place of the item whose choices are shown, and `asking` that of the question being changed."""

    words, labels, buttons = words, menus.LABELS, menus.BUTTONS

    def __init__(
        self, setting: Setting, worksheet: Worksheet, chosen: int | None, asking: int, *, is_key: bool
    ) -> None:
        self.setting, self.worksheet, self.chosen, self.is_key = setting, worksheet, chosen, is_key
        self.engine, self.handout, self._asking = setting.usual_engine, worksheet.handout, asking
        self.text, self.packed = text_of(worksheet), packed(worksheet)
        self.title = self.handout.lesson.title or setting.title
        self.filename = f"{plain_name(self.title)}.worksheet.json"
        self.address = self.link("worksheet", view="key" if is_key else None, w=self.packed)

    def link(self, page: str, **pairs: object) -> str:
        """The worksheet comes last in an address, so that a link whose end is lost is known to be damaged."""
        return self.setting.visit.link(f"/games/{self.setting.name}/{page}", pairs.items())

    @cached_property
    def _packed_for_pupils(self) -> str:
        return packed(for_pupils(self.worksheet))

    @property
    def pupils_link(self) -> str:
        return self.link("worksheet", view="pupil", w=self._packed_for_pupils)

    @property
    def link_maker_link(self) -> str:
        """The page that makes a pupils' link, for one that opens on this worksheet."""
        return f"{self.setting.link_maker_link}&w={self._packed_for_pupils}"

    @property
    def how_to_play(self) -> str:
        return "\n".join(self.handout.how_to_play or rules_told(self.engine))

    @property
    def rules_heading(self) -> str:
        return paper.rules_of(self.setting.title)

    @property
    def tells_other_rules(self) -> bool:
        return tells_other_rules(self.engine, self.handout)

    @property
    def picture(self) -> Markup:
        return blocks_html(opening_picture(self.engine, self.handout, LESSON_SEED, 1))

    @property
    def small_print(self) -> list[str]:
        lesson = self.handout.lesson
        return [note for note in (paper.level(lesson.grade, lesson.standards), lesson.credit) if note]

    @cached_property
    def additions(self) -> dict[str, str]:
        """What can be added to a worksheet about this game, by its name in an edit."""
        has_board = shows_positions(self.engine.game)
        offered = {"board": has_board, "position": has_board and self.sets_up}
        return {kind: label for kind, label in words.ADDITIONS.items() if offered.get(kind, True)}

    @cached_property
    def sets_up(self) -> bool:
        return offers_setting_up(self.setting.lab, self.setting.kind)

    def rows(self) -> Iterator[Row]:
        numbers = count(1)
        for place, item in enumerate(self.worksheet.items):
            if isinstance(item, Problem):
                yield self._task_row(place, item, next(numbers))
                continue
            kind, text = _KINDS[type(item)], item.told if isinstance(item, Record) else item.text
            shown, blocks = ready_item(self.engine, item), list[Block]()
            if isinstance(item, Record | Board) and not isinstance(shown, Problem):
                blocks = unnumbered(self.engine, shown, dice_for(LESSON_SEED, 1, place))
            untitled = (block._replace(title="") if isinstance(block, Section) else block for block in blocks)
            yield Row(place, kind, item, text, blocks_html(untitled))

    def _task_row(self, place: int, problem: Problem, number: int) -> Row:
        """Its table is left to the template, since its cells can be typed in."""
        task = ready_problem(self.engine, problem).task
        shown = exercise(self.engine, task._replace(form=()), number)
        figure = blocks_html(block for block in shown.below if not isinstance(block, AnswerSpace))
        room = blocks_html(block for block in shown.below if isinstance(block, AnswerSpace))
        mistake = why_unanswered(self.engine, problem.task)
        return Row(place, "task", problem, task.text, figure, number, blocks_html(shown.figure), room, mistake)

    def answer(self, problem: Problem) -> tuple[str, str] | None:
        """The address of a task's part of the key, and an id that changes only when that part may.

        Beside the worksheet there is room only for the answers themselves.
        """
        if not self.is_key:
            brief = problem.task._replace(space="lines", steps=False, best=False, look_for="")
            problem = Problem(brief, source=problem.source)
        if not has_answers(problem.task):
            return None
        alone = self.worksheet._replace(handout=Handout(Lesson({}, ()), (problem,)))
        address = self.link("worksheet-answer", w=packed(alone))
        return address, mark_of(address)

    def statements(self, task: Task) -> list[str]:
        """What the key answers, in full."""
        with suppress(OddsmithError):
            ready = usable(self.engine, task)
            return [statement(self.engine, ready, question) for question in ready.questions]
        return [question.text for question in task.questions]

    def all_answered(self, problem: Problem) -> list[str]:
        """What the key answers, in its table too, for a task whose words might ask something else."""
        if not problem.doubt and (is_as_the_lesson_gave_it(problem) or not problem.task.text):
            return []
        in_table: Iterable[str] = ()
        with suppress(OddsmithError):
            in_table = table_statements(self.engine, usable(self.engine, problem.task)).values()
        return [*self.statements(problem.task), *in_table]

    def asking(self, task: Task) -> int:
        return min(self._asking, len(task.questions) - 1)

    def asked(self, place: int, task: Task) -> Asked:
        """Whatever can be offered. A question that these rules do not allow has no menus, but can still be typed."""
        number, lines = self.asking(task), list[Group]()
        question, fields, players = task.questions[number], dict[str, Field](), {}
        with suppress(OddsmithError):
            ready = usable(self.engine, task)
            engine = engine_of(self.engine, ready)
            fields = {name: each for name, each in rule_fields(type(engine.game)).items() if not each.names_files}
            home = engine.for_question(ready.questions[number])
            players = {
                each: (home.strategies[each], strategies_told(home.game, each)) for each in deciding_players(home)
            }
            home.bind(question.text)
            lines = question_menus(home, question.text)
        own = question.rules or {}
        rules = [(fields.get(name, Field(name)), "" if own[name] in (None, ()) else written(own[name])) for name in own]
        others = {name: each for name, each in fields.items() if name not in own and name not in (task.vary or {})}
        link = self.position_link(place, question, number) if task.game is None else None
        return Asked(lines, rules, others, players, link)

    def choices(self, rule: Field) -> list[tuple[str, str]]:
        """Each value of a rule that has only a few, as it is typed and as it is said."""
        return [(written(choice), paper.plain_value(choice)) for choice in rule.choices]

    def position_link(self, place: int, question: Question | Board, number: int = 0) -> str | None:
        """The page that sets up a position, with the way back to this item."""
        if not self.sets_up:
            return None
        own = question.rules or {} if isinstance(question, Question) else {}
        rules = {**self.worksheet.rules, **{name: "" if each is None else written(each) for name, each in own.items()}}
        at = question.at or self.worksheet.at
        edit = {"does": "position", "item": place, "chosen": place, "row": number, "asking": number}
        setup = {f"set.{name}": text for name, text in rules.items()} | {f"at.{name}": written(at[name]) for name in at}
        back = self.link("worksheet", **edit, w=self.packed).removeprefix(self.setting.visit.root)
        return self.link("position", **dict(self.setting.game_pairs), **setup, back=back)

    def can_be_drawn(self, task: Task) -> bool:
        """Whether the first question has a position of its own to show."""
        return task.drawn or (bool(task.questions and task.questions[0].at) and shows_positions(self.engine.game))

    def spaces(self, task: Task) -> dict[str, str]:
        """What a pupil can be given to work in."""
        offered: list[Space] = ["lines", "box", "axes", task.space]
        with suppress(OddsmithError):
            ready = usable(self.engine, task)
            diagrams: list[Space] = ["tree", "grid", "two-way", "states"]
            offered += [space for space in diagrams if diagram_of(self.engine, ready._replace(space=space))]
            if self._has_bars(ready):
                offered.append("chart")
        return {space: label for space, label in words.SPACES.items() if space in offered}

    def _has_bars(self, task: Task) -> bool:
        if not task.questions:
            return False
        question = task.questions[0]
        return engine_of(self.engine, task).for_question(question).read(question.text).measure == "Dist"

    def why_no_figure(self, task: Task) -> str:
        """Why pupils do not get the diagram or chart that was chosen, if they do not."""
        with suppress(OddsmithError):
            ready = usable(self.engine, task)
            if task.space in PLAIN_SPACES:
                return ""
            if task.space == "chart":
                return "" if self._has_bars(ready) else words.NO_BARS
            if not diagram_of(self.engine, ready):
                return words.NO_DIAGRAM
            if task.fill != "all" and not diagram_to_complete(self.engine, ready):
                return words.TOO_LARGE_BY_HAND
        return ""

    def other_version(self, place: int, problem: Problem) -> str | None:
        """What a later version asks, if the task is let vary and then does."""
        items = list(self.worksheet.items)
        items[place] = Problem(problem.task, problem.doubt, True, problem.source)
        with suppress(OddsmithError):
            made = versions_of(self.engine, self.handout._replace(items=tuple(items)), LESSON_SEED, VERSIONS_TO_TRY)
            for version, handout in enumerate(made.handouts, 1):
                other = handout.items[place]
                if isinstance(other, Problem) and other.task != problem.task:
                    told, own = (ready_problem(self.engine, each).task.text for each in (other, problem))
                    return words.in_version(version, "" if told == own else told)
        return None

    def results(self, record: Record) -> dict[str, str]:
        """What a table could record, in the game's own words."""
        names = dict.fromkeys([*result_names(self.engine), *record.results])
        return {name: result_heading(self.engine, name) if name in self.engine.schema.names else name for name in names}
