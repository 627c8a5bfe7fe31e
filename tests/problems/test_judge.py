import math

import numpy as np
import pytest

from dimredlib.problems import Angle, Direction, Matrix, Number, Partition, Unordered, Vector
from dimredlib.problems.stages import judge_all

ROOT5 = math.sqrt(5)

# For each stage, the answers that earn each status. Spaces separate answers, and & boxes.
CASES = [
    (
        Number("ratio", "", 6 / 7),
        {
            "right": "6/7 12/14 0.857 0.86 0.857143 85.7% 86% 0.8571428571428571",
            "close": "0.9 0.85 0.8570 0.858 85.7",
            "wrong": "0.8 0.87 1/7 -6/7 1 7/8",
        },
    ),
    (
        Number("k", "", 2126),
        {"right": "2126 2,126 2126.0 2.126e3", "wrong": "2125 2127 2130 2.1e3 2.13e3 2125.9"},
    ),
    (Number("six", "", 6), {"right": "6.0 20*0.3", "wrong": "2.5^2 2.4^2 ln(403.)"}),
    (Number("J", "", 52 / 3), {"right": "17.3 17.33...", "close": "17", "wrong": "18"}),
    (Angle("diagonal", "", 45), {"right": "45 0.785 atan(1.0) π/4", "wrong": "44 0.5"}),
    (Angle("unit", "", 45), {"right": "0.785rad π/4ラジアン 0.79radians", "wrong": "45rad"}),
    # A one-digit decimal is exact as an exponent, a factor or a radicand, but not as a term.
    (Number("not √2", "", 1.45), {"right": "√2.1", "wrong": "2^0.5 √2"}),
    (Number("not √0.8", "", 0.92), {"wrong": "√0.8"}),
    (Number("half", "", ROOT5 / 2), {"right": "0.5*2.236 1.25^0.5", "wrong": "0.5*2.3"}),
    (Number("power", "", 2.1234**0.5), {"right": "2.12^0.5 2.12^(1/2)"}),
    (Number("rest", "", 0.957), {"right": "1-0.04", "wrong": "1-0.06"}),
    (Number("small", "", 0.00857), {"right": "0.86%", "close": "0.9%"}),
    (Angle("slope", "", math.degrees(math.atan(0.5))), {"right": "atan(0.5)", "close": "27"}),
    (Number("zero", "", 0), {"right": "0 0.0 √2²-2", "wrong": "0.01 1e-9"}),
    (Number("tiny", "", 2**0.5 * 1e-8), {"right": "1.4e-8 √2×10⁻⁸", "wrong": "0 1.5e-8 0.00"}),
    (Number("root", "", 2 / ROOT5), {"right": "2/2.236 2/2.2 0.4√5", "wrong": "2/2.4 3.5/4.2"}),
    (Number("large", "", 201.2846), {"right": "201.3 101+100.28", "close": "201 201.2"}),
    (Number("tie", "", 0.875), {"right": "0.88 0.87 7/8", "wrong": "0.89 1.0^99 9.0-8.0"}),
    (
        Angle("angle", "", math.degrees(math.atan(10))),
        {
            "right": "84.3 84.3° ８４．３度 atan(10) 1.471 264.3 -95.7°",
            "close": "84 84.2 1.5",
            "wrong": "85.4 5.7 1.471° 1e99",
        },
    ),
    (
        Direction("v", "", [2, 1]),
        {
            "right": "(2,1)/√5 -(2,1)/√5 0.89,0.45 (-0.894,-0.447) ±(2,1)/√5 (2√5/5,√5/5)",
            "close": "0.9,0.4",
            "wrong": "2,1 0,0 (2,-1)/√5 (1,2)/√5",
            "unreadable": "1 1,2,3",
        },
    ),
    (
        Direction("line", "", [16, 199.2846], unit=False),
        {"right": "16,199.28 -1,-12.455 0.080,0.997", "wrong": "1,10 0,0 1,12"},
    ),
    (
        Matrix("S", "", [[5, 2], [2, 1 / 3]]),
        {
            "right": "5&2&2&0.33 [[5,2],[2,1/3]]&&&",
            "wrong": "5&2&3&1/3",
            "unreadable": "5&2&&1/3 5&&& 5&2&2&1,2",
            "empty": "&&&",
        },
    ),
    (
        Unordered("centers", "", [2.5, 8, 9]),
        {"right": "9,2.5,8 {8,9,5/2}", "wrong": "8,8,9 2.5,9,9", "unreadable": "8,9"},
    ),
    (Unordered("near", "", [0.851, 0.8549]), {"right": "0.85,0.851 0.855,0.85"}),
    (Unordered("points", "", [[2, 0], [2, 1]]), {"right": "(2,1),(2,0)", "wrong": "(1,2),(0,2)"}),
    (
        Partition("clusters", "", [[0, 1, 4], [8], [9]]),
        {
            "right": "{9},{4,0,1},{8} 8|9|0,1,4 (0,1,4),8,9",
            "wrong": "{0,1},{4,8},{9} {0,1,4},{8,9}",
            "unreadable": "{0,1,4},{8} {0,1,4},{8,8},{9} {(0,1),(4,8)},{9}",
        },
    ),
]


@pytest.mark.parametrize(
    ("stage", "text", "status"),
    [
        pytest.param(stage, text, status, id=f"{stage.key} {text}")
        for stage, answers in CASES
        for status, texts in answers.items()
        for text in texts.split()
    ],
)
def test_verdicts(stage, text, status):
    assert stage.judge(text.split("&")).status == status


def test_every_correct_rounding_is_accepted_and_its_neighbors_are_not():
    rng = np.random.default_rng(0)
    for truth in rng.normal(size=100) * 10.0 ** rng.integers(-6, 3, size=100):
        stage = Number("x", "", truth)
        for digits in range(2, 8):
            mantissa, exponent = f"{truth:.{digits - 1}e}".split("e")
            assert stage.judge([f"{mantissa}e{exponent}"]).status == "right"
            for slip in (-1, 1):
                neighbor = float(mantissa) + slip * 10.0 ** (1 - digits)
                assert stage.judge([f"{neighbor:.{digits - 1}f}e{exponent}"]).status != "right"


@pytest.mark.parametrize(
    ("direction", "scores", "status"),
    [
        ("(2,1)/√5", "(-8,8)/√5", "right"),
        ("-(2,1)/√5", "(8,-8)/√5", "right"),
        ("(2,1)/√5", "(8,-8)/√5", "wrong"),
        ("-(2,1)/√5", "(-8,8)/√5", "wrong"),
        ("", "(8,-8)/√5", "right"),
        ("", "(8,8)/√5", "wrong"),
    ],
)
def test_scores_follow_the_readers_own_sign(direction, scores, status):
    stages = [Direction("v", "", [2, 1]), Vector("z", "", [-8 / ROOT5, 8 / ROOT5], sign_of="v")]
    assert judge_all(stages, {"v": [direction], "z": [scores]})["z"].status == status


def test_feedback_points_at_the_fault():
    assert "normalize" in Direction("v", "", [2, 1]).judge(["(-4, -2)"]).message
    assert "normalize" in Direction("v", "", [3, 1]).judge(["(1, 0.33)"]).message
    assert "row 2, column 1" in Matrix("S", "", [[5, 2], [2, 2]]).judge(list("5232")).message
    assert Number("x", "", 5, mistakes={"Named.": 20 / 3}).judge(["6.67"]).message == "Named."
