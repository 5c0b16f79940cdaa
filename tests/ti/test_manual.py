"""Commands and functions, as TI-Basic Developer describes them."""

import pytest

from oddsmith._files import Upload
from oddsmith._ti.console import Console
from oddsmith._ti.files import read_programs
from oddsmith._ti.runner import Run

RUNNING_ON = [
    ("5→S:DelVar SFor(I,1,10):S+I→S:End:Disp S", "55"),
    ("DelVar AWhile A<3:A+1→A:End:DelVar BRepeat B=2:B+1→B:End:Disp A,B", "3|2"),
    ("DelVar AIf A:Then:Disp 1:Else:Disp 2:End:DelVar AIf A:Disp 3:Disp 4", "2|4"),
    ("DelVar AGoto Z:Disp 1:Lbl Z:DelVar AprgmB:DelVar AStop:Disp 3\nPROGRAM:B\nDisp 2:DelVar AReturn:Disp 0", "2"),
    ("For(I,1,2):Disp I:DelVar AEnd", "1|2"),
    ("If 0:DelVar ADelVar BDisp 1:Disp 2:0→C:IS>(C,0):DelVar ADisp 3:Disp 4", "2|4"),
    ("If 0:Then:DelVar AFor(I,1,2):DelVar AEnd:Disp 1:End:Disp 2", "2"),
    ("If 0:Then:DelVar AEnd:Disp 1:End:Disp 2", "2"),
    ("DelVar L₁3→dim(L₁:DelVar [A]{1,2→dim([A]:DelVar Str1DelVar thetaDisp L1,[A]", "{0 0 0}|[[0 0]]"),
    ("{1→DICE:DelVar ʟDICErand→A:SetUpEditor DICE:Disp dim(ʟDICE:DelVar |LDICEDisp 2:DelVar ʟAAns", "0|2|.9435974025"),
    ("DelVar A" * 3000 + "DelVar Pic1DelVar Y₁DelVar B7", "7"),
]
LISTS = [
    ("DelVar L1:SetUpEditor:SetUpEditor SAVE,ʟB,COL1,FREQ1:Disp dim(L1),dim(ʟSAVE)+dim(ʟCOL1)+dim(ʟFREQ1)", "0|0"),
    ("{4→L1:Archive L1:Archive L1:SetUpEditor L1:3→A:Archive A:UnArchive A:GarbageCollect:Disp L1,A", "{4}|3"),
    ("{2,4,4,6→L1:1-Var Stats:Disp x̄,Σx,Σx²,Sx,σx,n", "4|16|72|1.632993162|1.414213562|4"),
    ("{1,2,3,4,9→L2:1-Var Stats L₂:Disp minX,Q₁,Med,Q3,maxX-minX,2Sx/Sx,nx̄", "1|1.5|3|6.5|8|2|19"),
    ("{1,3→A:{3,1→B:1-VarStats A,B:Disp [xhat],ẋ,[n],[Sigmax^2],[Sigmax],[sigmax]²,[Q3]", "1.5|1.5|4|12|6|.75|2"),
    ("{0,1,2→L1:{.25,.5,.25→L2:1-Var Stats L1,L2:Disp x̄,σx²,n,Med", "1|.5|1|1"),
    ("7→N:{1,2→L1:1-Var Stats L1:Disp N,n", "7|2"),
    ("7→n:{1,2→L1:1-var stats l1:Disp n,[n]", "7|2"),
    ("{5→L1:1-Var Stats", "n=1|x̄=5|Σx=5|Σx²=25|σx=0|minX=5|Q₁=5|Med=5|Q₃=5|maxX=5"),
    ("{1,2,3→L1:{3,5,7→L2:2-Var Stats:Disp ȳ,Σxy,Sy,maxY", "5|34|2|7"),
    ("{1,2,3→L1:2L1+1→L2:DiagnosticOn:LinReg(ax+b) L1,L2,Y₁:Disp a,b,r:LinReg(a+bx):Disp a,b", "2|1|1|1|2"),
    (
        "Disp mean({1,2},{.5,1.5}),median({1,2,3},{.2,.2,.6}),median({1,2},{2E9,2E9}),variance({1,3},{1.5,1.5})",
        "1.75|3|1.5|1.5",
    ),
    ("Disp Σ(I²,I,1,4),Σ(I,I,1,0),toString({1,2.5}),randInt({1,5},{1,5})", "30|0|{1,2.5}|{1 5}"),
]
INVERSES = [
    *(
        (f"Disp 4{sign},[[2,0][0,4]]{sign}", ".25|[[.5 0]| [0 .25]]")
        for sign in ("⁻¹", "ˉ¹", "¯¹", "‾¹", "ֿ¹", "-¹", "−¹", "^^-1", "^-1", "^(-1)", "\\^-1\\")
    ),
    ("Disp (⁻8)^(1/3),(~8)^(2/3),(-32)^.2,(-8)^(-1/3),(-8)^3⁻¹", "-2|4|-2|-.5|-2"),
    ("Disp ³√(⁻27),cuberoot(-8),∛(8),3ˣ√{1,‾8,27},5xroot|-32", "-3|-2|2|{1 -2 3}|-2"),
    ("Degree:Disp sin⁻¹(.5),cosˉ¹(0),tan^-1(1),arcsin(1),sin((π/2)ʳ):Radian:Disp cos(180°)", "30|90|45|90|1|-1"),
    (
        "Disp 3^^2,2^^3,[[1,2]]^^T,2|E3,1e3,2₁₀^(2),10^^(2),e^^(0),ln(e^(3)²),log(8,2)",
        "9|8|[[1]| [2]]|2000|1000|200|100|1|6|3",
    ),
    ("Disp 2^3²,2^3!,-2²,50%,normalcdf(-E99,0),chi^2cdf(0,1e99,2)", "512|64|-4|.5|.5|1"),
    ('(-)2\\->\\A:{A}\\->\\\\L1\\:Disp \\L1\\,"1e3 ~ a×b', "{-2}|1e3 ~ a×b"),
]
ANSWERS = [
    ("7:Pause 5:Disp Ans:Pause:Disp Ans", "5|5|5"),
    ('Pause {1,2}:Disp Ans(2):Pause "HI",2:Disp Ans:Pause "",1', "{1 2}|2|HI|HI"),
    ("{2,1→L1:7:Disp 1:For(I,1,2):End:DelVar ASortA(L1):Fill(0,L1):1-Var Stats:IS>(B,5):Disp Ans", "1|7"),
    ("3→dim(L1):Disp Ans:5→L1(1):Disp Ans:9→rand:Disp Ans", "3|5|9"),
    ('7:"X²+1"→Y₁:2→X:7:"1/6→Y2:Disp Ans,Y1,Y₁({0,3}),6Y₂,X:{4→Y3:ʟY3', "7|5|{1 10}|1|2|{4}"),
    ("{1,2→L1:{1,3→L2:LinReg(a+bx) Y₁:Y₁(5", "9"),
    ('"A→STR1:Str1', "A"),
    ("prgmB\nPROGRAM:B\n1+1", "2"),
]
MODES = [
    ("Fix 2:Disp 2.675,1.005,-.125,.995,0,.001,{1,.5},.0001", "2.68|1.01|-.13|1.00|0.00|0.00|{1.00 .50}|1.00E-4"),
    ("Fix 0:Disp .5,1.5,2.5,9999999999.5:Fix 9:Disp 123456789.15,9.9999999999", "1|2|3|1E10|123456789.2|10.00000000"),
    (
        "Disp 1.0000000005,1234567890.5,.00099999999999,1.0000000005E20,1.0000000005=1.000000001",
        "1.000000001|1234567891|.001|1.000000001E20|1",
    ),
    ("Sci:Disp 12345,0,-.05:Fix 2:Disp 2.675,9996", "1.2345E4|0E0|-5E-2|2.68E0|1.00E4"),
    (
        "Eng:Disp 12345,{1,.05}:Fix 1:Disp 999960,12.25:Normal:Float:Disp 12345",
        "12.345E3|{1E0 50E-3}|1.0E6|12.3E0|12345",
    ),
    ("Fix 2:Output(1,1,2.675):Output(1,6,toString(1.005", "2.68 1.01"),
]
MATRICES = [
    ("cumSum([[1,2][3,4][5,6]])", "[[1 2]| [4 6]| [9 12]]"),
    ("Disp abs(-[[1,2]]),int([[1.5]]),fPart([[1.5]]),round([[1.25]],1),2[[1]]*3", "[[1 2]]|[[1]]|[[.5]]|[[1.3]]|[[6]]"),
    ("[[1,2][3,4→[A]:Disp det([A]),[A][A]⁻¹=identity(2),[A]≠[A],det([[1,1/3][3,1]])", "-2|1|0|0"),
    (
        "[[1,2][3,4→[A]:Disp rowSwap([A],1,2),*row+(-3,[A],1,2),row+([A],2,1),*row(2,[A],2)",
        "[[3 4]| [1 2]]|[[1 2]| [0 -2]]|[[4 6]| [3 4]]|[[1 2]| [6 8]]",
    ),
    ("Disp rref([[2,1,5][1,-1,1]]),ref([[1,2][2,2]])", "[[1 0 2]| [0 1 1]]|[[1 1]| [0 1]]"),
    ("List►matr({1,2},{3},[A]):Matr>list([A],L1,ʟB,L3):2→C:Matr►list([A]ᵀ,C,ROW):Disp L1,ʟB,ʟROW", "{1 2}|{3 0}|{2 0}"),
    ("randM(3,3)", "[[9 -3 -9]| [4 -2 0]| [-7 8 8]]"),
]
ERRORS = {
    "DIVIDE BY 0": ["remainder(3,0)", "remainder({3,4},{1,0})", "0⁻¹", "mean({1},{0})", "median({1},{0})", "log(2,1)"],
    "DOMAIN": [
        "remainder(-1,2)", "remainder(1.5,2)", "remainder(1E13,7)", "0^0", "0^⁻2", "0ˣ√2", "[[1]]^⁻2", "ln(0)",
        "sum({1},0)", 'sub("AB",0,1)', 'sub("AB",1,.5)', "sin⁻¹(2)", "Degree:tan(90)", "binompdf(1E6,.5,1)",
        "binomcdf(5,2,1)", "poissonpdf(0,1)", "normalcdf(0,1,0,0)", "invNorm(2)", "tcdf(0,1,0)", "geometpdf(2,1)",
    ],
    "NONREAL ANS": ["(⁻8)^.5", "(⁻8)^.333", "4ˣ√⁻1", "log(⁻1)"],
    "INVALID DIM": [
        "sum({1},2)", "prod({1,2},2,1)", 'sub("AB",2,2)', "[[1,2]]⁻¹", "[[1,2]]²", "det([[1,2]])", "ΔList({1})",
    ],
    "DIM MISMATCH": ["[[1]]+[[1,2]]", "[[1]]=[[1,2]]", "{1→L1:{1,2→L2:2-Var Stats", "mean({1,2},{1})"],
    "DATA TYPE": [
        "[[1]]+1", "1+[[1]]", "[[1]]/[[1]]", "1/[[1]]", "√([[4]])", "sum([[1]])", "[[1]]<[[2]]", "{1}[[1]]",
        "mean({1},{-1})", 'remainder("A",2)',
    ],
    "SINGULAR MAT": ["[[1,2][2,4]]⁻¹", "[[.1,.2,.3][.4,.5,.6][.7,.8,.9]]⁻¹"],
    "STAT": ["stdDev({1})", "{1→L1:{-1→L2:1-Var Stats L1,L2"],
    "UNDEFINED": [
        "Disp x̄", "Y₁(2)", '"X→Y1:DelVar Y1:Y1', "UnArchive ʟNONE", "For(I,1,3):DelVar I:End",
        "DelVar A:IS>(A,1)", "{1,2→L1:{.5,.5→L2:1-Var Stats L1,L2:Disp Sx",
    ],
    "ARCHIVED": [
        "Archive L1:dim(L1)", "Archive L1:1→L1(1)", "Archive L1:ClrList L1", "Archive L1:DelVar L1",
        "1→A:Archive A:Disp A", "1→A:Archive A:2→A", "1→A:Archive A:For(A,1,2)",
    ],
    "VARIABLE": ["Archive X"],
    "INVALID": ["Archive prgmMAIN"],
    "LABEL": ["Goto A:DelVar BLbl A"],
    "SYNTAX": ["DelVar Xmin", "DelVar", "DelVar prgmA", "1→x̄"],
    "Not supported": ["2-SampTTest L1,L2", "T-Test 0", "QuadReg L1,L2"],
}  # fmt: skip


def run(listing):
    return Run(read_programs(Upload.of("MAIN", listing.encode())), Console(), 0, most_steps=10**6)


@pytest.mark.parametrize(
    ("listing", "screen"), RUNNING_ON + LISTS + INVERSES + ANSWERS + MODES + MATRICES, ids=lambda text: text[:30]
)
def test_what_is_shown(listing, screen):
    done = run(listing)
    assert done.error is None, str(done.error)
    assert "|".join(done.console.screen.lines) == screen


@pytest.mark.parametrize(("name", "listing"), [(name, each) for name, listings in ERRORS.items() for each in listings])
def test_an_error_has_the_calculators_name(name, listing):
    assert run(listing).record()["error"]["name"] == name


def test_an_end_that_the_calculator_overlooks_is_pointed_out():
    assert "End on line 3" in run("If 0\nThen\nDelVar AEnd\nDisp 1").record()["warnings"][0]


def test_the_record_has_archived_lists_and_the_statistics():
    record = run("{1,3→L1:1-Var Stats:Archive L1").record()
    assert (record["lists"], record["statistics"]["x̄"], record["variables"]) == ({"L1": [1, 3]}, 2, {})
