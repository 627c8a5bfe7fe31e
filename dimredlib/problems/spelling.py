"""Respell an answer, as typed on paper or a Japanese keyboard, as a Python expression.

Every bracket becomes a square one, a product without a sign becomes `@`, a function
without brackets becomes `name ** argument`, and each number becomes a name in a table.
"""

import math
import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from dimredlib.i18n import _

MAX_LENGTH = 200
MAX_DEPTH = 10

FUNCTIONS: dict[str, np.ufunc] = {
    "sqrt": np.sqrt,
    "ln": np.log,
    "exp": np.exp,
    "sin": np.sin,
    "cos": np.cos,
    "tan": np.tan,
    "asin": np.arcsin,
    "acos": np.arccos,
    "atan": np.arctan,
}
CONSTANTS = {"pi": math.pi, "e": math.e}
SYNONYMS = {
    "√": "sqrt",
    "root": "sqrt",
    "log": "ln",
    "arcsin": "asin",
    "arccos": "acos",
    "arctan": "atan",
    "π": "pi",
    "x": "*",
    "^": "**",
    "|": ";",
}
SYMBOLS = str.maketrans(
    dict.fromkeys("−‐‑‒–—―ー", "-")
    | dict.fromkeys("×·⋅∙✕∗", "*")
    | dict.fromkeys("÷⁄∕", "/")
    | {"、": ",", "。": ".", "「": "[", "」": "]", "度": "°"}
    | {"⟨": "(", "⟩": ")", "〈": "(", "〉": ")", "$": " "}
)
LABEL = re.compile(r"(?:^|(?<=[,;、，；])|(?<=[\d)}] ))\s*[^\W\d][^,;、，；=＝≈≒()（）]*[=＝≈≒]")
ATOM = r"\{(?:[^{}]|\{[^{}]*\})*\}"
# Other ways to write the same thing, from prose, LaTeX and NumPy. They apply in this order.
REWRITES = {
    r"^\s*(?:[=≈≒~]|\\approx|about|約|およそ)": "",
    r"(\.[0-9]+)\.+(?![0-9.])": r"\1",  # 0.857... or a full stop
    r"(?<=[)\]}%°])\.\s*$": "",
    r"\b(?:np|numpy|math)\.|array|float64|\\left|\\right": "",
    rf"\\[dt]?frac\s*({ATOM})\s*({ATOM})": r"(\1/\2)",
    r"\\(?:cdot|times)": "*",
    r"\\pm|\+/?-(?!\s*[0-9.])|\+/-": "±",
    r"\\(?=[a-z%{}])": "",
    r"(sin|cos|tan)\^(?:-1|\(-1\)|\{-1\})": r"a\1",
    r"degrees?|\^(?:circ|\{circ\})": "°",
    r"radians?|ラジアン": "rad",
    r"percent|パ-セント": "%",  # ー has become a minus sign by now
    r"(?:次元|個|dimensions?|components?)\s*$": "",
    r"([0-9.√π]+)分の([0-9.√π]+)": r"((\2)/(\1))",
    r",?\s*(?:\b(?:and|or)\b|と)": ",",
    r"(?<=[)\]])\s*(?:\^?(?:top|t|⊤)(?![a-z])|['’])": "",  # a transpose
}
WORDS = "|".join(re.escape(word) for word in (*FUNCTIONS, *CONSTANTS, *SYNONYMS))
TOKEN = re.compile(
    r"(?P<digits>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]{1,4})?)(?P<unit>\s*(?:°|deg|%))?"
    rf"|(?P<symbol>\*\*|[-+*/%,;()\[\]{{}}]|{WORDS})"
    r"|(?P<radians>rad\b)|(?P<other>[a-z]+|\S)"
)


class Unreadable(ValueError):
    """An answer that cannot be read. The message tells the reader why."""


@dataclass(frozen=True)
class Spelling:
    """Python source, and for each name in it a value and how far rounding may have moved it.

    An angle that names its unit, be it degrees or radians, has its value in radians.
    """

    source: str
    names: dict[str, tuple[float, float]]
    has_angle_unit: bool


def normalize(text: str) -> str:
    """Plain lowercase symbols, without labels such as `k =` or a closing transpose."""
    if len(text) > MAX_LENGTH:
        raise Unreadable(_("An answer can have at most {n} characters.").format(n=MAX_LENGTH))
    text = without_labels(text)
    text = re.sub("[º˚]", "°", text)
    # NFKC alone would turn 3² into 32, 1½ into 11/2 and log₂ into log 2.
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻]+", r"^(\g<0>)", text)
    text = re.sub(r"(\d*)\s*([¼-¾⅐-⅞])", r"(\1+\2)", text)
    text = re.sub("[₀-₉]", "_", text)
    text = re.sub("ルート|るーと", "√", unicodedata.normalize("NFKC", text))
    text = text.translate(SYMBOLS).lower()
    if "・" in text:
        raise Unreadable(_("“・” could mean a division or a product. Type / or * instead."))
    for pattern, replacement in REWRITES.items():
        text = re.sub(pattern, replacement, text)
    if re.search("[=≈≒]", text):
        raise Unreadable(_("Type only the final value, without an equals sign."))
    return text.strip()


