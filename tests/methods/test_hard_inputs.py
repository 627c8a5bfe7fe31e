"""Valid data that defeat the obvious formulas, in every function where they can occur."""

import itertools

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.spatial.distance import cdist, pdist

import dimredlib as dr

CROSS = np.array([[3, 4], [-3, -4], [-1, 0.5], [1, -0.5]])
SINGULAR = np.array([[1, 2, 3], [4, 1, 5], [2, 7, 9], [6, 3, 9], [0, 5, 5]])
SCALES = [1e-290, 1e-200, 1e-150, 1e-9, 0.1, 7, 1e150, 1e200, 1e290]
nan = np.nan


def gaussian(n, d, seed=0):
    return np.random.default_rng(seed).standard_normal((n, d))


def assert_nearest(X, result):
    squared = cdist(X, result.centers, "sqeuclidean")
    assert_allclose(squared[np.arange(len(X)), result.labels], squared.min(axis=1), rtol=1e-14)


@pytest.mark.parametrize("copies", [5, 40_000])
@pytest.mark.parametrize(("offset", "dtype"), [(1e9, np.float64), (1e4, np.float32)])
def test_far_from_the_origin(offset, dtype, copies):
    near = np.tile(CROSS, (copies, 1))
    far = (near + offset).astype(dtype)
    assert_allclose(dr.pca(far).variances, [12.5210154, 0.6039846], rtol=1e-7)
    assert_allclose(dr.center(far), near, atol=1e-12)
    assert_allclose(dr.covariance(far), [[5, 5.75], [5.75, 8.125]])
    assert_allclose(dr.standardize(far), near / near.std(axis=0))
    assert_allclose(dr.covariance(dr.whitening(far).transform(far)), np.eye(2), atol=1e-9)
    assert_allclose(dr.mahalanobis(far, far), np.sqrt(2))
    assert_allclose(dr.vif(far), 1 / (1 - 5.75**2 / (5 * 8.125)))
    assert_allclose(dr.distortion(far[:4], 2 * CROSS), 4)


@pytest.mark.parametrize("copies", [1, 20_000])
def test_kmeans_far_from_the_origin(copies):
    X = 1e10 + np.tile([[0], [1], [6], [7]], (copies, 1))
    result = dr.kmeans(X, 2, restarts=2)
    assert result.objective == copies
    assert_nearest(X, result)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("n", [30, 600])
