"""The mistakes that `check` found, as text and as JSON."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType

from oddsmith._show.numbers import counted
from oddsmith._show.records import Record, turn_records
from oddsmith._show.tables import plain
from oddsmith._study.answers import Finding


def findings_text(findings: Sequence[Finding], notes: Sequence[str]) -> Iterator[RenderableType]:
    """Each mistake, numbered, and then how far the search went."""
    for number, finding in enumerate(findings, 1):
        problem, _, rest = str(finding).partition("\n")
        yield from (plain(f"{number}. {problem}", "bold"), plain(rest + "\n"))
    yield plain(f"Found {counted(len(findings), 'mistake')}." if findings else "No mistakes found.", "bold")
    yield from (plain(note, "dim") for note in notes)


def findings_record(game: str, findings: Sequence[Finding], notes: Sequence[str]) -> Record:
    """The same, for programs."""
    told = [
        {
            **{key: getattr(finding, key) for key in ("problem", "cure", "file", "line")},
            "play": turn_records(finding.play),
        }
        for finding in findings
    ]
    return {"game": game, "findings": told, "notes": notes}
