"""The worksheet editor. The server keeps nothing: an address holds the worksheet as `w`, and each edit posts its text.

An address with `follow` comes from the form of rules, and its rules then take the place of the worksheet's.
"""

from collections.abc import Callable
from dataclasses import replace

from oddsmith._errors import OddsmithError
from oddsmith._files import Upload
from oddsmith._lessons.handout import Handout
from oddsmith._lessons.versions import LESSON_SEED, MOST_VERSIONS
from oddsmith._paper.lessons import answers_and_working, handouts
from oddsmith._paper.orders import Order
from oddsmith._paper.printer import composed
from oddsmith._rules.faults import Fault
from oddsmith._rulesheets.links import pack, unpack
from oddsmith._show.renderers.html_pages import blocks_html
from oddsmith._study.engine import engine_for
from oddsmith._study.scenario import Scenario
from oddsmith._web.lab import BUDGET, SHEET, Lab, plain_name
from oddsmith._web.printouts import printout
from oddsmith._web.settings import Setting, game_page, game_part
from oddsmith._web.visits import NotFound, Reply, Visit
from oddsmith._web.worksheet_desk import Desk, packed
from oddsmith._worksheets import file
from oddsmith._worksheets.edits import Edited, edited, with_question, with_rules
from oddsmith._worksheets.printouts import for_pupils
from oddsmith._worksheets.ready import ready, ready_problem
from oddsmith._worksheets.task_edits import Edit
from oddsmith._worksheets.versions import first_lesson
from oddsmith._worksheets.worksheet import MOST_ITEMS, MOST_ROWS, Worksheet, rules_without_paths


def _given(visit: Visit) -> Worksheet:
    """The worksheet that was posted, or else the one in the address."""
    text = visit.body.decode(errors="replace") or unpack(visit.get("w"), "worksheet")
    worksheet = file.read(text)
    if (worksheet.game or SHEET) != visit.values["game"]:
        raise OddsmithError("The worksheet in this link is for another game. Ask for the link again.")
    return worksheet


def _about(visit: Visit, worksheet: Worksheet) -> Visit:
    """The same visit, with the worksheet's own game and, unless it is to follow others, its rules and its start.

    A pupils' link fixes no rule here, or the pupils would get other questions than the teacher's key answers.
    """
    game = [(SHEET, pack(worksheet.rule_sheet))] if worksheet.rule_sheet else []
    setup = [(name, text) for name, text in visit.query if name.startswith(("set.", "at."))]
    if not visit.get("follow"):
        setup = [(f"set.{name}", text) for name, text in worksheet.rules.items()]
        setup += [(f"at.{name}", text) for name, text in worksheet.at.items()]
    others = [pair for pair in visit.query if not pair[0].startswith(("set.", "at.", "as.")) and pair[0] != SHEET]
    access = visit.access
    if access.link:
        games = tuple(each._replace(fixed={}) for each in access.link.games)
        access = replace(access, link=replace(access.link, games=games))
    return replace(visit, query=(*game, *setup, *others), access=access)


def _under(setting: Setting, worksheet: Worksheet) -> Edited:
    """A worksheet under a setting's rules, with only what this visitor may see."""
    game = setting.kind(**rules_without_paths(setting.kind, worksheet.rules))
    own = engine_for(Scenario(game, {}, dict(worksheet.at), BUDGET), setting.lab.cache)
    moved = Edited(worksheet)
    if (setting.changed, setting.at) != (worksheet.rules, worksheet.at):
        moved = with_rules(own, setting.usual_engine, worksheet, setting.changed, setting.at)
    if setting.visit.access.keys:
        return moved
    return Edited(for_pupils(moved.worksheet, hides_figures=True))


def _fresh(setting: Setting) -> Worksheet:
    """The game's lesson, which ends with the chosen question as it does on the Lesson tab."""
    engine, sheet = setting.usual_engine, setting.sheet or ""
    made = Worksheet("" if sheet else setting.name, sheet, setting.changed, setting.at, first_lesson(engine))
    if setting.question and not setting.question_mistake:
        made = with_question(engine, made, setting.question)
    return file.read(file.text_of(made), "this game’s lesson as a worksheet")


def page(lab: Lab, visit: Visit) -> Reply:
    """A worksheet, after any edit. With none, it is a new copy of the lesson."""
    if not (visit.body or visit.get("w")):
        visit.access.need_keys()
        return game_page("lesson")(_new)(lab, visit)
    worksheet = _given(visit)
    return game_page("lesson")(lambda setting: _shown(setting, worksheet))(lab, _about(visit, worksheet))


def _new(setting: Setting) -> Reply:
    """A rule sheet from a file goes into the worksheet, which is then about that copy of it."""
    worksheet, visit = _fresh(setting), setting.visit
    name = worksheet.game or SHEET
    bare = replace(visit, path=f"/games/{name}/worksheet", values={"game": name}, query=())
    return _shown(Setting(setting.lab, _about(bare, worksheet)), worksheet)


