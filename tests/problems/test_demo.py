"""The problem demo, driven by the events that its view sends."""

import random
import re

import pytest

from dimredlib import demos
from dimredlib.demos.problem_demo import Problem
from dimredlib.live import links, markup
from dimredlib.live.session import Session
from dimredlib.live.text import plain
from dimredlib.problems.bank import all_problems
from dimredlib.problems.typeset import typeset


class Reader:
    def __init__(self, id, **state):
        self.demo = Problem(id, **state)
        self.session = Session(self.demo)

    def send(self, type, **event):
        reply = self.session.respond({"events": [{"type": type, **event}]})
        assert "error" not in reply, reply
        return reply

    def press(self, name, *value):
        self.send("action", name=name, **({"value": value[0]} if value else {}))

    def type(self, stage, text):
        self.send("input", name="answers", key=f"{self.demo.seed}/box/{stage}/0", value=text)

    @property
    def html(self):
        return "".join(sum(markup.parts(self.demo, self.demo.draw()).values(), []))

    @property
    def verdicts(self):
        return re.findall(r'data-verdict="(\w+)"', self.html)


def test_feedback_lasts_from_a_check_to_the_next_edit():
    reader = Reader("3.1")
    reader.type("ratio", "6/7")
    assert reader.verdicts == []
    reader.press("check", "ratio")
    assert reader.verdicts == ["right"] and "1 of 7" in reader.html
    reader.type("ratio", "6/")
    assert reader.verdicts == []


def test_each_set_of_numbers_keeps_its_own_answers():
    reader = Reader("3.1")
    reader.type("mean", "book")
    reader.press("new_numbers")
    assert 'value="book"' not in reader.html
    reader.type("mean", "first")
    reader.press("new_numbers")
    for seed, text in (("0", "book"), ("1", "first")):
        reader.send("input", name="seed", value=seed)
        assert f'value="{text}"' in reader.html
    reader.send("input", name="seed", value="0")
    reader.press("new_numbers")
    assert reader.demo.seed == 2


@pytest.mark.parametrize("id", ["3.1", "3.2", "3.3", "3.4", "3.6", "3.7"])
@pytest.mark.parametrize("seed", [0, 9990])
def test_new_numbers_are_new(id, seed):
    reader = Reader(id, seed=seed)
    for _press in range(15):
        before = reader.demo.sheet().given
        reader.press("new_numbers")
        assert reader.demo.sheet().given != before


def test_a_link_carries_only_the_numbers_and_erases_nothing():
    sender, receiver = Reader("3.1", seed=7), Reader("3.1")
    sender.type("mean", "secret")
    receiver.type("mean", "mine")
    payload = sender.send("share")["payload"]
    assert "secret" not in str(links.decode(1, payload))
    receiver.send("link", version=1, payload=payload)
    assert receiver.demo.sheet().given == sender.demo.sheet().given
    assert "notice" in receiver.send("link", version=1, payload=links.encode({"seed": -1}))
    assert 'value="mine"' in receiver.html


def test_starting_over_clears_one_set_and_can_be_undone():
    reader = Reader("3.1")
    reader.type("mean", "book")
    reader.press("new_numbers")
    reader.type("mean", "first")
    reader.press("start_over")
    assert list(reader.demo.answers.values()) == ["book"]
    reader.press("start_over")
    assert sorted(reader.demo.answers.values()) == ["book", "first"]


def test_hints_come_one_at_a_time_and_the_solution_on_request():
    reader = Reader("3.5")
    for count in (0, 1, 2, 3, 3):
        assert reader.html.count("dimred-hint") == count
        reader.press("hint")
    assert "Leakage" not in reader.html
    reader.press("solution")
    assert "Leakage" in reader.html


def test_steps_are_placed_and_taken_back():
    reader = Reader("proof-3.19")
    for step in ["finite", "descent", "update", "assign"]:
        reader.press("place", step)
    reader.press("check", "order")
    assert reader.verdicts == ["wrong"] and "Step 2 " in reader.html
    for step in ["descent", "descent", "no-repeat", "stops", "conclusion"]:
        reader.press("place", step)
    reader.press("check", "order")
    assert reader.verdicts == ["right"]


def test_typed_markup_stays_text():
    reader = Reader("3.1")
    reader.type("mean", '"><img src=x>')
    reader.press("check", "mean")
    assert reader.verdicts == ["unreadable"] and "<img" not in reader.html


def test_damaged_saved_work_still_draws():
    answers = {"x": True, "0/order": "no\nsuch", "99999/hint/0": "a", "0/box/zero-fill/0": "9"}
    for id in ("3.6", "proof-3.4"):
        reader = Reader(id)
        reader.send("restore", state={"seed": 10**9, "answers": answers})
        assert reader.demo.state["answers"] == answers and reader.demo.seed == 0


@pytest.mark.parametrize("problem", all_problems(), ids=lambda problem: problem.id)
def test_every_problem_survives_any_pressing_and_reopens_as_it_was(problem):
    reader, rng = Reader(problem.id), random.Random(0)
    reader.press("solution")
    assert "dimred-solution" in reader.html and "$" not in plain(reader.html)
    for _press in range(12):
        buttons = re.findall(r'<button[^>]* name="(\w+)"(?:[^>]* value="([^"]*)")?', reader.html)
        name, value = rng.choice(buttons)
        reader.press(name, *filter(None, [value]))
    assert markup.figure(demos.from_spec(reader.demo.spec())) == markup.figure(reader.demo)


def test_formulas_are_typeset():
    html = typeset("<$σ_j^2 ≥ tr A^(−1/2) [[1, −2], [√3, x̄]]$ `a<b`")
    assert html.startswith("&lt;") and "<code>a&lt;b</code>" in html
    assert "<i>σ</i>" in html and "<sub><i>j</i></sub><sup>2</sup>" in html
    assert ">tr <i>A</i>" in html and "<sup>−1/2</sup>" in html
    assert "--columns:2" in html and 'data-accent="bar"' in html
