"""Time rivals side by side and print the results as Markdown."""

import math
import time
from collections.abc import Callable, Sequence


def best_times(*calls: Callable[[], object], budget: float = 1.0, rounds: int = 2) -> list[float]:
    """The shortest time of each call, in seconds.

    The calls take turns, so that a busy machine slows them alike, for at least `rounds` rounds
    and until `budget` seconds have passed.
    """
    best = [math.inf] * len(calls)
    deadline = time.perf_counter() + budget
    while rounds > 0 or time.perf_counter() < deadline:
        for index, call in enumerate(calls):
            start = time.perf_counter()
            call()
            best[index] = min(best[index], time.perf_counter() - start)
        rounds -= 1
    return best


def milliseconds(seconds: float) -> str:
    """A time to three digits or the nearest millisecond."""
    return f"{seconds * 1e3:,.0f} ms" if seconds >= 0.1 else f"{seconds * 1e3:.3g} ms"


def verdict(met: bool) -> str:
    """The word for a target's column."""
    return "met" if met else "**missed**"


def print_header(title: str, columns: Sequence[str]) -> None:
    """Start a titled table."""
    print(f"\n### {title}\n")
    print_row(*columns)
    print_row(*["---"] * len(columns))


def print_row(*cells: str) -> None:
    """Print a row as soon as it is measured."""
    print(f"| {' | '.join(cells)} |", flush=True)
