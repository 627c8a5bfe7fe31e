"""What must hold for every problem in the bank, whoever wrote it."""

import dataclasses
import re
from itertools import pairwise

import numpy as np
import pytest

from dimredlib.problems import Calculation, Choice, Coding, Direction, Matrix, Ordering, Partition
from dimredlib.problems.bank import all_problems, find
from dimredlib.problems.coding import grade
from dimredlib.problems.notation import groups, show

PROBLEMS = all_problems()


def of_kind(kind):
    chosen = [problem for problem in PROBLEMS if isinstance(problem.sheet(), kind)]
    return pytest.mark.parametrize("problem", chosen, ids=lambda problem: problem.id)


def sheets(problem):
    return [problem.sheet(seed) for seed in range(25 if problem.new_numbers else 1)]


def in_full(value):
    return repr(np.asarray(value, dtype=float).tolist())


def type_in(stage, value, write):
    """The text of each box, for a reader whose answer is `value`."""
    if isinstance(stage, Choice):
        return [str(stage.options().index(value))]
    if isinstance(stage, Partition):
        return [groups(value)]
    if isinstance(stage, Matrix):
        return [write(entry) for entry in np.ravel(value)]
    if isinstance(stage, Direction):
        return [write(np.divide(value, np.linalg.norm(value)))]
    return [write(value)]


def sentences(sheet):
    yield from (*sheet.given, *sheet.hints, *sheet.solution, *getattr(sheet, "mistakes", ()))
    yield from (step.text for step in getattr(sheet, "steps", ()))
    for stage in getattr(sheet, "stages", ()):
        yield from (stage.label, *stage.mistakes)
        yield from stage.options() if isinstance(stage, Choice) else ()


@of_kind(object)
def test_is_found_by_its_id_and_is_well_written(problem):
    assert find(problem.id) is problem
    for sheet in sheets(problem):
        for paragraphs in (sheet.given, sheet.hints, sheet.solution):
            assert not isinstance(paragraphs, str), "Give a list of paragraphs."
        assert sheet.hints
        assert sheet.solution or isinstance(sheet, Coding | Ordering)
        for sentence in sentences(sheet):
            assert sentence.count("$") % 2 == 0 and sentence.count("`") % 2 == 0, sentence
            assert not re.search(r"\\|[_^]\{|\{[a-z_]+\}|\bnan\b", sentence), sentence


@of_kind(Calculation)
def test_right_answers_are_accepted(problem):
    for sheet in sheets(problem):
        keys = [stage.key for stage in sheet.stages]
        assert len(set(keys)) == len(keys)
        for i, stage in enumerate(sheet.stages):
            assert stage.sign_of in (None, *keys[:i])
            for write in (show, in_full):
                texts = type_in(stage, stage.answer, write)
                assert stage.judge(texts).status == "right", (stage.key, texts)


@of_kind(Calculation)
def test_each_mistake_is_wrong_and_is_named(problem):
    for seed, sheet in enumerate(sheets(problem)):
        for stage in sheet.stages:
            for message, value in stage.mistakes.items():
                verdict = stage.judge(type_in(stage, value, in_full))
                assert (verdict.status, verdict.message) == ("wrong", message), (seed, stage.key)


@of_kind(Ordering)
def test_declared_order_is_valid_and_the_shown_one_is_not(problem):
    sheet = problem.sheet()
    keys = [step.key for step in sheet.steps]
    assert len(set(keys)) == len(keys)
    assert sheet.judge(keys).status == "right"
    assert sheet.judge([step.key for step in sheet.shuffled()]).status == "wrong"


@pytest.mark.parametrize("problem", PROBLEMS, ids=lambda problem: problem.id)
def test_only_new_numbers_change_a_problem(problem):
    given = [sheet.given for sheet in map(problem.sheet, range(4))]
    assert any(a != b for a, b in pairwise(given)) == (problem.new_numbers is not None)


@of_kind(Coding)
def test_model_solution_passes_and_each_mistake_is_named(problem):
    sheet = problem.sheet()
    assert grade(sheet, sheet.model).status == "right"
    assert grade(sheet, lambda *arguments: None).status == "empty"
    assert sheet.mistakes, "Declare at least one typical mistake."
    assert sheet.model.__name__ != "<lambda>", "The reader sees the model's source."
    for message, mistake in sheet.mistakes.items():
        verdict = grade(sheet, mistake)
        assert (verdict.status, verdict.message) == ("wrong", message)
        assert grade(dataclasses.replace(sheet, mistakes={}), mistake).status == "wrong"
