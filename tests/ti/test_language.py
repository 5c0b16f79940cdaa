from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oddsmith import OddsmithError
from oddsmith._files import Upload
from oddsmith._ti.console import Console
from oddsmith._ti.files import read_programs
from oddsmith._ti.runner import Run


def run(listing, *inputs, seed=0, steps=10**5):
    data = listing if isinstance(listing, bytes) else listing.encode(errors="replace")
    return Run(read_programs(Upload.of("MAIN", data)), Console(inputs), seed, most_steps=steps)


@pytest.mark.parametrize(
    ("listing", "screen"),
    [
        # Published values, from TI-Basic Developer.
        ("Disp rand,rand,rand", ".9435974025|.908318861|.1466878292"),
        ("⁻17.9→rand:rand(3)", "{.6745331315 .5503091595 .8311198328}"),
        ("randInt(1,10,6", "{10 10 2 6 5 8}"),
        ("randBin(100,.5,5)", "{50 59 50 50 49}"),
        ("round(randNorm(0,1,2),6)", "{-1.58571 -1.330474}"),
        ("randIntNoRep(1,5)→L1:SortD(L1):L1", "{5 4 3 2 1}"),
        ("Disp 1/3,2/3,1E10,.0005,-.5,1/3*3,123456789012,Q", ".3333333333|.6666666667|1E10|5E-4|-.5|1|1.23456789E11|0"),
        ("Disp .1+.2=.3,1+1E-11=1,1.1-1-.1,int(10(1.2-1))", "1|1|0|2"),
        ("2→A:Disp 1/2A,-A²,2^3^2,2^-1,A(A+1),3!,5 nCr 2,2*5nPr2", "1|-4|64|.5|6|6|10|40"),
        ("Disp int(-1.5),iPart(-1.5),fPart(-1.5),round(2.5,0),not(2),1 or 0 and 0", "-2|-1|-.5|3|0|1"),
        ("Disp .75►Frac:Fix 2:Disp 1/3:Float:Disp 2", "3/4|.33|2"),
        ('If 0:Disp 1\nIf 0\nThen\nIf 1:Then:Disp 2:End\nElse\nDisp 3\nEnd\nDisp "A:B', "3|A:B"),
        ("For(I,1,0):Disp I:End:For(I,1,9):2I→I:Disp I:End:Disp I", "2|6|14|15"),
        ("For(I,3,1,-2):Disp I:End:While 0:End:Repeat 1:Disp 7:End", "3|1|7"),
        ("For(I,1,2):Goto A:Disp 0:Lbl A:Disp I:End", "1|2"),
        ("{3,1,2→L1:{1,2,3→L₂:SortA(L1,L2):9→L2(4):Disp L2,2L1+1,sum(L1>1", "{2 3 1 9}|{3 5 7}|2"),
        ("augment({1},cumSum(seq(X²,X,1,3→DICE:Disp ʟDICE,mean(ʟDICE),max(ʟDICE),X", "{1 1 5 14}|5.25|14|0"),
        ("{2,2}→dim([A]):Fill(1,[A]):5→[A](1,2):Disp [A]²,dim([A])", "[[6 10]| [2 6]]|{2 2}"),
        ('"2+3→Str1:Disp expr(Str1),sub(Str1+"X",3,2),inString(Str1,"+"),length(Str1', "5|3X|2|3"),
        ("4:Ans+1→B:{Ans,7}:Disp Ans(2):DelVar BDelVar C1→D:Disp B+D", "7|1"),
        ('Disp 1:ClrHome:Output(2,3,"HI"):Output(2,6,7', "|  HI 7"),
        ("PROGRAM:MAIN\n:3 -> x // three\n:IF x != 2 AND x =/= 4\n:DISP “OK”, −1\n:FOR (I,1,1)\n:END", "OK|-1"),
        ("prgmB:Disp 2:prgm C:Disp 3\nPROGRAM:B\nDisp 1:Return:Disp 0\nPROGRAM:C\nStop", "1|2"),
        ("ClrDraw:Pt-On(rand,1):Line(0,0,1,1):0→Xmin:Disp rand", ".908318861"),
        ("If 0:LinReg L1\nIS>(A,0):Disp 1:Disp A", "1"),
    ],
)
def test_what_is_shown(listing, screen):
    done = run(listing)
    assert done.error is None, str(done.error)
    assert done.console.screen.lines == screen.split("|")


