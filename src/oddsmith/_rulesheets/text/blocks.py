"""Reads the lines of steps into Ifs and Repeats, by their indents."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from oddsmith._questions.syntax import negated
from oddsmith._rulesheets import limits
from oddsmith._rulesheets.mistakes import Slip, at_line
from oddsmith._rulesheets.syntax import Branch, If, Line, Repeat, Step
from oddsmith._rulesheets.text.lines import NOTHING, Typed, parts_of, placed
from oddsmith._rulesheets.text.sentences import Sentences, not_a_step, unread

_OPENER = r"(?:if|otherwise|else|elif|repeat|while)\b.*"
_OTHERWISE = r"(?:otherwise|else|elif)\b.*"
_UNTIL = r"until (.+?):?"
_STEP_WORDS = "win|lose|end|roll|flip|toss|spin|draw|put|refill|set|add|subtract|multiply|divide|stop|show|secretly"
_WITHOUT_A_COLON = rf"(.+?)(?:,? then |, )((?:(?:you )?(?:{_STEP_WORDS})|\w+ (?:wins|loses|chooses?|secretly))\b.*)"
_NO_COLON = rf"(if [^:]+? is [^:]+?) ((?:you )?(?:{_STEP_WORDS})(?: [^:]*)?)"
_ENDING = r"((?:you )?(?:win|lose)|end|stop repeating|\w+ wins|\w+ loses),? if (.+)"


def read_steps(lines: Sequence[Typed], sentences: Callable[[], Sentences], *, is_draft: bool) -> tuple[Step, ...]:
    """A tab is as wide as the sheet's narrowest indent in spaces, or else as whatever makes the indents line up."""
    spaces = [len(each.indent) for each in lines if len(each.indent) > 1 and "\t" not in each.indent]
    is_mixed = any("\t" in each.indent for each in lines) and any(" " in each.indent for each in lines)
    for tab in (min(spaces, default=4), 8, 2) if is_mixed else ():
        with suppress(Slip):
            return _Blocks(lines, sentences(), tab, is_draft).whole()
    return _Blocks(lines, sentences(), 4, is_draft).whole()


