"""The figures in Appendices C and D, the mock exam and the summary, computed without dimredlib."""

import itertools
import math
import re

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from dimredlib import datasets
from dimredlib.problems.bank import find
from tests.book.prose import (
    EDITIONS,
    assert_quoted,
    fraction,
    markdown,
    matrix,
    number,
    passage,
    quotes,
    vector,
)

C, D = "c-pseudo-inverse", "d-time-windows"


def in_answer(question, *figures):
    assert_quoted("mock-exam", *figures, under=f"exam-{question}")


def svd(A):
    """The thin SVD, with the last entry of each right singular vector positive."""
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    signs = np.sign(Vt[:, -1])
    return U * signs, s, Vt * signs[:, None]


def vif(X, column):
    others = np.delete(X, column, axis=1)
    return 1 / (1 - LinearRegression().fit(others, X[:, column]).score(others, X[:, column]))


def cost(clusters):
    return sum(len(cluster) * np.var(cluster) for cluster in clusters)


@pytest.mark.parametrize(
    ("text", "figure", "found"),
    [
        ("an error of 0.4.", "0.4", True),
        ("10.4 or 0.45", "0.4", False),
        ("2.5 and 5.1", 5, False),
        ("$x=(−1,2)$", "x = (-1, 2)", True),
        (r"$19{,}900$ pairs", 19900, True),
        ("1,326 rows", 1326, True),
        ("1 2", 12, False),
    ],
)
def test_a_figure_must_be_quoted_whole(text, figure, found):
    assert quotes(text, figure) is found


def test_equal_columns():
    A, b = np.array([[1, 1], [2, 2], [2, 2]]), np.array([4, 3, 4])
    U, s, Vt = svd(A)
    assert_quoted(
        C,
        matrix(A),
        matrix(A.T @ A),
        rf"\sigma_1 = \sqrt{{{number(s[0] ** 2)}}}",
        vector(Vt[0] * 2**0.5) + r"/\sqrt{2}",
        vector(3 * U[:, 0]) + "/3",
        under="ex-c-3",
    )
    x = np.linalg.lstsq(A, b)[0]
    assert_quoted(
        C,
        vector(b),
        r"\frac{1}{18}" + matrix(18 * np.linalg.pinv(A)),
        f"A^+b = {vector(x)}",
        f"AA^+b = {vector(A @ x)}",
        f"^2 = {number(np.sum((A @ x - b) ** 2))}",
        under="ex-c-7",
    )
    noisy = A + [[0, 0.001], [0, 0], [0, 0]]
    assert_quoted(C, vector(np.linalg.lstsq(noisy, b)[0].round()))


def test_one_equation_does_not_fix_the_pseudo_inverse():
    A, B, b = np.array([[1, 1], [0, 0]]), np.diag([1, 0]), [2, 1]
    inverse = np.linalg.pinv(A)
    assert np.allclose(A @ B, A @ inverse)
    assert_quoted(C, matrix(inverse), f"Bb = {vector(B @ b)}", f"A^+b = {vector(inverse @ b)}")


def test_problem_c1_checks_the_printed_matrix():
    A, b = np.array([[1, 2], [3, 6]]), [20, 10]
    assert_quoted(C, matrix(A), vector(b), under="prob-c-1")
    expected = [1, np.linalg.norm(A, 2), np.linalg.pinv(A), np.linalg.lstsq(A, b)[0]]
    for stage, value in zip(find("C.1").sheet().stages, expected, strict=True):
        assert stage.answer == pytest.approx(value)


def test_problem_d1_checks_the_printed_matrix():
    X = np.sqrt(2) * np.array([[2, 2], [-2, -2], [1, -1], [-1, 1]])
    assert_quoted(D, matrix(np.cov(X.T, ddof=0)), under="prob-d-1")
    Z = PCA().fit_transform(X)
    errors = np.sqrt(np.diag(np.linalg.inv(Z.T @ Z)))
    expected = [np.corrcoef(X.T)[0, 1], vif(X, 0), vif(Z, 0), errors[1] / errors[0]]
    assert [stage.answer for stage in find("D.1").sheet().stages] == pytest.approx(expected)


def test_vif_of_five_points():
    X = np.array([[1, 4], [2, 3], [3, 5], [4, 7], [5, 6]])
    precision = np.linalg.inv(np.cov(X.T, ddof=0))
    figures = fraction(vif(X, 0)), f"{vif(X, 1):.2f}", fraction(precision[0, 0])
    assert_quoted(D, *figures, number(1 - 1 / vif(X, 0)), under="ex-d-5")


