"""The Sphinx extension that makes the notebooks a textbook: items, mathematics, theme, editions."""

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from dimred_book import citations, editions, formulas, items, pages, search


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the extension."""
    for part in (editions, items, citations, formulas, pages, search):
        part.setup(app)
    return {"parallel_read_safe": True, "parallel_write_safe": False}
