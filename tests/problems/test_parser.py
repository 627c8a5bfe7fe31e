import math
import random

import numpy as np
import pytest

from dimredlib.problems.notation import show
from dimredlib.problems.parser import parse_array, parse_groups, parse_number
from dimredlib.problems.spelling import Unreadable

ROOT5 = math.sqrt(5)

NUMBERS = {
    6 / 7: ["6/7", " 6 ÷ 7 ", "６／７", "600/7%", "(6)/(7)", "ratio = 6/7"],
    0.857: ["0.857", ".857", "85.7%", "８５．７％", "０。８５７", "85.7 %", "8.57e-1"],
    2 / ROOT5: ["2/sqrt(5)", "2/√5", "2√5/5", "2/ルート５", "√(4/5)", "2*5^-0.5", "2/Sqrt 5"],
    2 * ROOT5: ["2√5", "2 √ 5", "2sqrt5", "2×√5", "2·√5", "√2√10", "√20", "2(√5)"],
    ROOT5 / 2: ["√5/2", "(1/2)√5", "½√5"],
    1 / (2 * ROOT5): ["1/(2√5)", "1/2/√5"],
    9: ["3²", "３²", "3^2", "3**2", "(−3)²", "３＾２", "009", "+9"],
    -9: ["-3²", "−9", "ー９", "ｰ9", "－９", "–9"],
    512: ["2^3^2"],
    1.5: ["1½", "1 ½", "(3/2).", "about 1.5", "およそ1.5", r"\approx 1.5", r"150\%"],
    math.sqrt(3) / 2: ["2分の√3", "√12分の3", "2√3分の3", "4分の2√3"],
    1223: ["1,223", "１，２２３", "1、223", "k = 1,223", "k＝１２２３"],
    1e-8: ["1e-8", "1E−8", "10⁻⁸", "10^-8", "1×10^(-8)", "1x10^-8"],
    2 * math.pi: ["2π", "2pi", "360°", "360度", "360 deg"],
    4 * math.log(1e4): ["4 ln 10^4", "4ln(10,000)", "4 log 10⁴", "ln(10)*16"],
    math.log(10) ** 2: ["ln(10)^2"],
    math.e**2: ["e^2", "exp(2)", "e²"],
    0.75: [
        "=3/4",
        "≈0.75",
        "約0.75",
        "0.75...",
        "0.75…",
        "75 percent",
        "75パーセント",
        "4分の3",
        r"$\frac{3}{4}$",
    ],
    3 / ROOT5: ["3/np.sqrt(5)", "3/math.sqrt(5)", r"\frac{3}{\sqrt{5}}", r"3\cdot 5^{-1/2}"],
    188: ["188次元", "188 dimensions", "np.float64(188.0)"],
    math.pi / 4: ["45 degrees", "45º", "45˚", "tan⁻¹(1)", "tan^-1 1", "arccos(1/√2)", "asin(√2/2)"],
    math.pi / 3: ["3分のπ", "π/3 rad", r"60^\circ", r"60^{\circ}", r"\tan^{-1}(\sqrt{3})"],
    0.5: ["cos 60°", "sin(π/6)", "atan(1)*2/π"],
}


@pytest.mark.parametrize(
    ("text", "value"), [(text, value) for value, texts in NUMBERS.items() for text in texts]
)
def test_numbers_as_on_paper(text, value):
    assert parse_number(text).value == pytest.approx(value, rel=1e-14)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("(2,1)/√5", [2 / ROOT5, 1 / ROOT5]),
        ("1/√5 (2, 1)ᵀ", [2 / ROOT5, 1 / ROOT5]),
        ("±(2,1)/√5", [2 / ROOT5, 1 / ROOT5]),
        ("（２、ー１）", [2, -1]),
        ("「２、１」", [2, 1]),
        ("1,223", [1, 223]),
        ("λ₁ = 6, λ₂ = 1", [6, 1]),
        ("x̄ = (3, 2)^T", [3, 2]),
        ("(3 ± √5)/2", [(3 + ROOT5) / 2, (3 - ROOT5) / 2]),
        ("[ 3.  -2.]", [3, -2]),
        ("3 -√5, 2", [3 - ROOT5, 2]),
        ("(3,5) + 2(1,1)", [5, 7]),
        ("(2,1)^T/√5", [2 / ROOT5, 1 / ROOT5]),
        (r"(2,1)^\top", [2, 1]),
        ("np.array([2, 1])", [2, 1]),
        ("⟨2,1⟩", [2, 1]),
        ("λ1=6 λ2=1", [6, 1]),
        ("λ1=6; λ2=1", [6, 1]),
        ("6 and 1", [6, 1]),
        ("6と1", [6, 1]),
        ("6 or 1", [6, 1]),
        ("(6, 1).", [6, 1]),
        ("(±1, ∓2)", [1, -2]),
        ("3 +/- √5", [3 + ROOT5, 3 - ROOT5]),
        ("sqrt(5) -sqrt(5)", [ROOT5, -ROOT5]),
        ("(1,2) (3,4)(5,6)", [[1, 2], [3, 4], [5, 6]]),
        ("[1 2; 3 4]", [[1, 2], [3, 4]]),
        ("[[1 2] [3 4]]", [[1, 2], [3, 4]]),
        ("(1/2)[[2,4],[6,8]]", [[1, 2], [3, 4]]),
    ],
)
def test_vectors_and_matrices(text, value):
    np.testing.assert_allclose(parse_array(text).value, value, rtol=1e-14)


