"""The instructors' page: its plans, its links, its figures and the demo that it defines."""

import json
import re
from itertools import pairwise

import ipywidgets
import numpy as np
import pytest

import dimredlib as dr
from dimredlib.live import cells
from dimredlib.live.session import Session
from dimredlib.live.text import plain
from dimredlib.live.worker import Host
from tests.book import pages, prose

PAGE = "instructors"
both_editions = pytest.mark.parametrize("edition", pages.FOLDERS)


def code(edition, word):
    sources = [c["source"] for c in pages.cells(PAGE, edition) if c["cell_type"] == "code"]
    return next(source for source in sources if word in source)


def outlier(edition):
    """The page's own demo, made as the site makes it."""
    sources = [code("en", "import numpy"), code(edition, "class Outlier")]
    return cells.from_spec({"name": "outlier", "defined_by": sources})


@both_editions
def test_each_scene_link_names_a_scene_of_a_demo_on_that_page(edition):
    text = pages.text(PAGE, edition)
    links = re.findall(r"([\w-]+)\.(?:ipynb|html)#demo=(\w+)&scene=([\w-]+)", text)
    assert len(links) == text.count("#demo=") > 40
    for page, name, scene in links:
        assert name in [shown for cell in pages.cells(page, edition) for shown in pages.demos(cell)]
        assert scene in [each.id for each in dr.demos.demo_class(name).scenes], name


@both_editions
def test_each_of_the_four_lectures_fills_90_minutes(edition):
    blocks = pages.text(PAGE, edition).split("\n\n")
    plans = [re.findall(r"^\| (\d+)–(\d+) \|", block, re.MULTILINE) for block in blocks]
    plans = [np.array(plan, dtype=int) for plan in plans if plan]
    assert len(plans) == 4
    for plan in plans:
        assert (plan[0, 0], plan[-1, 1]) == (0, 90) and (np.diff(plan) >= 5).all()
        assert all(earlier[1] == later[0] for earlier, later in pairwise(plan))


def test_the_unit_covers_every_core_item():
    core = {
        options["label"]
        for page in pages.PAGES
        if page.startswith("3-")
        for _name, _title, options in pages.directives(pages.text(page, "en"))
        if "label" in options and "core" in options.get("class", "")
    }
    unit = prose.passage(pages.text(PAGE, "en"), "three-lectures")
    assert core and core <= set(re.findall(r"#([\w-]+)\)", unit))


@pytest.mark.parametrize(
    ("name", "scene", "figures"),
    [
        ("pca_vs_regression", "predict", ["0.8", "1"]),
        ("forgotten_centering", "predict", ["57.9°", "45.0°"]),
        ("units", "predict", ["99.99%", "92.0%"]),
        ("missing_ratings", "predict", ["1.08"]),
        ("kmeans_steps", "example", ["16", "1"]),
    ],
)
def test_an_answer_quotes_what_its_scene_shows(name, scene, figures):
    shown = plain(dr.demos.demo_class(name)(scene=scene, predicting=False).draw().finding)
    assert all(prose.quotes(shown, figure) for figure in figures), shown
    prose.assert_quoted(PAGE, *figures, under="class-questions")


def test_the_stock_widget_and_the_demo_follow_each_other():
    names = {"dr": dr, "display": lambda *widgets: None}
    exec(code("en", "ipywidgets.link"), names)
    box, demo = names["box"], names["demo"]
    assert isinstance(box, ipywidgets.BoundedIntText) and box.value == 10
    for k in (box.min, box.max):
        box.value = k
        assert demo.k == k
    demo.k = 7
    assert box.value == 7


@both_editions
def test_the_new_demo_shows_the_angle_that_the_formula_gives(edition):
    assert len(code(edition, "class Outlier").splitlines()) <= 32
    demo = outlier(edition)
    for distance in np.arange(121) / 10:
        demo.set("distance", float(distance))
        # The covariance is a multiple of diag(4.5, 0.5) + pull·uuᵀ, with u = (0.6, 0.8).
        pull = distance**2 / 13
        angle = np.degrees(np.arctan2(2 * 0.48 * pull, 4 + (0.36 - 0.64) * pull)) / 2
        assert f" {angle:.1f}°" in demo.draw().finding
    for distance in (-0.1, 12.1):
        with pytest.raises(ValueError):
            demo.set("distance", distance)


@both_editions
def test_the_new_demo_hides_its_answer_until_the_clicker_reveals_it(edition):
    session, seen = Session(outlier(edition)), []
    for _press in range(4):
        parts = session.respond({"events": [{"type": "advance", "value": 1}]})["parts"]
        seen.append(("°" in parts["finding"][0], "kept" in parts["stage"][0]))
    assert seen == [(False, False), (True, True), (True, True), (True, True)]


def test_a_readers_demo_opens_once_its_cell_has_run_even_with_a_name_of_the_library():
    host = Host(lambda report: None)
    spec = {"name": "units", "defined_by": []}
    opening = json.dumps({"figure": 1, "id": "units", "message": {"open": spec}})
    assert "Run the cell" in json.loads(host.answer(opening))["error"]
    source = code("en", "import numpy") + "\n" + code("en", "class Outlier")
    request = {"source": source.replace("Outlier", "Units"), "name": "<cell>", "figures": []}
    assert json.loads(host.answer(json.dumps(request | {"fresh": True})))["ok"]
    assert json.loads(host.answer(opening))["state"]["distance"] == 8
