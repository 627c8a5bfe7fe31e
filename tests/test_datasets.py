"""The bundled data are what their sources and the book say, and callers cannot spoil them."""

from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from sklearn.datasets import load_digits, load_wine
from sklearn.decomposition import PCA

import dimredlib as dr
from dimredlib import datasets

SHAPES = {
    "penguins": (342, 4),
    "digits": (1797, 64),
    "wine": (178, 13),
    "groceries": (1326, 200),
    "weather": (1461, 4),
    "words": (156, 384),
    "ratings": (60, 40),
    "true_ratings": (60, 40),
    "photo": (512, 512),
    "patches": (200, 10_000),
}
TABLES = list(SHAPES)[:-2]
DATA = Path(datasets.__file__).parent / "data"


@pytest.mark.parametrize("name", SHAPES)
def test_each_call_gives_fresh_numbers(name):
    load = getattr(datasets, name)
    first = np.asarray(load())
    before = first.copy()
    assert (first.shape, first.dtype) == (SHAPES[name], np.float64)
    first[...] = -1
    np.testing.assert_array_equal(load(), before)


@pytest.mark.parametrize("name", TABLES)
def test_names_are_distinct_and_follow_the_language(name):
    english = getattr(datasets, name)()
    dr.set_language("ja")
    try:
        japanese = getattr(datasets, name)()
    finally:
        dr.set_language("en")
    assert len({*english.columns, *japanese.columns}) == 2 * SHAPES[name][1]


def test_the_copies_of_scikit_learns_sets_are_exact():
    np.testing.assert_array_equal(datasets.wine(), load_wine().data)
    np.testing.assert_array_equal(datasets.digits(), load_digits().data)
    assert list(map(int, datasets.digits().labels)) == load_digits().target.tolist()


def test_penguins():
    table = datasets.penguins()
    assert table.values[0].tolist() == [39.1, 18.7, 181, 3750]
    assert Counter(table.text["Species"]) == {"Adelie": 151, "Chinstrap": 68, "Gentoo": 123}
    fit = PCA().fit(table.values[:, [0, 2]])
    assert fit.explained_variance_ratio_[0] == pytest.approx(0.930, abs=5e-4)
    assert np.degrees(np.arctan2(*fit.components_[0, ::-1])) == pytest.approx(74.5, abs=0.05)


def test_the_fourth_component_of_groceries_is_baby_goods():
    table = datasets.groceries()
    fit = PCA(svd_solver="full").fit(np.log1p(table))
    heaviest = np.argsort(-np.abs(fit.components_[3]))[:3]
    assert {table.columns[j] for j in heaviest} == {"Diapers", "Infant formula", "Baby food"}
    assert np.searchsorted(fit.explained_variance_ratio_.cumsum(), 0.8) + 1 == 94


def test_weather_has_every_day_and_warm_summers():
    table = datasets.weather()
    assert table.labels == tuple(map(str, np.arange("2012", "2016", dtype="datetime64[D]")))
    summer = np.array(table.text["Season"]) == "Summer"
    assert summer.sum() == 4 * 92 and table.values[summer, 1].mean() > 22


def test_a_words_nearest_neighbor_is_usually_its_translation():
    table = datasets.words()
    similarity = table.values @ table.values.T - 2 * np.eye(156)
    assert (similarity.argmax(axis=1) == np.arange(156) ^ 1).mean() > 0.85
    assert [word.isascii() for word in table.labels] == [
        language == "English" for language in table.text["Language"]
    ]


def test_ratings_are_a_noisy_half_of_a_rank_three_matrix():
    observed, truth = datasets.ratings().values, datasets.true_ratings().values
    assert np.linalg.matrix_rank(truth) == 3 and truth.min() >= 1 and truth.max() <= 5
    assert np.isnan(observed).mean() == 0.5
    assert np.nanstd(observed - truth) == pytest.approx(0.25, abs=0.02)


def test_patches_are_different_squares_of_the_photo():
    photo = datasets.photo()
    corners = {photo[i : i + 511, j : j + 511].tobytes() for i in (0, 1) for j in (0, 1)}
    assert {patch.tobytes() for patch in datasets.patches(4, 511)} == corners
    for n, size in ((5, 511), (0, 8), (3, 513), (3, 2.5)):
        with pytest.raises(ValueError, match="whole number"):
            datasets.patches(n, size)


def test_a_host_can_supply_the_files(monkeypatch):
    asked = []
    monkeypatch.setattr(
        datasets, "read_bytes", lambda name: asked.append(name) or (DATA / name).read_bytes()
    )
    datasets._load.cache_clear()
    datasets.wine(), datasets.wine()
    assert asked == ["wine.npz"]


def test_the_files_are_small_and_credited():
    files, credits = list(DATA.glob("*.npz")), (DATA / "README.md").read_text(encoding="utf-8")
    assert sum(file.stat().st_size for file in files) < 800_000
    assert len(files) == 8 and all(f"`{file.name}`" in credits for file in files)


def test_a_table_checks_its_names():
    with pytest.raises(ValueError, match="a name for each column"):
        dr.Table(np.zeros((2, 2)), ("a",), ("p", "q"))
