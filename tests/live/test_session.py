import json

import pytest

from dimredlib.live import markup
from dimredlib.live.session import Session
from tests.live.toy import Toy


@pytest.fixture
def session():
    return Session(Toy())


def send(session, type, data=None, **event):
    return session.respond({"events": [{"type": type, **event}], "have": session.serial}, data)


def test_a_reply_holds_only_what_changed(session):
    assert None not in session.respond({})["parts"]["stage"]
    parts = send(session, "input", name="k", value="4")["parts"]
    assert parts["stage"] == [None] and "k is 4" in parts["finding"][0]
    stranger = session.respond({"have": -1})
    assert None not in stranger["parts"]["stage"]


def test_a_limit_that_moves_takes_its_slider_along(session):
    assert send(session, "input", name="size", value="small")["state"]["k"] == 3


def test_uneven_sliders_move_through_their_stops(session):
    rates = [send(session, "input", name="rate", value=str(i))["state"]["rate"] for i in range(5)]
    assert rates == [0.01, 0.1, 1, 10, 100]


def test_drags_are_in_data_units_snapped_and_kept_inside(session):
    assert send(session, "drag", handle="points-0", x=201, y=39)["state"]["points"][0] == [1, 1.5]
    assert send(session, "drag", handle="points-0", x=9e9, y=9e9)["state"]["points"][0] == [4, -2.5]


def test_each_key_press_in_one_request_counts(session):
    presses = [{"type": "nudge", "handle": "points-1", "dx": 1, "dy": -1}] * 3
    assert session.respond({"events": presses})["state"]["points"][1] == [1.3, 1.3]


def test_a_failed_frame_keeps_the_last_state(session):
    assert "the pen ran dry" in send(session, "input", name="broken", value=True)["error"]
    assert send(session, "action", name="step")["state"] == Toy(k=9).state


def test_refused_input_is_explained_and_changes_nothing(session):
    reply = send(session, "file", b"", name="read", filename="a.txt")
    assert reply["notice"] == "The file is empty." and "accepted" not in reply
    reply = send(session, "input", name="size", value="huge")
    assert "'large', 'small'" in reply["notice"] and reply["state"] == Toy().state


def test_the_clicker_asks_reveals_and_goes_on(session):
    replies = [send(session, "advance", value=1) for _press in range(4)]
    seen = [(r["state"]["k"], r["state"]["predicting"], r.get("beyond")) for r in replies]
    assert seen == [(2, True, None), (2, False, None), (5, False, None), (5, False, 1)]
    assert "What is k?" in replies[0]["parts"]["finding"][0]


def test_what_is_asked_for_wins_over_a_preset():
    assert Toy(size="small").points.tolist() == [[0, 0], [2, 2]]
    assert Toy(points=[(3, 3), (4, 4)], size="small").points.tolist() == [[3, 3], [4, 4]]


def test_a_stored_state_keeps_all_that_is_still_allowed(session):
    stored = {"k": 99, "gone": 1, "notes": {"name": "mine"}}
    state = send(session, "restore", state=stored)["state"]
    assert (state["k"], state["notes"]) == (8, {"name": "mine"})


@pytest.mark.parametrize(
    ("state", "cause"),
    [
        ({"k": 11}, "k must be a whole number from 1 to 10, not 11"),
        ({"k": 2.5}, "whole number"),
        ({"k": True}, "whole number"),
        ({"rate": float("nan")}, "rate must be a number"),
        ({"kk": 1}, "no control called 'kk'"),
        ({"points": [(0, 0)]}, "2 to 2 points"),
        ({"points": [(0, 0), (0, float("inf"))]}, "within ±5"),
        ({"scene": "none"}, "no scene"),
        ({"data": [[1]]}, "takes no data"),
    ],
)
def test_bad_arguments_name_their_cause(state, cause):
    with pytest.raises(ValueError, match=cause):
        Toy(**state)


def test_a_readers_text_stays_text(session):
    attack = '"><script>x</script>{k}&\x00'
    reply = send(session, "input", name="notes", key="name", value=attack)
    exported = send(session, "export")["svg"]
    for page in (json.dumps(reply["parts"]), exported, markup.figure(session.demo)):
        assert "<script" not in page and "&lt;script&gt;" in page and "\x00" not in page
