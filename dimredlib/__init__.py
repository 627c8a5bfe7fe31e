"""PCA and dimensionality reduction: the mathematics, data sets and live demos of the book."""

from dimredlib.i18n import set_language

__all__ = ["set_language"]
