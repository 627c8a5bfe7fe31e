"""The textbook's problems: its printed answers, and fresh instances against other methods."""

import hashlib
import json
import math
from fractions import Fraction
from itertools import permutations, product

import numpy as np
import pytest
from scipy import optimize
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.random_projection import johnson_lindenstrauss_min_dim

from dimredlib.problems.bank import find
from dimredlib.problems.stages import judge_all

SEEDS = range(1, 61)

PRINTED = {
    "3.1": {
        "mean": "(3,2)",
        "covariance": "5&2&2&2",
        "eigenvalues": "6, 1",
        "v1": "(2,1)/√5",
        "v2": "(1,−2)/√5",
        "ratio": "6/7",
        "scores": "(−8,−2,4,6)/√5",
    },
    "3.2": {"best": "1.5&1.5&4.5&4.5", "error": "5", "rival": "9"},
    "3.3": {
        "covariance": "2&16&16&200",
        "eigenvalues": "101±√10057",
        "ratio": "0.9965",
        "angle": "85.4°",
        "mapped": "84.3",
        "correlation": "0.8",
        "standardized": "1.8, 0.2",
    },
    "3.4": {
        "first": "{0,1,4,5},{8},{9}",
        "centers": "2.5, 8, 9",
        "objective": "17",
        "best": "{0,1},{4,5},{8,9}",
        "minimum": "1.5",
    },
    "3.6": {"completion": "6", "p": "(2,3)", "loss": "0"},
    "3.7": {"a": "0.017333", "k": "2126", "lost": "7874", "before": "2", "after": "0"},
}
QUOTED = {
    "3.3": ["201.28", "0.715", "0.9965", "85.4°", "84.3°", "√10057"],
    "3.4": ["J = 26", "J = 17", "at least 1.5", "at least 8", "at least 12.5"],
    "3.6": ["1.47", "2.78"],
    "3.7": ["2125.5", "36.841"],
}
# Shared links and saved answers hold only a seed, so these must never change.
PINNED = {
    "3.1": "2a36aaec6526",
    "3.2": "2edb89e69654",
    "3.3": "b142036eaa72",
    "3.4": "599bf4a4c7dc",
    "3.6": "26213e072ca2",
    "3.7": "e7e056d81b10",
}


def instances(id):
    problem = find(id)
    for seed in SEEDS:
        stages = problem.sheet(seed).stages
        yield problem.numbers(seed), {stage.key: stage.answer for stage in stages}


def close(actual, expected):
    np.testing.assert_allclose(actual, expected, atol=1e-7)


@pytest.mark.parametrize("id", PRINTED)
def test_printed_answers_are_accepted(id):
    texts = {key: text.split("&") for key, text in PRINTED[id].items()}
    verdicts = judge_all(find(id).sheet().stages, texts)
    assert {key: verdicts[key].status for key in texts} == dict.fromkeys(texts, "right")


@pytest.mark.parametrize("id", QUOTED)
def test_solutions_quote_the_printed_figures(id):
    solution = " ".join(find(id).sheet().solution)
    assert [figure for figure in QUOTED[id] if figure not in solution] == []


@pytest.mark.parametrize("id", PINNED)
def test_instances_never_change_and_are_varied(id):
    drawn = [json.dumps(find(id).numbers(seed)) for seed in SEEDS]
    assert hashlib.sha256("".join(drawn).encode()).hexdigest()[:12] == PINNED[id]
    assert len(set(drawn)) >= 30


def test_new_numbers_for_pca():
    for numbers, answers in instances("3.1"):
        X = np.array(numbers["points"])
        fit = PCA().fit(X)
        sign = np.sign(fit.components_[0] @ answers["v1"])
        close(answers["mean"], fit.mean_)
        close(answers["covariance"], np.cov(X.T, ddof=0))
        close(answers["eigenvalues"], fit.explained_variance_ * 3 / 4)
        close(np.abs(fit.components_ @ np.c_[answers["v1"], answers["v2"]]), np.eye(2))
        close(answers["ratio"], fit.explained_variance_ratio_[0])
        close(answers["scores"], sign * fit.transform(X)[:, 0])
        for key in ("mean", "covariance", "eigenvalues"):
            close(answers[key], np.round(answers[key]))


