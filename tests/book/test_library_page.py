"""The library page is complete, and its table to scikit-learn is true."""

import inspect

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.cluster import KMeans
from sklearn.covariance import EmpiricalCovariance
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler
from sklearn.random_projection import johnson_lindenstrauss_min_dim

import dimredlib as dr
from dimredlib import reference
from tests.book import pages

N = 40
X = np.random.default_rng(0).standard_normal((N, 3)) @ [[3, 1, 0], [0, 2, -1], [1, 0, 1]]


@pytest.mark.parametrize("edition", ["en", "ja"])
def test_the_page_shows_the_current_docstring_of_every_public_function(edition):
    shown = "".join(
        "".join(output.get("data", {}).get("text/html", []))
        for cell in pages.cells("library", edition)
        for output in cell.get("outputs", [])
    )
    dr.set_language(edition)
    for function in reference.public_functions():
        for line in dr.manual(function).html.splitlines():
            assert line in shown


def test_an_entry_has_the_signature_the_text_and_the_result():
    html = dr.manual(dr.pca).html
    assert "<b>dr.pca</b>(X, k=None, standardize=False, ddof=0)" in html
    assert "<code>.variances</code> (k,) the eigenvalues λ<sub>j</sub>" in html
    assert "<b>PCA.inverse_transform</b>(Z)" in html


def test_what_the_table_calls_equal_is_equal():
    ours, theirs = dr.pca(X, 2), PCA(2, svd_solver="full").fit(X)
    assert_allclose(dr.standardize(X), StandardScaler().fit_transform(X))
    assert_allclose(dr.covariance(X), EmpiricalCovariance().fit(X).covariance_)
    assert_allclose(ours.components, theirs.components_)
    assert_allclose(ours.variance_ratio, theirs.explained_variance_ratio_)
    assert_allclose(ours.transform(X), theirs.transform(X))


def test_the_differences_are_those_in_the_table():
    assert_allclose(dr.pca(X).variances * N / (N - 1), PCA().fit(X).explained_variance_)
    whitened = dr.whitening(X, "pca").transform(X)
    assert_allclose(whitened * np.sqrt((N - 1) / N), PCA(whiten=True).fit_transform(X))
    assert_allclose(dr.mahalanobis(X, X) ** 2, EmpiricalCovariance().fit(X).mahalanobis(X))
    assert dr.jl_dimension(50, 0.5) == johnson_lindenstrauss_min_dim(50, eps=0.5) + 1
    cross = [[1, 0], [-1, 0], [0, 1], [0, -1]]
    assert (dr.pca(cross).components_for(0.5), PCA(0.5).fit(cross).n_components_) == (1, 2)
    defaults = inspect.signature(KMeans).parameters
    assert (defaults["n_init"].default, defaults["tol"].default) == ("auto", 1e-4)