def test_inputs():
    done = run(
        'Prompt A,L1:Input "NAME?",Str1:Menu("GO","X",1,"Y",2):Lbl 1:Stop:Lbl 2:getKey', "1/4", "{1,2}", "AL", "2", ""
    )
    assert done.console.screen.lines[:3] == ["A=?1/4", "L1=?{1,2}", "NAME?AL"]
    assert (done.record()["variables"], done.record()["lists"], done.memory.answer) == (
        {"A": 0.25},
        {"L1": [1, 2]},
        105,
    )


@pytest.mark.parametrize(
    ("listing", "name"),
    [
        ("End", "SYNTAX"), ("Else", "SYNTAX"), ("Disp 1+", "SYNTAX"), ("1/0", "DIVIDE BY 0"), ("70!", "OVERFLOW"),
        ("1→L1(2)", "INVALID DIM"), ("{1,2}+{1,2,3}", "DIM MISMATCH"), ("Goto Z", "LABEL"), ("prgmNONE", "UNDEFINED"),
        ("[C](1,1)", "UNDEFINED"), ('"A"→B', "DATA TYPE"), ("randInt(1)", "ARGUMENT"), ("randInt(.5,2)", "DOMAIN"),
        ("√(-1)", "NONREAL ANS"), ("For(I,1,2,0)", "INCREMENT"),
        ("Send(L1)", "Not supported"), ("Prompt A", "Input needed"),
        ("While 1:End", "BREAK"), ("prgmMAIN", "MEMORY"), ("(" * 500 + "1", "MEMORY"), ("1E9→dim(L1)", "INVALID DIM"),
        ("randBin(1E9,.5)", "BREAK"), ('"A→Str1:While 1:Str1+Str1→Str1:End', "MEMORY"), ('"expr(Ans):expr(Ans)', None),
    ],
)  # fmt: skip
def test_errors_have_their_name_and_line(listing, name):
    error = run(f"// A comment\n{listing}").error
    assert (error and (error.name, error.line)) == (name and (name, 2))


def test_a_bare_input_is_skipped_and_its_line_is_named():
    assert run("1→A\nInput").record()["warnings"] == ["Graph-screen commands are skipped, from line 2: Input"]


WORDS = """If |Then|Else|End|For(|While |Repeat |Goto A|Lbl A|Disp |Output(|Menu(
|Input |DelVar |Fill(|SortA(|seq(|dim(|sum(
|sub(|expr(|min(|mean(|round(|augment(|randInt(|rand|Ans|A|L1|[A]|Str1|ʟB|0|1|2.5
|1E99|"|→|,|(|)|{|}|[|]|+|-|*|/|^|=|!|²
| nCr | and |:|ᵀ|prgmMAIN|binompdf(|stdDev(|randNorm(|Fix |ln(|⁻¹|ˣ√|Archive |SetUpEditor |1-Var Stats |x̄|n|Pause |Eng
|cumSum(|det(|Matr►list(|List►matr(|poissoncdf(|tcdf(|invNorm(|χ²-Test(|LinReg(ax+b) |Σ(|toString("""
PIECES = st.lists(st.sampled_from(WORDS.replace("\n", "").split("|")), max_size=12).map("".join)


@settings(max_examples=1500)
@given(
    PIECES.map('{1,2}→L1:[[1,2][3,4]]→[A]:"A→Str1:'.__add__)
    | st.text(max_size=30)
    | st.binary(max_size=70).map(b"**TI83F*".__add__)
    | st.binary(max_size=30)
)
def test_anything_gives_a_result_or_a_clean_error(listing):
    with suppress(OddsmithError):
        done = run(listing, "1", steps=2000)
        assert done.record()["error"] is None or done.error.line > 0
