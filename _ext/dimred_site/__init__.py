"""The Sphinx extension that makes the built book live: Python in the browser, demos and cells."""

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the extension."""
    return {"parallel_read_safe": True, "parallel_write_safe": True}
