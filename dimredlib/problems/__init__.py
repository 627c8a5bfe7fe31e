"""Problems that check themselves. This is all that a module of the bank needs to import."""

from dimredlib.problems import mistakes
from dimredlib.problems.coding import check
from dimredlib.problems.dice import Dice
from dimredlib.problems.kinds import (
    Calculation,
    Coding,
    Ordering,
    Step,
    Written,
    problem,
    same_columns_up_to_sign,
    same_rows_up_to_sign,
)
from dimredlib.problems.notation import fill, groups, listed, rounded, show
from dimredlib.problems.stages import (
    Angle,
    Choice,
    Direction,
    Matrix,
    Number,
    Partition,
    Unordered,
    Vector,
)

__all__ = [
    "Angle",
    "Calculation",
    "Choice",
    "Coding",
    "Dice",
    "Direction",
    "Matrix",
    "Number",
    "Ordering",
    "Partition",
    "Step",
    "Unordered",
    "Vector",
    "Written",
    "check",
    "fill",
    "groups",
    "listed",
    "mistakes",
    "problem",
    "rounded",
    "same_columns_up_to_sign",
    "same_rows_up_to_sign",
    "show",
]
