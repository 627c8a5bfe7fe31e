"""Every control of every demo goes to its extremes, as found in the demos' own declarations."""

import itertools
import json
import re
from xml.etree import ElementTree

import numpy as np
import pytest

from dimredlib import demos
from dimredlib.live import Action, Choice, Demo, Play, Slider, Toggle, Upload, markup, text_width
from dimredlib.live.session import Session

NAMES = [name for name in demos.names() if name != "problem"]  # tests/problems sweeps the bank
PICTURES = [name for name in NAMES if name != "own_data"]
NOT_A_NUMBER = re.compile(r"\b(nan|inf|None)\b|−0(\.0+)?(?![\d.])|\{\w*\}")

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def send(session, *events):
    """Apply events, and check that the frame is sound."""
    reply = session.respond({"events": events})
    where = f"after {events} in {session.demo.state}"
    assert "error" not in reply, f"{reply['error']} {where}"
    assert "notice" not in reply, f"{reply['notice']} {where}"
    json.dumps(reply, allow_nan=False)
    words = re.sub(r"<[^>]*>", " ", " ".join(itertools.chain(*reply["parts"].values())))
    assert not NOT_A_NUMBER.search(words), f"{NOT_A_NUMBER.search(words)} {where}"
    assert len(session.demo.finding(session.frame)) > 10, where
    return reply


def settings(demo, control):
    """The events that take one control to each of its extremes or choices."""
    if isinstance(control, Slider):
        ends = (0, len(control.positions(demo)) - 1) if control.stops else control.limits(demo)
        values = map(str, ends)
    elif isinstance(control, Choice):
        values = list(control.menu(demo))
    else:
        values = (True, False) if isinstance(control, Toggle) else ()
    return [{"type": "input", "name": control.name, "value": value} for value in values]


def handles(session):
    return [(name, h) for panel in session.frame.panels for name, h in panel.handles.items()]


def drags(session, place):
    """Drag the i-th handle to place(i, axes), in its panel's coordinates."""
    for i, (name, handle) in enumerate(handles(session)):
        x, y = place(i, handle.axes)
        yield {"type": "drag", "handle": name, "x": x, "y": y}


def between(scale, share):
    return scale.start + share * (scale.end - scale.start)


PLACES = [
    lambda i, axes: (between(axes.x, 0.5), between(axes.y, 0.5)),  # all on one spot
    lambda i, axes: tuple(s.start if s.log else s(0) for s in (axes.x, axes.y)),  # zero vectors
    lambda i, axes: (between(axes.x, i / 13), between(axes.y, i / 13)),  # on one line
    lambda i, axes: (between(axes.x, i / 13), between(axes.y, 0.5)),
    lambda i, axes: (between(axes.x, 0.5), between(axes.y, i / 13)),
    lambda i, axes: (-999, -999),
    lambda i, axes: (999, 999) if i % 2 else (-999, 999),
]


def press_everything(session):
    for control in session.demo.controls.values():
        if isinstance(control, Action) and control.label and not isinstance(control, Upload):
            for press in range(4 if isinstance(control, Play) else 2):
                send(session, {"type": "action", "name": control.name, "first": press == 0})


def torment(session):
    """From the present state: sliders and switches at their ends, then degenerate drags."""
    demo, start = session.demo, {"type": "restore", "state": session.demo.state}
    for control in demo.controls.values():
        if not isinstance(control, Choice) and control.when(demo):
            for event in settings(demo, control):
                send(session, start, event)
    send(session, start)
    for place in PLACES if handles(session) else ():
        send(session, start)
        for event in drags(session, place):
            send(session, event)
        press_everything(session)
    send(session, start)
    for name, _handle in handles(session):
        send(session, {"type": "nudge", "handle": name, "dx": 1, "dy": 0})
    for index, panel in enumerate(session.frame.panels):
        if any(axes.tap for axes in (panel, *panel.plots)):
            for x, y in itertools.product((1, 45, 160, 305), (1, 30, panel.height / 2)):
                send(session, {"type": "tap", "panel": index, "x": x, "y": y})
    press_everything(session)
    send(session, start)


def menus(demo):
    return [control for control in demo.controls.values() if isinstance(control, Choice)]


@pytest.mark.parametrize("name", NAMES)
def test_every_control_at_its_extremes(name):
    session = Session(demos.demo_class(name)())
    torment(session)
    for menu in menus(session.demo):
        send(session, {"type": "reset"})
        for event in settings(session.demo, menu):
            send(session, event)
            torment(session)
    send(session, {"type": "reset"})
    assert session.demo.state == session.demo.opening


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", NAMES)
def test_random_walks_through_the_extremes(name):
    session, rng = Session(demos.demo_class(name)()), np.random.default_rng(0)
    for _step in range(120):
        controls = [c for c in session.demo.controls.values() if c.when(session.demo)]
        events = [event for control in controls for event in settings(session.demo, control)]
        events += drags(session, PLACES[rng.integers(len(PLACES))])
        events += [
            {"type": "action", "name": c.name} for c in controls if type(c) is Action and c.label
        ]
        send(session, events[rng.integers(len(events))])


