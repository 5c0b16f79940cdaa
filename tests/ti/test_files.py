"""Archived programs, groups, and saving after a stop."""

import struct
import warnings
import zipfile

import pytest
import xlsxwriter
from tivars.tokenizer import encode
from tivars.types import TIGroup, TIMatrix, TIProgram, TIReal, TIRealList, TIString

from oddsmith._ti import files
from oddsmith._ti.files import pasted

ENDLESS = "While 1\nK+1→K\nIf K≤20\nK²→L2(K)\nEnd"
SQUARES = [str(k * k) for k in range(1, 21)]
TWO_AND_A_HALF = bytes.fromhex("0080 25000000000000")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def sized(data):
    return struct.pack("<H", len(data)) + data


def code(listing):
    return sized(encode(listing)[0])


def entry(kind, name, data, flags=b"\0\0", head=13):
    return struct.pack("<HHB8s", head, len(data), kind, name) + flags + sized(data)


def container(body, unsummed=0):
    return b"**TI83F*\x1a\n\0".ljust(53, b"\0") + sized(body) + struct.pack("<H", (sum(body) - unsummed) % 2**16)


def member(kind, name, data):
    return bytes([kind, 0, 0, 0x12, 0x9D, 0]) + (bytes([len(name)]) if kind in (1, 5, 6) else b"") + name + data


def group(*members):
    return container(entry(0x17, b"LESSON", sized(b"".join(members)), b"\0\x80"))


SEVEN = code("Disp 7")
LESSON = group(
    member(5, b"ADD", code("sum(L₁)+sum(ʟDIE)+[B](1,1)+K")),
    member(1, b"\x5d\0\0", b"\1\0" + TWO_AND_A_HALF),
    member(1, b"\x5dDIE\0", b"\2\0" + TWO_AND_A_HALF * 2),
    member(0x23, b"\x5e\x10\0", code("2X")),
    member(2, b"\x5c\1\0", b"\1\1" + TWO_AND_A_HALF),
    member(0, b"K\0\0", TWO_AND_A_HALF),
    member(4, b"\xaa\0\0", code("HI")),
    member(6, b"PLAY", code("Disp Str1\nprgmADD")),
)


@pytest.mark.parametrize(
    "data",
    [
        container(entry(5, b"A", SEVEN, b"\0\x80")),
        container(entry(6, b"A\0junk", SEVEN, b"\x80\0")),
        container(entry(5, b"A", SEVEN, b"\1\x80"), unsummed=0x80),
        container(entry(5, b"A", SEVEN, b"\1\x80"), unsummed=0x81),
        container(entry(5, b"A", SEVEN, b"\0\x80", head=11)),
        container(entry(5, b"A", SEVEN, b"")),
        container(entry(0x85, b"A", SEVEN, b"\0\x80")),
        container(entry(5, b"ARC", bytes.fromhex("fc 0e00 05 00 00 0140 08 03") + b"ARC" + SEVEN, b"\0\x80")),
    ],
    ids=["flag", "flag first", "flag unsummed", "flags unsummed", "short head", "no flags", "flagged kind", "raw"],
)
def test_a_program_saved_from_the_archive(oddsmith, folder, data):
    (folder / "a.8xp").write_bytes(data)
    assert oddsmith("ti", "run", "a.8xp", "--json").json["screen"] == ["7"]


def test_a_group_runs_its_main_program_with_its_data(oddsmith, folder):
    (folder / "lesson.8xg").write_bytes(LESSON)
    assert oddsmith("ti", "run", "lesson.8xg", "--json").json["screen"] == ["HI", "12.5"]
    assert oddsmith("ti", "run", "lesson.8xg", "--program", "add", "--load", "K=0", "--json").json["screen"] == ["10"]
    assert "PLAY" in oddsmith("ti", "run", "lesson.8xg", "--program", "PLAYS").err
    (folder / "mine.txt").write_text("Disp 1")
    assert oddsmith("ti", "run", "mine.txt", "--load", "DIE=lesson.8xg", "--json").json["lists"] == {"DIE": [2.5, 2.5]}
    assert "no L4" in oddsmith("ti", "run", "mine.txt", "--load", "L4=lesson.8xg").err
    (folder / "pasted.txt").write_text(pasted(files.read_files([folder / "lesson.8xg"])), encoding="utf-8")
    assert oddsmith("ti", "run", "pasted.txt", "--json").json["screen"] == ["HI", "12.5"]


