"""Reads the command line."""

import re
from argparse import (
    SUPPRESS,
    ArgumentParser,
    ArgumentTypeError,
    BooleanOptionalAction,
    Namespace,
    RawDescriptionHelpFormatter,
)
from collections.abc import Sequence
from dataclasses import fields
from functools import partial
from typing import NoReturn

from oddsmith._budget import Budget, flag
from oddsmith._errors import OddsmithError, nearest, unknown
from oddsmith._rules.fields import read_number
from oddsmith._sheets.choices import BLANKS, Layout, Use
from oddsmith._words.labels import capitalised

_COMMANDS = {
    "games": "list the games, or one game's rules, results and strategies",
    "ask": "answer questions about a game: theory beside simulation",
    "solve": "find best play, and the value of each first move",
    "simulate": "play many games, and summarize or save them",
    "sweep": "answer one question over changed rules",
    "play": "play a game in the terminal",
    "check": "find the mistakes in a game's rules",
    "compare": "set results that people bring beside theory",
    "print": "make a PDF or a Word file: a handout, its key, a board, a report, or a game's own pieces",
    "export": "write a simulation that runs by itself in another program, such as Excel",
    "python": "write a rule sheet as the same game in Python",
    "ti": "run a TI-83 or TI-84 program, or export Oddsmith's own",
    "serve": "open the lab in a browser",
    "site": "write the lab as one file or a static site, which needs nothing installed",
}
_POSITIONAL = {
    "games": "[GAME]",
    "ask": "GAME [QUESTION ...]",
    "sweep": "GAME QUESTION --vary RULE=A..B",
    "compare": "GAME FILE",
    "print": "KIND GAME --out FILE",
    "export": "GAME [QUESTION ...] --out FILE",
    "python": "SHEET.odds",
    "site": "FILE.html|FOLDER [FILE ...]",
    "serve": "[FILE ...]",
}
_EXAMPLES = """examples:
  oddsmith serve
  oddsmith ask craps
  oddsmith ask craps "P(win | rolls > 1)" --set sides=8
  oddsmith ask mygame.odds
  oddsmith solve spies
  oddsmith simulate craps --trials 1000 --out games.xlsx
  oddsmith sweep craps "P(win)" --vary sides=4..12
  oddsmith play spies

For a command's options: oddsmith COMMAND --help"""


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        stray = re.match(r"unrecognized arguments: .*?(--[\w-]+)", message)
        guess = nearest(stray[1], self._option_string_actions) if stray else None
        advice = f"Did you mean {guess}?" if guess else f"See `{self.prog} --help`."
        raise OddsmithError(f"{self.prog}: {message}. {advice}")


def _whole(text: str) -> int:
    """`1000000`, `1,000,000` or `1e6`."""
    number = read_number(text.replace(",", "") if re.fullmatch(r"\d{1,3}(,\d{3})+", text) else text)
    if not isinstance(number, int):
        raise ArgumentTypeError(f"{text!r} is not a whole number")
    return number