def test_distant_groups(n, seed):
    X = gaussian(n, 2, seed) + np.repeat([[1e8], [-1e8]], n // 2, axis=0)
    assert_nearest(X, dr.kmeans(X, 3, seed=seed))
    Y = X @ gaussian(2, 3)
    assert_allclose(dr.distortion(X, Y), (pdist(Y) / pdist(X)) ** 2, rtol=1e-11)


def test_a_distant_outlier_or_center_does_not_blur_the_rest():
    X = np.array([[1e30], [0], [1e-9], [6e-9], [7e-9]])
    assert dr.kmeans(X, 3).objective == pytest.approx(1e-18, rel=1e-9, abs=0)
    result = dr.kmeans(X[1:], 3, init=[[1e100], [0], [2e-9]])
    assert_array_equal(result.labels, [1, 1, 2, 2])


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize(
    "X",
    [
        [[0.1, 0.7]] * 3,
        np.tile([0.1, 0.7], (100_001, 1)),
        np.full((3, 50), 1e-200),
        [[0.3, 1], [0.1 + 0.2, 1]],
        np.float32([[1], [1 + 2**-23]]),
        np.zeros((4, 2)),
        [[1, 2, 3]],
    ],
)
def test_no_variance_but_rounding(X, standardize):
    with pytest.raises(ValueError, match="no variance"):
        dr.pca(X, standardize=standardize)


@pytest.mark.parametrize("constant", [[0.7] * 7, [0] * 7, [0.3, 0.1 + 0.2] * 4, [1e200] * 7])
def test_constant_column(constant):
    X = np.column_stack([constant, gaussian(len(constant), 2)])
    assert_array_equal(dr.standardize(X)[:, 0], 0)
    model = dr.pca(X, standardize=True)
    assert model.total_variance == pytest.approx(2)
    assert_array_equal(model.loadings[:, 0], 0)
    assert_allclose(model.inverse_transform(model.transform(X)), X, atol=1e-12)
    assert_allclose(dr.vif(X), [np.inf, *dr.vif(X[:, 1:])])
    with pytest.raises(ValueError, match="rank 2 of 3"):
        dr.whitening(X)


def test_exact_copies_leave_nothing():
    X = np.repeat([[0.1], [0.7]], 7, axis=0)
    assert dr.kmeans(X, 2).objective == 0
    assert_array_equal(dr.center(X[:7]), 0)
    assert_array_equal(dr.covariance(X[7:]), 0)


@pytest.mark.parametrize("size", [2.0**-70, *SCALES])
def test_tiny_or_huge_but_real(size):
    assert_allclose(dr.standardize([[size, 1], [-size, 2]]), [[1, -1], [-1, 1]])


@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize("shape", [(30, 4), (4, 30)])
def test_any_scale_for_decompositions(scale, shape):
    X = gaussian(*shape)
    model, expected = dr.pca(X * scale, 2), dr.pca(X, 2)
    for name in "components", "variance_ratio", "loadings":
        assert_allclose(getattr(model, name), getattr(expected, name), atol=1e-12)
    assert_allclose(model.singular_values / scale, expected.singular_values)
    assert_allclose(dr.low_rank(X * scale, 2) / scale, dr.low_rank(X, 2), atol=1e-12)
    assert_allclose(dr.randomized_svd(X * scale, 2)[1] / scale, np.linalg.svdvals(X)[:2])
    assert_allclose(dr.pseudo_inverse(X * scale) * scale, np.linalg.pinv(X), atol=1e-12)
    assert_allclose(dr.projector(X * scale), X @ np.linalg.pinv(X), atol=1e-12)
    assert_allclose(dr.distortion(X * scale, X * scale * 3), 9)


@pytest.mark.parametrize("scale", [1e-150, 1e150])
def test_extreme_scales_for_sums_of_squares(scale):
    X = np.array([[0], [1], [6], [7]]) * scale
    assert_allclose(dr.kmeans(X, 2).objective, scale**2)
    assert_allclose(dr.covariance(X), 9.25 * scale**2)
    assert_allclose(dr.pca(X).variances, 9.25 * scale**2)
    assert_allclose(dr.als(np.array([[2, 4], [3, nan]]) * scale, 1, 0).predict()[1, 1], 6 * scale)


@pytest.mark.parametrize("scale", [1e-200, 1e200])
@pytest.mark.parametrize("call", [dr.covariance, lambda X: dr.kmeans(X, 2), lambda X: dr.als(X, 1)])
def test_squares_beyond_float64_are_refused(call, scale):
    with pytest.raises(ValueError, match="Rescale"):
        call(CROSS * scale)


@pytest.mark.parametrize("d", [3, 40])
@pytest.mark.parametrize("span", [6, 15, 140])
def test_units_do_not_matter(span, d):
    X = gaussian(200, d) @ (np.eye(d) + 0.3)
    mixed = X * np.random.default_rng(1).permutation(np.logspace(-span, span, d))
    assert_allclose(dr.mahalanobis(mixed, mixed), dr.mahalanobis(X, X))
    assert_allclose(dr.vif(mixed), dr.vif(X))
    assert_allclose(dr.pca(mixed, standardize=True).variances, dr.pca(X, None, True).variances)
    for method in "pca", "zca":
        white = dr.whitening(mixed, method).transform(mixed)
        assert_allclose(np.cov(white.T, ddof=0), np.eye(d), atol=1e-10)
    model = dr.pca(mixed, 1)
    correlations = np.corrcoef(dr.standardize(model.transform(mixed)).T, X.T)[0, 1:]
    assert_allclose(model.loadings[0], correlations, atol=1e-9)


@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (0.1, 0), (1, 1e9), (1e-150, 0)])
def test_sign_rule_under_a_tie(scale, offset):
    X = np.array([[1, 5], [2, 4], [3, 1], [5, 1], [4, 2], [1, 3]]) * scale + offset
    for order in itertools.islice(itertools.permutations(range(6)), 0, None, 7):
        rows = X[list(order)]
        assert_allclose(dr.pca(rows).components[0], [0.5**0.5, -(0.5**0.5)])
        assert_array_equal(np.sign(dr.whitening(rows, "pca").matrix[0]), [1, -1])
        assert_array_equal(np.sign(dr.randomized_svd(dr.center(rows), 1)[2][0]), [1, -1])