def test_a_group_made_on_a_computer_says_which_program_it_ran(oddsmith, folder):
    entries = entry(5, b"ONE", code("1")) + entry(5, b"TWO", code("2")) + entry(6, b"ASM", sized(b"\xbb\x6d\xc9"))
    for name, screen, other in (("all", "1", "TWO"), ("two", "2", "ONE")):
        (folder / f"{name}.8xg").write_bytes(container(entries))
        record = oddsmith("ti", "run", f"{name}.8xg", "--json").json
        assert record["screen"] == [screen]
        assert "assembly" in record["warnings"][0] and f"another ({other})" in record["warnings"][1]


def test_a_bundle(oddsmith):
    with zipfile.ZipFile("a.b84", "w", zipfile.ZIP_DEFLATED) as bundle:
        bundle.writestr("METADATA", "bundle_identifier:TI Bundle")
        bundle.writestr("A.8xp", container(entry(5, b"A", SEVEN)))
        bundle.writestr("B.8xp", container(entry(5, b"B", code("prgmA:8"))))
    assert oddsmith("ti", "run", "a.b84", "--json").json["screen"] == ["7", "8"]
    with zipfile.ZipFile("a.b84", "a", zipfile.ZIP_DEFLATED) as bundle:
        bundle.writestr("C.8xp", bytes(10**6))
    assert "limit" in oddsmith("ti", "run", "a.b84").err


