"""Tries a mistake's cures, and offers the first mended line that really reads."""

import re
from collections.abc import Callable, Iterator, Sequence

from oddsmith._errors import SheetMistake
from oddsmith._rulesheets.mistakes import Slip
from oddsmith._rulesheets.text.lines import indent_and_words, physical_lines, typed_lines
from oddsmith._rulesheets.text.names import is_slip_for

_MOST_TRIES = 20
_MOST_CHARACTERS = 15_000
"""Each try reads the whole sheet again, so a long sheet gets fewer."""


def with_suggestion(mistake: SheetMistake, text: str, read: Callable[[str], object]) -> SheetMistake:
    """The mistake as people are shown it. A cure must mend the whole sheet, or else its line by respelling a word."""
    if not mistake.line:
        return SheetMistake(0, mistake.problem)
    lines = physical_lines(text)
    at = mistake.line - 1

    def mistake_with(line: str) -> SheetMistake | None:
        try:
            read("\n".join([*lines[:at], line, *lines[at + 1 :]]))
        except SheetMistake as other:
            return other
        return None

    suggestion = None
    cures = mistake.cures if isinstance(mistake, Slip) else ()
    is_a_spelling = bool(cures) and is_slip_for(*cures[0])
    candidates = dict.fromkeys(_candidates(cures, lines[at])) if cures else {}
    for candidate in list(candidates)[: min(_MOST_TRIES, max(1, _MOST_CHARACTERS // len(text)))]:
        other = mistake_with(candidate)
        if other is None:
            suggestion = candidate
            break
        if suggestion is None and is_a_spelling and other.line != mistake.line:
            suggestion = candidate
    shown = "".join(letter for letter in indent_and_words(lines[at])[1] if letter.isprintable())
    return SheetMistake(mistake.line, mistake.problem, suggestion, shown)


def _candidates(cures: Sequence[tuple[str, str]], physical: str) -> Iterator[str]:
    (line,), _ = typed_lines(physical)
    comment = f" {line.beside}" if line.beside else ""
    for old, new in cures:
        if not old:
            yield (new[1:] if new.startswith("\n") else line.indent + new) + comment
            continue
        spelled = re.escape(old).replace("_", "[_ ]")
        pattern = re.compile(rf"(?:(?<!\w)|(?=\W)){spelled}(?!\w)", re.IGNORECASE)
        places = list(pattern.finditer(line.text))
        mended = [new.join(pattern.split(line.text))]
        mended += [line.text[: place.start()] + new + line.text[place.end() :] for place in reversed(places)]
        mended = [each.replace("\n", f"\n{line.indent}") for each in mended]
        yield from (line.indent + each + comment for each in mended if each != line.text)