@pytest.mark.parametrize("scale", [1, 3, 1 / 3, *SCALES])
def test_exactly_on_the_threshold(scale):
    X = np.array([[3, 0], [-3, 0], [0, 1], [0, -1]]) * scale
    model = dr.pca(X, 1)
    assert [model.components_for(share) for share in (0.9, 0.900001, 1)] == [1, 2, 2]
    assert dr.kaiser(dr.pca(X, standardize=True).variances) == 2


@pytest.mark.parametrize(("n", "d"), [(3, 5), (2, 2), (20, 20_000)])
def test_fewer_rows_than_columns(n, d):
    X = gaussian(n, d) + 1e6
    model = dr.pca(X)
    assert np.all(model.variances[:-1] > 0) and model.variances[-1] == 0
    assert model.variance_ratio.sum() == pytest.approx(1)
    assert model.components_for(1) == n - 1
    assert_allclose(model.components @ model.components.T, np.eye(n), atol=1e-12)


def test_fewer_rows_than_columns_cannot_be_inverted():
    X = gaussian(3, 5)
    assert_array_equal(dr.vif(X), np.inf)
    with pytest.raises(ValueError, match="rank 2 of 5"):
        dr.whitening(X)


@pytest.mark.parametrize("shape", [(40, 6), (6, 40)])
def test_k_above_the_rank(shape):
    A = gaussian(shape[0], 2) @ gaussian(2, shape[1], seed=1)
    model = dr.pca(A, 5)
    assert_allclose(model.components @ model.components.T, np.eye(5), atol=1e-12)
    assert_array_equal(model.variances[2:], 0)
    assert_array_equal(model.loadings[2:], 0)
    assert_allclose(dr.low_rank(A, 5), A, atol=1e-12)
    U, s, Vt = dr.randomized_svd(A, 5)
    assert_allclose(U * s @ Vt, A, atol=1e-12)
    assert_allclose(dr.als(A, 5, ridge=0).predict(), A, atol=1e-9)
    for stored in A, A.astype(np.float32):
        assert np.trace(dr.projector(stored)) == pytest.approx(2)
        assert_allclose(dr.pseudo_inverse(stored), np.linalg.pinv(A, rcond=1e-9), atol=1e-6)


def test_zero_matrix():
    zeros = np.zeros((3, 2))
    for result in dr.low_rank(zeros, 1), dr.projector(zeros), dr.pseudo_inverse(zeros):
        assert_array_equal(result, 0)
    assert_array_equal(dr.randomized_svd(zeros, 2)[1], 0)
    assert dr.kmeans(zeros, 1).objective == 0
    for ridge in 0, 0.1:
        assert_array_equal(dr.als(zeros, 1, ridge).predict(), 0)


@pytest.mark.parametrize("shape", [(50_000, 6), (7, 50_000)])
def test_small_singular_values_survive_at_every_size(shape):
    sigma = np.logspace(0, -10, 6)
    U = np.linalg.qr(dr.center(gaussian(shape[0], 6))).Q
    V = np.linalg.qr(gaussian(shape[1], 6, seed=1)).Q
    model = dr.pca(U * sigma @ V.T, 6)
    assert_allclose(model.singular_values, sigma, rtol=1e-5)
    assert_allclose(np.abs(model.components @ V), np.eye(6), atol=1e-5)
    left, s, right = dr.randomized_svd(U * sigma @ V.T, 6)
    assert_allclose(s, sigma, rtol=1e-5)
    assert_allclose(np.abs(left.T @ U), np.eye(6), atol=1e-5)


@pytest.mark.parametrize("copies", [1, 40_000])
@pytest.mark.parametrize("method", ["zca", "pca"])
def test_ill_conditioned_whitening(method, copies):
    h = 2.0**-30
    X = np.tile([[1 + h, 1 - h], [1 - h, 1 + h], [-1 - h, -1 + h], [-1 + h, -1 - h]], (copies, 1))
    white = dr.whitening(X, method).transform(X)
    assert_allclose(np.cov(white.T, ddof=0), np.eye(2), atol=1e-5)
    assert_allclose(dr.mahalanobis(X, X), np.sqrt(2), atol=1e-5)


