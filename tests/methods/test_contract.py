"""What every function promises: clear errors, untouched input and frozen results."""

import copy
import dataclasses
import inspect
import pickle
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse

import dimredlib as dr

X = np.array([[1.0, 4], [2, 3], [3, 5], [4, 7], [5, 6]])
TAKE_TABLES = {
    "center": dr.center,
    "standardize": dr.standardize,
    "covariance": dr.covariance,
    "pca": dr.pca,
    "low_rank": lambda A: dr.low_rank(A, 2),
    "randomized_svd": lambda A: dr.randomized_svd(A, 1),
    "projector": dr.projector,
    "pseudo_inverse": dr.pseudo_inverse,
    "whitening": dr.whitening,
    "mahalanobis": lambda A: dr.mahalanobis(A, X),
    "vif": dr.vif,
    "kmeans": lambda A: dr.kmeans(A, 2),
    "kmeans init": lambda A: dr.kmeans(X, 5, init=A),
    "lloyd_steps": lambda A: next(dr.lloyd_steps(A, X[:2])),
    "lloyd_steps centers": lambda A: next(dr.lloyd_steps(X, A)),
    "distortion": lambda A: dr.distortion(A, X),
    "distortion Y": lambda A: dr.distortion(X, A),
    "als init": lambda A: next(dr.als_steps(X.T, 2, init=A)),
}
TAKE_POINTS = {
    "transform": dr.pca(X).transform,
    "inverse_transform": dr.pca(X).inverse_transform,
    "whitening transform": dr.whitening(X).transform,
    "mahalanobis points": lambda A: dr.mahalanobis(X, A),
}
ALL = TAKE_TABLES | TAKE_POINTS | {"als": lambda A: dr.als(A, 1, sweeps=2)}
TAKE_K = [dr.pca, dr.low_rank, dr.randomized_svd, dr.kmeans, dr.als, dr.als_steps]


def with_cell(value):
    rows = X.tolist()
    rows[3][1] = value
    return rows


def arrays_in(result):
    parts = result
    if dataclasses.is_dataclass(result):
        parts = [value for name, value in vars(result).items() if not name.startswith("_")]
    return [result] if isinstance(result, np.ndarray) else [p for p in parts if np.ndim(p)]


GAPS = [
    with_cell(np.nan),
    with_cell(None),
    np.ma.masked_equal(X.astype(int), 7),
    pd.DataFrame(with_cell(None)).astype("Int64"),
]
NOT_DATA = [
    (with_cell(np.inf), "inf at row 3, column 1"),
    (with_cell(10**400), "row 3, column 1.*too large"),
    (with_cell("7"), "text '7' at row 3, column 1"),
    (with_cell(1j), "complex number 1j at row 3, column 1"),
    (np.array(with_cell(1j)), "complex number .* at row 3, column 1"),
    (with_cell({}), "row 3, column 1.*not a number"),
    (with_cell([1, 2]), "single number"),
    (pd.DataFrame({"mass": [1, 2], "species": ["a", "b"]}), "text 'a' at row 0, column 1"),
    (X.astype(int).astype("datetime64[ns]"), "dates"),
    ([[1, 2], [3]], "row 0 has 2 entries and row 1 has 1"),
    ([], "empty"),
    (np.empty((0, 2)), "empty"),
    (np.empty((3, 0)), "empty"),
    (np.ones((2, 2, 2)), "2-D"),
    (3.0, "2-D"),
    (None, "2-D"),
    ("data.csv", "2-D"),
]


@pytest.mark.parametrize("name", ALL)
def test_not_data(name):
    for value, cause in NOT_DATA:
        if name.endswith("init") and isinstance(value, str | None):
            continue  # these name a way to start
        with pytest.raises(ValueError, match=cause):
            ALL[name](value)


@pytest.mark.parametrize("name", TAKE_TABLES | TAKE_POINTS)
def test_gaps_and_sparse_matrices_are_only_for_als(name):
    for value in GAPS:
        with pytest.raises(ValueError, match="missing value .* row 3, column 1"):
            ALL[name](value)
    with pytest.raises(ValueError, match="toarray"):
        ALL[name](sparse.csr_array(X))


