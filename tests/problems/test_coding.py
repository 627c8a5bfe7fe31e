import re
from pathlib import Path

import numpy as np
import pytest

import dimredlib as dr
from dimredlib.problems import Coding, coding, mistakes, same_rows_up_to_sign
from dimredlib.problems.coding import grade
from dimredlib.problems.kinds import Problem

COVARIANCE = Coding(
    model=lambda X: np.cov(X.T, ddof=0),
    case=lambda rng: (rng.normal(3, 1, size=(5, 2)),),
    mistakes={mistakes.DIVIDED_BY_N_MINUS_1: lambda X: np.cov(X.T)},
    hints=[],
)


def blanks(X):
    Xc = ...
    return Xc.T @ Xc


def not_implemented(X):
    raise NotImplementedError


def in_place(X: np.ndarray, ddof: int = 0) -> np.ndarray:
    # Subtracting in place changes the caller's array.
    X -= X.mean(axis=0)
    return X.T @ X / (len(X) - ddof)


def crashes(X):
    n = len(X)
    return X @ X / n


@pytest.mark.parametrize("starter", [lambda X: None, lambda X: ..., blanks, not_implemented])
def test_an_untouched_starter_is_not_yet(starter):
    assert grade(COVARIANCE, starter).message.startswith("Not yet")


@pytest.mark.parametrize(
    ("function", "feedback"),
    [
        (lambda X: np.cov(X, rowvar=False), "n − 1"),
        (lambda X: np.cov(X), r"shape \(5, 5\), but it should have shape \(2, 2\)"),
        (in_place, "changes its input"),
        (crashes, "Line 3 .* ValueError"),
        (lambda: 0, "could not be called"),
        (lambda X: "text", "Right on 0 of 6"),
        (lambda X: [[1], [2, 3]], "Right on 0 of 6"),
        (lambda X: np.full((2, 2), np.nan), "Right on 0 of 6"),
        (lambda X: np.cov(X.T, ddof=0) + 1j, "Right on 0 of 6"),
    ],
)
def test_wrong_functions_get_feedback(function, feedback):
    verdict = grade(COVARIANCE, function)
    assert verdict.status == "wrong"
    assert re.search(feedback, verdict.message)


def test_tuples_are_compared_part_by_part_with_free_signs():
    def pair(X, flip=1):
        return np.eye(2) * [[1], [flip]], X[0]

    sheet = Coding(model=pair, case=COVARIANCE.case, same=same_rows_up_to_sign, hints=[])
    assert grade(sheet, lambda X: list(pair(X, -1))).status == "right"
    assert grade(sheet, lambda X: pair(X, 2)).status == "wrong"
    assert grade(sheet, lambda X: pair(X)[:1]).status == "wrong"
    assert grade(sheet, lambda X: 3).status == "wrong"


@pytest.mark.parametrize(("id", "reason"), [("3.1", "not a coding"), ("X9.9", "no problem")])
def test_check_refuses_a_wrong_id(id, reason):
    with pytest.raises(ValueError, match=reason):
        dr.check(id, len)


def test_the_model_solution_is_shown_without_annotations():
    sheet = Coding(model=in_place, case=COVARIANCE.case, hints=[])
    header, comment, *body = coding.model_source(sheet).splitlines()
    assert header == "def in_place(X, ddof=0):" and "# Subtracting" in comment and len(body) == 2


def test_the_examples_in_the_manual_work(monkeypatch, capsys):
    manual = (Path(__file__).parents[2] / "docs" / "problems.md").read_text(encoding="utf-8")
    starter, module = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    names = {}
    exec(module, names)
    bank = {item.id: item for item in names.values() if isinstance(item, Problem)}
    assert len({type(problem.sheet()) for problem in bank.values()}) == 4
    assert bank["X2.1"].sheet().stages[0].judge(["5"]).status == "right"

    monkeypatch.setattr(coding, "find", bank.get)
    exec(starter, {"dr": dr})
    dr.check("X2.3", lambda X: np.trace(np.cov(X.T)))
    dr.check("X2.3", lambda X: np.trace(np.cov(X.T, ddof=0)))
    not_yet, named, passed = capsys.readouterr().out.splitlines()
    assert not_yet.startswith("Not yet")
    assert named.startswith("✗ You divided by n − 1, as np.cov does")
    assert passed.startswith("✓")
