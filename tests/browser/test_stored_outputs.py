"""Each runnable cell of the book gives on the site what Jupyter gave when it was stored."""

import json

import pytest

from dimredlib.live.demo import SPEC
from tests.browser.sample import Cell
from tools.files import CHAPTERS, ROOT

QUICK = "3-2-maximum-variance.ipynb"
NOT_RUNNABLE = {"needs-jupyter", "remove-input", "remove-cell"}


def runnable(path):
    return [
        cell
        for cell in json.loads(path.read_bytes())["cells"]
        if cell["cell_type"] == "code" and not NOT_RUNNABLE & {*cell["metadata"].get("tags", [])}
    ]


def stored(cell):
    """The text and the names of the demos in a cell's outputs."""
    text, names = "", []
    for output in cell["outputs"]:
        data = output.get("data", {})
        if SPEC in data:
            names.append(data[SPEC]["name"])
        elif "text/html" not in data:
            text += "".join(output.get("text") or data["text/plain"])
    return text, names


@pytest.mark.parametrize(
    "path",
    [
        pytest.param(
            path,
            id=path.relative_to(ROOT).as_posix(),
            marks=() if path == CHAPTERS / QUICK else pytest.mark.exhaustive,
        )
        for path in sorted([*CHAPTERS.glob("*.ipynb"), *CHAPTERS.glob("ja/*.ipynb")])
        if runnable(path)
    ],
)
def test_cells_give_their_stored_outputs(path, open_live, until_live):
    page = open_live(f"{'ja/' * (path.parent.name == 'ja')}chapters/{path.stem}.html")
    page.evaluate(
        "document.querySelectorAll('.admonition, .hide').forEach((box) => box.open = true)"
    )
    differences = []
    for source in runnable(path):
        cell = Cell(page, source["id"])
        cell.run()
        text = "".join(cell.output.locator(".dimred-text").all_text_contents())
        names = cell.output.locator("figure").evaluate_all("all => all.map((f) => f.dataset.demo)")
        expected_text, expected_names = stored(source)
        # IPython breaks long lists at other places than pprint does.
        if ("".join(text.split()), names) != ("".join(expected_text.split()), expected_names):
            differences.append(
                f"{''.join(source['source'])}\n-- stored:\n{expected_text}\n-- site:\n{text}"
            )
    assert not differences, "\n\n".join(differences)
    until_live(page)
