"""Show the library's real source in a notebook, so that the book never holds a stale copy."""

import inspect
import textwrap
from collections.abc import Callable
from dataclasses import dataclass

from dimredlib.i18n import _


@dataclass(frozen=True, repr=False)
class Listing:
    """Python source that displays as a highlighted block, or as plain text."""

    code: str

    def __repr__(self) -> str:
        return self.code

    def _repr_markdown_(self) -> str:
        fence = "```"
        while fence in self.code:
            fence += "`"
        return f"{fence}python\n{self.code}\n{fence}"

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        return {"text/markdown": self._repr_markdown_(), "text/plain": self.code}


def source(*functions: Callable[..., object]) -> Listing:
    """The source of one or more functions or classes, ready to display: `dr.source(dr.pca)`."""
    try:
        pieces = [textwrap.dedent(inspect.getsource(function)) for function in functions]
    except (TypeError, OSError):
        pieces = []
    if not pieces:
        raise ValueError(_("Pass functions or classes written in Python, as in dr.source(dr.pca)."))
    return Listing("\n\n".join(pieces).rstrip())