def _shown(setting: Setting, worksheet: Worksheet) -> Reply:
    visit, now, refusal = setting.visit, _under(setting, worksheet), ""
    if visit.get("view") == "pupil" or not visit.access.keys:
        return _pupils_page(setting, now.worksheet)
    chosen = visit.whole("chosen", 0, MOST_ITEMS) if visit.get("chosen") else None
    if visit.get("does"):
        try:
            after = edited(setting.usual_engine, now.worksheet, _edit(visit))
            file.read(file.text_of(after.worksheet), "the changed worksheet")
            packed(after.worksheet)
            now, chosen = after, after.chosen
        except Fault:
            raise
        except OddsmithError as error:
            refusal = str(error)
    asking = visit.whole("asking", 0, MOST_ITEMS)
    desk = Desk(setting, now.worksheet, chosen, asking, is_key=visit.get("view") == "key")
    return setting.page(
        "lesson",
        "worksheet.html",
        desk.address,
        desk=desk,
        notice=now.notice,
        refusal=refusal,
        before="" if visit.body or now.worksheet == worksheet else file.text_of(worksheet),
        most=MOST_VERSIONS,
        kept={"follow": 1, "w": desk.packed},
        has_question_bar=False,
        offers_setting_up=False,
    )


def _edit(visit: Visit) -> Edit:
    """A position comes from the page that sets one up, as `put.FIELD`."""
    return Edit(
        does=visit.get("does"),
        item=visit.whole("item", 0, MOST_ITEMS) if visit.get("item") else None,
        value=visit.get("value").replace("\r\n", "\n"),
        row=visit.whole("row", 0, MOST_ROWS),
        part=visit.get("part"),
        at={name.removeprefix("put."): text for name, text in visit.query if name.startswith("put.")},
    )


def _pupils_page(setting: Setting, worksheet: Worksheet) -> Reply:
    """The handout alone."""
    engine, worksheet = setting.usual_engine, for_pupils(worksheet)
    title, *others = handouts(engine, [ready(engine, worksheet.handout)], LESSON_SEED)
    return setting.page(
        "lesson",
        "worksheet_for_pupils.html",
        title=blocks_html([title]),
        paper=blocks_html(others),
        packed=packed(worksheet),
        has_question_bar=False,
        start=None,
    )


def _part(lab: Lab, visit: Visit, view: Callable[[Setting, Handout], Reply]) -> Reply:
    """Something made from the worksheet in an address, or with none from a new one."""
    if not visit.get("w"):
        visit.access.need_keys()
        return game_part(lambda setting: view(setting, _fresh(setting).handout))(lab, visit)
    worksheet = _given(visit)
    made = game_part(lambda setting: view(setting, _under(setting, worksheet).worksheet.handout))
    return made(lab, _about(visit, worksheet))


def answer(lab: Lab, visit: Visit) -> Reply:
    """What the key has under the first task of a worksheet."""
    visit.access.need_keys()
    return _part(lab, visit, _answer)


def _answer(setting: Setting, handout: Handout) -> Reply:
    if not handout.problems:
        raise OddsmithError("This worksheet has no question.")
    engine = setting.usual_engine
    answers, working = answers_and_working(engine, ready_problem(engine, handout.problems[0]))
    return Reply(str(blocks_html([*answers, *working])))


def on_paper(lab: Lab, visit: Visit) -> Reply:
    """The handout or the key, in any number of versions."""
    return _part(lab, visit, _on_paper)


def _on_paper(setting: Setting, handout: Handout) -> Reply:
    visit = setting.visit
    kind, paper = visit.values["kind"], visit.get("paper", "letter")
    if kind not in ("handout", "key"):
        raise NotFound("There is no page at this address.")
    if kind == "key":
        visit.access.need_keys()
    versions = visit.whole("versions", 1, MOST_VERSIONS)
    made = composed(setting.usual_engine, Order(kind, setting.name, paper, versions=versions, worksheet=handout))
    stem, form = f"{plain_name(handout.lesson.title or setting.title)}-{kind}", visit.values["form"]
    warnings = made.warnings if visit.access.keys else []
    return printout(visit, made.blocks, stem, paper, form, title=made.title, footer=made.footer, warnings=warnings)


def opened(lab: Lab, visit: Visit) -> Reply:
    """The address of the worksheet in a posted file, or else why it cannot be opened, as plain text."""
    name = visit.get("name") or "this worksheet"
    try:
        worksheet = file.load(Upload.of(name, visit.body))
        game = worksheet.game or SHEET
        address = visit.link(f"/games/{game}/worksheet", [("w", packed(worksheet))])
        if not (visit.root and game == "draft"):  # That game is loaded only for its own pages.
            _check_game(lab, replace(visit, values={"game": game}, query=()), worksheet, name)
    except OddsmithError as error:
        return Reply(str(error), status=400, media="text/plain")
    return Reply(address, media="text/plain")


def _check_game(lab: Lab, visit: Visit, worksheet: Worksheet, name: str) -> None:
    try:
        setting = Setting(lab, _about(visit, worksheet))
        if setting.game is None:
            raise OddsmithError(setting.problem or next(each.error for each in setting.controls if each.error))
        _under(setting, worksheet)
    except NotFound:
        raise OddsmithError(
            f"Cannot open {name}: it is for the game “{worksheet.game}”, which this lab lacks."
        ) from None
    except OddsmithError as error:
        raise OddsmithError(f"Cannot open {name}. {error}") from None