@pytest.fixture(scope="module")
def weather():
    table = datasets.weather()
    high, wet = table.values[:, 1], table.values[:, 0] > 0
    past_high, past_wet = (sliding_window_view(v[:-1], 30)[:, ::-1] for v in (high, wet))
    averages = [past_high[:, :w].mean(axis=1) for w in (7, 14, 30)]
    counts = [past_wet[:, :w].sum(axis=1) for w in (7, 30)]
    year = np.array(table.labels[30:], dtype="datetime64[Y]").astype(int) + 1970
    return np.column_stack([past_high[:, :7], *averages, *counts]), high[30:], year


def test_weather_features(weather):
    X, y, year = weather
    train, test = X[year < 2015], X[year == 2015]
    pipeline = make_pipeline(StandardScaler(), PCA(svd_solver="full")).fit(train)
    ratios, later = pipeline[-1].explained_variance_ratio_, pipeline.transform(test)
    assert_quoted(
        D,
        len(train),
        len(test),
        f"{vif(np.delete(train, 7, axis=1), 7):.1f}",
        f"{ratios[0]:.1%}",
        f"{ratios[:3].sum():.1%}",
        f"{np.corrcoef(train.T)[0, 1]:.2f}",
        f"{abs(np.corrcoef(later.T)[2, 3]):.2f}",
        rf"\approx {np.sqrt(ratios[0] / ratios[10]):.1f}",
    )
    assert ratios[:2].sum() < 0.9 < ratios[:3].sum()


def test_weather_forecasts(weather):
    X, y, year = weather

    def rmse(k, held_out):
        pipeline = make_pipeline(StandardScaler(), PCA(k, svd_solver="full"), LinearRegression())
        pipeline.fit(X[year < held_out], y[year < held_out])
        return np.sqrt(np.mean((pipeline.predict(X) - y)[year == held_out] ** 2))

    best = min(range(1, 12), key=lambda k: rmse(k, 2014))
    yesterday = np.sqrt(np.mean((y - X[:, 0])[year == 2015] ** 2))
    errors = [rmse(3, 2015), yesterday, rmse(best, 2015), rmse(11, 2015)]
    assert errors == sorted(errors, reverse=True)
    assert_quoted(D, f"k = {best}", *(f"{error:.2f} °C" for error in errors))


@pytest.mark.parametrize("edition", EDITIONS)
def test_the_marks_add_up(edition):
    text, total = markdown("mock-exam", edition), 0
    for question in range(1, 10):
        paper, answer = passage(text, f"exam-{question}").split(":class: answer dropdown")
        marks, *parts = map(int, re.findall(r"[(（](\d+) (?:marks?|点)[)）]", paper))
        schemes = re.split(r"^\*\*\([a-d]\)\*\*$", answer, flags=re.MULTILINE)[1:]
        awarded = [sum(map(int, re.findall(r"\*\*\[(\d)\]\*\*", part))) for part in schemes]
        assert awarded == parts
        assert sum(parts) == marks
        total += marks
    assert total == 100


def test_exam_centering():
    X = np.array([[3, 1], [3, -1]])
    moments = np.cov(X.T, ddof=0), X.T @ X / 2
    diagonals = [r"\operatorname{diag}" + vector(np.diag(M)) for M in moments]
    assert not any(M[0, 1] for M in moments)
    in_answer(1, *map(vector, X), *diagonals, r"\bar{x} = " + vector(X.mean(axis=0)))


def test_exam_pca():
    X = np.array([[1, 2], [5, 2], [7, 6], [11, 6]])
    Xc = X - X.mean(axis=0)
    U, s, Vt = svd(Xc)
    model = PCA(1).fit(X)
    rebuilt = model.inverse_transform(model.transform(X))
    gram = Xc.T @ Xc
    in_answer(
        3,
        *map(vector, [*X, *Xc, X.mean(axis=0), rebuilt[0]]),
        matrix(gram),
        f"t^2 - {number(np.trace(gram))}t + {number(np.linalg.det(gram))}",
        *(rf"\sigma_{j + 1} = {number(s[j])}" for j in range(2)),
        *(rf"\lambda_{j + 1} = {number(s[j] ** 2 / 4)}" for j in range(2)),
        *(rf"v_{j + 1} = {vector(Vt[j] * 5**0.5)}/\sqrt{{5}}" for j in range(2)),
        vector(U[:, 0] * 20**0.5) + r"/\sqrt{20}",
        vector(Xc @ Vt[0] * 5**0.5) + r"/\sqrt{5}",
        *map(fraction, s**2 / 3),
    )
    assert np.sum((X - rebuilt) ** 2) / 4 == pytest.approx(s[1] ** 2 / 4)


