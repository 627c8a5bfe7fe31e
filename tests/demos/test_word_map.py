"""The word map's numbers, against scikit-learn, and its labels."""

from itertools import combinations

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.decomposition import PCA

from dimredlib import datasets
from dimredlib.demos.word_map_demo import GROUPS, WordMap
from dimredlib.demos.word_map_demo.chart import HEIGHT

ALL = dict.fromkeys(GROUPS, True)
WORDS = datasets.words()


def test_share_and_neighbors_of_all_english_words():
    X, groups = WORDS.values[::2], np.array(WORDS.text["Group"][::2])
    fit = PCA(2, svd_solver="full").fit(X)
    nearest = cdist(fit.transform(X), fit.transform(X)).argsort(axis=1)[:, 1]
    demo = WordMap(**ALL)
    assert f"keep {fit.explained_variance_ratio_.sum():.1%}" in repr(demo)
    assert f"{np.sum(groups[nearest] == groups)} of 78 words" in repr(demo)
    neighbors = [WORDS.labels[2 * i] for i in cdist(X[:1], X)[0].argsort()[1:4]]
    assert "In 384-D: " + ", ".join(neighbors) in demo.draw().panels[1].body()


@pytest.mark.parametrize("tongue", ["en", "ja", "both"])
@pytest.mark.parametrize("state", [{}, ALL, {"food": False, "countries": False}])
def test_labels_stay_inside_and_never_overlap(tongue, state):
    boxes = WordMap(tongue=tongue, **state).draw().panels[0].taken
    assert len(boxes) >= 13
    assert all(0 <= a[0] < a[2] <= 320 and 0 <= a[1] < a[3] <= HEIGHT for a in boxes)
    for a, b in combinations(boxes, 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


def test_most_words_land_beside_their_translations():
    scores = WordMap(scene="translations").chart().scores
    nearest = cdist(scores[::2], scores[1::2]).argmin(axis=1)
    assert np.mean(nearest == np.arange(13)) > 0.5


def test_tapping_a_label_chooses_its_word():
    demo = WordMap()
    left, top, right, bottom = demo.chart().boxes[2]
    demo.draw().panels[0].tap((left + right) / 2, (top + bottom) / 2)
    assert "Nearest to horse" in demo.draw().panels[1].body()


def test_no_group_gives_a_sentence():
    assert "at least one group" in repr(WordMap(**dict.fromkeys(GROUPS, False)))