@pytest.mark.parametrize(
    "text",
    [
        "{0,1,4},{5}",
        "{{0,1,4},{5}}",
        "｛０、１、４｝｛５｝",
        "0,1,4; 5",
        "0 1 4 | 5",
        "(0,1,4) (5)",
        r"\{0,1,4\},\{5\}.",
    ],
)
def test_groups(text):
    assert [group.value.tolist() for group in parse_groups(text)] == [[0, 1, 4], [5]]


REFUSED = {
    "two ways": ["1/2√5", "-1/2π", "1/2(3+√5)", "ln 2π", "4 ln 2π", "log10(100)"],
    "too large": ["9^9^9", "9**9**9**9", "1e999", "1/0", "9" * 150, "ln 0", "exp(1000)"],
    "not a real": ["√-1", "0/0", "(-8)^(1/3)"],
    "at most 200": ["1+" * 100_000 + "1"],
    "too many brackets": ["(" * 50 + "1" + ")" * 50],
    "do not match": ["(1", "1)"],
    "unfinished": ["", "1+", "√", "()", "1//2", "*2", "sqrt^2"],
    "side by side": ["1 1/2", "1.2.3"],
    "one number": ["0,857", "1,22", "(1,2)"],
    "only the final value": ["6/7 = 0.857", "1 + sqrt5 ≈ 3.2"],
    "order of their numbers": ["λ2=6, λ1=1", "λ₂ = 1, λ₁ = 6"],
    "division or a product": ["６・７"],
    "cannot read": ["__import__('os')", "lambda: 1", "nan", "inf", "1j", "log₂8", "5!", "1<2"],
}


@pytest.mark.parametrize(
    ("text", "reason"),
    [(text, reason) for reason, texts in REFUSED.items() for text in texts],
    ids=lambda text: text[:20],
)
def test_refusals_name_their_reason(text, reason):
    with pytest.raises(Unreadable, match=reason):
        parse_number(text)


@pytest.mark.parametrize("text", ["(1,2)*(3,4)", "1/(1,2)", "(1,2)+1", "(1,2)^2", "[[1,2],[3]]"])
def test_meaningless_vector_arithmetic_is_refused(text):
    with pytest.raises(Unreadable):
        parse_array(text)


@pytest.mark.filterwarnings("error")
def test_any_text_gives_a_finite_value_or_a_clear_refusal():
    rng = random.Random(0)
    pieces = [
        *"0123456789" * 2,
        *"..,,;|+--*/^()()[]{}%°±√π²⁻½ーe、＝ \0\n'\\٣①",
        "ln",
        "e99",
        "tan",
    ]
    values = 0
    for _case in range(4000):
        text = "".join(rng.choices(pieces, k=rng.choice([1, 2, 3, 5, 8, 30, 150])))
        for parse in (parse_number, parse_array, lambda text: parse_groups(text)[0]):
            try:
                assert np.isfinite(parse(text).value).all(), text
                values += 1
            except Unreadable as error:
                assert str(error).endswith("."), text
    assert values > 1000


@pytest.mark.parametrize("text", ["-" * 199 + "1", "√" * 199 + "1", "1^" * 99 + "1"])
def test_the_longest_chains_are_handled(text):
    assert abs(parse_number(text).value) == 1


def test_random_expressions_have_the_value_they_were_built_with():
    rng = random.Random(1)

    def build(depth):
        if depth == 0:
            n = rng.randint(1, 30)
            return rng.choice([(f"{n}", n), (f"√{n}", n**0.5), (f"{n}²", n * n)])
        (s, a), (t, b) = build(depth - 1), build(depth - 1)
        return rng.choice([(f"({s}+{t})", a + b), (f"(({s})({t}))", a * b), (f"({s}÷{t})", a / b)])

    for _case in range(200):
        text, value = build(3)
        assert parse_number(text).value == pytest.approx(value, rel=1e-12), text


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (6 / 7, "6/7"),
        (-1.5, "−1.5"),
        (-0.0, "0"),
        (3 * ROOT5, "3√5"),
        (2 * ROOT5 / 3, "2√5/3"),
        (math.pi, "3.142"),
        ([2 / ROOT5, -1 / ROOT5], "(2, −1)/√5"),
        ([[5, 1e-17], [0.5, 2]], "[[5, 0], [0.5, 2]]"),
    ],
)
def test_values_are_shown_as_in_a_textbook(value, text):
    assert show(value) == text