def test_exam_low_rank():
    A = np.array([[2, 2], [-1, 2]])
    U, s, Vt = svd(A)
    A1 = s[0] * np.outer(U[:, 0], Vt[0])
    in_answer(
        4,
        matrix(A),
        matrix(A1),
        rf"\sigma_1 = {number(s[0])}",
        vector(Vt[0] * 5**0.5) + r"/\sqrt{5}",
        f"{np.sum(A**2)} - {number(s[0] ** 2)} = {number(np.sum((A - A1) ** 2))}",
        rf"\sigma_2 = {number(np.linalg.norm(A - A1, 2))}",
    )


def test_exam_dimension():
    given = np.array([2.7, 1.5, 0.9, 0.5, 0.3])
    cumulative = given.cumsum() / 6
    in_answer(
        5,
        *map(number, given),
        rf"\lambda_6 = {number(6 - given.sum())}",
        *(f"{share:.0%}" for share in cumulative[:3]),
        f"k = {np.sum(cumulative < 0.8) + 1}",
        f"k = {np.sum(given >= 1)}",
    )


def test_exam_whitening():
    Vt, variances = np.array([[3, 4], [-4, 3]]) / 5, np.array([25, 1])
    S, W = Vt.T * variances @ Vt, Vt / np.sqrt(variances)[:, None]
    assert np.allclose(W @ S @ W.T, np.eye(2))
    in_answer(6, r"\frac{1}{25}" + matrix(25 * W))
    for name, x in {"a": np.array([6, 8]), "b": np.array([-4, 3])}.items():
        in_answer(
            6,
            f"{name} = {vector(x)}",
            f"W{name} = {vector(W @ x)}",
            rf"\|{name}\| = {number(np.linalg.norm(x))}",
            rf"\|W{name}\| = {number(np.sqrt(x @ np.linalg.solve(S, x)))}",
        )


def test_exam_recommendation():
    R, q = np.array([[2, np.nan, 6], [1, 2, 3]]), np.array([1, 2, 1])
    (gap,) = (r for r in range(10) if np.linalg.matrix_rank(np.nan_to_num(R, nan=r)) == 1)
    in_answer(7, matrix(R).replace("nan", "?"), f"q = {vector(q)}", f"r_{{12}} = {gap}")
    for i, row in enumerate(R, 1):
        seen = ~np.isnan(row)
        (p,) = Ridge(alpha=2, fit_intercept=False).fit(q[seen, None], row[seen]).coef_
        top, bottom = row[seen] @ q[seen], q[seen] @ q[seen] + 2
        in_answer(7, f"p_{i} = {number(top)}/{bottom} = {number(p)}")


def test_exam_k_means():
    x, start = np.array([0.0, 2, 8, 10, 21]), np.array([2.0, 8])
    run = KMeans(2, init=start[:, None], n_init=1).fit(x[:, None])
    parts = [cost([x[run.labels_ == label]]) for label in range(2)]
    in_answer(
        8,
        f"J = {number(np.min((x[:, None] - start) ** 2, axis=1).sum())}",
        *(rf"\mu_{j} = {number(mu)}" for j, (mu,) in enumerate(run.cluster_centers_, 1)),
        f"J = {number(parts[0])} + {number(parts[1])} = {number(run.inertia_)}",
        f"J = {number(min(cost(np.split(x, [cut])) for cut in range(1, 5)))}",
    )


def test_exam_random_projection():
    a = 0.5**2 / 2 - 0.5**3 / 3
    bound = 4 * math.log(1000) / a
    in_answer(9, fraction(a), f"{math.log(1000):.3f}", f"{bound:.1f}", f"k = {math.ceil(bound)}")


def test_summary_quotes_the_local_solution():
    rectangle = np.array(list(itertools.product([0.0, 4], [0.0, 1])))
    runs = [KMeans(2, init=rectangle[[0, i]], n_init=1).fit(rectangle) for i in (1, 2)]
    assert_quoted("summary", *(f"J = {number(run.inertia_)}" for run in runs))