def without_labels(text: str) -> str:
    """`λ₁ = 6, λ₂ = 1` is `6, 1`. Labels are not read, so numbered ones must be in order."""
    labels = [unicodedata.normalize("NFKC", label) for label in LABEL.findall(text)]
    numbers = [int(found[0]) for label in labels if (found := re.findall("[0-9]+", label))]
    if numbers != sorted(numbers):
        raise Unreadable(_("Give the values in the order of their numbers, starting with 1."))
    return LABEL.sub(" ", text)


def join_thousands(text: str) -> str:
    """Where one number is asked for, 1,223 is 1223."""
    grouped = r"(?<![0-9.,])[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9,])"
    return re.sub(grouped, lambda match: match[0].replace(",", ""), text)


def separate_entries(text: str) -> str:
    """Among several numbers, `{1,2}{3}`, `(1,2)(3,4)` and `[1 -2]` are lists too."""
    if "," not in text:
        text = re.sub(r"(?<=[0-9.%°)\]])\s+(?=-?(?:[0-9.√]|sqrt))", ",", text)
    text = re.sub(r"(\([^()]*,[^()]*\))\s*(?=\([^()]*,)", r"\1,", text)
    return re.sub(r"(?<=\})\s*(?=\{)|(?<=\])\s*(?=\[)", ",", text)


def literal(digits: str, unit: str, alone: bool) -> tuple[float, float]:
    """A number and half of its last digit. Integers are exact, but 86% alone is 0.86."""
    exact = digits.isdigit() and not (unit == "%" and alone)
    last_place = Decimal(digits).as_tuple().exponent
    slack = 0.0 if exact else float(f"0.5e{last_place}")
    scale = math.pi / 180 if unit in ("°", "deg") else 1.0
    return float(digits) * scale, slack * scale


def spell(text: str) -> Spelling:
    """Respell normalized text. Only numbers and the symbols listed above get through."""
    names = {name: (value, 0.0) for name, value in CONSTANTS.items()}
    tokens: list[str] = []
    has_angle_unit = False
    for match in TOKEN.finditer(text):
        if match["other"]:
            message = _("I cannot read “{text}”. Try something like 6/7, 0.857 or 2/sqrt(5).")
            raise Unreadable(message.format(text=match["other"]))
        if match["radians"]:
            has_angle_unit = True
        elif match["digits"]:
            unit = (match["unit"] or "").strip()
            name = f"n{len(names)}"
            alone = not tokens or tokens[-1] not in ("/", "*", "**")
            names[name] = literal(match["digits"], unit, alone)
            has_angle_unit |= unit in ("°", "deg")
            tokens += [name, "%"] if unit == "%" else [name]
        else:
            symbol = SYNONYMS.get(match["symbol"], match["symbol"])
            tokens.append("[" if symbol in "({" else "]" if symbol in ")}" else symbol)
    return Spelling(bracket_rows(insert_operators(tokens)), names, has_angle_unit)


def insert_operators(tokens: list[str]) -> list[str]:
    """Write out what paper leaves implicit: products, and the reach of a function."""
    result: list[str] = []
    for previous, token in zip(["", *tokens], tokens, strict=False):
        is_number = token.startswith("n")
        ends_value = previous.startswith("n") or previous in ("]", "%", *CONSTANTS)
        if previous.startswith("n") and is_number:
            raise Unreadable(_("Two numbers stand side by side. Put a sign or a comma between."))
        if previous in FUNCTIONS and token != "[":
            result.append("**")
        elif ends_value and (is_number or token in ("[", *FUNCTIONS, *CONSTANTS)):
            result.append("@")
        result += ["*", "percent"] if token == "%" else [token]
    return result


def bracket_rows(tokens: list[str]) -> str:
    """Join the tokens into one list, in which `a, b; c, d` becomes `[a, b], [c, d]`."""
    unbalanced = _("The brackets do not match.")
    groups: list[list[str]] = [[]]
    for token in tokens:
        if token == "[":
            groups.append([])
            if len(groups) > MAX_DEPTH:
                raise Unreadable(_("There are too many brackets inside one another."))
        elif token != "]":
            groups[-1].append(token)
        elif len(groups) > 1:
            inner = groups.pop()
            groups[-1].append(bracket(inner))
        else:
            raise Unreadable(unbalanced)
    if len(groups) > 1:
        raise Unreadable(unbalanced)
    return bracket(groups[0])


def bracket(tokens: list[str]) -> str:
    inside = " ".join(tokens)
    return "[[" + inside.replace(";", "], [") + "]]" if ";" in tokens else f"[{inside}]"
