"""The book's theorems, as properties of seeded random data."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from scipy.spatial.distance import cdist, pdist

import dimredlib as dr
from dimredlib.methods.distances import Cloud, pairwise_squared_distances, squared_distances
from dimredlib.methods.kmeans import assign, kmeans_plus_plus


@pytest.fixture(params=range(6))
def rng(request):
    return np.random.default_rng(request.param)


@pytest.fixture
def X(rng):
    n, d = rng.integers(12, 40), rng.integers(3, 8)
    return rng.standard_normal((n, d)) @ rng.standard_normal((d, d)) + 5 * rng.standard_normal(d)


def frame(rng, d, k):
    return np.linalg.qr(rng.standard_normal((d, k))).Q


def test_lemma_3_2_the_mean_is_the_best_center(X, rng):
    model, c = dr.pca(X, 1), rng.standard_normal(X.shape[1])
    spread = np.sum((X - c) ** 2) / len(X)
    assert spread == pytest.approx(model.total_variance + np.sum((model.mean - c) ** 2))
    assert c @ dr.covariance(X) @ c == pytest.approx(np.var(X @ c))


def test_theorem_3_4_each_direction_maximizes_what_is_left(X, rng):
    model = dr.pca(X)
    assert_allclose(np.cov(model.transform(X).T, ddof=0), np.diag(model.variances), atol=1e-10)
    for j, variance in enumerate(model.variances):
        rivals, earlier = rng.standard_normal((200, X.shape[1])), model.components[:j]
        rivals -= rivals @ earlier.T @ earlier
        rivals /= np.linalg.norm(rivals, axis=1, keepdims=True)
        assert np.var(X @ rivals.T, axis=0).max() <= variance + 1e-9


def test_theorem_3_5_and_proposition_3_7_no_affine_subspace_beats_pca(X, rng):
    model = dr.pca(X, 2)
    error = np.sum((X - model.inverse_transform(model.transform(X))) ** 2) / len(X)
    assert error == pytest.approx(dr.pca(X).variances[2:].sum())
    assert 1 - error / model.total_variance == pytest.approx(model.variance_ratio.sum())
    for nudge in np.logspace(-3, 1, 40):
        P = dr.projector(model.components.T + nudge * frame(rng, X.shape[1], 2))
        shifted = X - model.mean - nudge * rng.integers(2) * rng.standard_normal(X.shape[1])
        assert np.sum((shifted - shifted @ P) ** 2) / len(X) > error


@pytest.mark.parametrize("wide", [False, True])
def test_proposition_3_9_pca_is_the_svd(X, wide):
    X = X.T if wide else X
    model, S = dr.pca(X, 2), np.cov(X.T, ddof=0)
    assert_allclose(model.components @ S, model.variances[:, None] * model.components, atol=1e-9)
    assert_allclose(np.linalg.norm(model.transform(X), axis=0), model.singular_values)
    assert_allclose(model.transform(X) @ model.components, dr.low_rank(dr.center(X), 2), atol=1e-9)


@pytest.mark.parametrize("wide", [False, True])
def test_theorem_3_10_eckart_young(X, rng, wide):
    A = X.T if wide else X
    sigma, A2 = np.linalg.svdvals(A), dr.low_rank(A, 2)
    assert np.linalg.matrix_rank(A2, tol=1e-9) == 2
    assert np.sum((A - A2) ** 2) == pytest.approx(np.sum(sigma[2:] ** 2))
    assert np.linalg.norm(A - A2, 2) == pytest.approx(sigma[2])
    for nudge in np.logspace(-3, 1, 20):
        B = dr.low_rank(A + nudge * rng.standard_normal(A.shape), 2)
        assert np.linalg.norm(A - B) > np.linalg.norm(A - A2)


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("ddof", [0, 1])
@pytest.mark.parametrize("wide", [False, True])
def test_loadings_are_correlations(X, standardize, ddof, wide):
    X = X.T if wide else X
    model = dr.pca(X, 2, standardize, ddof)
    assert_allclose(model.loadings, np.corrcoef(model.transform(X).T, X.T)[:2, 2:], atol=1e-10)


def test_proposition_3_14_whitening(X):
    d, S = X.shape[1], np.cov(X.T, ddof=0)
    zca, pca = dr.whitening(X), dr.whitening(X, "pca")
    Q = pca.matrix @ np.linalg.inv(zca.matrix)
    assert_allclose(Q @ Q.T, np.eye(d), atol=1e-9)
    for white in zca, pca:
        assert_allclose(white.matrix @ S @ white.matrix.T, np.eye(d), atol=1e-8)
        assert_allclose(pdist(white.transform(X)), pdist(X, "mahalanobis", VI=np.linalg.inv(S)))
    moved = [np.linalg.norm(white.transform(X) - dr.center(X)) for white in (zca, pca)]
    assert moved[0] < moved[1]


@pytest.mark.parametrize("rows", [2, None])
def test_eps_shrinks_the_whitened_variances(X, rows):
    X = X[:rows]
    eigenvalues = np.linalg.eigvalsh(np.cov(X.T, ddof=0))[::-1]
    white = dr.whitening(X, "pca", eps=0.5).transform(X)
    assert_allclose(white.var(axis=0), eigenvalues / (eigenvalues + 0.5), atol=1e-10)


@pytest.mark.parametrize("ridge", [0, 0.1, 3])
def test_remark_3_17_each_half_step_is_an_exact_minimization(X, rng, ridge):
    R = np.where(rng.random(X.shape) < 0.35, np.nan, X)
    steps = list(dr.als_steps(R, 2, ridge, sweeps=8))
    assert [state.step for state in steps] == ["P", "Q"] * 8
    assert np.all(np.diff([state.objective for state in steps]) <= 1e-9)
    for state in steps:
        P, Q = state.P, state.Q
        errors = np.nan_to_num(P @ Q.T - R)
        penalty = ridge * (np.sum(P**2) + np.sum(Q**2))
        assert state.objective == pytest.approx(np.sum(errors**2) + penalty)
        gradient = errors @ Q + ridge * P if state.step == "P" else errors.T @ P + ridge * Q
        assert_allclose(gradient, 0, atol=1e-6)


def test_als_on_a_complete_matrix_shrinks_the_singular_values(X):
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    assert_allclose(dr.als(X, 2, ridge=1).predict(), U[:, :2] * (s[:2] - 1) @ Vt[:2], atol=0.01)


def test_als_recovers_hidden_entries(rng):
    truth = rng.standard_normal((60, 3)) @ rng.standard_normal((3, 40))
    R = np.where(rng.random(truth.shape) < 0.5, np.nan, truth)
    assert_allclose(dr.als(R, 3, ridge=0).predict(), truth, atol=1e-8)


@pytest.mark.parametrize("ties", [False, True])
def test_theorem_3_19_lloyd_descends_to_a_fixed_point(rng, ties):
    X = rng.integers(4, size=(80, 2)) if ties else rng.standard_normal((80, 2))
    steps = list(dr.lloyd_steps(X, X[:5]))
    assert [state.step for state in steps] == ["assign", "update"] * (len(steps) // 2)
    assert np.all(np.diff([state.objective for state in steps]) <= 1e-12)
    for state in steps:
        own = np.sum((X - state.centers[state.labels]) ** 2, axis=1)
        assert state.objective == pytest.approx(own.sum())
        if state.step == "assign" or state is steps[-1]:
            assert_allclose(own, cdist(X, state.centers, "sqeuclidean").min(axis=1))
        if state.step == "update":
            for j in set(state.labels):
                assert_allclose(state.centers[j], X[state.labels == j].mean(axis=0), atol=1e-14)


@pytest.mark.parametrize(("k", "d"), [(2, 1), (2, 300), (255, 2), (256, 2), (300, 3)])
def test_screening_never_misjudges_a_close_call(rng, k, d):
    centers = rng.standard_normal((k, d))
    midpoints = centers[rng.integers(k, size=(2, 400))].mean(axis=0)
    X = midpoints + np.logspace(-11, -2, 400)[:, None] * rng.standard_normal((400, d))
    squared = cdist(X, centers, "sqeuclidean")
    assert_allclose(
        squared[np.arange(400), assign(Cloud(X), centers[None])[0]], squared.min(axis=1), rtol=1e-14
    )
    assert not assign(Cloud(X), np.ones((2, k, d))).any()


def test_kmeans_plus_plus_finds_small_distant_groups(rng):
    X = rng.standard_normal((300, 2))
    X[:2] += [[1e4, 0], [0, 1e4]]
    assert {tuple(x) for x in X[:2]} < {tuple(x) for x in kmeans_plus_plus(X, 3, rng)}


def test_distances_agree_with_subtraction(X):
    assert_allclose(pairwise_squared_distances(X), pdist(X, "sqeuclidean"), rtol=1e-11)
    for A, B in (X, X[:3]), (X[:3], X), (X, X):
        assert_allclose(squared_distances(A, B), cdist(A, B, "sqeuclidean"), rtol=1e-11)


def test_theorem_3_21_distances_survive(rng):
    X = rng.standard_normal((30, 1000))
    G = dr.gaussian_map(dr.jl_dimension(30, 0.4, delta=0.001), 1000, rng)
    assert np.abs(dr.distortion(X, X @ G.T) - 1).max() <= 0.4


def test_theorem_3_21_a_squared_length_is_chi_squared():
    lengths = np.sum(dr.gaussian_map(8, 5000) ** 2, axis=0)
    assert stats.kstest(8 * lengths, stats.chi2(8).cdf).pvalue > 0.001


def test_appendices_a_and_c_the_penrose_conditions(X, rng):
    A = X[:, :2] @ rng.standard_normal((2, 5))
    B, P = dr.pseudo_inverse(A), dr.projector(A)
    for left, right in (A @ B @ A, A), (B @ A @ B, B), (A @ B, P), ((B @ A).T, B @ A), (P @ P.T, P):
        assert_allclose(left, right, atol=1e-9)


def test_als_crosses_a_long_flat_valley():
    completed = dr.als([[0.1, 4], [3, np.nan]], 1, ridge=0).predict()
    assert completed[1, 1] == pytest.approx(3 * 4 / 0.1)  # the 2 × 2 minor vanishes
