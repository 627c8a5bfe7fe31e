"""The figures quoted in Section 3.2 and on the front page."""

import json

import numpy as np
import scipy.linalg

import dimredlib as dr
from tests.book.prose import EDITIONS, assert_quoted, matrix, number, vector

PAGE = "3-2-maximum-variance"
EXAMPLE = np.array([[1, 4], [2, 3], [3, 5], [4, 7], [5, 6]])


def eigenpairs(S):
    """Descending eigenvalues, and eigenvectors as rows with a positive first entry."""
    values, vectors = scipy.linalg.eigh(S)
    return values[::-1], (vectors * np.sign(vectors[0])).T[::-1]


def angle(v):
    return f"{np.degrees(np.arctan2(v[1], v[0])):.1f}°"


def test_the_penguins():
    birds = dr.datasets.penguins().values
    S = np.cov(birds[:, [0, 2]].T, ddof=0)
    (high, low), (v1, v2) = eigenpairs(S)
    variances = (f"{value:.1f}" for value in (high, high + low, S[1, 1], S[0, 1]))
    assert_quoted(PAGE, len(birds), angle(v1), f"{high / (high + low):.1%}", *variances)
    dropped = eigenpairs(np.cov(birds[:, :3].T, ddof=0))[0][2]
    assert_quoted(PAGE, f"{dropped:.2f} mm²")
    assert_quoted("index", len(birds))


def test_the_sweep_through_all_angles():
    S = np.array([[4, 1.2], [1.2, 1]])
    (high, low), (v1, v2) = eigenpairs(S)
    six = "{:.6f}".format
    root = rf"\sqrt{{{number((high - low) ** 2)}}}"
    assert_quoted(PAGE, matrix(S), root, six(high), six(low), vector(v1, six), f"{high / 5:.2%}")


def test_the_tilted_planes():
    S, half = np.diag([16, 8, 1]), 0.5**0.5
    planes = np.array([np.eye(3)[:2], [[1, 0, 0], [0, half, half]], [[half, 0, half], [0, 1, 0]]])
    assert_quoted(PAGE, *(number(np.trace(rows @ S @ rows.T)) for rows in planes))


def test_example_3_6():
    mean, S = EXAMPLE.mean(axis=0), np.cov(EXAMPLE.T, ddof=0)
    (high, low), V = eigenpairs(S)
    Z = (EXAMPLE - mean) @ V.T
    assert_quoted(
        PAGE,
        *map(vector, [mean, *(EXAMPLE - mean), mean + Z[0, 0] * V[0]]),
        *(vector(v * 2**0.5) + r"/\sqrt{2}" for v in (*V, *Z.T)),
        *map(number, (high, low, np.linalg.det(S), Z[0, 1] ** 2)),
        matrix(S),
        matrix(5 * S),
        under="ex-3-6",
    )
    assert_quoted(PAGE, *map(number, eigenpairs(np.cov(EXAMPLE.T))[0]))


def test_example_3_8():
    moments = EXAMPLE.T @ EXAMPLE / 5
    angles = angle(eigenpairs(moments)[1][0]), angle(EXAMPLE.mean(axis=0))
    assert_quoted(PAGE, matrix(moments), *angles, under="ex-3-8")


def test_the_regression_slopes():
    x, y = EXAMPLE.T
    assert_quoted(PAGE, number(np.polyfit(x, y, 1)[0]), number(1 / np.polyfit(y, x, 1)[0]))


def test_the_cell_to_copy_runs_alone(monkeypatch):
    text = (EDITIONS["en"] / f"{PAGE}.ipynb").read_text(encoding="utf-8")
    code = ["".join(c["source"]) for c in json.loads(text)["cells"] if c["cell_type"] == "code"]
    [cell] = [source for source in code if "interact" in source]
    monkeypatch.setattr("ipywidgets.interact", lambda **sliders: lambda function: function)
    names = {}
    exec(cell, names)
    (high, low), (v1, v2) = eigenpairs(np.cov(names["points"].T, ddof=0))
    assert names["variances"].argmax() == round(np.degrees(np.arctan2(v1[1], v1[0])))
