"""Reads a rule sheet from its text, and checks it."""

from collections import Counter
from dataclasses import replace
from functools import partial

from oddsmith._errors import SheetMistake
from oddsmith._rulesheets.syntax import Sheet
from oddsmith._rulesheets.text.blocks import read_steps
from oddsmith._rulesheets.text.checks import check_names, check_whole
from oddsmith._rulesheets.text.headings import read_headings
from oddsmith._rulesheets.text.lines import typed_lines
from oddsmith._rulesheets.text.meanings import with_meanings
from oddsmith._rulesheets.text.scope import Scope
from oddsmith._rulesheets.text.secret_words import MAY_BE_SECRET
from oddsmith._rulesheets.text.sentences import Sentences
from oddsmith._rulesheets.text.suggestions import with_suggestion
from oddsmith._rulesheets.text.writer import Writer, named_players


def read_sheet(text: str) -> Sheet:
    """A sheet that is ready to play. Its first mistake is raised as a SheetMistake."""
    return _read_or_suggest(text, is_draft=False)[0]


def read_draft(text: str) -> Sheet:
    """A sheet that is still being built: each line must be a sentence, but the game need not make sense yet."""
    return _read_or_suggest(text, is_draft=True)[0]


def read_scope(text: str) -> Scope:
    """What each rule, name and bag of a draft can hold. It also reads an expression in that sheet's words."""
    return _read_or_suggest(text, is_draft=True)[1]


def _read_or_suggest(text: str, *, is_draft: bool) -> tuple[Sheet, Scope]:
    try:
        return _read(text, is_draft=is_draft)
    except SheetMistake as mistake:
        raise with_suggestion(mistake, text, partial(_read, is_draft=is_draft)) from None


def _read(text: str, *, is_draft: bool) -> tuple[Sheet, Scope]:
    has_secrets = MAY_BE_SECRET.search(text) is not None and not _reads_without_secrets(text)
    return _read_with(text, is_draft=is_draft, has_secrets=has_secrets)


def _reads_without_secrets(text: str) -> bool:
    """A stored sheet keeps its meaning, though it may have a name such as `card face down`.

    The one exception is a player called `red secretly`, who must be on a Players line.
    """
    try:
        sheet, _ = _read_with(text, is_draft=False, has_secrets=False)
    except SheetMistake:
        return False
    words = {word for player in sheet.players for word in player.split("_")}
    return "players" in dict(sheet.headings) or words.isdisjoint(("secretly", "privately"))


def _read_with(text: str, *, is_draft: bool, has_secrets: bool) -> tuple[Sheet, Scope]:
    lines, below = typed_lines(text)
    sheet, others = read_headings(lines)
    if others and others[0].above[:1] == ("",) and "" not in others[0].above[1:]:
        others[0] = replace(others[0], above=others[0].above[1:])  # The writer puts this gap above any first step.
    steps = read_steps(others, partial(Sentences, sheet.things, has_secrets=has_secrets), is_draft=is_draft)
    sheet = replace(sheet, steps=steps, players=sheet.players or named_players(steps), below=below)
    check_names(sheet)
    sheet, scope = with_meanings(sheet, is_draft=is_draft)
    if not is_draft:
        check_whole(sheet, scope)
    writer, typed = Writer(sheet), {line.line: line.words for line in lines}
    written = [*writer.headings(), *writer.steps(sheet.steps)]
    uses = Counter(part.line for part, _, _ in written)
    wording = {(part.line, said): typed[part.line] for part, _, said in written if part.line and uses[part.line] == 1}
    if sum(heading == "results" for heading, _ in sheet.headings) > 1:
        wording = {key: words for key, words in wording.items() if not key[1].startswith("Results:")}
    return replace(sheet, wording=wording), scope