@pytest.mark.parametrize("copies", [1, 40_000])
@pytest.mark.parametrize(
    "X",
    [
        SINGULAR,
        SINGULAR / 10,
        SINGULAR / 10 + 1e9,
        np.float32(SINGULAR / 10),
        SINGULAR * [1e-100, 0.1, 1e100],
        pd.DataFrame(SINGULAR / 10).astype({2: "float32"}),
    ],
)
def test_singular_whitening(X, copies):
    X = pd.concat([X] * min(copies, 50)) if hasattr(X, "iloc") else np.tile(X, (copies, 1))
    for call in dr.whitening, lambda X: dr.whitening(X, "pca"), lambda X: dr.mahalanobis(X, X):
        with pytest.raises(ValueError, match=r"rank 2 of 3.*Drop.*pca.*eps"):
            call(X)
    assert_array_equal(dr.vif(X), np.inf)


def test_vif_blames_only_the_dependent_columns():
    X = gaussian(50, 4)
    factors = dr.vif(np.column_stack([X, X[:, 0] + 1e-6 * X[:, 1]]))
    assert_allclose(factors, [np.inf, np.inf, *dr.vif(X)[2:], np.inf])


@pytest.mark.parametrize("dtype", [np.uint8, np.int16, np.float16, np.uint64])
def test_small_integers(dtype):
    X = np.array([[0], [16], [224], [240]], dtype=dtype)
    assert dr.kmeans(X, 2).objective == dr.kmeans(X, 2, init=X[:2]).objective == 256
    assert_allclose([dr.covariance(X).item(), dr.pca(X).total_variance], 12608)
    assert_allclose(dr.distortion(X, X[::-1]), 1)
    assert_allclose(dr.als(X, 1, ridge=0).predict(), X.astype(float))


def test_unlucky_start():
    X = np.c_[[0, 1, 4, 5, 8, 9, 15]]
    objectives = [dr.kmeans(X, 3, seed=seed).objective for seed in range(100)]
    assert np.isclose(objectives, 52 / 3).sum() >= 98


@pytest.mark.parametrize("init", ["k-means++", "random", [[0], [1], [2]]])
def test_too_few_distinct_points(init):
    with pytest.raises(ValueError, match="distinct points in X is only 2"):
        dr.kmeans([[0.0], [-0.0], [1], [1]], 3, init=init)


@pytest.mark.parametrize("init", ["k-means++", "random"])
def test_starts_are_distinct_among_many_copies(init):
    X = np.c_[[0.1] * 500 + [0.2, 0.3]]
    assert dr.kmeans(X, 3, init=init, restarts=1).objective == 0


def test_rounding_the_bound():
    assert (dr.jl_dimension(50, 0.5), dr.jl_dimension(10**4, 0.2)) == (188, 2126)


def test_shared_seed():
    X = gaussian(200, 10_000)
    ratios = dr.distortion(X, X @ dr.gaussian_map(200, 10_000).T)
    assert ratios.min() > 0.5 and ratios.max() < 1.6


@pytest.mark.parametrize("n", [5, 700])
@pytest.mark.parametrize("gap", [1e-3, 1e-9, 1e-15])
def test_equal_points(gap, n):
    X = gaussian(n, 6)
    X[2], X[-1] = X[0], X[1] + gap
    Y = X @ gaussian(6, 3)
    before, after = pdist(X, "sqeuclidean"), pdist(Y, "sqeuclidean")
    assert np.count_nonzero(before == 0) == 1
    assert_allclose(dr.distortion(X, Y), after[before > 0] / before[before > 0], rtol=1e-10)


def test_points_too_near_to_square():
    X = np.array([[1, 1], [0, 0], [0, 1e-200]])
    assert_allclose(dr.distortion(X, X * [0, 3]), [4.5, 4.5, 9])
    assert_allclose(dr.distortion(X, X * [1, 0]), [0.5, 0.5, 0])


def test_zero_is_a_rating():
    R = np.array([[1, 0, 2], [2, nan, 4], [nan, 0, 6]])
    seen = np.nonzero(~np.isnan(R))
    stored = sparse.coo_array((R[seen], seen))
    frame = pd.DataFrame(R).astype("Int64")
    for given in R, stored, stored.tocsr(), frame, np.ma.array(np.nan_to_num(R), mask=np.isnan(R)):
        predictions = dr.als(given, 1, ridge=0).predict()
        assert_allclose(predictions, [[1, 0, 2], [2, 0, 4], [3, 0, 6]], atol=1e-9)


