"""The figures quoted in Section 3.6, computed without the library's ALS or SVD."""

from functools import partial

import numpy as np
from scipy.linalg import lstsq, svd

from dimredlib.demos.als_steps_demo import AlsSteps
from tests.book.prose import assert_quoted, number, vector

quoted = partial(assert_quoted, "3-6-recommendation")
EXAMPLE = np.array([[1, 2, np.nan], [2, 4, 6], [3, 6, 9]])
PROBLEM = np.array([[2, 4], [3, np.nan]])


def filled_fit(R, filler):
    U, s, Vt = svd(np.nan_to_num(R, nan=filler))
    return s[0] * np.outer(U[:, 0], Vt[0])


def half_step(R, Q, ridge=0):
    """Ridge regression as least squares with extra rows."""
    k, seen = Q.shape[1], np.isfinite(R)
    A, b = np.vstack([Q, ridge**0.5 * np.eye(k)]), np.pad(R, ((0, 0), (0, k)))
    rows = np.pad(seen, ((0, 0), (0, k)), constant_values=True)
    return np.array([lstsq(A[s], r[s])[0] for r, s in zip(b, rows, strict=True)])


def predictions(R, Q, ridge, sweeps):
    for _sweep in range(sweeps):
        P = half_step(R, Q, ridge)
        yield P @ Q.T
        Q = half_step(R.T, P, ridge)
        yield P @ Q.T


def test_filling_the_gaps():
    mean = np.nanmean(EXAMPLE)
    figures = *filled_fit(EXAMPLE, 0)[0, ::2], filled_fit(EXAMPLE, mean)[0, 2]
    quoted(number(mean), *(f"{x:.2f}" for x in figures), under="ex-3-16")
    quoted(*(f"{x:.2f}" for x in np.diag(filled_fit(PROBLEM, 0))), under="prob-3-6")


def test_als_by_hand():
    P = half_step(EXAMPLE, np.ones((3, 1)))
    fits = list(predictions(EXAMPLE, np.ones((3, 1)), 0, 3))
    quoted(
        vector(P[:, 0]),
        number(np.nansum((EXAMPLE - fits[0]) ** 2)),
        "= " + number(half_step(EXAMPLE.T, P)[2, 0]),
        number(fits[1][0, 2]),
        f"{fits[5][0, 2]:.2f}",
        under="als-by-hand",
    )


def test_the_runaway_start():
    fits = list(predictions(PROBLEM, np.array([[1.0], [-1]]), 0, 200))[::2]
    t = np.array([-fit[1, 1] / 3 for fit in fits])
    losses = [np.nansum((PROBLEM - fit) ** 2) for fit in fits]
    np.testing.assert_allclose(losses, (4 + 2 * t) ** 2 / (1 + t**2))
    assert (t[1:] > t[:-1] + 1 / t[:-1]).all()
    assert 4 < losses[-1] < 4.1


def hidden_errors(**state):
    demo = AlsSteps(**state)
    R = demo.ratings()
    shown, start = demo.hide(R), np.random.default_rng(2).random((40, int(demo.k)))
    fits = predictions(shown, start, float(demo.ridge), 20)
    return np.array([(fit - R)[np.isnan(shown)] for fit in fits])


def test_held_out_errors():
    usual, overfit = (np.mean(hidden_errors(scene=s) ** 2, axis=1) ** 0.5 for s in ("", "predict"))
    figures = f"{usual[-1]:.1f}", f"{overfit.min():.2f}", f"{overfit[-1]:.2f}"
    quoted(*figures, under="held-out-ratings")
    quoted(f"{hidden_errors(scene='biased')[-1].mean():.1f}", under="recommendation-practice")
