"""The library's docstrings as the entries of a reference page, in the current language."""

import inspect
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from html import escape
from typing import Any

import dimredlib
from dimredlib.i18n import _
from dimredlib.methods.results import Result

Documented = Callable[..., Any]

# In a docstring's table, a row is a name, then a colon or several spaces, then its meaning.
ROW = re.compile(r"^ *(\w+)(?:: | {2,})(.+(?:\n {6,}.+)*)", re.MULTILINE)
SUBSCRIPT = re.compile(r"(?<![A-Za-z]{2})(?<![A-Za-z]\.)_([a-zF0-9])(?![A-Za-z_])")


@dataclass(frozen=True, repr=False)
class Manual:
    """Reference entries that display in a notebook."""

    html: str
    names: tuple[str, ...]

    def __repr__(self) -> str:
        return f"<Manual of {', '.join(self.names)}>"

    def _repr_html_(self) -> str:
        return self.html


def manual(*functions: Documented) -> Manual:
    """The reference entries of some functions, and of the results that they return."""
    entries = dict.fromkeys(entry for function in functions for entry in _with_result(function))
    html = "\n".join(f"<dt>{_heading(entry)}</dt>\n<dd>{_body(entry)}</dd>" for entry in entries)
    names = tuple(entry.__qualname__ for entry in entries)
    return Manual(f'<dl class="dimred-manual">\n{html}\n</dl>', names)


def public_functions() -> list[Documented]:
    """Everything that the book's reference page has to show."""
    found = [getattr(dimredlib, name) for name in dimredlib.__all__]
    for module in (dimredlib.datasets, dimredlib.plots):
        found += _own_functions(module, module.__name__)
    return [each for each in found if callable(each) and each.__name__ != "read_bytes"]


def messages() -> Iterator[str]:
    """The docstring passages that need a translation."""
    for function in public_functions():
        for entry in _with_result(function):
            yield from (text for _name, text in _passages(entry))


def _own_functions(owner: object, module: str) -> list[Documented]:
    return [
        member
        for name, member in vars(owner).items()
        if inspect.isfunction(member) and member.__module__ == module and name[0] != "_"
    ]


def _with_result(function: Documented) -> Iterator[Documented]:
    """A function, then the class of its mathematical result, then that class's methods."""
    yield function
    result = function.__annotations__.get("return")
    if inspect.isclass(result) and issubclass(result, Result):
        yield result
        yield from _own_functions(result, result.__module__)


def _passages(entry: Documented) -> Iterator[tuple[str, str]]:
    """A docstring's paragraphs as ("", text) and its table rows as (name, text)."""
    for paragraph in (inspect.getdoc(entry) or "").split("\n\n"):
        rows = ROW.findall(paragraph) if re.match(r"\w+(:\n|  )", paragraph) else []
        for name, text in rows or [("", paragraph)]:
            yield name, " ".join(text.split())


def _heading(entry: Documented) -> str:
    if inspect.isclass(entry):
        return f"<code>class <b>{entry.__name__}</b></code>"
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(entry).parameters.values()
        if parameter.name != "self"
    ]
    module = entry.__module__.removeprefix("dimredlib.")
    prefix = f"dr.{module}." if module in ("datasets", "plots") else "dr."
    name = entry.__qualname__ if "." in entry.__qualname__ else prefix + entry.__name__
    return f"<code><b>{name}</b>{escape(str(inspect.Signature(parameters)))}</code>"


def _body(entry: Documented) -> str:
    dot = "." if inspect.isclass(entry) else ""
    return "".join(
        f"<p>{f'<code>{dot}{name}</code> ' if name else ''}{_inline(_(text))}</p>"
        for name, text in _passages(entry)
    )


def _inline(text: str) -> str:
    """Set `code` as code, and λ_j with a subscript."""
    return "".join(
        f"<code>{piece}</code>" if index % 2 else SUBSCRIPT.sub(r"<sub>\1</sub>", piece)
        for index, piece in enumerate(escape(text).split("`"))
    )
