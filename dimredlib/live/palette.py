"""The book's colors, as (light, dark) pairs. Each means one thing throughout the book."""

import re

COLORS = {
    "kept": ("#0068a8", "#62b8f2"),  # variance or information that survives
    "lost": ("#b84a00", "#ff9f50"),  # residuals and errors
    "best": ("#00775a", "#45d0a5"),  # an optimum, a bound or the truth
    "rival": ("#8a3fa8", "#d5a0f0"),  # a competing method
    "ink": ("#1d232b", "#e8ebef"),
    "muted": ("#5c6672", "#a5aeb9"),
    "point": ("#7d8793", "#8f99a5"),  # data that nothing has been done to
    "grid": ("#dde2e8", "#39414c"),
    "wash": ("#f2f5f8", "#222831"),
    "paper": ("#ffffff", "#14181e"),
    "group0": ("#007e60", "#3fcf9f"),
    "group1": ("#8a3fa8", "#cf94ee"),
    "group2": ("#8f6a00", "#e8c547"),
    "group3": ("#cc2f6e", "#ff86b3"),
    "group4": ("#3d4a5c", "#c5d0de"),
    "group5": ("#007988", "#55d6e6"),
    "group6": ("#7a4a2b", "#d2a683"),
    "group7": ("#5a7700", "#b3d653"),
    "group8": ("#5548c8", "#a49cff"),
}
SHAPES = ("circle", "square", "triangle", "diamond", "cross", "wedge", "plus", "star", "hexagon")


def group(index: int) -> tuple[str, str]:
    """The color and shape of a class or cluster: color is never the only cue."""
    count = len(SHAPES)
    return f"group{index % count}", SHAPES[(index + index // count) % count]


def paint(color: str) -> str:
    """The CSS value of a color of the palette."""
    if color not in COLORS:
        raise ValueError(f"{color!r} is not in the palette: {', '.join(COLORS)}.")
    return f"var(--dr-{color})"


def variables(dark: bool) -> str:
    """CSS declarations of the whole palette."""
    return "".join(f"--dr-{name}:{pair[dark]};" for name, pair in COLORS.items())


def resolve(svg: str) -> str:
    """Replace the variables in SVG attributes by the light colors, for use outside the page."""
    return re.sub(r'="var\(--dr-(\w+)\)"', lambda match: f'="{COLORS[match[1]][0]}"', svg)
