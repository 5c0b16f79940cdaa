"""The errors that every layer shares."""

from collections.abc import Iterable


class OddsmithError(Exception):
    """Something that the user can put right. Its text is the whole message."""


class NoTheory(OddsmithError):
    """Theory cannot answer this, though simulation may. Its text says why."""


class OverBudget(NoTheory):
    """The work stopped at a limit that a flag can raise."""


class Boundless(OverBudget):
    """A game's paths or positions seem never to run out. A chance may still be bounded."""


class SheetMistake(OddsmithError):
    """A rule sheet cannot be read or played. `line` counts from 1, and is 0 where all of it is at fault.

    A `suggestion` is a line to put in place of that one, with its indent. `text` is the line as it stands, if known.
    """

    file = ""
    """Whoever knows which file the sheet came from says so here, as the mistake goes by."""

    def __init__(self, line: int, problem: str, suggestion: str | None = None, text: str = "") -> None:
        super().__init__(line, problem, suggestion, text)
        self.line, self.problem, self.suggestion, self.text = line, problem, suggestion, text

    def __str__(self) -> str:
        told = f"Line {self.line}: {self.problem}" if self.line else self.problem
        if self.file:
            told = f"{self.file}, line {self.line}: {self.problem}" if self.line else f"{self.file}: {self.problem}"
        if self.text:
            told += f"\n  {self.text.strip()[:200]}"
        return f"{told}\nTry: {self.suggestion.strip()}" if self.suggestion else told


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The known name that `name` is most likely a slip for."""
    from difflib import get_close_matches

    spellings = {each.casefold(): each for each in known}
    matches = get_close_matches(name.casefold(), spellings, n=1)
    return spellings[matches[0]] if matches else None


def unknown(what: str, name: object, known: Iterable[str]) -> OddsmithError:
    """The error for a name that is not among the known ones."""
    names = list(known)
    guess = nearest(str(name), names)
    suggestion = f" Did you mean {guess!r}?" if guess else ""
    choices = f" Choose from: {', '.join(names)}." if names else " This game has none."
    return OddsmithError(f"There is no {what} called {name!r}.{suggestion}{choices}")


def find(what: str, name: object, known: Iterable[str]) -> str:
    """The known name that `name` spells, in any letter case and with dashes or spaces for underscores."""
    names = list(known)
    if found := spelled(str(name), names):
        return found
    raise unknown(what, name, names)


def spelled(name: str, known: Iterable[str]) -> str | None:
    """As `find`, but None where there is no such name."""

    def loosely(text: str) -> str:
        return "".join(letter if letter.isalnum() else "_" for letter in text.strip().casefold())

    names = list(known)
    if name in names:
        return name
    matches = [each for each in names if loosely(each) == loosely(name)]
    return matches[0] if len(set(matches)) == 1 else None
