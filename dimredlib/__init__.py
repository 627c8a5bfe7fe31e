"""PCA and dimensionality reduction: the mathematics, data sets and live demos of the book."""

from dimredlib import datasets
from dimredlib.i18n import set_language
from dimredlib.table import Table

__all__ = ["Table", "datasets", "set_language"]
