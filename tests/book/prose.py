"""Find independently computed figures in a page's Markdown, in both editions.

    assert_quoted("3-2-maximum-variance", f"{angle:.1f}", matrix(S), under="ex-3-8")

Only Markdown cells are searched, so a figure printed by a code cell does not count.
"""

import json
import re
from fractions import Fraction
from pathlib import Path

CHAPTERS = Path(__file__).parents[2] / "chapters"
EDITIONS = {"en": CHAPTERS, "ja": CHAPTERS / "ja"}


def markdown(page, edition="en"):
    """The Markdown cells of a page, joined."""
    notebook = json.loads((EDITIONS[edition] / f"{page}.ipynb").read_text(encoding="utf-8"))
    cells = [cell for cell in notebook["cells"] if cell["cell_type"] == "markdown"]
    return "\n\n".join("".join(cell["source"]) for cell in cells)


def passage(text, label):
    """The section under `(label)=`, or a labeled item up to the next item or heading."""
    name = re.escape(label)
    if heading := re.search(rf"^\({name}\)=\s*\n(#+) ", text, re.MULTILINE):
        start, end = heading.end(), rf"^#{{1,{len(heading[1])}}} "
    elif item := re.search(rf"^:label: {name}$", text, re.MULTILINE):
        start, end = item.end(), r"^(#+|:label:) "
    else:
        raise AssertionError(f"nothing is labeled {label}")
    return re.split(end, text[start:], maxsplit=1, flags=re.MULTILINE)[0]


def quotes(text, figure):
    """Whether the figure occurs whole: 0.4 is not in 10.4 or 0.45. Spacing is ignored."""
    text = re.sub(r"(?<=\d)(\{,\}|\\,)(?=\d{3})", "", text)
    text = text.replace("−", "-").replace(r"\%", "%")
    figure = str(figure).replace(r"\%", "%")
    tokens = re.findall(r"\d+(?:\.\d+)?|\S", figure)
    before = r"(?<!\d)(?<!\d\.)" if figure[0].isdigit() else ""
    after = r"(?!\.?\d)" if figure[-1].isdigit() else ""
    pattern = before + r"\s*".join(map(re.escape, tokens)) + after
    without_commas = re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "", text)
    return any(re.search(pattern, candidate) for candidate in (text, without_commas))


def assert_quoted(page, *figures, under=None):
    """Each figure (a string, or an integer) is in both editions, `under` a label if given."""
    assert figures, "no figures to look for"
    for edition in EDITIONS:
        text = markdown(page, edition)
        text = passage(text, under) if under else text
        missing = [figure for figure in figures if not quotes(text, figure)]
        assert not missing, f"{page} ({edition}, {under or 'whole page'}) does not say {missing}"


def fraction(value):
    """A rational number as `3` or `-6/7`."""
    exact = Fraction(float(value)).limit_denominator(10_000)
    assert abs(exact - value) < 1e-9, f"{value} is not a simple fraction"
    return str(exact)


def number(value):
    """A short decimal as `2` or `-1.6`, with rounding noise and negative zero removed."""
    return f"{round(float(value), 9) + 0.0:.12g}"


def vector(values, entry=number):
    """A vector as `(3, 5)`."""
    return "(" + ", ".join(map(entry, values)) + ")"


def matrix(rows, entry=number):
    r"""A matrix as `\begin{pmatrix} 2 & 1.6 \\ 1.6 & 2 \end{pmatrix}`."""
    body = r" \\ ".join(" & ".join(map(entry, row)) for row in rows)
    return rf"\begin{{pmatrix}} {body} \end{{pmatrix}}"
