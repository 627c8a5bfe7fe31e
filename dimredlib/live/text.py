"""Numbers and words as a reader sees them, and HTML in which text always stays text."""

import math
import re
from collections.abc import Iterable
from functools import lru_cache
from html import escape, unescape
from string import ascii_uppercase

from dimredlib.live.palette import paint

VOID_TAGS = {"input", "br", "hr", "img"}
CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")  # illegal in XML
UNSAFE = re.compile(r"[&<>\"']|" + CONTROL_CHARACTERS.pattern)
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
# In ems, about the wider of Noto Sans and Arial. Other characters take 0.61, and Japanese ones 1.
WIDTHS = (
    dict.fromkeys(ascii_uppercase, 0.69)
    | dict.fromkeys("DGHNOQU&∞", 0.78)
    | dict.fromkeys("%@MWmw→←…—", 1.0)
    | dict.fromkeys(" .,:;'()|Ifijlrt", 0.33)
)


class Html(str):
    """Markup. Any other string is escaped on its way into a page."""


def safe(content: object) -> Html:
    """Markup as it is, a list joined, None as nothing, anything else escaped."""
    return Html(_markup(content))


def _markup(content: object) -> str:
    if isinstance(content, Html):
        return content
    if isinstance(content, str):
        return escape(CONTROL_CHARACTERS.sub("", content)) if UNSAFE.search(content) else content
    if content is None:
        return ""
    return (
        "".join(map(_markup, content)) if isinstance(content, Iterable) else _markup(str(content))
    )


def tag(element: str, /, *children: object, **attributes: object) -> Html:
    """An element: `tag("td", 3, class_="wide", data_key="a", hidden=False)`."""
    opening = element
    for key, value in attributes.items():
        if value is not None and value is not False:
            name = key.rstrip("_").replace("_", "-")
            opening += f' {name}="{"" if value is True else _markup(value)}"'
    if element in VOID_TAGS:
        return Html(f"<{opening}>")
    return Html(f"<{opening}>{''.join(map(_markup, children))}</{element}>")


def fill(sentence: str, /, **values: object) -> Html:
    """Fill a translated sentence's named placeholders with text or markup."""
    return Html(safe(sentence).format(**{name: safe(value) for name, value in values.items()}))


def tint(content: object, color: str) -> Html:
    """Text in the color of the mark that it speaks of."""
    return Html(f'<b style="color:{paint(color)}">{safe(content)}</b>')


def plain(content: str) -> str:
    """The words of some markup."""
    return unescape(re.sub(r"<[^>]*>", "", safe(content)))


def fixed(value: float, decimals: int = 2) -> str:
    """`fixed(-1234.5, 1)` is −1,234.5. There is no negative zero."""
    # The nudge settles exact ties, such as 0.125, the same way on every machine.
    return f"{value * (1 + 1e-12):z,.{decimals}f}".replace("-", "−")


def number(value: float, digits: int = 3) -> str:
    """A number to so many significant digits, without trailing zeros: 3.6, 1,223, 1.41e−8."""
    if value == 0:
        return "0"
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    if not 1e-4 <= abs(value) < 1e7:
        mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
        return f"{float(mantissa):.{digits}g}e{int(exponent)}".replace("-", "−")
    text = fixed(value, max(0, digits - 1 - math.floor(math.log10(abs(value)))))
    return text.rstrip("0").rstrip(".") if "." in text else text


def percent(share: float, decimals: int = 1) -> str:
    """`percent(0.857)` is 85.7%."""
    return fixed(100 * share, decimals) + "%"


def subscript(index: int) -> str:
    """`subscript(12)` is ₁₂."""
    return str(index).translate(SUBSCRIPTS)


@lru_cache(maxsize=2048)
def text_width(text: str, size: float = 12) -> float:
    """A generous estimate of a label's width, in the units of `size`."""
    return size * sum(WIDTHS.get(c, 1.0 if c > "\u2e7f" else 0.61) for c in text)


def shorten(text: str, width: float, size: float = 12) -> str:
    """The text, cut with an ellipsis if it is wider than `width`."""
    if text_width(text, size) <= width:
        return text
    text = text[: int(width / size * 3)]
    while text and text_width(text + "…", size) > width:
        text = text[:-1]
    return text + "…"


def wrap(text: str, width: float, size: float = 12) -> list[str]:
    """Break text into lines: at spaces, or between Japanese characters but not before a stop."""
    lines = [""]
    for word in re.findall(r"(?:[^\s\u2e80-\uffff]+|\S)[、。）」]*\s*", text):
        if lines[-1] and text_width(lines[-1] + word.rstrip(), size) > width:
            lines.append("")
        lines[-1] += word
    return [line.rstrip() for line in lines]
