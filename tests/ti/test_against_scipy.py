"""The numerical functions, to the ten digits that a calculator shows."""

import numpy as np
import pytest
from scipy import linalg, stats

from oddsmith._ti.console import Console
from oddsmith._ti.machine import Program
from oddsmith._ti.runner import Run
from oddsmith._ti.values import Matrix

DEVIATIONS = (-9, -2, -0.3, 0, 1, 6)


def memory_after(listing, **variables):
    done = Run([Program("MAIN", listing)], Console(), 0, variables=variables)
    assert done.error is None, str(done.error)
    return done.memory


def call(name, *arguments):
    return memory_after(f"{name}({','.join(f'{each:.14G}' for each in arguments)})").answer


def close(expected):
    return pytest.approx(expected, rel=1e-10, abs=1e-99)


@pytest.mark.parametrize("n", [1, 12, 1001, 2000, 999_999])
@pytest.mark.parametrize("p", [0, 1e-6, 0.17, 0.5, 0.999, 1])
def test_binomial(n, p):
    law = stats.binom(n, p)
    for k in {-1, 0, n, n + 1, *(round(law.mean() + z * law.std()) for z in DEVIATIONS)}:
        assert call("binompdf", n, p, k) == close(law.pmf(k))
        assert call("binomcdf", n, p, k) == call("binomcdf", n, p, k + 0.5) == close(law.cdf(k))
    if n <= 2000:
        assert call("binompdf", n, p) == close(law.pmf(range(n + 1)))
        assert call("binomcdf", n, p) == close(law.cdf(range(n + 1)))
    assert call("invBinom", 0.3, n, p) == law.ppf(0.3)


@pytest.mark.parametrize("mean", [0.001, 3.5, 800, 20_000])
def test_poisson(mean):
    law = stats.poisson(mean)
    for k in {0, *(round(mean + z * law.std()) for z in DEVIATIONS)}:
        assert call("poissonpdf", mean, k) == close(law.pmf(k))
        assert call("poissoncdf", mean, k) == close(law.cdf(k))


@pytest.mark.parametrize("p", [1e-12, 0.001, 0.25, 0.9])
@pytest.mark.parametrize("k", [0, 1, 4, 5000])
def test_geometric(p, k):
    assert call("geometpdf", p, k) == close(stats.geom.pmf(k, p))
    assert call("geometcdf", p, k) == close(stats.geom.cdf(k, p))


@pytest.mark.parametrize(
    ("name", "parameters", "law"),
    [
        ("normal", (), stats.norm()),
        ("normal", (100, 15), stats.norm(100, 15)),
        *(("t", (df,), stats.t(df)) for df in (1, 2.5, 30, 10_000)),
        *(("χ²", (df,), stats.chi2(df)) for df in (1, 2, 11, 5001)),
        *(("F", dfs, stats.f(*dfs)) for dfs in ((1, 4), (5, 20), (3000, 9000))),
    ],
)
def test_continuous(name, parameters, law):
    for area in (1e-12, 0.01, 0.4, 0.5, 0.8, 1 - 1e-12):
        x = float(f"{law.ppf(area):.9g}")
        assert call(f"{name}pdf", x, *parameters) == close(law.pdf(x))
        assert call(f"{name}cdf", -1e99, x, *parameters) == close(law.cdf(x))
        assert call(f"{name}cdf", x, 1e99, *parameters) == close(law.sf(x))


@pytest.mark.parametrize("area", [1e-9, 0.025, 0.6, 0.999])
def test_inverses(area):
    assert call("invNorm", area, 10, 2) == close(stats.norm.ppf(area, 10, 2))
    assert memory_after(f"invNorm({area},0,1,RIGHT)").answer == close(stats.norm.isf(area))
    assert memory_after(f"invNorm({area},5,1,CENTER)").answer == close(stats.norm.interval(area, 5))
    for df in (1, 7, 2000):
        assert call("invT", area, df) == close(stats.t.ppf(area, df))


def test_the_ends_of_the_inverses():
    assert [call("invNorm", 0), call("invNorm", 1), call("invT", 0, 3), call("invT", 0.5, 3)] == [-1e99, 1e99, -1e99, 0]


@pytest.mark.parametrize("seed", range(12))
def test_summaries_with_frequencies(seed):
    random = np.random.default_rng(seed)
    xs, ys, counts = random.integers(-50, 50, 9) / 4, random.integers(0, 99, 9) / 1, random.integers(0, 4, 9)
    lists = {"L1": xs.tolist(), "L2": ys.tolist(), "L3": (counts / 1).tolist()}
    x, y = np.repeat(xs, counts), np.repeat(ys, counts)
    half = len(x) // 2
    assert memory_after("1-Var Stats L1,L3", **lists).statistics == close(
        {"n": len(x), "x̄": x.mean(), "Σx": x.sum(), "Σx²": x @ x, "Sx": stats.tstd(x), "σx": x.std()}
        | {"minX": x.min(), "Med": np.median(x), "maxX": x.max()}
        | {"Q₁": np.median(np.sort(x)[:half]), "Q₃": np.median(np.sort(x)[-half:])}
    )
    found, line = memory_after("LinReg(ax+b) L1,L2,L3", **lists).statistics, stats.linregress(x, y)
    assert [found[name] for name in ("a", "b", "r", "Σxy")] == close([line.slope, line.intercept, line.rvalue, x @ y])


def test_the_tests_of_counts():
    found = memory_after("χ²GOF-Test({8,12,19,21},{15,15,15,15},3)").statistics
    assert [found["χ²"], found["p"]] == close(list(stats.chisquare([8, 12, 19, 21])))
    memory = memory_after("[[9,4,7][3,8,12→[A]:χ²-Test([A],[C])")
    table = stats.chi2_contingency([[9, 4, 7], [3, 8, 12]])
    assert memory.statistics == close({"χ²": table.statistic, "p": table.pvalue, "df": 2})
    assert np.array(memory.values["[C]"].rows) == close(table.expected_freq)
    for side, p in ((0, 2 * stats.norm.sf(2)), (1, stats.norm.sf(2)), (-1, stats.norm.cdf(2))):
        assert memory_after(f"1-PropZTest(.5,60,100,{side})").statistics == close({"z": 2, "p": p, "p̂": 0.6, "n": 100})
    assert memory_after("1-PropZInt(50,100,90):{lower,upper}").answer == close(stats.norm.interval(0.9, 0.5, 0.05))


@pytest.mark.parametrize("size", [1, 2, 5, 12])
def test_inverse_and_determinant(size):
    cells = np.random.default_rng(size).integers(1, 999, (size, size)) / 10
    memory = memory_after("det([A])→D:[A]⁻¹", **{"[A]": Matrix(cells.tolist())})
    assert memory.values["D"] == close(linalg.det(cells))
    assert np.array(memory.answer.rows) == close(linalg.inv(cells))
