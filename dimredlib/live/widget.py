"""The Jupyter host: a demo as an anywidget, with a trait for each field."""

from functools import cache
from typing import Any

import anywidget
import traitlets

from dimredlib.live import assets, markup
from dimredlib.live.demo import Demo
from dimredlib.live.session import Session

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


class FieldTrait(traitlets.TraitType[Any, Any]):
    """A trait that accepts what the demo's field of the same name accepts."""

    def validate(self, widget: "DemoWidget", value: Any) -> Any:
        demo = widget._session.demo
        field = demo.fields[self.name or ""]
        return field.dump(field.check(value, demo))


class DemoWidget(anywidget.AnyWidget):
    """`widget.k = 5`, `widget.observe(…)` and `ipywidgets.link` work as with any other widget."""

    _esm = assets.script("jupyter.js")
    _css = assets.stylesheet()
    _figure = traitlets.Unicode().tag(sync=True)

    def __init__(self, demo: Demo) -> None:
        self._session = Session(demo)
        self._pieces: dict[str, list[bytes]] = {}  # of a file, by the request that will follow
        super().__init__(_figure=str(markup.figure(demo)))
        self._mirror()
        self.observe(self._adopt, names=list(demo.fields))
        self.on_msg(self._answer)

    def _adopt(self, change: Any) -> None:
        """Pass a value that Python code gave a trait on to the demo, and so to its views."""
        if change.new != self._session.demo.state[change.name]:
            try:
                self._session.set(change.name, change.new)
            finally:
                self._mirror()
            self.send({"stale": True})

    def _mirror(self) -> None:
        """Copy the state to the traits, which tells their observers."""
        demo = self._session.demo
        for name, field in demo.fields.items():
            value = field.dump(demo.values[name])
            if not self.trait_has_value(name) or getattr(self, name) != value:
                self.set_trait(name, value)

    def _answer(self, widget: Any, message: dict[str, Any], buffers: list[Any]) -> None:
        def progress(share: float, sentence: str) -> None:
            self.send({"id": message["id"], "progress": [share, sentence]})

        if message.get("piece"):
            self._pieces.setdefault(message["id"], []).append(bytes(buffers[0]))
            self.send({"id": message["id"], "progress": []})  # a sign of life
            return
        data = b"".join(self._pieces.pop(message["id"], []))
        reply = self._session.respond(message, data, progress)
        self.send({"id": message["id"], "reply": reply})
        self._mirror()

    def __repr__(self) -> str:
        return repr(self._session.demo)

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        view = {"version_major": 2, "version_minor": 1, "model_id": self.model_id}
        return self._session.demo._repr_mimebundle_() | {WIDGET_VIEW: view}, {}


@cache
def _widget_class(kind: type[Demo]) -> type[DemoWidget]:
    if taken := [name for name in kind.fields if hasattr(DemoWidget, name)]:
        raise ValueError(f"A field cannot be called {taken[0]}: every widget has that attribute.")
    return type(kind.__name__, (DemoWidget,), {name: FieldTrait() for name in kind.fields})


def widget(demo: Demo) -> DemoWidget:
    """Wrap a demo."""
    kind: type = type(demo)
    return _widget_class(kind)(demo)