@pytest.mark.parametrize("ridge", [0, 0.1])
def test_nothing_observed(ridge):
    predictions = dr.als([[1, 2, nan], [nan, nan, nan], [2, 4, nan]], 1, ridge).predict()
    assert_allclose(predictions, [[1, 2, nan], [nan, nan, nan], [2, 4, nan]], rtol=0.03)


@pytest.mark.parametrize("ridge", [0, 1e-30])
def test_singular_als_step(ridge):
    first = next(dr.als_steps([[2, nan], [1, 1]], 2, ridge, init=[[0.1, 0.3], [1, 0]]))
    assert_allclose(first.P[0], [2, 6])


def test_singular_als_step_for_a_single_user():
    first = next(dr.als_steps([[2, nan]], 2, 0, init=[[0.1, 0.3], [1, 0]]))
    assert_allclose(first.P, [[2, 6]])


@pytest.mark.parametrize("sign", [1, -1])
def test_diverging_als(sign):
    for seed in range(10):
        fit = dr.als([[2, 4 * sign], [3, nan]], 1, ridge=0, seed=seed)
        assert fit.predict()[1, 1] == pytest.approx(6 * sign)


@pytest.mark.parametrize("ridge", [0, 0.01])
def test_als_fits_groups_that_share_no_item(ridge):
    R = np.array([[50, 40, nan, nan], [25, 20, nan, nan], [nan, nan, 1, 2], [nan, nan, 2, 4]])
    seen = ~np.isnan(R)
    assert_allclose(dr.als(R, 1, ridge).predict()[seen], R[seen], rtol=0.01)


@pytest.mark.parametrize(("level", "dtype"), [(1e4, np.float32), (1e12, np.float64)])
def test_one_sample_that_differs_is_real_however_many_do_not(level, dtype):
    n = 100_001
    X = np.full((n, 1), level, dtype)
    X[7] += 0.125
    assert_allclose(dr.standardize(X)[7], np.sqrt(n - 1))
    assert_allclose(dr.pca(X).variances, 0.125**2 * (n - 1) / n**2)


@pytest.mark.parametrize("scale", [0.1, 0.3, 0.7, 1.1, 1.3])
@pytest.mark.parametrize(("offset", "dtype"), [(0, np.float32), (1e6, float), (1e9, float)])
def test_on_the_threshold_but_for_the_rounding_of_the_data(scale, offset, dtype):
    X = np.array([[3, 0], [-3, 0], [0, 1], [0, -1]]) * scale + offset
    model = dr.pca(X.astype(dtype))
    assert [model.components_for(share) for share in (0.9, 0.90001, 1)] == [1, 2, 2]


def test_small_integers_in_a_sparse_matrix_add_up_without_wrapping():
    R = sparse.coo_array((np.uint8([200, 200]), ([0, 0], [0, 0])))
    assert_allclose(dr.als(R, 1, ridge=0).predict(), [[400]])


def test_named_features_in_another_order_are_refused():
    frame = pd.DataFrame(gaussian(20, 3), columns=["a", "b", "c"])
    swapped = frame[["c", "a", "b"]]
    for call in dr.pca(frame).transform, dr.whitening(frame).transform:
        assert_array_equal(call(frame), call(frame.to_numpy()))
        for points in swapped, swapped.iloc[0]:
            with pytest.raises(ValueError, match="order of the fitted data: a, b, c"):
                call(points)
    with pytest.raises(ValueError, match="order of the fitted data"):
        dr.mahalanobis(frame, swapped)


def test_unlucky_start_in_any_row_order():
    rng, X = np.random.default_rng(0), np.c_[[0, 1, 4, 5, 8, 9, 15]]
    objectives = [dr.kmeans(rng.permutation(X), 3).objective for _order in range(100)]
    assert np.isclose(objectives, 52 / 3).sum() >= 98


@pytest.mark.parametrize("seed", range(5))
def test_restarts_that_join_an_earlier_run_lose_nothing(seed):
    X, stream = np.round(3 * gaussian(60, 2, seed)), np.random.default_rng(seed)
    runs = [dr.kmeans(X, 4, restarts=1, seed=stream) for _run in range(20)]
    best = dr.kmeans(X, 4, restarts=20, seed=np.random.default_rng(seed))
    assert_array_equal(best.labels, min(runs, key=lambda run: run.objective).labels)
