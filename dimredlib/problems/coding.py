"""Check a reader's function against the model solution of a coding exercise."""

import ast
import copy
import traceback
from collections.abc import Callable
from typing import Any

import numpy as np

from dimredlib.i18n import _
from dimredlib.listing import source
from dimredlib.problems.bank import find
from dimredlib.problems.kinds import Coding
from dimredlib.problems.notation import plain_text
from dimredlib.problems.stages import Verdict

CASES = 6


def check(id: str, function: Callable[..., Any]) -> None:
    """Try your function for a coding exercise, such as "X2.3", and print how it fared."""
    sheet = find(id).sheet()
    if not isinstance(sheet, Coding):
        raise ValueError(_("Problem {id} is not a coding exercise.").format(id=id))
    if not callable(function):
        raise ValueError(_("Pass the function itself, without brackets after its name."))
    verdict = grade(sheet, function)
    mark = {"right": "✓ ", "empty": ""}.get(verdict.status, "✗ ")
    print(mark + plain_text(verdict.message))


def grade(sheet: Coding, function: Callable[..., Any]) -> Verdict:
    """Run the function on seeded cases. Whatever it raises or returns becomes feedback."""
    cases = [sheet.case(np.random.default_rng(seed)) for seed in range(CASES)]
    not_yet = Verdict("empty", _("Not yet: complete the function, then run this cell again."))
    results, changed_input = [], False
    for case in cases:
        arguments = copy.deepcopy(case)
        try:
            results.append(function(*arguments))
        except Exception as error:
            if isinstance(error, NotImplementedError) or "ellipsis" in str(error).lower():
                return not_yet
            return Verdict("wrong", describe_error(error, function))
        changed_input |= any(map(differs, arguments, case))
    if all(map(is_placeholder, results)):
        return not_yet

    def agreement(reference: Callable[..., Any]) -> list[bool]:
        expected = (reference(*copy.deepcopy(case)) for case in cases)
        return [agree(sheet, *pair) for pair in zip(results, expected, strict=True)]

    passed = agreement(sheet.model)
    if all(passed):
        if changed_input:
            message = _("The result is right, but your function changes its input. Use a copy.")
            return Verdict("wrong", message)
        return Verdict("right", _("Correct on all {n} test cases.").format(n=CASES))
    for message, mistake in sheet.mistakes.items():
        if all(agreement(mistake)):
            return Verdict("wrong", _(message))
    failed = passed.index(False)
    return Verdict("wrong", describe_failure(sheet, cases[failed], results[failed], sum(passed)))


def model_source(sheet: Coding) -> str:
    """The model solution without annotations, whose names a reader's notebook does not have."""
    code = source(sheet.model).code
    function = next(node for node in ast.parse(code).body if isinstance(node, ast.FunctionDef))
    for node in ast.walk(function.args):
        if isinstance(node, ast.arg):
            node.annotation = None
    lines, start = code.splitlines(), function.body[0].lineno - 1
    while lines[start - 1].lstrip().startswith("#"):
        start -= 1
    return "\n".join([f"def {function.name}({ast.unparse(function.args)}):", *lines[start:]])


def parts(value: Any) -> tuple[Any, ...]:
    return value if isinstance(value, tuple) else (value,)


def is_placeholder(result: Any) -> bool:
    return any(part is None or part is ... for part in parts(result))


def differs(argument: Any, original: Any) -> bool:
    return isinstance(original, np.ndarray) and argument.tobytes() != original.tobytes()


def as_numbers(value: Any) -> Any:
    """A float array, or None. `np.linalg.eig` may give real numbers a complex type."""
    try:
        array = np.real_if_close(np.asarray(value))
    except (TypeError, ValueError):
        return None
    return array.astype(np.float64) if array.dtype.kind in "biuf" else None


def agree(sheet: Coding, result: Any, expected: Any) -> bool:
    """Compare one result with another; a tuple is compared part by part."""
    if isinstance(expected, tuple):
        several = isinstance(result, tuple | list) or np.ndim(as_numbers(result)) > 0
        if not several or len(result) != len(expected):
            return False
        return all(agree(sheet, *pair) for pair in zip(result, expected, strict=True))
    result, expected = as_numbers(result), as_numbers(expected)
    return result is not None and result.shape == expected.shape and sheet.same(result, expected)


def describe_error(error: Exception, function: Callable[..., Any]) -> str:
    text = f"{type(error).__name__}: {error}"
    code = getattr(function, "__code__", None)
    for frame, line in traceback.walk_tb(error.__traceback__):
        if frame.f_code is code:
            message = _("Line {line} of your function raised an error. {error}")
            return message.format(line=line - frame.f_code.co_firstlineno + 1, error=text)
    return _("Your function could not be called. {error}").format(error=text)


def describe_failure(sheet: Coding, case: tuple[Any, ...], result: Any, passed: int) -> str:
    expected = sheet.model(*copy.deepcopy(case))
    own, true = as_numbers(result), as_numbers(expected)
    if not isinstance(expected, tuple) and own is not None and own.shape != true.shape:
        summary = _("Your result has shape {own}, but it should have shape {true}.")
        summary = summary.format(own=own.shape, true=true.shape)
    else:
        summary = _("Right on {passed} of {n} test cases. Here is one that fails.")
        summary = summary.format(passed=passed, n=CASES)
    blocks = {_("Input:"): case, _("Your result:"): result, _("Expected:"): expected}
    lines = [summary]
    with np.printoptions(precision=4, suppress=True, threshold=40, edgeitems=2):
        for heading, value in blocks.items():
            lines += [heading, *(str(part)[:600] for part in parts(value))]
    return "\n".join(lines)
