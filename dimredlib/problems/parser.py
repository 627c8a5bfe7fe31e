"""Work out the value of a typed answer, by walking its syntax tree with a whitelist.

All arithmetic is in floating point, so that even 9^9^9 takes no time.
"""

import ast
import re
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from dimredlib.i18n import _
from dimredlib.problems.spelling import (
    FUNCTIONS,
    Spelling,
    Unreadable,
    join_thousands,
    normalize,
    separate_entries,
    spell,
)

Array = NDArray[np.float64]

LARGEST = 1e100
# Half of the last digit is at most 5% of a decimal exactly when two digits are significant.
TWO_DIGITS = 0.05 * (1 + 1e-9)
OPERATORS: dict[type[ast.operator], np.ufunc] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.MatMult: np.multiply,
    ast.Div: np.divide,
    ast.Pow: np.power,
}


@dataclass(frozen=True)
class Typed:
    """What a reader typed.

    `slack` is, for each entry, how far the rounding of one decimal may have moved it. It is
    NaN where several decimals meet, because together they would excuse a wrong answer.
    """

    value: Array
    slack: Array
    has_angle_unit: bool = False

    @property
    def allowance(self) -> Array:
        """The rounding that is forgiven: none unless two significant digits were typed."""
        return np.where(self.slack <= TWO_DIGITS * np.abs(self.value), self.slack, 0.0)

    def __getitem__(self, index: int) -> "Typed":
        return Typed(self.value[index], self.slack[index])

    def times(self, factor: float) -> "Typed":
        return Typed(self.value * factor, self.slack * abs(factor))


def parse_number(text: str) -> Typed:
    """Read one number, such as `6/7`, `85.7%`, `2√5` or `1,223`."""
    typed = read(join_thousands(normalize(text)))
    if typed.value.ndim:
        raise Unreadable(_("Type one number here. Write decimals with a point, as in 0.5."))
    return typed


def parse_array(text: str) -> Typed:
    """Read a vector or matrix, such as `(2,1)/√5`, `3 ± √5` or `[[1,2],[3,4]]`."""
    text = separate_entries(normalize(text))
    if not re.search("[±∓]", text):
        return read(text)
    plus, minus = (read(text.translate(str.maketrans("±∓", signs))) for signs in ("+-", "-+"))
    if plus.value.ndim and np.array_equal(plus.value, -minus.value):
        return plus
    return stack([plus, minus])


def parse_groups(text: str) -> list[Typed]:
    """Read lists of any lengths, such as `{0,1,4},{5}` or `0,1,4; 5`."""
    spelling = spell(re.sub(r"\)\s*\(", "),(", separate_entries(normalize(text))))
    node = syntax_tree(spelling)
    while isinstance(node, ast.List) and len(node.elts) == 1:
        node = node.elts[0]
    parts = node.elts if isinstance(node, ast.List) and node.elts else [node]
    groups = [evaluate(part, spelling) for part in parts]
    return [Typed(np.atleast_1d(group.value), np.atleast_1d(group.slack)) for group in groups]


def read(text: str) -> Typed:
    spelling = spell(text)
    return replace(
        evaluate(syntax_tree(spelling), spelling), has_angle_unit=spelling.has_angle_unit
    )


def incomplete() -> Unreadable:
    return Unreadable(_("This looks unfinished: a number or a sign is missing."))


def syntax_tree(spelling: Spelling) -> ast.expr:
    try:
        return ast.parse(spelling.source, mode="eval").body
    except SyntaxError:
        raise incomplete() from None


def evaluate(node: ast.expr, spelling: Spelling) -> Typed:
    """The value of a node. A kind of node that is not listed here is refused."""
    match node:
        case ast.Name(name) if name in spelling.names:
            value, slack = spelling.names[name]
            return Typed(finite(np.array(value)), np.array(slack))
        case ast.List([inner]) | ast.UnaryOp(ast.UAdd(), inner):
            return evaluate(inner, spelling)
        case ast.List(entries) if entries:
            return stack([evaluate(entry, spelling) for entry in entries])
        case ast.UnaryOp(ast.USub(), inner):
            return evaluate(inner, spelling).times(-1)
        case ast.BinOp(inner, ast.Mult(), ast.Name("percent")):
            return evaluate(inner, spelling).times(0.01)
        case ast.Subscript(ast.Name(name), inner) | ast.BinOp(ast.Name(name), ast.Pow(), inner) if (
            name in FUNCTIONS
        ):
            return apply(FUNCTIONS[name], evaluate(inner, spelling))
        case ast.BinOp(left, operator, right) if type(operator) in OPERATORS:
            a, b = evaluate(left, spelling), evaluate(right, spelling)
            if isinstance(operator, ast.MatMult) and not b.value.ndim and is_open_ended(left):
                raise Unreadable(
                    _("This can be read in two ways. Add brackets, as in 1/(2√5) or (1/2)√5.")
                )
            if not shapes_fit(operator, a.value.shape, b.value.shape):
                raise Unreadable(
                    _("A vector can be scaled by a number or added to one of the same length.")
                )
            return apply(OPERATORS[type(operator)], a, b)
    raise incomplete()


def is_open_ended(node: ast.expr) -> bool:
    """Whether a factor written next might belong inside: the √5 of `1/2√5`, the π of `ln 2π`."""
    match node:
        case ast.BinOp(op=ast.Div()):
            return True
        case ast.BinOp(ast.Name(name), ast.Pow()):
            return name in FUNCTIONS and name != "sqrt"
        case ast.BinOp(op=ast.Mult() | ast.MatMult(), right=last) | ast.UnaryOp(operand=last):
            return is_open_ended(last)
    return False


def shapes_fit(operator: ast.operator, left: tuple[int, ...], right: tuple[int, ...]) -> bool:
    if isinstance(operator, ast.Add | ast.Sub):
        return left == right
    if isinstance(operator, ast.Div):
        return not right
    if isinstance(operator, ast.Pow):
        return not left and not right
    return not left or not right


def stack(entries: list[Typed]) -> Typed:
    if len({entry.value.shape for entry in entries}) > 1:
        raise Unreadable(_("The rows have different lengths."))
    values, slacks = [entry.value for entry in entries], [entry.slack for entry in entries]
    return Typed(np.array(values), np.array(slacks))


def apply(function: Callable[..., Array], *arguments: Typed) -> Typed:
    """Apply a function, and see how far each argument's slack moves the result.

    Except in a sum, a decimal of one significant digit is exact: 0.5 in 2^0.5 is a half.
    """
    values = [argument.value for argument in arguments]
    slacks = [argument.slack for argument in arguments]
    if function not in (np.add, np.subtract):
        slacks = [np.where(np.isnan(each.slack), np.nan, each.allowance) for each in arguments]
    with np.errstate(all="ignore"):
        result = finite(function(*values))
        moves = np.array(
            [
                np.abs(function(*values[:i], values[i] + slack, *values[i + 1 :]) - result)
                for i, slack in enumerate(slacks)
            ]
        )
        slack = np.where(np.count_nonzero(moves, axis=0) > 1, np.nan, moves.sum(axis=0))
    return Typed(np.asarray(result), slack)


def finite(value: Array) -> Array:
    if np.isnan(value).any():
        raise Unreadable(_("This is not a real number. Look for 0/0 or the root of a negative."))
    if (np.abs(value) > LARGEST).any():
        raise Unreadable(_("This is too large to be an answer, or it divides by zero."))
    return value
