import json
import zlib
from base64 import urlsafe_b64encode
from pathlib import Path

import numpy as np
import pytest

from dimredlib import demos
from dimredlib.live import links
from dimredlib.live.session import Session
from tests.live.toy import Toy

# Links of format 1, as readers hold them. Add to this file, but never rewrite an entry.
RELEASED = json.loads(Path(__file__).with_name("released_links.json").read_text(encoding="utf-8"))


def open_link(demo, payload, version="1"):
    event = {"type": "link", "version": version, "payload": payload}
    return Session(demo).respond({"events": [event]})


def test_a_link_holds_the_state_but_nothing_private():
    sender = Session(Toy(k=3, points=[(0.5, 2), (-1, 1)], notes={"name": "secret"}))
    payload = sender.respond({"events": [{"type": "share"}]})["payload"]
    assert "notes" not in links.decode(1, payload)
    state = open_link(Toy(notes={"name": "mine"}), payload)["state"]
    assert state == sender.demo.state | {"notes": {"name": "mine"}}


@pytest.mark.parametrize(
    ("payload", "version", "cause"),
    [
        (links.encode({"k": 3}), "2", "format"),
        (links.encode({"k": 3})[:-3], "1", "damaged"),
        ("", "1", "damaged"),
        ("日本語", "1", "damaged"),
        (links.encode([1]), "1", "damaged"),
        (links.encode({"k": 3, "rate": 1e9}), "1", "rate must be"),
        (links.encode({"draw": "import os"}), "1", "no control"),
        (urlsafe_b64encode(zlib.compress(b" " * 10**7)).decode(), "1", "damaged"),
        (urlsafe_b64encode(zlib.compress(b"[" * 50_000)).decode(), "1", "damaged"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_link_falls_back_and_says_why(payload, version, cause):
    reply = open_link(Toy(), payload, version)
    assert reply["state"] == Toy().state
    assert "could not be opened" in reply["notice"] and cause in reply["notice"]


def test_a_mistyped_link_never_opens_another_picture():
    rng, state = np.random.default_rng(0), Toy(k=3).state
    payload = links.encode(state)
    for position in rng.integers(len(payload), size=300):
        typo = payload[:position] + chr(rng.integers(33, 127)) + payload[position + 1 :]
        reply = open_link(Toy(), typo)
        assert reply["state"] == (Toy().state if "notice" in reply else state)


JUNK = [None, True, -1, 10**400, 0.5, 1e308, "", "x" * 3000, [], [[]], [1, 2, 3], [[1, "a"]], {}]
JUNK += [float("nan"), [[None, 1]], ["a"], [[1e300, 0]], {"a": 1}, [-1], [[10**9, 0]], "<b>"]


@pytest.mark.parametrize("name", [name for name in demos.names() if name != "problem"])
def test_any_value_in_a_link_gives_a_picture(name):
    kind = demos.demo_class(name)
    session = Session(kind())
    for field in kind.fields:
        for value in JUNK:
            event = {"type": "link", "version": 1, "payload": links.encode({field: value})}
            assert "error" not in session.respond({"events": [event]}), (field, value)


@pytest.mark.parametrize("name", RELEASED)
def test_released_links_open_whole(name):
    for payload in RELEASED[name].values():
        reply = open_link(demos.demo_class(name)(), payload)
        assert "notice" not in reply
        assert links.decode(1, payload).items() <= reply["state"].items()
