"""PCA and dimensionality reduction: the mathematics, data sets and live demos of the book."""

from importlib import import_module
from typing import TYPE_CHECKING

from dimredlib.i18n import set_language
from dimredlib.listing import source
from dimredlib.methods.als import als, als_steps
from dimredlib.methods.centering import center, covariance, standardize
from dimredlib.methods.collinearity import vif
from dimredlib.methods.dimension import elbow, kaiser
from dimredlib.methods.kmeans import kmeans, lloyd_steps
from dimredlib.methods.pca import pca
from dimredlib.methods.random_projection import distortion, gaussian_map, jl_dimension
from dimredlib.methods.svd import low_rank, projector, pseudo_inverse, randomized_svd
from dimredlib.methods.whitening import mahalanobis, whitening
from dimredlib.table import Table

__all__ = [
    "Table",
    "als",
    "als_steps",
    "center",
    "check",
    "covariance",
    "datasets",
    "demos",
    "distortion",
    "elbow",
    "gaussian_map",
    "jl_dimension",
    "kaiser",
    "kmeans",
    "lloyd_steps",
    "low_rank",
    "mahalanobis",
    "manual",
    "pca",
    "plots",
    "projector",
    "pseudo_inverse",
    "randomized_svd",
    "read_table",
    "set_language",
    "source",
    "standardize",
    "vif",
    "whitening",
]

# These load on first use, so that the mathematics needs nothing but NumPy.
_LAZY_MODULES = ("datasets", "demos", "plots")
_LAZY_FUNCTIONS = {"check": "problems", "manual": "reference", "read_table": "tables"}

if TYPE_CHECKING:
    from dimredlib import datasets, demos, plots
    from dimredlib.problems import check
    from dimredlib.reference import manual
    from dimredlib.tables import read_table
else:

    def __getattr__(name: str) -> object:
        if name in _LAZY_MODULES:
            return import_module(f"{__name__}.{name}")
        if name in _LAZY_FUNCTIONS:
            return getattr(import_module(f"{__name__}.{_LAZY_FUNCTIONS[name]}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
