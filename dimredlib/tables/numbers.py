"""What one cell says: a number, a mark for a missing value, or text."""

import math
import re
from typing import NamedTuple

LONGEST_NUMBER = 64
MISSING_MARKS = frozenset(
    ["", "na", "n/a", "n.a.", "n.a", "<na>", "nan", "nd", "n.d.", "null", "none", "nil", "missing"]
    + [
        "-",
        "--",
        "---",
        ".",
        "..",
        "...",
        "…",
        "・・・",
        "?",
        ":",
        "*",
        "**",
        "***",
        "x",
        "×",
        "///",
    ]
    + ["#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#null!", "#name?", "\\n", "k.a."]
    + [
        "欠測",
        "欠損",
        "不詳",
        "不明",
        "なし",
        "該当なし",
        "秘匿",
        "欠席",
        "未受験",
        "未測定",
        "無回答",
    ]
    + ["absent", "unknown", "no data", "not available", "bdl"]
)

# Unicode normalization would be shorter, but it turns 10² into 102 and ① into 1.
PLAIN_FORMS = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},  # Full-width ASCII
    **dict.fromkeys(map(ord, "−‐‑‒–—―ーｰ﹣"), ord("-")),
    **dict.fromkeys(map(ord, "\u00a0\u2007\u2009\u202f\u3000"), ord(" ")),
    **dict.fromkeys(map(ord, "\u200b\u200e\u200f\ufeff"), None),
    ord("’"): ord("'"),
}
CURRENCY = r"[$€£¥￥円\\]"  # Shift_JIS stores the yen sign as a backslash.
NUMBER = re.compile(
    rf"""'?(?P<open>\()?\ ?
    (?P<sign>[-+▲△])?\ *(?P<prefix>{CURRENCY})?\ *(?P<inner>[-(])?
    (?P<digits>[.,]?\d(?:[\d.,'\ ]*\d)?)\.?(?P<exponent>[eE][-+]?\d+)?
    \ ?(?P<suffix>%|{CURRENCY})?(?P<trailing>-)?\ ?(?P<close>\))?""",
    re.VERBOSE | re.ASCII,
)
SIMPLE = re.compile(r"-?[0-9]{1,30}([.,][0-9]{1,30})?")  # The usual case, told quickly.
DIGITS_WITH_POINT = re.compile(
    r"""(\d*
    | [1-9]\d{0,2}(?P<separator>[,'\ ])\d{3}((?P=separator)\d{3})*  # 1,234,567
    | [1-9]\d?(,\d\d)+,\d{3}  # 12,34,567, as in India
    )(\.\d+)?""",
    re.VERBOSE,
)
SWAP_MARKS = str.maketrans(".,", ",.")
AS_FORMULA = re.compile(r'="(.*)"')  # How some programs stop Excel from reformatting a cell.


class Stored(str):
    """The text of a cell that a workbook stores as a number: its point is a decimal point."""


class Number(NamedTuple):
    """A cell's value, and the marks interpreted: ▲ △ ( %, a currency, "," for thousands."""

    value: float
    marks: str


def plain(cell: str) -> str:
    """A cell without padding, full-width forms or typographic dashes."""
    return (cell if cell.isascii() else cell.translate(PLAIN_FORMS)).strip()


def is_missing(cell: str) -> bool:
    """Whether a cell is empty or holds a usual mark for a missing value."""
    return plain(cell).lower() in MISSING_MARKS


def is_number(cell: str) -> bool:
    """Whether a cell is a number under either decimal mark."""
    return bool(SIMPLE.fullmatch(cell) or parse(cell, ".") or parse(cell, ","))


def parse(cell: str, decimal: str) -> Number | None:
    """The finite number in a cell, given the file's decimal mark."""
    text = plain(cell)
    if text.startswith("=") and (quoted := AS_FORMULA.fullmatch(text)):
        text = quoted[1]
    if len(text) > LONGEST_NUMBER or not (match := NUMBER.fullmatch(text)):
        return None
    opening, sign, prefix, inner, digits, exponent, suffix, trailing, closing = match.groups("")
    signs = opening + sign + inner + trailing
    if len(signs) > 1 or (signs == "(") != bool(closing):
        return None
    if decimal == "," and not isinstance(cell, Stored):
        digits = digits.translate(SWAP_MARKS)
    if not DIGITS_WITH_POINT.fullmatch(digits):
        return None
    value = float(digits.replace(",", "").replace("'", "").replace(" ", "") + exponent)
    if math.isinf(value):
        return None
    marks = signs.strip("+-") + prefix + suffix + ("," if "," in digits else "")
    return Number(value if signs in ("", "+") else -value, marks)
