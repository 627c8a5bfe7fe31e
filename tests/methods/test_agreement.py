"""Agreement with scikit-learn and SciPy, where they are right."""

import numpy as np
import pytest
import scipy.linalg
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import StandardScaler
from sklearn.random_projection import johnson_lindenstrauss_min_dim

import dimredlib as dr

RNG = np.random.default_rng(0)
TALL = {
    "penguins": np.array(dr.datasets.penguins()),
    "wine": np.array(dr.datasets.wine()),
    "several blocks": RNG.standard_normal((9_000, 30)) @ RNG.standard_normal((30, 30)) + 3,
}
DATA = TALL | {"digits": np.array(dr.datasets.digits()), "wide": RNG.random((30, 9_000))}


@pytest.mark.parametrize("name", DATA)
@pytest.mark.parametrize("standardize", [False, True])
def test_pca(name, standardize):
    X = DATA[name]
    given = StandardScaler().fit_transform(X) if standardize else X
    ours, theirs = dr.pca(X, 3, standardize), PCA(3, svd_solver="full").fit(given)
    assert_allclose(ours.components, theirs.components_, atol=1e-9)
    assert_allclose(ours.singular_values, theirs.singular_values_)
    assert_allclose(ours.variance_ratio, theirs.explained_variance_ratio_)
    assert_allclose(ours.transform(X), theirs.transform(given), atol=1e-8)
    assert_allclose(dr.pca(given, 3, ddof=1).variances, theirs.explained_variance_)
    assert ours.components_for(0.9) == PCA(0.9, svd_solver="full").fit(given).n_components_


@pytest.mark.parametrize("name", TALL)
def test_centering(name):
    X = TALL[name]
    assert_allclose(dr.center(X), X - X.mean(axis=0), atol=1e-9)
    assert_allclose(dr.covariance(X, ddof=1), np.cov(X.T))
    assert_allclose(dr.standardize(X, ddof=1), (X - X.mean(0)) / X.std(0, ddof=1), atol=1e-12)


@pytest.mark.parametrize("name", TALL)
def test_whitening_and_mahalanobis(name):
    X = TALL[name]
    n, S = len(X), np.cov(X.T, ddof=0)
    theirs = PCA(whiten=True, svd_solver="full").fit_transform(X) * np.sqrt(n / (n - 1))
    assert_allclose(dr.whitening(X, "pca").transform(X), theirs, atol=1e-8)
    assert_allclose(dr.whitening(X).matrix, np.linalg.inv(scipy.linalg.sqrtm(S)), atol=1e-6)
    distances = cdist(X, [X.mean(axis=0)], "mahalanobis", VI=np.linalg.inv(S))
    assert_allclose(dr.mahalanobis(X, X), distances[:, 0])


def test_vif():
    X = TALL["wine"]
    fits = [(np.delete(X, j, axis=1), X[:, j]) for j in range(X.shape[1])]
    assert_allclose(dr.vif(X), [1 / (1 - LinearRegression().fit(*f).score(*f)) for f in fits])


@pytest.mark.parametrize("name", TALL)
def test_lloyd_from_the_same_start(name):
    X = TALL[name][:3000] + np.random.default_rng(1).random(TALL[name][:3000].shape)  # no ties
    ours = dr.kmeans(X, 4, init=X[:4])
    theirs = KMeans(4, init=X[:4], n_init=1, tol=0).fit(X)
    assert_array_equal(ours.labels, theirs.labels_)
    assert_allclose(ours.centers, theirs.cluster_centers_)
    assert ours.objective == pytest.approx(theirs.inertia_)


def test_default_kmeans_is_as_good_as_ten_restarts():
    X = DATA["digits"]
    assert (
        dr.kmeans(X, 10).objective < 1.005 * KMeans(10, n_init=10, random_state=0).fit(X).inertia_
    )


def test_power_iterations_bring_the_randomized_svd_to_the_true_one():
    A = DATA["digits"]
    sigma = scipy.linalg.svdvals(A)[:8]
    results = [dr.randomized_svd(A, 8, power_iterations=q) for q in (0, 2, 12)]
    errors = [np.abs(s / sigma - 1).max() for U, s, Vt in results]
    assert errors[0] > 0.01 > errors[1] > 1e-9 > errors[2]
    U, s, Vt = results[-1]
    assert_allclose(U * s @ Vt, dr.low_rank(A, 8), atol=1e-5)


def test_pseudo_inverse_and_projector():
    A = DATA["digits"][:100]
    basis = scipy.linalg.orth(A)
    assert_allclose(dr.pseudo_inverse(A), scipy.linalg.pinv(A), atol=1e-10)
    assert_allclose(dr.projector(A), basis @ basis.T, atol=1e-10)


@pytest.mark.parametrize(("n", "eps"), [(2, 0.9), (1000, 0.1), (10**12, 0.01)])
def test_jl_dimension_rounds_up_where_scikit_learn_rounds_down(n, eps):
    assert dr.jl_dimension(n, eps) == johnson_lindenstrauss_min_dim(n, eps=eps) + 1


def test_the_rules_for_k_disagree_on_the_digits():
    model = dr.pca(DATA["digits"], standardize=True)
    assert (dr.elbow(model.variances), dr.kaiser(model.variances)) == (9, 17)
    assert (model.components_for(0.8), model.components_for(0.9)) == (21, 31)
    assert model.total_variance == pytest.approx(61)


@pytest.mark.parametrize(
    ("variances", "k"),
    [([9, 8, 1, 0.9, 0.8], 3), ([0.4, 0.3, 0.2, 0.1], 1), ([1, 1, 0], 1), ([2], 1)],
)
def test_elbow(variances, k):
    assert dr.elbow(variances) == k