class _Blocks:
    def __init__(self, lines: Sequence[Typed], sentences: Sentences, tab: int, is_draft: bool) -> None:
        self.lines, self.sentences, self.is_draft = lines, sentences, is_draft
        self.widths = [len(each.indent.expandtabs(tab)) for each in lines]
        self.at = 0
        self.open: list[int] = []
        """The indent of each block that the next line could belong to, from the outermost."""

    def whole(self) -> tuple[Step, ...]:
        return self._block(min(self.widths, default=0))

    def _belongs(self) -> bool:
        """Whether the next line is in the innermost block. It may be one space out, if that leaves no doubt."""
        if self.at == len(self.lines):
            return False
        width = self.widths[self.at]
        near = [width] if width in self.open else [each for each in self.open if abs(each - width) == 1]
        if len(near) != 1:
            problem = "This line is not level with any step above it."
            if width > self.open[-1]:
                problem = "This line is indented, but the line above does not start a block, as 'If …:' does."
            raise self._misplaced(problem, sorted(self.open, key=lambda each: abs(each - width)))
        return near[0] == self.open[-1]

    def _misplaced(self, problem: str, widths: Sequence[int], at: int | None = None) -> Slip:
        line = self.lines[self.at if at is None else at]
        return Slip(problem, *(("", f"\n{' ' * width}{line.words}") for width in widths), line=line.line)

    def _block(self, width: int) -> tuple[Step, ...]:
        self.open.append(width)
        steps: list[Step] = []
        while self._belongs():
            line = self.lines[self.at]
            self.at += 1
            with at_line(line.line):
                if parts_of(_OTHERWISE, line.text) is not None:
                    steps[-1:] = [self._otherwise(steps[-1] if steps else None, line)]
                elif until := parts_of(_UNTIL, line.text):
                    steps[-1:] = [self._until(steps[-1] if steps else None, until[0], line)]
                elif parts_of(NOTHING, line.text) is None:
                    steps.append(self._step(line.text, line, len(self.open)))
        self.open.pop()
        return tuple(steps)

    def _step(self, text: str, place: Line, depth: int) -> Step:
        if depth > limits.NESTING:
            raise Slip(f"Steps may be {limits.NESTING} deep inside one another, and this is deeper.")
        if ending := parts_of(_ENDING, text):
            text = f"If {ending[1]}: {ending[0]}"
        if parts_of(_OPENER, text) is None:
            return placed(self.sentences.step(text), place)
        head, rest = _head_and_rest(text)
        if not rest and not self._has_block() and (said := parts_of(_NO_COLON, text)):
            raise Slip("Put a colon between the condition and its step.", (text, f"{said[0]}: {said[1]}"))
        if condition := parts_of(r"if\b(.+)", head):
            branch = Branch(unread(condition[0]), self._inside(rest, place, depth), is_inline=bool(rest))
            return If((placed(branch, place),), line=place.line)
        loop = _loop(head, text)
        closing = Line(line=place.line if loop.until else 0)
        return placed(replace(loop, steps=self._inside(rest, place, depth), closing=closing), place)

    def _has_block(self) -> bool:
        return self.at < len(self.lines) and self.widths[self.at] > max(self.open[-1], self.widths[self.at - 1])

    def _inside(self, rest: str, place: Line, depth: int) -> tuple[Step, ...]:
        """The step on the rest of a line, or else the block below it."""
        if parts_of(NOTHING, rest) is not None:
            return ()
        if rest:
            return (self._step(rest, Line(line=place.line), depth + 1),)
        if self._has_block():
            return self._block(self.widths[self.at])
        if self.is_draft:
            return ()
        problem = "This has no steps. Put them on the lines below it, indented."
        if self.at == len(self.lines) or re.match(r"(?i)(?:until|otherwise|else)\b", self.lines[self.at].text):
            raise Slip(problem)
        problem = "The line above needs its steps below it, indented. Is this one of them?"
        raise self._misplaced(problem, [self.open[-1] + 4])

    def _otherwise(self, before: Step | None, line: Typed) -> Step:
        if not isinstance(before, If):
            problem = "'Otherwise' must come straight after an If and its steps, and be level with that If."
            raise self._misplaced(problem, self._other_widths(), self.at - 1)
        if before.branches[-1].condition is None:
            raise self._misplaced("This If has had its last 'Otherwise' already.", self._other_widths(), self.at - 1)
        if said := parts_of(r"(?:(?:otherwise|else),? if|elif)\b(.+)", line.text):
            head, rest = _head_and_rest(said[0])
            condition = unread(head)
        elif said := parts_of(r"(otherwise|else) (?!repeat)([^:,]+:.*)", line.text):
            raise Slip("A condition here needs 'if' before it.", (line.text, f"{said[0]} if {said[1]}"))
        else:
            condition, rest = None, (parts_of(r"\w+ ?[:,]?(.*)", line.text) or [""])[0]
        branch = Branch(condition, self._inside(rest, line, len(self.open)), is_inline=bool(rest))
        return replace(before, branches=(*before.branches, placed(branch, line)))

    def _until(self, before: Step | None, condition: str, line: Typed) -> Step:
        if not isinstance(before, Repeat) or before.until:
            problem = "'Until' must come straight after a 'Repeat:' and its indented steps, and be level with it."
            raise self._misplaced(problem, self._other_widths(), self.at - 1)
        return replace(before, until=unread(condition), closing=placed(Line(), line))

    def _other_widths(self) -> list[int]:
        """The indents of the lines above, nearest first, that the line just read could have had instead."""
        return [each for each in dict.fromkeys(reversed(self.widths[: self.at - 1])) if each != self.open[-1]]


def _head_and_rest(text: str) -> tuple[str, str]:
    """With a colon, a closing `then` could be a name, so it is passed over only after a number or a comma."""
    if parts := parts_of(r"(.*?)(?:(?<=[0-9]) then|, then)? ?:(.*)", text) or parts_of(_WITHOUT_A_COLON, text):
        return parts[0], parts[1]
    return (parts_of(r"(.+?),? then", text) or [text])[0], ""


def _loop(head: str, text: str) -> Repeat:
    if parts_of(r"repeat(?: forever| for ever)?", head) is not None:
        return Repeat(())
    if said := parts_of(r"repeat (\w+) times", head):  # Even if the name is `while`.
        return Repeat((), times=unread(said[0]))
    if said := parts_of(r"(?:repeat )?while\b(.+)", head):
        return Repeat((), until=negated(unread(said[0])), tests_first=True, form="while")
    if said := parts_of(r"repeat until\b(.+)", head):
        return Repeat((), until=unread(said[0]), tests_first=True, form="above")
    if said := parts_of(r"repeat (?:(?:up to |at most )?(.+) times?|(twice))", head):
        return Repeat((), times=unread(said[0] or "2"))
    raise not_a_step(text)