def test_bad_ratings():
    with pytest.raises(ValueError, match="no ratings"):
        dr.als(np.full((2, 2), np.nan), 1)
    for cell, cause in (np.inf, "inf"), (1j, "complex"):
        with pytest.raises(ValueError, match=f"{cause}.* row 3, column 1"):
            dr.als(sparse.csr_array(np.array(with_cell(cell))), 1)
    with pytest.raises(ValueError, match="2-D"):
        dr.als(sparse.coo_array(np.ones(3)), 1)


@pytest.mark.parametrize("name", ALL)
def test_one_dimensional_input_is_only_a_single_point(name):
    if name in TAKE_POINTS:
        assert_allclose(ALL[name](X[1]), ALL[name](X)[1])
    else:
        with pytest.raises(ValueError, match="1-D"):
            ALL[name](X[:, 0])


@pytest.mark.parametrize("name", [*TAKE_POINTS, "kmeans init", "lloyd_steps centers", "als init"])
@pytest.mark.parametrize("width", [1, 3])
def test_wrong_width(name, width):
    with pytest.raises(ValueError, match=f"2 numbers per row, but it has {width}"):
        ALL[name](np.ones((5, width)))


@pytest.mark.parametrize("function", TAKE_K)
@pytest.mark.parametrize("k", [0, -1, 6, True, np.True_, 1.5, 2.0, "2", np.nan, [1]])
def test_k_out_of_range(function, k):
    with pytest.raises(ValueError, match="k must be an integer from 1 to"):
        function(X, k)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: dr.covariance(X, ddof=5), "more than 5 rows"),
        (lambda: dr.standardize(X, ddof=-1), "ddof must"),
        (lambda: dr.pca(X, ddof=0.5), "ddof must"),
        (lambda: dr.pca(X).components_for(90), "share must"),
        (lambda: dr.pca(X).components_for(0), "share must"),
        (lambda: dr.elbow([1, 2, 3]), "largest first"),
        (lambda: dr.kaiser([]), "empty"),
        (lambda: dr.kaiser(X), "largest first"),
        (lambda: dr.whitening(X, "cholesky"), "'zca', 'pca'"),
        (lambda: dr.whitening(X, eps=-1), "eps must"),
        (lambda: dr.whitening(X, eps=np.nan), "eps must"),
        (lambda: dr.randomized_svd(X, 1, oversample=-1), "oversample must"),
        (lambda: dr.randomized_svd(X, 1, power_iterations=-1), "power_iterations must"),
        (lambda: dr.kmeans(X, 2, init="best"), "'random'"),
        (lambda: dr.kmeans(X, 2, init=X), "2 rows, but it has 5"),
        (lambda: dr.kmeans(X, 2, restarts=0), "restarts must"),
        (lambda: dr.kmeans(X, 2, seed=None), "seed must"),
        (lambda: dr.lloyd_steps(X, [[1e200, 0]]), "Rescale"),
        (lambda: dr.als_steps(X, 1, ridge=-1), "ridge must"),
        (lambda: dr.als_steps(X, 1, sweeps=0), "sweeps must"),
        (lambda: dr.jl_dimension(1, 0.5), "n must"),
        (lambda: dr.jl_dimension(9, 1), "eps must"),
        (lambda: dr.jl_dimension(9, 0.5, delta=0), "delta must"),
        (lambda: dr.gaussian_map(0, 3), "k must"),
        (lambda: dr.gaussian_map(3, True), "d must"),
        (lambda: dr.distortion(X, X[:3]), "same number of rows"),
        (lambda: dr.distortion(X[:1], X[:1]), "two different rows"),
        (lambda: dr.distortion(0 * X, X), "two different rows"),
        (lambda: dr.source(np.add), "written in Python"),
        (lambda: dr.source(), "written in Python"),
    ],
)
def test_bad_arguments(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
@pytest.mark.parametrize("name", ALL)
def test_every_kind_of_table_gives_the_same_result(name):
    expected = arrays_in(ALL[name](X))
    for table in (
        X.astype(int).tolist(),
        np.asfortranarray(X),
        np.repeat(X, 2, axis=1)[:, ::2],
        X.astype(">f4"),
        np.matrix(X),
        np.ma.array(X, mask=False),
        pd.DataFrame(X).astype({0: "Int64", 1: "Float64"}),
        [[Fraction(a), Decimal(b)] for a, b in X.tolist()],
        dr.Table(X, ("a", "b"), tuple("vwxyz")),
    ):
        for found, wanted in zip(arrays_in(ALL[name](table)), expected, strict=True):
            assert type(found) is np.ndarray
            assert_allclose(found, wanted, atol=1e-12)


@pytest.mark.parametrize("name", ALL)
@pytest.mark.parametrize("writeable", [True, False])
def test_the_callers_data_is_untouched_and_unshared(name, writeable):
    given = X.copy()
    given.flags.writeable = writeable
    result = ALL[name](given)
    assert_array_equal(given, X)
    assert given.flags.writeable == writeable
    assert not any(np.shares_memory(array, given) for array in arrays_in(result))


def test_steps_ignore_later_changes_to_the_input():
    given = X.copy()
    lloyd, als = dr.lloyd_steps(given, given[:2]), dr.als_steps(given, 1, sweeps=2)
    given[:] = 0
    assert list(lloyd)[-1].objective == dr.kmeans(X, 2, init=X[:2]).objective
    assert list(als)[-1].objective == dr.als(X, 1, sweeps=2).objective


@pytest.mark.parametrize("name", ["pca", "whitening", "kmeans", "als"])
def test_results_are_frozen_and_can_be_saved(name):
    result = ALL[name](X)
    with pytest.raises(dataclasses.FrozenInstanceError):
        setattr(result, dataclasses.fields(result)[0].name, 0)
    assert not any(array.flags.writeable for array in arrays_in(result))
    assert repr(pickle.loads(pickle.dumps(result))) == repr(copy.deepcopy(result)) == repr(result)


def test_repr_is_readable_at_any_size():
    assert "variances=[3.6, 0.4]," in repr(dr.pca(X))
    large = repr(dr.pca(np.random.default_rng(0).random((100, 80))))
    assert "components=<array of shape (80, 80)>" in large and len(large) < 500


def test_seeds_repeat_and_generators_advance():
    assert_array_equal(dr.gaussian_map(2, 3, seed=np.int64(5)), dr.gaussian_map(2, 3, seed=5))
    assert not np.allclose(dr.gaussian_map(2, 3, seed=5), dr.gaussian_map(2, 3, seed=6))
    rng = np.random.default_rng(5)
    drawn = [dr.gaussian_map(4, 3, rng) for _ in range(2)]
    assert_array_equal(drawn, np.random.default_rng(5).standard_normal((2, 4, 3)) / 2)


def test_source_shows_the_real_code():
    bundle = dr.source(dr.center, dr.pca(X).transform)._repr_mimebundle_()
    assert bundle["text/plain"].startswith(inspect.getsource(dr.center) + "\n\ndef transform(")
    assert bundle["text/markdown"] == f"```python\n{bundle['text/plain']}\n```"


def test_importing_needs_only_numpy():
    code = "import sys, dimredlib as dr; dr.pca([[0], [1]]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8").split()
    assert not {"matplotlib", "ipywidgets", "scipy", "pandas", "dimredlib.demos"} & set(loaded)


@pytest.mark.parametrize("name", ["check", "datasets", "demos", "plots", "read_table"])
def test_lazy_names_stay_the_same(name):
    assert getattr(dr, name) is getattr(dr, name)
    assert callable(getattr(dr, name)) == (name in ("check", "read_table"))
    assert name in dir(dr) and not hasattr(dr, name + "z")