@pytest.mark.parametrize("name", PICTURES)
def test_scenes_open_export_and_survive_a_link(name):
    kind = demos.demo_class(name)
    assert kind.title and len(kind.scenes) >= 3 and kind.scenes[0].state.get("predicting")
    session = Session(kind())
    for scene in kind.scenes:
        sent = send(session, {"type": "scene", "value": scene.id}, {"type": "share"})
        assert sum(panel.height for panel in session.frame.panels) <= markup.PHONE_HEIGHT
        ElementTree.fromstring(send(session, {"type": "export"})["svg"])
        link = {"type": "link", "version": 1, "payload": sent["payload"]}
        assert send(Session(kind()), link)["parts"] == sent["parts"]


@pytest.mark.parametrize("name", PICTURES)
def test_a_link_holds_whatever_the_reader_did(name):
    kind = demos.demo_class(name)
    session = Session(kind())
    for scene in kind.scenes:
        send(session, {"type": "scene", "value": scene.id})
        for event in drags(session, lambda i, axes: (60 + 37 * i % 200, 40 + 23 * i % 60)):
            send(session, event)
        press_everything(session)
        sent = send(session, {"type": "share"})
        link = {"type": "link", "version": 1, "payload": sent["payload"]}
        assert send(Session(kind()), link)["parts"] == sent["parts"]


@pytest.mark.parametrize("name", PICTURES)
def test_a_question_hides_something_in_the_picture(name):
    demo = demos.demo_class(name)()
    demo.load(demo.scene_state(demo.scenes[0].id))
    hidden = markup.parts(demo, demo.draw())
    demo.set("predicting", False)
    shown = markup.parts(demo, demo.draw())
    assert any(hidden[part] != shown[part] for part in ("before", "stage", "after"))


def tick_boxes(panel):
    """The (left, top, right, bottom) of the ticks' labels, which take their group's color."""
    for text in ElementTree.fromstring(f"<g>{panel.body()}</g>").iter("text"):
        if text.text and not text.get("fill"):
            x, y, width = float(text.get("x")), float(text.get("y")), text_width(text.text)
            left = x - width * {"middle": 0.5, "end": 1}[text.get("text-anchor")]
            yield left + 1, y - 8, left + width - 1, y


@pytest.mark.parametrize("name", PICTURES)
def test_no_slider_takes_a_handle_over_a_tick(name):
    session = Session(demos.demo_class(name)())
    sliders = [c for c in session.demo.controls.values() if isinstance(c, Slider)]
    for event in [event for slider in sliders for event in settings(session.demo, slider)]:
        send(session, {"type": "reset"}, event)
        for panel in session.frame.panels:
            for box, grip in itertools.product(tick_boxes(panel), panel.grips):
                at = np.array(re.search(r"translate\((.*?)\)", grip)[1].split(), float)
                radius = float(ElementTree.fromstring(grip)[1].get("r")) - 5  # without the halo
                assert np.hypot(*(at - np.clip(at, box[:2], box[2:]))) > radius - 0.2, event


@pytest.mark.parametrize("name", NAMES)
def test_the_widget_has_a_trait_for_each_field(name):
    widget = getattr(demos, name)()
    for field, value in demos.demo_class(name)().state.items():
        assert getattr(widget, field) == value


def awkward_data(width):
    rng = np.random.default_rng(1)
    cloud = rng.standard_normal((40, width))
    yield cloud
    yield from (cloud * 1e-9, cloud + 1e9, cloud[:3], cloud[:2], np.ones((9, width)))
    yield np.abs(cloud[:3]) + 1  # a few positive ratings
    yield np.outer(np.arange(12), np.ones(width))
    yield np.column_stack([cloud[:, 1:], np.full(40, 0.7)])
    yield np.column_stack([cloud[:, 1:], np.arange(40) % 2])  # the last column is a class


@pytest.mark.parametrize("name", [n for n in PICTURES if demos.demo_class(n).accept != Demo.accept])
def test_a_callers_data_are_drawn_or_refused_at_once(name):
    drawn = 0
    for data in itertools.chain(*map(awkward_data, (2, 3, 30))):
        try:
            demo = demos.demo_class(name)(data)
        except ValueError as refusal:
            assert str(refusal).endswith("."), "a refusal is a whole sentence"
            continue
        session = Session(demos.from_spec(json.loads(json.dumps(demo.spec()))))
        assert send(session)["parts"] == markup.parts(demo, demo.draw())
        for control in demo.controls.values():
            for event in () if isinstance(control, Choice) else settings(session.demo, control):
                send(session, event)
        drawn += 1
    assert drawn