def test_a_sheet_that_could_be_misread_is_refused(oddsmith, folder):
    def load(name, file):
        return oddsmith("ti", "run", "a.txt", "--seed", 1, "--load", f"{name}={file}")

    (folder / "a.txt").write_text("Disp L1")
    for name, text in (("commas", 'x\n4,5\n"1,250"\n'), ("thousands", 'x\n3\n"1,250"\n'), ("short", "1;2\n3;\n")):
        (folder / f"{name}.csv").write_text(text.replace("4,5", '"4,5"'))
    assert "{4.5 1.25}" in load("L1", "commas.csv").out
    assert "could be 1250" in load("L1", "thousands.csv").err
    assert "line 2" in load("[A]", "short.csv").err
    (folder / "short.csv").write_text("1;2\n3\n")
    assert "short.csv, line" in load("[A]", "short.csv").err
    with xlsxwriter.Workbook("two.xlsx") as book:
        book.add_worksheet().write_column(0, 0, [1, 2])
        book.add_worksheet().write_column(0, 0, [3])
    assert "2 sheets" in load("L1", "two.xlsx").err
    with xlsxwriter.Workbook("error.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, [1, 2, 3])
        sheet.write_formula(1, 0, "=1/0", None, "#DIV/0!")
    assert "#DIV/0!" in load("L1", "error.xlsx").err


def test_a_group_made_by_tivars(oddsmith):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        lists = [TIRealList("{1,2}", name=name) for name in ("L1", "L6", "DICE")]
        others = [TIMatrix("[[1,2]]", name="[C]"), TIReal("-4", name="A"), TIString("YES", name="Str2")]
        TIGroup.group([*lists, *others, TIProgram("Disp A", name="GO")]).save("g.8xg")
    record = oddsmith("ti", "run", "g.8xg", "--json").json
    assert record["lists"] == {"L1": [1, 2], "L6": [1, 2], "DICE": [1, 2]}
    assert (record["screen"], record["matrices"], record["strings"]) == (["-4"], {"[C]": [[1, 2]]}, {"Str2": "YES"})


@pytest.mark.parametrize(
    ("data", "told"),
    [
        (group(member(5, b"A", SEVEN)[:-1]), "damaged"),
        (container(entry(5, b"A", b"\x40\0\xde")), "damaged"),
        (container(entry(5, b"A", SEVEN), unsummed=0x80), "checksum"),
        (group(member(0, b"K\0\0", TWO_AND_A_HALF)), "no program"),
        (container(entry(6, b"A", sized(b"\xbb\x6d\xc9"))), "assembly"),
    ],
    ids=range(5),
)
def test_a_file_that_cannot_be_run_says_why(oddsmith, folder, data, told):
    (folder / "bad.8xg").write_bytes(data)
    done = oddsmith("ti", "run", "bad.8xg")
    assert done.code == 2 and told in done.err


@pytest.mark.parametrize(
    ("tokens", "screen"),
    [
        ("32 04 50 3f 33 04 49 3f de 50 49 2b 32 c1 32", "6|200"),  # 2→P:3→I:Disp PI,2₁₀^(2
        ("32 04 49 3f 33 04 46 3f 49 46", "6"),  # 2→I:3→F:IF
        ("32 04 51 3f de 51 33 2b 33 2d 6a 36 2b 32 bb31 31", "6|1|5.436563657"),  # 2→Q:Disp Q3,3!=6,2𝑒1
        ("08 32 2b 34 04 5d00 3f 39 04 4e 3f f2 3f de 6202 2b 6203 2b 34 0c", "2|3|.25"),  # 1-Var Stats:Disp n,x̄,4⁻¹
        ("08 32 04 eb 41 3f 08 33 04 5d00 3f eb 41 5d00", "{6}"),  # {2→ʟA:{3→L₁:ʟAL₁
        ("bb54 4c 31 04 41 3f de 41 2b 2a 71 6c 41", "1|->A"),  # DelVar L1→A, with the letter L:Disp A,"->A
        ("08 32 04 43 4f 4c 31 3f bb4a 3f eb 43 4f 4c 31", "{2}"),  # {2→COL1:SetUpEditor:ʟCOL1
    ],
)
def test_tokens_keep_their_meaning_as_text(oddsmith, folder, tokens, screen):
    (folder / "a.8xp").write_bytes(container(entry(5, b"A", sized(bytes.fromhex(tokens)))))
    assert oddsmith("ti", "run", "a.8xp", "--json").json["screen"] == screen.split("|")


@pytest.mark.parametrize(
    ("encoding", "listing", "shown"),
    [
        *(
            (encoding, "4⁻¹→θ\r\nIf θ≠3\r\nDisp θ", ".25")
            for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
        ),
        ("cp1252", "3->A\r\nA²\r\n", "9"),
        ("cp1252", "4¯¹->A\r\nA³", ".015625"),
        ("cp1252", "If 2×3!=6÷2\r\nDisp “DÉS”", "DÉS"),
    ],
)
def test_a_listing_in_each_encoding(oddsmith, folder, encoding, listing, shown):
    (folder / "a.txt").write_bytes(listing.encode(encoding))
    assert oddsmith("ti", "run", "a.txt", "--json").json["screen"] == [shown]


@pytest.mark.parametrize(
    ("listing", "told"),
    [
        (ENDLESS, "BREAK"),
        (ENDLESS.replace("If", "1/(21-K)\nIf"), "DIVIDE BY 0"),
        ("seq(K²,K,1,20→L2:Archive L2:Prompt A", "Input needed"),
    ],
)
def test_lists_are_saved_after_a_stop(oddsmith, folder, monkeypatch, listing, told):
    monkeypatch.setattr("sys.stdin", (folder / "nothing").open("w+"))
    (folder / "a.txt").write_text(listing, encoding="utf-8")
    (folder / "old.csv").write_text("5\n")
    saves = "--save", "[A]=none.csv", "--save", "L1=old.csv", "--save", "L2=new.csv"
    done = oddsmith("ti", "run", "a.txt", "--max-steps", 2000, *saves)
    assert done.code == 2 and told in done.err and "as it was when the program stopped" in done.err
    assert (folder / "new.csv").read_text().split() == SQUARES
    assert (folder / "old.csv").read_text() == "5\n" and "L1 was empty" in done.err


def test_lists_are_saved_after_ctrl_c(oddsmith, folder, monkeypatch):
    def press(stage, steps):
        if steps > 1000:
            raise KeyboardInterrupt

    monkeypatch.setattr("oddsmith._ti.memory.report", press)
    (folder / "a.txt").write_text(ENDLESS, encoding="utf-8")
    assert oddsmith("ti", "run", "a.txt", "--save", "L2=new.csv").code == 130
    assert (folder / "new.csv").read_text().split() == SQUARES
