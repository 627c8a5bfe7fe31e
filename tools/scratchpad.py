"""A real JupyterLab with one cell to run code in, for tests and benchmarks."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Protocol

import nbformat

from tools import lab

READY = """() => window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status
  === "idle" && document.querySelector(".jp-CodeCell")"""
RUN = """async (source) => {
  const notebook = jupyterapp.shell.currentWidget.content;
  notebook.activeCellIndex = 0;
  notebook.activeCell.model.sharedModel.setSource(source);
  notebook.activeCell.inputHidden = true;
  await jupyterapp.commands.execute("notebook:run-cell");
}"""


class Page(Protocol):
    """A browser tab: Playwright's, or the benchmark's."""

    def goto(self, url: str) -> object: ...

    def evaluate(self, expression: str, arg: Any = None) -> Any: ...

    def wait_for_function(self, expression: str, *, timeout: float) -> object: ...


@contextmanager
def scratchpad(page: Page) -> Iterator[None]:
    """Open an empty notebook in the page, served as `make lab` serves it."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        path = Path(folder) / "scratch.ipynb"
        kernel = {"name": "python3", "display_name": "Python 3"}
        cells = [nbformat.v4.new_code_cell("")]
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)
        with lab.running(path) as address:
            page.goto(address)
            page.wait_for_function(READY, timeout=120_000)
            yield


def run(page: Page, source: str) -> None:
    """Replace the cell's code and run it."""
    page.evaluate(RUN, source)
