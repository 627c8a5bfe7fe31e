"""The base of every demo: declared controls, a state, and a function from it to a frame."""

import re
import sys
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from functools import wraps
from typing import Any, ClassVar, TypeVar

import numpy as np

from dimredlib.i18n import _, language
from dimredlib.live import data as caller_data
from dimredlib.live.controls import Toggle
from dimredlib.live.export import standalone
from dimredlib.live.fields import Control, Field, Value
from dimredlib.live.frame import Frame
from dimredlib.live.text import Html, plain

SPEC = "application/vnd.dimred.demo+json"
WIDGETS = ContextVar("widgets", default=sys.platform != "emscripten")  # the site has none
T = TypeVar("T")


class Scene:
    """A prepared state with a caption. With `predicting=True` it hides the answer."""

    def __init__(self, id: str, caption: str, /, **state: Any) -> None:
        self.id, self.caption, self.state = id, caption, state


class Demo:
    """Subclass it, declare a `title`, controls and `scenes`, and write `draw`."""

    name: ClassVar[str]
    title: ClassVar[str] = ""
    scenes: ClassVar[tuple[Scene, ...]] = ()
    saved: ClassVar[bool] = False  # whether the site keeps the state over a reload
    tools: ClassVar[tuple[str, ...]] = ("reset", "present", "link", "embed", "svg", "png")
    defined_by: ClassVar[tuple[str, ...]] = ()  # on the site, the cells that define a page's own
    controls: ClassVar[dict[str, Control]]
    fields: ClassVar[dict[str, Field[Any]]]

    scene = Value("", lambda demo, id: id in ("", *(scene.id for scene in demo.scenes)))
    predicting = Toggle("")

    def __init_subclass__(cls) -> None:
        cls.name = re.sub(r"(?<!^)(?=[A-Z])", "_", cls.__name__).lower()
        members = {k: v for base in reversed(cls.__mro__) for k, v in vars(base).items()}
        cls.controls = {k: v for k, v in members.items() if isinstance(v, Control)}
        cls.fields = {k: v for k, v in members.items() if isinstance(v, Field)}

    def __init__(self, data: Any = None, **state: Any) -> None:
        self.caches: dict[str, tuple[list[Any], Any]] = {}
        self.progress: Callable[[float, str], object] = lambda share, sentence: None
        self.values: dict[str, Any] = {name: field.default for name, field in self.fields.items()}
        self.data: Any = None if data is None else self.accept(data)
        scene = state.get("scene")
        self.load(self.scene_state(scene) | state if scene else state)
        self.opening = self.state

    def draw(self) -> Frame:
        """The frame for the present state. It must not change the state."""
        raise NotImplementedError

    def accept(self, data: Any) -> Any:
        """Check the caller's data, and return the Table (or plain JSON) to keep as `self.data`."""
        raise ValueError(_("The demo {name} takes no data.").format(name=self.name))

    def changed(self, name: str) -> None:
        """Called after a field was set from outside: the place to load a preset."""

    @property
    def slug(self) -> str:
        """The figure's id on a page."""
        return self.name

    @property
    def state(self) -> dict[str, Any]:
        """The whole state, as JSON."""
        return {name: field.dump(self.values[name]) for name, field in self.fields.items()}

    def set(self, name: str, value: Any) -> None:
        """Set one field as a control does."""
        setattr(self, self._field(name).name, value)
        self.changed(name)
        self.settle()

    def settle(self) -> None:
        """Bring each field within the limits that the fields declared before it give it."""
        for name, field in self.fields.items():
            self.values[name] = field.fit(self.values[name], self)

    def load(self, state: Mapping[str, Any]) -> None:
        """Go to the defaults, then set the given fields in the order of their declaration."""
        for name in state:
            self._field(name)
        self.values = {name: field.default for name, field in self.fields.items()}
        self.settle()
        for name in self.fields:
            if name in state:
                self.set(name, state[name])
        for name, value in state.items():  # what was asked for wins over what a preset chose
            setattr(self, name, value)

    def reset(self) -> None:
        """Return to the state in which the demo opened."""
        self.load(self.opening)

    def scene_state(self, id: str) -> dict[str, Any]:
        """The fields that a scene sets."""
        for scene in self.scenes:
            if scene.id == id:
                return scene.state | {"scene": id}
        raise ValueError(_("This demo has no scene called {id}.").format(id=repr(id)[:40]))

    def control(self, name: str) -> Html:
        """A control's element, to place in a block of HTML."""
        return self.controls[name].html(self)

    def spec(self) -> dict[str, Any]:
        """All that another Python needs to make this demo again."""
        spec = {"name": self.name, "state": self.state, "data": caller_data.pack(self.data)}
        in_a_cell = type(self).__module__ == "__main__"
        return spec | {"defined_by": list(self.defined_by)} if in_a_cell else spec

    def finding(self, frame: Frame) -> str:
        """The frame's sentence, or the question while the reader is predicting."""
        if not self.predicting:
            return frame.finding
        asked = [s.caption for s in self.scenes if s.id == self.scene and s.state.get("predicting")]
        return _(asked[0]) if asked else _("Make your prediction, then reveal the answer.")

    def show(self) -> Any:
        """The demo as a widget in Jupyter, or as itself on the site, where no widgets exist."""
        if not WIDGETS.get():
            self.draw()
            return self
        from dimredlib.live.widget import widget

        return widget(self)

    def __repr__(self) -> str:
        return self._in_words(self.draw())

    def _in_words(self, frame: Frame) -> str:
        return f"{_(self.title) or self.name}: {plain(self.finding(frame))}"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        frame = self.draw()
        picture = {"image/svg+xml": standalone(frame, self.finding(frame))} if frame.columns else {}
        return {SPEC: self.spec(), "text/plain": self._in_words(frame), **picture}

    def _field(self, name: str) -> Field[Any]:
        if name not in self.fields:
            sentence = _("The demo {demo} has no control called {name}. It has {names}.")
            names = ", ".join(self.fields)
            raise ValueError(sentence.format(demo=self.name, name=repr(name)[:40], names=names))
        return self.fields[name]


def derived(*names: str) -> Callable[[Callable[[Any], T]], Callable[[Any], T]]:
    """Keep a method's result until one of the named attributes, or the language, changes."""

    def decorate(method: Callable[[Any], T]) -> Callable[[Any], T]:
        @wraps(method)
        def cached(demo: Demo) -> T:
            key = [language(), *(getattr(demo, name) for name in names)]
            old = demo.caches.get(method.__name__)
            if old is None or not all(map(_same, old[0], key)):
                old = demo.caches[method.__name__] = key, method(demo)
            result: T = old[1]
            return result

        return cached

    return decorate


def _same(a: Any, b: Any) -> bool:
    if a is b:
        return True
    return np.array_equal(a, b) if isinstance(a, np.ndarray) else bool(a == b)
