"""The figures quoted in Section 3.4, computed with NumPy and scikit-learn."""

import numpy as np
from sklearn.decomposition import PCA
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.neighbors import NearestCentroid
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from dimredlib import datasets
from tests.book.prose import assert_quoted, number

PAGE = "3-4-choosing-the-dimension"
DIGITS, PENGUINS = datasets.digits().values, datasets.penguins().values


def spectrum(X):
    return np.linalg.eigvalsh(np.cov(X.T, ddof=0))[::-1]


def needed(eigenvalues, share):
    return int(np.searchsorted(np.cumsum(eigenvalues) / eigenvalues.sum(), share)) + 1


def test_digits():
    raw, scaled = spectrum(DIGITS), spectrum(StandardScaler().fit_transform(DIGITS))
    assert_quoted(PAGE, f"{raw[:8].sum() / raw.sum():.1%}")
    costs = needed(raw, 0.9), needed(scaled, 0.9)
    assert_quoted(PAGE, len(DIGITS), *costs, round(scaled.sum()), under="units-matter")
    elbow = int(np.argmax(np.linspace(scaled[0], scaled[-1], 64) - scaled)) + 1
    rules = elbow, np.sum(scaled >= 1), needed(scaled, 0.8), needed(scaled, 0.9)
    assert_quoted(PAGE, *rules, np.sum(raw > 1), under="choosing-k")
    assert spectrum(DIGITS / 16)[0] < 1
    inked = np.count_nonzero(DIGITS, axis=0)
    assert np.sum(inked == 0) == 3 and np.sum((inked > 0) & (inked <= 5)) >= 2


def test_example_3_6():
    first, second = spectrum(np.array([[1, 4], [2, 3], [3, 5], [4, 7], [5, 6]]))
    total = first + second
    share = f"{number(first)}/{number(total)} = {number(first / total)}"
    assert_quoted(PAGE, share, f"E_1 = {number(second)}", under="explained-variance")


def test_penguins():
    grams, kilograms = PCA().fit(PENGUINS), PCA().fit(PENGUINS * [1, 1, 1, 0.001])
    flipper, mass = PENGUINS.var(axis=0)[2:]
    assert_quoted(
        PAGE,
        f"{round(mass, -3):.0f}",
        f"{flipper:.0f}",
        f"{mass / 1e6:.2f}",
        f"{grams.explained_variance_ratio_[0]:.2%}",
        f"{kilograms.explained_variance_ratio_[0]:.0%}",
        under="units-matter",
    )
    loading = np.corrcoef(PENGUINS[:, 2], grams.transform(PENGUINS)[:, 0])[0, 1]
    weight = grams.components_[0, 2]
    assert_quoted(PAGE, f"{weight:.3f}", f"{loading:.2f}", under="reading-loadings")


def test_groceries():
    eigenvalues = spectrum(np.log1p(datasets.groceries().values))
    assert_quoted(PAGE, needed(eigenvalues, 0.8), under="choosing-k")
    assert_quoted(PAGE, f"{eigenvalues[3] / eigenvalues.sum():.1%}", under="reading-loadings")


def test_little_is_gained_beyond_twenty_components():
    folds, labels = PredefinedSplit(np.arange(len(DIGITS)) % 5), datasets.digits().labels
    two, twenty, forty = (
        cross_val_score(make_pipeline(PCA(k), NearestCentroid()), DIGITS, labels, cv=folds).mean()
        for k in (2, 20, 40)
    )
    assert two < twenty - 0.2 and forty < twenty + 0.015
