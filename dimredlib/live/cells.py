"""Runs a notebook cell on the site, where there is no IPython, and reports what Jupyter shows."""

import ast
import io
import linecache
import pprint
import re
import traceback
from collections.abc import Callable, Iterable, Mapping
from contextlib import redirect_stderr, redirect_stdout
from itertools import count
from typing import Any

from dimredlib import demos
from dimredlib.i18n import _
from dimredlib.listing import Listing
from dimredlib.live import markup
from dimredlib.live.data import unpack
from dimredlib.live.demo import WIDGETS, Demo
from dimredlib.live.text import tag

MOST_CHARACTERS = 20_000  # of text from one cell
MOST_DISPLAYS = 20
ONLY_IN_JUPYTER = {"IPython", "ipywidgets", "matplotlib", "pandas", "scipy", "sklearn"}

Emit = Callable[[str, str], object]
"""Takes a kind of output (stdout, stderr, result, code, error or html) and its content."""

_cell_classes: dict[str, type[Demo]] = {}  # the demos that cells have defined and shown, by name


def from_spec(spec: Mapping[str, Any]) -> Demo:
    """Make a demo again, be it the library's or one that a cell defines.

    A page's own demo comes with the source of its cells. A reader's lasts as long as this Python.
    """
    if "defined_by" not in spec:
        return demos.from_spec(spec)
    namespace, shown = {"__name__": "__main__"}, {}
    outputs = Outputs(lambda kind, content: shown.update({kind: content}))
    for source in spec["defined_by"]:
        if not run(source, "<page>", namespace, outputs):
            raise ValueError(shown["error"])
    if spec["name"] not in _cell_classes:
        raise ValueError(_("Run the cell that defines this demo again."))
    kind = _cell_classes[spec["name"]]
    kind.defined_by = tuple(spec["defined_by"])
    return kind(unpack(spec.get("data")), **spec.get("state", {}))


def figure_html(demo: Demo, taken: list[str]) -> str:
    """A demo as the output of a cell. Its id, which joins `taken`, is its slug or SLUG-2, -3…"""
    names = (demo.slug if n == 1 else f"{demo.slug}-{n}" for n in count(1))
    taken.append(next(name for name in names if name not in taken))
    return str(tag("div", markup.figure(demo, taken[-1]), data_saved=demo.saved))


class Shown:
    """A demo that a cell has shown. Its figure has a copy, so the two are kept in step."""

    def __init__(self, demo: Demo) -> None:
        self.demo, self.state = demo, demo.state

    def follow(self, copy: Demo) -> None:
        """Take over what the reader has done to the figure."""
        vars(self.demo).update(vars(copy), values=dict(copy.values))
        self.state = copy.state

    def assigned(self) -> dict[str, Any]:
        """The fields that code has changed since the two last agreed."""
        before, self.state = self.state, self.demo.state
        return {name: value for name, value in self.state.items() if value != before[name]}


class Outputs:
    """Passes on what one cell shows, up to a limit that keeps the page responsive."""

    def __init__(self, emit: Emit, figure_ids: Iterable[str] = ()) -> None:
        self.emit, self.figure_ids = emit, list(figure_ids)
        self.characters = self.displays = 0
        self.full = False
        self.figures: dict[str, Shown] = {}  # by their ids

    def text(self, kind: str, text: str) -> None:
        """Show as much of the text as there is room for."""
        room = MOST_CHARACTERS - self.characters
        if text and room > 0:
            self.emit(kind, text[:room])
        self.characters += len(text)
        if len(text) > room:
            self._overflow()

    def display(self, *values: object) -> None:
        """Show each value in the richest form that it offers."""
        for value in values:
            if not isinstance(value, Demo) and not (html := _html(value)):
                self.text("code" if isinstance(value, Listing) else "result", _plain(value) + "\n")
                continue
            self.displays += 1
            if self.displays > MOST_DISPLAYS:
                self._overflow()
            elif isinstance(value, Demo):
                if type(value).__module__ == "__main__":
                    _cell_classes[value.name] = type(value)
                self.emit("html", figure_html(value, self.figure_ids))
                self.figures[self.figure_ids[-1]] = Shown(value)
            else:
                self.emit("html", html)

    def _overflow(self) -> None:
        if not self.full:
            self.emit("stderr", _("The rest of the output is too long to show."))
        self.full = True


class Stream(io.TextIOBase):
    """Stands in for stdout or stderr."""

    def __init__(self, outputs: Outputs, kind: str) -> None:
        self.outputs, self.kind = outputs, kind

    def write(self, text: str) -> int:
        self.outputs.text(self.kind, text)
        return len(text)


def run(source: str, name: str, namespace: dict[str, Any], outputs: Outputs) -> bool:
    """Run a cell that tracebacks call `name`, show its last value, and say if all went well."""
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    namespace["display"] = outputs.display
    before = WIDGETS.set(False)  # The build, too, runs cells as the site does.
    try:
        with redirect_stdout(Stream(outputs, "stdout")), redirect_stderr(Stream(outputs, "stderr")):
            value = _evaluate(source, name, namespace)
            if value is not None and not source.rstrip().endswith(";"):
                outputs.display(value)
    except BaseException as error:  # Not even exit() may end the page's Python.
        outputs.emit("error", _traceback(error))
        return False
    finally:
        WIDGETS.reset(before)
    return True


def _evaluate(source: str, name: str, namespace: dict[str, Any]) -> object:
    module = ast.parse(source, name)
    last = module.body[-1] if module.body else None
    if isinstance(last, ast.Expr):
        module.body.pop()
    exec(compile(module, name, "exec"), namespace)
    if isinstance(last, ast.Expr):
        return eval(compile(ast.Expression(last.value), name, "eval"), namespace)
    return None


def _html(value: Any) -> str:
    if isinstance(value, type):
        return ""
    bundle = value._repr_mimebundle_() if hasattr(value, "_repr_mimebundle_") else {}
    own = value._repr_html_() if hasattr(value, "_repr_html_") else None
    return str(bundle.get("text/html") or own or "")


def _plain(value: object) -> str:
    if type(value) in (dict, list, tuple, set):
        return pprint.pformat(value, width=79, sort_dicts=False)
    return repr(value)


def _traceback(error: BaseException) -> str:
    """The traceback, without the frames that run the cell."""
    if isinstance(error, ModuleNotFoundError) and error.name in ONLY_IN_JUPYTER:
        error.add_note(_("This page has only NumPy and dimredlib. Run the notebook in Jupyter."))
    report = traceback.TracebackException.from_exception(error)
    while report.stack and not report.stack[0].filename.startswith("<"):
        del report.stack[0]
    for frame in report.stack:
        frame.colno = None  # Carets under a line are nonsense once a phone has wrapped it.
    text = re.sub(r'(?m)^(  File ").*/site-packages/', r"\1", "".join(report.format()))
    if len(text) > MOST_CHARACTERS:
        return f"{text[: MOST_CHARACTERS // 2]}\n…\n{text[-MOST_CHARACTERS // 2 :]}"
    return text
