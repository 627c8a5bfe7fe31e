"""The book's demos: `demos.NAME(data=None, **state)` shows the class in `NAME_demo.py`."""

import pkgutil
from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any

from dimredlib.live import Demo
from dimredlib.live.data import unpack

SUFFIX = "_demo"  # without it, a module would shadow the function of the same name


def names() -> list[str]:
    """The names of all the demos."""
    modules = (module.name for module in pkgutil.iter_modules(__path__))
    return sorted(name.removesuffix(SUFFIX) for name in modules if name.endswith(SUFFIX))


def demo_class(name: str) -> type[Demo]:
    """The class behind a demo."""
    if name not in names():
        raise ValueError(f"There is no demo called {name!r}. There are: {', '.join(names())}.")
    members = vars(import_module(f"{__name__}.{name}{SUFFIX}")).values()
    classes = (m for m in members if isinstance(m, type) and issubclass(m, Demo) and m is not Demo)
    return next(kind for kind in classes if kind.name == name)


def from_spec(spec: Mapping[str, Any]) -> Demo:
    """Make again the demo that `Demo.spec` described."""
    return demo_class(spec["name"])(unpack(spec.get("data")), **spec.get("state", {}))


def __getattr__(name: str) -> Callable[..., Any]:
    try:
        kind = demo_class(name)
    except ValueError as error:
        raise AttributeError(str(error)) from None

    def show(data: Any = None, **state: Any) -> Any:
        return kind(data, **state).show()

    show.__name__ = show.__qualname__ = name
    show.__doc__ = f"{kind.__doc__}\n\nState: {', '.join(kind.fields)}."
    return show


def __dir__() -> list[str]:
    return names()
