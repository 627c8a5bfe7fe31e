"""Every number in the book's worked examples that the library can compute."""

import itertools
import json
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

import dimredlib as dr
from dimredlib.methods.cube import distance_deviation, mean_distance
from dimredlib.methods.distances import squared_distances

FILE = Path(__file__).parents[1] / "worked_examples.json"
EXAMPLES = {entry["id"]: entry for entry in json.loads(FILE.read_text(encoding="utf-8"))}
BEYOND_THE_LIBRARY = {"remark-3.17"}  # a Hessian, worked out by hand
STEPS_BY_HAND = {"a", "numerator", "bound", "least_width_of_2_3_4_points", "lower_bound_by_pattern"}
SIGN_FREE = {"directions", "scores_by_component", "weights", "scaled", "correlations"}


def degrees(v):
    return np.degrees(np.arctan2(v[1], v[0])) % 180


def data_with_covariance(S):
    root = np.linalg.cholesky(S).T * np.sqrt(len(S))
    return np.vstack([root, -root])


def principal_components(X=None, S=None, k=1):
    X = np.array(X) if S is None else data_with_covariance(S)
    model, first = dr.pca(X), dr.pca(X, k)
    Z, rebuilt = model.transform(X), first.inverse_transform(first.transform(X))
    return {
        "mean": model.mean,
        "centered": dr.center(X),
        "covariance": dr.covariance(X),
        "correlation": dr.covariance(dr.standardize(X)),
        "eigenvalues": model.variances,
        "eigenvalues_divisor_n_minus_1": dr.pca(X, ddof=1).variances,
        "correlation_eigenvalues": dr.pca(X, standardize=True).variances,
        "correlation_matrix_eigenvalues": dr.pca(X, standardize=True).variances,
        "characteristic_polynomial": np.poly(model.variances),
        "singular_values": model.singular_values,
        "trace": first.total_variance,
        "ratios": model.variance_ratio,
        "first_ratio": first.variance_ratio[0],
        "first_percent": 100 * first.variance_ratio[0],
        "directions": model.components,
        "first_direction": first.components[0],
        "unnormalised_direction": 16 * first.components[0] / first.components[0, 0],
        "angle_deg": degrees(model.components[0]),
        "mapped_old_direction_deg": degrees(dr.pca(X / [1, 10]).components[0] * [1, 10]),
        "weights": model.components,
        "scaled": np.sqrt(model.variances)[:, None] * model.components,
        "correlations": model.loadings,
        "scores_by_component": Z.T,
        "first_scores": Z[:, 0],
        "score_variances": np.diag(dr.covariance(Z)),
        "score_covariance": dr.covariance(Z)[0, 1],
        "reconstruction": rebuilt,
        "first_point_reconstructed": first.inverse_transform(first.transform(X[0])),
        "mse": np.sum((X - rebuilt) ** 2) / len(X),
    }


def cloud(n, standard_deviations, rotation, **description):
    mixing = np.array(rotation) * standard_deviations
    X = (mixing @ np.random.RandomState(3).standard_normal((len(mixing), n))).T
    model, population = dr.pca(X), dr.pca(data_with_covariance(mixing @ mixing.T))
    return {
        "mean": model.mean,
        "eigenvalues": model.variances,
        "directions": model.components,
        "ratios": model.variance_ratio,
        "singular_values": model.singular_values,
        "population_eigenvalues": population.variances,
        "population_ratios": population.variance_ratio,
    }


def uncentered(X):
    mean, model = dr.pca(X).mean, dr.pca(np.vstack([X, np.negative(X)]))
    return {
        "second_moment": dr.covariance(X) + np.outer(mean, mean),
        "eigenvalues": model.variances,
        "direction": model.components[0],
        "angle_deg": degrees(model.components[0]),
        "mean_angle_deg": degrees(mean),
    }


def conditioning(delta, Xc):
    sigma, gram = dr.pca(Xc).singular_values, dr.covariance(Xc) * len(Xc)
    return {
        "singular_values": sigma,
        "sigma2": sigma[1],
        "exact_gram_eigenvalue2": sigma[1] ** 2,
        "float64_gram": gram,
        "float64_gram_eigenvalue2": gram[0, 0] - gram[0, 1],
    }


def operator_ties(A, t):
    errors = [A - dr.low_rank(A, 1) * (1 + shift / 3) for shift in t]
    return {
        "operator_errors": [np.linalg.norm(error, 2) for error in errors],
        "frobenius_errors_squared": [np.sum(error**2) for error in errors],
    }


def frobenius_ties(A, angles_deg):
    rivals = [dr.projector([[np.cos(a)], [np.sin(a)]]) for a in np.radians(angles_deg)]
    assert np.sum((A - dr.low_rank(A, 1)) ** 2) == pytest.approx(1)
    return {"frobenius_errors_squared": [np.sum((A - B) ** 2) for B in rivals]}


def rank_one(A, B):
    U, s, Vt = dr.randomized_svd(A, 2)
    A1 = dr.low_rank(A, 1)
    return {
        "singular_values": s,
        "u1": U[:, 0],
        "v1": Vt[0],
        "A1": A1,
        "residual": A - A1,
        "error_squared": np.sum((A - A1) ** 2),
        "rival_error_squared": np.sum((A - dr.low_rank(B, 1)) ** 2),
    }


def units(X, column, factor):
    rescaled = np.array(X)
    rescaled[:, column] *= factor
    return {"variance_factor": (dr.covariance(rescaled) / dr.covariance(X))[column, column]}