def test_new_numbers_for_rank_one():
    for numbers, answers in instances("3.2"):
        A = np.array(numbers["matrix"])
        v = np.linalg.eigh(A.T @ A)[1][:, -1]
        close(answers["best"], np.outer(A @ v, v))
        close(answers["best"], answers["best"].round(1))
        close(answers["error"], round(((A - answers["best"]) ** 2).sum()))
        assert answers["error"] < answers["rival"] == (A[0] ** 2).sum()


def test_new_numbers_for_units():
    for numbers, answers in instances("3.3"):
        X, stretch = np.array(numbers["points"]), [1, numbers["factor"]]
        fit = PCA().fit(X * stretch)
        close(answers["covariance"], np.cov((X * stretch).T, ddof=0))
        close(answers["eigenvalues"], fit.explained_variance_ * 4 / 5)
        close(answers["ratio"], fit.explained_variance_ratio_[0])
        old = PCA().fit(X).components_[0]
        for key, (x, y) in {"angle": fit.components_[0], "mapped": old * stretch}.items():
            close(math.tan(math.radians(answers[key])), y / x)
        close(answers["correlation"], np.corrcoef(X.T)[0, 1])
        close(answers["standardized"], np.linalg.eigvalsh(np.corrcoef(X.T))[::-1])


def test_new_numbers_for_k_means():
    labelings = np.array(list(product(range(3), repeat=6)))
    members = labelings[:, None, :] == np.arange(3)[:, None]
    for numbers, answers in instances("3.4"):
        x, start = np.array(numbers["points"], float), np.array(numbers["start"], float)
        fit = KMeans(3, init=start[:, None], n_init=1, tol=0).fit(x[:, None])
        nearest = np.abs(x[:, None] - start).argmin(axis=1)
        assert answers["first"] == [x[nearest == j].tolist() for j in range(3)]
        close(answers["centers"], fit.cluster_centers_[:, 0])
        close(answers["objective"], fit.inertia_)
        costs = x @ x - ((members @ x) ** 2 / members.sum(axis=2).clip(1)).sum(axis=1)
        close(answers["minimum"], costs.min())
        close(sum(np.var(group) * len(group) for group in answers["best"]), costs.min())
        # The worked proof needs every cluster of three or more points to cost more than that.
        assert (x[2:] - x[:-2]).min() ** 2 / 2 > costs.min() < answers["objective"]


def test_new_numbers_for_ratings():
    for numbers, answers in instances("3.6"):
        a, b, c = numbers.values()
        assert np.linalg.matrix_rank([[a, b], [c, answers["completion"]]]) == 1
        assert answers["completion"] % 1 == 0
        p, loss = optimize.nnls([[1, 0], [b / a, 0], [0, 1]], [a, b, c])
        close(answers["p"], p)
        close(answers["loss"], loss)


def test_new_numbers_for_random_projection():
    for numbers, answers in instances("3.7"):
        n, eps = numbers["n"], Fraction(str(numbers["eps"]))
        close(answers["a"], float(eps**2 * (3 - 2 * eps) / 6))
        assert (
            answers["k"] == johnson_lindenstrauss_min_dim(n, eps=float(eps)) + 1
        )  # it rounds down
        assert answers["lost"] == n - answers["k"] >= 2


# Counted by hand: the ways to place the step that is free, times the orders of the others.
@pytest.mark.parametrize(
    ("id", "valid"), [("proof-3.4", 5 * 2), ("proof-3.10", 7 * 6), ("proof-3.19", 5 * 2)]
)
def test_every_valid_order_of_a_proof_is_accepted_and_no_other(id, valid):
    sheet = find(id).sheet()
    orders = permutations(step.key for step in sheet.steps)
    assert sum(sheet.judge(order).status == "right" for order in orders) == valid
