"""The book's data sets. Each call gives fresh arrays, with names in the current language.

Sources and licenses are in data/README.md; tools/make_datasets.py rebuilds the files.
"""

import io
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from dimredlib import dataset_names as names
from dimredlib.i18n import _
from dimredlib.table import Table


def read_bytes(filename: str) -> bytes:
    """The contents of a file in data/. The site replaces this function with a download."""
    return (Path(__file__).parent / "data" / filename).read_bytes()


def penguins() -> Table:
    """342 Palmer penguins × bill length, bill depth, flipper length (mm) and body mass (g)."""
    data = _load("penguins")
    species = _pick(names.SPECIES, data["species"])
    return Table(
        data["tenths"] / 10,
        _translated(names.PENGUIN_COLUMNS),
        tuple(f"{name} {row}" for row, name in enumerate(species, 1)),
        {_("Species"): species, _("Island"): _pick(names.ISLANDS, data["island"])},
    )


def digits() -> Table:
    """1797 handwritten digits × 64 pixels (8 × 8, row by row), from 0 (paper) to 16 (ink)."""
    data = _load("digits")
    labels = tuple(map(str, data["digit"].tolist()))
    pixel = _("Pixel ({row}, {column})")
    columns = tuple(pixel.format(row=i, column=j) for i in range(1, 9) for j in range(1, 9))
    return Table(data["pixels"].astype(float), columns, labels, {_("Digit"): labels})


def wine() -> Table:
    """178 Italian wines of three cultivars × 13 chemical measurements in different units."""
    data = _load("wine")
    return Table(
        data["values"].copy(),
        _translated(names.WINE_COLUMNS),
        _numbered(_("Wine {number}"), len(data["values"])),
        {_("Cultivar"): _pick(names.CULTIVARS, data["cultivar"])},
    )


def groceries() -> Table:
    """A year's spending of 1326 households × 200 categories, in whole dollars (simulated).

    The amounts are very skewed, so apply `np.log1p` before PCA.
    """
    data = _load("groceries")
    return Table(
        data["dollars"].astype(float),
        tuple(_(names.GROCERIES[category]) for category in data["categories"].tolist()),
        _numbered(_("Household {number}"), len(data["dollars"])),
    )


def weather() -> Table:
    """1461 days in Seattle (2012–2015) × precipitation, high, low and wind; labels are dates."""
    data = _load("weather")
    months = data["dates"].astype("datetime64[M]").astype(int) % 12 + 1
    return Table(
        data["tenths"] / 10,
        _translated(names.WEATHER_COLUMNS),
        tuple(np.datetime_as_string(data["dates"]).tolist()),
        {_("Season"): _pick(names.SEASONS, months % 12 // 3)},
    )


def words() -> Table:
    """156 word vectors × 384 coordinates: 78 English words, each followed by its Japanese."""
    data = _load("words")
    n, d = data["vectors"].shape
    return Table(
        data["vectors"].astype(float),
        _numbered(_("Coordinate {number}"), d),
        tuple(data["words"].tolist()),
        {
            _("Group"): _pick(names.WORD_GROUPS, data["group"]),
            _("Language"): _pick(names.WORD_LANGUAGES, np.arange(n) % 2),
        },
    )


def ratings() -> Table:
    """Synthetic ratings of 60 users × 40 films: `true_ratings()` plus noise, half of them NaN.

    The noise has standard deviation 0.25, and ratings are rounded to one decimal.
    """
    return _ratings_table(_load("ratings")["observed"].copy())


def true_ratings() -> Table:
    """The complete matrix behind `ratings()`: exactly rank 3, with entries from 1 to 5."""
    data = _load("ratings")
    return _ratings_table(data["P"] @ data["Q"].T)


def photo() -> NDArray[np.float64]:
    """A 512 × 512 gray photograph of a cameraman, from 0 (black) to 1 (white)."""
    return np.asarray(_load("photo")["pixels"] / 255, np.float64)


def patches(
    n: int = 200, size: int = 100, seed: int | np.random.Generator = 0
) -> NDArray[np.float64]:
    """n squares from different places in `photo()`, each flattened to a row: n × size²."""
    image = photo()
    if not (isinstance(size, int | np.integer) and 1 <= size <= len(image)):
        message = _("The patch size must be a whole number from 1 to {most}, not {size}.")
        raise ValueError(message.format(most=len(image), size=size))
    side = len(image) - int(size) + 1
    if not (isinstance(n, int | np.integer) and 1 <= n <= side**2):
        message = _("The number of patches must be a whole number from 1 to {most}, not {n}.")
        raise ValueError(message.format(most=side**2, n=n))
    top, left = np.divmod(np.random.default_rng(seed).choice(side**2, n, replace=False), side)
    strips = sliding_window_view(image, size, axis=1)  # All squares at once overflow 32 bits.
    return np.array([strips[i : i + size, j].ravel() for i, j in zip(top, left, strict=True)])


@cache
def _load(name: str) -> dict[str, NDArray[Any]]:
    """The arrays in one file. They are shared between calls, so hand out only copies."""
    with np.load(io.BytesIO(read_bytes(f"{name}.npz"))) as file:
        return dict(file)


def _ratings_table(values: NDArray[np.float64]) -> Table:
    users, films = values.shape
    return Table(values, _numbered(_("Film {number}"), films), _numbered(_("User {number}"), users))


def _translated(messages: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(_, messages))


def _pick(messages: Sequence[str], codes: NDArray[Any]) -> tuple[str, ...]:
    return _translated(messages[code] for code in codes.tolist())


def _numbered(template: str, count: int) -> tuple[str, ...]:
    return tuple(template.format(number=number) for number in range(1, count + 1))