def whitening(X, points):
    zca = dr.whitening(X)
    return {
        "precision": zca.matrix.T @ zca.matrix,
        "euclidean": np.sqrt(squared_distances(np.array(points, float), zca.mean[None]))[:, 0],
        "mahalanobis": dr.mahalanobis(X, points),
        "pca_whitening": dr.whitening(X, "pca").matrix,
        "zca_whitening": zca.matrix,
    }


def completion(R, k, ridge=0, q0=None, sweeps=None):
    R = np.array(R, dtype=float)
    gap, init = np.isnan(R), None if q0 is None else np.c_[q0]
    zero, mean = (dr.low_rank(np.where(gap, fill, R), k) for fill in (0, np.nanmean(R)))
    fit = dr.als(R, k, ridge, init, sweeps)
    return {
        "completion": dr.als(R, k, ridge).predict()[gap].item(),
        "zero_fill_rank1": zero,
        "zero_fill_prediction": zero[gap].item(),
        "zero_fill_top_left": zero[0, 0],
        "observed_mean": np.nanmean(R),
        "mean_fill_rank1": mean,
        "mean_fill_prediction": mean[gap].item(),
        "p": next(dr.als_steps(R, k, ridge, init)).P[:, 0],
        "loss": fit.objective,
        "prediction": fit.predict()[gap].item(),
        "als_prediction": fit.predict()[gap].item(),
    }


def lloyd(X, init, size_patterns=()):
    X, k = np.array(X), len(init)
    result = dr.kmeans(X, k, init=init)
    splits = {
        frozenset(tuple(np.flatnonzero(np.equal(labels, j))) for j in range(k))
        for labels in itertools.product(range(k), repeat=len(X))
        if len(set(labels)) == k
    }
    costs = {s: sum(dr.kmeans(X[list(part)], 1).objective for part in s) for s in splits}
    return {
        "labels": result.labels,
        "centers": result.centers,
        "J": result.objective,
        "J_after_each_half_step": [state.objective for state in dr.lloyd_steps(X, init)],
        "global_minimum": dr.kmeans(X, k).objective,
        "partition_count": len(splits),
        "partition_costs": sorted(costs.values()),
        "minimum_by_pattern": [
            min(cost for split, cost in costs.items() if sorted(map(len, split)) == pattern)
            for pattern in size_patterns
        ],
    }


def jl_bound(n, eps, delta=None):
    return {"k": dr.jl_dimension(n, eps, delta)}


def jl_experiment(n, d, k, **description):
    rng = np.random.default_rng(0)
    X = rng.standard_normal((n, d))
    ratios = [dr.distortion(X, X @ dr.gaussian_map(size, d, rng).T) for size in k]
    return {
        "first_data_entry": X[0, 0],
        "pairs": len(ratios[0]),
        "min_ratio": np.min(ratios, axis=1),
        "max_ratio": np.max(ratios, axis=1),
        "range_at_1000": [ratios[-1].min(), ratios[-1].max()],
    }


def inflation(X):
    return {"features": dr.vif(X), "scores": dr.vif(dr.pca(X).transform(X))}


def slopes(X):
    (x, y), v = dr.center(X).T, dr.pca(X).components[0]
    return {
        "ols_y_on_x": (dr.pseudo_inverse(np.c_[x]) @ y).item(),
        "tls": v[1] / v[0],
        "ols_x_on_y": 1 / (dr.pseudo_inverse(np.c_[y]) @ x).item(),
    }


def projections(dimension, x, e):
    identity = np.eye(dimension)
    return {
        "line": dr.projector(identity[:, :1]),
        "plane": dr.projector(identity[:, :2]),
        "complement": identity - dr.projector(identity[:, :2]),
        "component": dr.projector(np.c_[e]) @ x @ e,
    }


def pseudo_inverse(A, B, b):
    return {
        "pinv": dr.pseudo_inverse(A),
        "projector": dr.projector(A),
        "AB": A @ dr.pseudo_inverse(A),
        "minimum_norm_solution": dr.pseudo_inverse(A) @ b,
        "solution_from_B": dr.pseudo_inverse(B) @ b,
    }


def cube(d):
    mean = mean_distance(d)
    return {"mean_distance": mean, "rms_distance": np.hypot(mean, distance_deviation(d))}


SOLVERS = {
    cube: "unit-cube",
    principal_components: "example-3.6 problem-3.1 problem-3.3 angle-sweep loadings golden-ratio",
    cloud: "ellipse-2d pancake-3d",
    uncentered: "example-3.8",
    conditioning: "conditioning",
    operator_ties: "eckart-young-operator",
    frobenius_ties: "eckart-young-tie",
    rank_one: "problem-3.2",
    units: "remark-3.12",
    whitening: "example-3.15",
    completion: "example-3.16 problem-3.6 als-bad-start",
    lloyd: "example-3.20 lloyd problem-3.4",
    jl_bound: "jl-dimension problem-3.7",
    jl_experiment: "jl-experiment",
    inflation: "vif",
    slopes: "tls-vs-ols",
    projections: "projections",
    pseudo_inverse: "pseudo-inverse",
}


@pytest.mark.parametrize("name", sorted(EXAMPLES.keys() - BEYOND_THE_LIBRARY))
def test_worked_example(name):
    example = EXAMPLES[name]
    (solve,) = (solver for solver, ids in SOLVERS.items() if name.startswith(tuple(ids.split())))
    computed, tolerance = solve(**example["input"]), example["tolerance"]
    for key in example["expected"].keys() - STEPS_BY_HAND:
        found, expected = np.array(computed[key], float), np.array(example["expected"][key])
        if key in SIGN_FREE:
            found *= np.sign(np.sum(found * expected, axis=1, keepdims=True))
        assert_allclose(found, expected, tolerance["rel"], tolerance["abs"], err_msg=key)
