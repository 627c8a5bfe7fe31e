"""What the ALS demo shows, against scikit-learn's ridge regression and its scenes' claims."""

import itertools

import numpy as np
import pytest
from sklearn.linear_model import Ridge

from dimredlib import datasets
from dimredlib.demos.als_steps_demo import AlsSteps


def test_a_half_step_is_a_ridge_regression_and_its_errors_are_reported():
    demo = AlsSteps(step=3)
    R, run = demo.ratings(), demo.run()
    seen, Q = np.isfinite(run.shown), run.states[1].Q
    model = Ridge(alpha=1, fit_intercept=False)
    P = np.array([model.fit(Q[s], r[s]).coef_ for r, s in zip(R, seen, strict=True)])
    squares = (R - P @ Q.T) ** 2
    objective = squares[seen].sum() + np.sum(P**2) + np.sum(Q**2)
    assert seen.sum() == R.size / 2
    assert (
        f"moved P. The objective is {objective:,.1f}, and the error is "
        f"{squares[seen].mean() ** 0.5:.2f} on the ratings shown and "
        f"{squares[~seen].mean() ** 0.5:.2f} on those hidden"
    ) in repr(demo)


@pytest.mark.parametrize("hiding", ["random", "disliked", "new"])
def test_the_objective_never_rises(hiding):
    for k, ridge, share in itertools.product(("1", "10"), ("0", "10"), ("30", "80")):
        states = AlsSteps(k=k, ridge=ridge, share=share, hiding=hiding).run().states
        assert np.diff([state.objective for state in states]).max() < 1e-6


def test_the_penalty_trades_fit_for_prediction():
    free, penalized = (AlsSteps(scene=scene).run() for scene in ("predict", "penalty"))
    assert free.seen_errors[-1] < penalized.seen_errors[-1]
    assert free.hidden_errors[-1] > 1.5 * free.hidden_errors.min() > penalized.hidden_errors[-1]


def test_new_users_are_not_scored():
    demo = AlsSteps(scene="cold")
    new = np.isnan(demo.run().shown).all(axis=1)
    assert new.sum() == 6 and not demo.run().scored[new].any()
    assert "no prediction: 6" in repr(demo)


def test_a_callers_gaps_are_neither_shown_nor_scored():
    table = datasets.ratings()
    run, gaps = AlsSteps(table).run(), np.isnan(table.values)
    assert np.isnan(run.shown[gaps]).all() and not run.scored[gaps].any()
    assert run.scored.sum() == (~gaps).sum() // 2
