"""Applies a view's events to a demo and answers with the next frame. Both hosts use it."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from dimredlib.i18n import _
from dimredlib.live import links, markup
from dimredlib.live.actions import Action, Download, File, Play, Upload
from dimredlib.live.controls import Slider
from dimredlib.live.demo import Demo
from dimredlib.live.export import standalone
from dimredlib.live.frame import Frame
from dimredlib.live.marks import Handle

Json = dict[str, Any]
NUDGE = 4  # panel units for one press of an arrow key
PASSIVE = {"refresh", "share", "export", "link", "restore"}  # not the reader's own edits


class Session:
    """A demo, with the last frame that was sent, so that a reply holds only what changed."""

    def __init__(self, demo: Demo) -> None:
        self.demo = demo
        self.serial = 0
        self._frame: Frame | None = None
        self._sent: dict[str, list[str]] = {}
        self._reply: Json = {}
        self._bytes = b""
        self._has_file = False

    @property
    def frame(self) -> Frame:
        """The frame of the present state."""
        if self._frame is None:
            self._frame = self.demo.draw()
        return self._frame

    def respond(
        self,
        message: Json,
        data: bytes | None = None,
        progress: Callable[[float, str], object] = lambda share, sentence: None,
    ) -> Json:
        """Answer `{events, have}`, where `have` is the serial of the frame that the view shows.

        If anything fails, the state stays as it was and the reply holds only `error`.
        """
        demo, events = self.demo, message.get("events", [])
        before = dict(demo.values)
        demo.progress, self._reply, self._bytes = progress, {}, data or b""
        try:
            for event in events:
                self._apply(event)
            parts = markup.parts(demo, self.frame)
        except Exception as error:
            demo.values, self._frame = before, None
            return {"error": f"{type(error).__name__}: {error}"}
        finally:
            demo.progress, self._bytes = lambda share, sentence: None, b""
        known = self._sent if message.get("have") == self.serial else {}
        self._sent, self.serial = parts, self.serial + 1
        return self._reply | {
            "serial": self.serial,
            "state": demo.state,
            "saved": demo.saved,
            "edited": any(event["type"] not in PASSIVE for event in events),
            "shape": markup.shape(self.frame),
            "parts": {name: _changes(known.get(name, []), new) for name, new in parts.items()},
        }

    def set(self, name: str, value: Any) -> None:
        """Set a field for Python code. If the new frame fails, raise and keep the old state."""
        before = dict(self.demo.values)
        try:
            self.demo.set(name, value)
            self._frame = self.demo.draw()
        except Exception:
            self.demo.values = before
            raise

    def _apply(self, event: Json) -> None:
        """Apply one event. Input that the demo refuses changes nothing, and the reader is told."""
        before = dict(self.demo.values)
        try:
            getattr(self, f"_on_{event['type']}")(event)
            self.demo.settle()
        except ValueError as error:
            self.demo.values = before
            self._reply["notice"] = str(error)
        self._frame = None

    def _on_refresh(self, event: Json) -> None:
        """Nothing to apply: the view only wants the present frame."""

    def _on_input(self, event: Json) -> None:
        field = self.demo.fields[event["name"]]
        self.demo.set(field.name, field.parse(event, self.demo))

    def _on_assign(self, event: Json) -> None:
        """Set the fields that a cell's code has set."""
        for name, value in event["state"].items():
            self.demo.set(name, value)

    def _on_action(self, event: Json) -> None:
        action = self.demo.controls[event["name"]]
        if not isinstance(action, Action) or not action.when(self.demo):
            return
        if isinstance(action, Play):
            self._reply["playing"] = bool(action.method(self.demo, event.get("first", True)))
        elif isinstance(action, Download):
            name, text = action.method(self.demo)
            self._reply["download"] = {"name": name, "text": text}
        else:
            action.method(self.demo, *([event["value"]] if "value" in event else []))

    def _on_file(self, event: Json) -> None:
        action = self.demo.controls[event["name"]]
        if isinstance(action, Upload):
            action.method(self.demo, File(event["filename"], self._bytes, event.get("width", 0)))
            self._has_file = self._reply["accepted"] = True

    def _handle(self, name: str) -> Handle | None:
        return next((p.handles[name] for p in self.frame.panels if name in p.handles), None)

    def _on_drag(self, event: Json) -> None:
        if handle := self._handle(event["handle"]):
            _move(handle, event["x"], event["y"])

    def _on_nudge(self, event: Json) -> None:
        if not (handle := self._handle(event["handle"])):
            return
        dx, dy = event["dx"], event["dy"]
        slider = self.demo.controls.get(handle.slider or "")
        if isinstance(slider, Slider):
            self.demo.set(slider.name, slider.stepped(self.demo, dx - dy))
            return
        x, y = handle.axes.position(handle.at)
        step_x = step_y = float(NUDGE)
        if handle.snap:
            far_x, far_y = handle.axes.position([value + handle.snap for value in handle.at])
            step_x, step_y = abs(far_x - x), abs(far_y - y)
        _move(handle, x + dx * step_x, y + dy * step_y)

    def _on_tap(self, event: Json) -> None:
        x, y = event["x"], event["y"]
        for panel in self.frame.panels[event["panel"] : event["panel"] + 1]:
            for axes in (*panel.plots, panel):
                inside = (
                    axes.x.start <= x <= axes.x.end and (y - axes.y.start) * (y - axes.y.end) <= 0
                )
                if axes.tap and inside:
                    axes.tap(axes.x.invert(x), axes.y.invert(y))
                    return

    def _on_reset(self, event: Json) -> None:
        self.demo.reset()

    def _on_reveal(self, event: Json) -> None:
        self.demo.set("predicting", False)

    def _on_scene(self, event: Json) -> None:
        self.demo.load(self.demo.scene_state(event["value"]))

    def _on_advance(self, event: Json) -> None:
        """Go one scene forward or back; the first press after a question reveals its answer."""
        demo, step = self.demo, event["value"]
        ids = [scene.id for scene in demo.scenes]
        if event.get("enter"):
            target = 0 if step > 0 else len(ids) - 1
        elif demo.predicting and step > 0:
            return self._on_reveal(event)
        else:
            target = (ids.index(demo.scene) if demo.scene else -1) + step
        if 0 <= target < len(ids):
            demo.load(demo.scene_state(ids[target]))
        elif not event.get("enter"):
            self._reply["beyond"] = step

    def _on_share(self, event: Json) -> None:
        fields, state = self.demo.fields, self.demo.state
        self._reply["payload"] = links.encode({k: v for k, v in state.items() if fields[k].shared})
        if self._has_file:
            self._reply["notice"] = _("The link holds the settings, but not your file.")

    def _on_link(self, event: Json) -> None:
        demo = self.demo
        private = {k: v for k, v in demo.state.items() if not demo.fields[k].shared}
        try:
            demo.load(links.decode(event["version"], event["payload"]) | private)
            demo.draw()
        except ValueError as error:
            demo.load(demo.opening | private)
            sentence = _("This link could not be opened, so the figure shows its default. {reason}")
            self._reply["notice"] = sentence.format(reason=error)

    def _on_restore(self, event: Json) -> None:
        """Take as much of a stored state as is still allowed."""
        demo, state = self.demo, event["state"]
        try:
            demo.load(state)
        except ValueError:
            demo.load(demo.opening)
            for name in demo.fields:
                with suppress(ValueError, KeyError):
                    demo.set(name, state[name])

    def _on_export(self, event: Json) -> None:
        self._reply["svg"] = standalone(self.frame, self.demo.finding(self.frame))


def _move(handle: Handle, x: float, y: float) -> None:
    values = []
    for scale, position in ((handle.axes.x, x), (handle.axes.y, y)):
        value = float(scale.invert(position))
        if step := handle.snap:
            low, high = sorted((float(scale.low), float(scale.high)))
            value = round(round(value / step) * step, 10)
            value = round(value + step * ((value < low) - (value > high)), 10)
        values.append(value)
    handle.move(*values)


def _changes(old: list[str], new: list[str]) -> list[str | None]:
    """The new children, with None for each that the view has already."""
    return [None if i < len(old) and old[i] == child else child for i, child in enumerate(new)]