def _pair(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals or not name.strip():
        raise ArgumentTypeError(f"write it as NAME=VALUE with no spaces, not {text!r}")
    return name.strip(), value.strip()


def parse(words: Sequence[str]) -> Namespace:
    """The command and its options. Only the parser of the command named is built."""
    if words and words[0] == "ti":
        return _calculator_arguments(words[1:])
    if words and words[0] in _COMMANDS:
        return _command_parser(words[0]).parse_intermixed_args(words[1:])
    if words and not words[0].startswith("-"):
        raise unknown("command", words[0], _COMMANDS)
    from importlib.metadata import version

    listed = "\n".join(f"  {name:10}{meaning}" for name, meaning in _COMMANDS.items())
    parser = _Parser(
        "oddsmith",
        usage="oddsmith COMMAND [GAME] [options]",
        description=f"A laboratory for the games that teach probability and strategy.\n\ncommands:\n{listed}",
        epilog=_EXAMPLES,
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"oddsmith {version('oddsmith')}")
    parser.parse_args(words)
    parser.print_help()
    raise SystemExit(0)


def _calculator_arguments(words: Sequence[str]) -> Namespace:
    usage = "oddsmith ti run FILE... [options]\n       oddsmith ti export [FOLDER]"
    parser = _Parser("oddsmith ti", usage=usage, description="Run or export calculator programs.", allow_abbrev=False)
    parser.set_defaults(command="ti", json=False)
    add = parser.add_argument
    add("action", choices=("run", "export"), help="for its options, add --help after it")
    action = words[0] if words else None
    if action == "export":
        add("folder", metavar="FOLDER", nargs="?", default=".", help="where to write them; default: here")
        add("--out", metavar="FOLDER", help="the same")
    elif action == "run":
        add("files", metavar="FILE", nargs="+", help="text, .8xp, .83p or a .8xg group: the program, then what it uses")
        add("--program", metavar="NAME", help="which program to run, where a file holds several")
        add("--seed", type=_whole, metavar="N", help="as N→rand on the calculator; default: a fresh one")
        add("--input", nargs="+", action="extend", default=[], metavar="V", help="answers to the program's questions")
        add_pairs = partial(add, type=_pair, action="append", default=[])
        add_pairs("--load", metavar="NAME=FILE_OR_VALUES", help="such as L1=1..75, [A]=card.csv or [B]=5x5")
        add_pairs("--save", metavar="NAME=FILE", help="a list or matrix, to .csv, .8xl or .8xm, even after a stop")
        add("--json", action="store_true", help="print JSON")
        add("--max-steps", type=_whole, default=20_000_000, metavar="N", help="steps before it is stopped (20,000,000)")
    return parser.parse_intermixed_args(words)


def _column(text: str) -> tuple[str, str]:
    """`Heading=ROLE`. The heading may have an equals sign of its own."""
    heading, _, role = text.rpartition("=")
    if not heading.strip():
        raise ArgumentTypeError(f"write it as COLUMN=ROLE, such as B=count, not {text!r}")
    return heading.strip(), role.strip()


def _add_reading_options(parser: _Parser, title: str) -> None:
    add = parser.add_argument_group(title).add_argument
    add("--as", dest="result", metavar="RESULT", help="the result that a sheet holds, if no heading names it")
    add("--layout", metavar="LAYOUT", help="; ".join(f"{layout}: {layout.words}" for layout in Layout))
    roles = f"a heading or a letter, and a result or one of: {', '.join(Use)} (repeatable)"
    add("--column", type=_column, action="append", default=[], metavar="COLUMN=ROLE", help=roles)
    add("--sideways", action=BooleanOptionalAction, help="whether the headings go down the first column")
    add("--header", type=_whole, metavar="ROW", help="the number of the row of headings, or 0 for none")
    add("--sheet", action="append", default=[], metavar="NAME", help="read this sheet, hidden or not (repeatable)")
    add("--skip", action="append", default=[], metavar="ROW", help="leave out a row, or rows 8-20 (repeatable)")
    add("--keep", action="append", default=[], metavar="ROW", help="count a row that looks like a total (repeatable)")
    add("--blank", choices=BLANKS, help="whether an empty cell means 0 or no, or is left out")


def _command_parser(command: str) -> _Parser:
    parser = _Parser(
        f"oddsmith {command}",
        usage=f"oddsmith {command} {_POSITIONAL.get(command, 'GAME')} [options]",
        description=f"{capitalised(_COMMANDS[command])}.",
        allow_abbrev=False,
    )
    parser.set_defaults(command=command, json=False)
    if command in ("serve", "site"):
        _add_lab_options(parser, command)
        return parser
    if command == "python":
        parser.add_argument("game", metavar="SHEET.odds", help="a rule sheet")
        parser.add_argument("--out", metavar="FILE.py", help="a new file to write it to; default: print it")
        return parser
    if command == "print":
        _add_printing_options(parser)
    games = "a built-in name, a rule sheet such as fair.odds, or file.py[:Class]"
    if command == "print":
        games += "; or a saved worksheet, such as dice.worksheet.json"
    how_many = "?" if command == "games" else None
    parser.add_argument("game", metavar="GAME", nargs=how_many, help=games)
    _add_own_options(parser, command)
    _add_game_options(parser, command)
    return parser


def _add_paper(parser: _Parser) -> None:
    parser.add_argument("--paper", choices=("letter", "a4"), type=str.lower, default="letter", help="default: letter")


def _add_lab_options(parser: _Parser, command: str) -> None:
    add = parser.add_argument
    if command == "site":
        add("folder", metavar="FILE.html|FOLDER", help="a new file or folder, or one that this command made")
        add("--pyodide", metavar="FOLDER", help="an unpacked Pyodide; default: fetch it with npm")
        _add_paper(parser)
    else:
        hosts = "0.0.0.0 opens the lab to every network from the start; default: this computer"
        add("--port", type=_whole, metavar="P", help="default: 8360, or the next that is free")
        add("--host", default="127.0.0.1", metavar="H", help=hosts)
        add("--data", metavar="FOLDER", help="where rooms are kept; default: your own data folder")
        add("--no-open", action="store_true", help="do not open a browser")
    add("files", metavar="FILE", nargs="*", default=[], help="your own games, as .odds or .py files, to offer as well")


def _add_printing_options(parser: _Parser) -> None:
    add = parser.add_argument
    _add_paper(parser)
    add("kind", metavar="KIND", help="handout, key, board, report, or one of the game's own pieces, such as cards")
    add("--out", metavar="FILE", required=True, help="the .pdf or .docx file to write")
    add("--seed", type=_whole, metavar="S", help="default: 1 for a handout and its key, and otherwise a fresh one")
    add("--versions", type=_whole, default=1, metavar="N", help="handout and key: how many different ones")
    about = 'handout, key and report: a question to include, such as "chance that total is odd"'
    add("--ask", dest="question", default="", metavar="QUESTION", help=about)
    own = "handout and key: a worksheet for a game in Python; any other worksheet can be given as the GAME"
    add("--worksheet", metavar="FILE.json", help=own)
    add("--per-page", type=_whole, default=4, metavar="N", help="cards: 1, 2, 4 or 6")
    add("--caller", action="store_true", help="cards: add a call sheet, with the winning cards")
    add("--data", metavar="FILE", help="report: the pupil's own results")
    add("--trials", type=_whole, metavar="N", help="report: games to simulate; default: up to 10,000")
    _add_reading_options(parser, "how a report's data is read")


def _add_own_options(parser: _Parser, command: str) -> None:
    add = parser.add_argument
    add_trials = partial(add, "--trials", type=_whole, metavar="N")
    match command:
        case "ask":
            examples = 'such as "P(win)"; default: the standard ones'
            add("questions", metavar="QUESTION", nargs="*", default=[], help=examples)
            add_trials(help="games to simulate, or 0; default: 100,000 or two seconds' worth")
            add("--explain", action="store_true", help="show the working")
        case "simulate":
            add_trials(required=True, help="games to simulate")
            add("--out", metavar="FILE", help="also write a row for each game, to a .csv or .xlsx file")
        case "sweep":
            ways = "4..12, 0..1:0.25, 4,6,8, or '1,3;2,4' for lists (once or twice)"
            add("question", metavar="QUESTION", help='such as "P(win)"')
            add("--vary", type=_pair, action="append", required=True, metavar="RULE=VALUES", help=ways)
            add_trials(help="games to simulate in a cell with no theory; default: up to 10,000")
            add("--out", metavar="FILE", help="also write a .csv or .xlsx table, or an .svg or .png chart")
        case "compare":
            add("file", metavar="FILE", help="a .csv, .tsv, .txt, .xlsx or .ods file: a row a game, a tally, or a list")
            add("--ask", metavar="QUESTION", help='put a question to the games too, such as "chance that total is odd"')
            add("--out", metavar="FILE", help="also write an .svg or .png chart")
            _add_reading_options(parser, "how the file is read")
        case "export":
            add("questions", metavar="QUESTION", nargs="*", default=[], help="as for ask; default: the standard ones")
            add_trials(help="games to play each time; default: 1,000, or fewer if they are long")
            add("--out", metavar="FILE", required=True, help="an .xlsx workbook or a .mac macro for Minitab")
            add("--seed", type=_whole, metavar="S", help="of the games that a workbook is saved with; default: 1")
        case "play":
            add("--real-dice", action="store_true", help="type in what real dice, coins and cards give")
    if command in ("simulate", "sweep"):
        add("--workers", type=_whole, metavar="K", help="cores to share the work; the results are the same")
        add("--cluster", metavar="ADDRESS", help="share the work over the Dask cluster whose scheduler is there")
    if command in ("ask", "simulate", "sweep", "play"):
        add("--seed", type=_whole, metavar="S", help="the same seed gives the same games; default: a fresh one")


def _add_game_options(parser: _Parser, command: str) -> None:
    """The options of every command that is about one game."""
    add_pairs = partial(parser.add_argument, type=_pair, action="append", default=[])
    seating = "give a player a strategy; 'person' seats you" if command == "play" else "give a player a strategy"
    lists = "write a list as 1,3,5 and a grid as 8,8/5,1"
    add_pairs("--set", metavar="RULE=VALUE", help=f"change a rule; {lists} (repeatable)")
    add_pairs("--strategy", metavar="PLAYER=NAME", help=f"{seating} (repeatable)")
    add_pairs("--at", metavar="FIELD=VALUE", help="start from another position (repeatable)")
    parser.add_argument("--json", action="store_true", help="print JSON")
    limits = parser.add_argument_group("limits")
    for limit in fields(Budget):
        meaning = SUPPRESS if command == "games" else f"{limit.metadata['help']} ({limit.default:,})"
        limits.add_argument(flag(limit.name), type=_whole, default=limit.default, metavar="N", help=meaning)
