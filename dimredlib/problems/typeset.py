"""A problem's text as HTML: `$…$` is mathematics in Unicode, and backticks mark code."""

import re

from dimredlib.live.text import Html, safe, tag

ACCENTS = {"\u0302": "hat", "\u0303": "tilde", "\u0304": "bar"}
BRACKETED = r"\((?:[^()]|\([^()]*\))*\)"
PIECE = re.compile(
    r"\[\[(?P<matrix>.*?)\]\]"
    rf"|(?P<script>(?:[_^](?:{BRACKETED}|−?[0-9]+|[A-Za-z]+|.))+)(?: (?=[^\W\d]))?"
    rf"|√(?P<root>{BRACKETED}|[0-9]+(?:\.[0-9]+)?|\w)"
    r"|(?<![A-Za-z])(?P<name>arccos|arctan|a?(?:cos|sin|tan)|det|diag|dim|exp|im|ker|ln|log"
    r"|max|mean|min|rank|span|tr|Cov|Var|VIF)(?![a-z])"
    r"|(?P<letter>[A-Za-zα-ωΑ-Ω])(?P<accent>[\u0302-\u0304])?"
    r"|.",
    re.DOTALL,
)
SCRIPT = re.compile(rf"([_^])({BRACKETED}|[^_^]+|.)")
BREAK_AFTER = set(",;=≈≠<>≤≥+−±→")
SHORT_FORMULA = 16  # characters; such a formula is never broken
LONG_RUN = 20  # symbols; past this, a line may break even inside brackets


def typeset(text: str) -> Html:
    """Text with formulas and code in it. Everything else is escaped."""
    pieces: list[str] = []
    for i, part in enumerate(re.split(r"(\$[^$]+\$|`[^`]+`)", text)):
        if i % 2 == 0:
            pieces.append(part)
        elif part.startswith("`"):
            pieces.append(tag("code", part[1:-1]))
        else:
            runs = in_runs(part[1:-1].replace("-", "−"))
            # In Japanese text, ‖ and √ would otherwise come from a full-width font.
            pieces.append(tag("span", runs, class_="dimred-math", lang="en"))
    return safe(pieces)


def in_runs(source: str) -> Html:
    """A formula as runs that stay on one line. It may break only after a comma or an operator."""
    runs: list[list[str]] = [[]]
    length, depth, norms, previous = 0, 0, 0, ""
    for match in PIECE.finditer(source):
        depth += (match[0] in "({") - (match[0] in ")}")
        norms += match[0] == "‖"
        length += 1
        may_break = previous in BREAK_AFTER and (length > LONG_RUN or not (depth or norms % 2))
        if match[0] == " " and may_break and len(source) > SHORT_FORMULA:
            runs.append([])
            length = 0
        else:
            runs[-1].append(piece(match))
        previous = match[0]
    return Html(" ".join(tag("span", run) for run in runs))


def formula(source: str) -> Html:
    return safe(map(piece, PIECE.finditer(source)))


def piece(match: re.Match[str]) -> str:
    if match["matrix"]:
        return matrix(match["matrix"])
    if match["script"]:
        return scripts(match["script"])
    if match["root"]:
        return tag("span", "√", tag("span", formula(bare(match["root"]))), class_="dimred-root")
    if letter := match["letter"]:
        shown = letter if "Α" <= letter <= "Ω" else tag("i", letter)
        if not match["accent"]:
            return shown
        height = "tall" if letter.isupper() or letter in "bdfhklβδθλ" else "short"
        return tag("span", shown, data_accent=ACCENTS[match["accent"]], class_=f"dimred-{height}")
    return match[0]


def bare(source: str) -> str:
    return source[1:-1] if source.startswith("(") and len(source) > 1 else source


def scripts(source: str) -> Html:
    """A subscript or a superscript, or one above the other."""
    parts = [
        tag("sub" if mark == "_" else "sup", "T" if mark + text == "^T" else formula(bare(text)))
        for mark, text in SCRIPT.findall(source)
    ]
    return tag("span", parts, class_="dimred-scripts")


def matrix(source: str) -> Html:
    rows = [row.split(",") for row in re.split(r"\]\s*,\s*\[", source)]
    return tag(
        "span",
        [tag("span", formula(entry.strip())) for row in rows for entry in row],
        class_="dimred-matrix",
        style=f"--columns:{len(rows[0])}",
        role="img",
        aria_label="; ".join(",".join(row) for row in rows),
    )
