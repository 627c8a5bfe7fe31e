"""Turns a notebook's stored demos into real first frames, and gives its code cells buttons."""

import ast
import json
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.writers.html5 import HTML5Translator

from dimredlib.i18n import _
from dimredlib.live.cells import figure_html, from_spec
from dimredlib.live.demo import SPEC
from dimredlib.live.text import tag

PLACEHOLDER = "<!-- demo -->"


class Markup(nodes.General, nodes.Element):
    """HTML that, unlike a raw node, stays out of the search index."""


def write_markup(translator: HTML5Translator, node: Markup) -> None:
    """Write a `Markup` node."""
    translator.body.append(node["html"])
    raise nodes.SkipNode


def note_cells(app: Sphinx, docname: str, source: list[str]) -> None:
    """Before parsing, move each cell's id and demos to its metadata, which myst-nb keeps."""
    if not str(app.env.doc2path(docname)).endswith(".ipynb"):
        return
    notebook = json.loads(source[0])
    runnable = []
    for cell in notebook["cells"]:
        if cell["cell_type"] != "code":
            continue
        specs = []
        for output in cell["outputs"]:
            if SPEC in output.get("data", {}):
                specs.append(output["data"][SPEC])
                output["data"] = {"text/html": PLACEHOLDER}
        code = "".join(cell["source"])
        only_demo = bool(specs) and _is_one_call(code)
        defines = not only_demo or code.startswith("import")
        if defines and "needs-jupyter" not in cell["metadata"].get("tags", []):
            runnable.append(code)
        for spec in specs:
            if "defined_by" in spec:
                spec["defined_by"] = list(runnable)
        noted = {"id": cell["id"], "specs": specs, "only_demo": only_demo, "defines": defines}
        cell["metadata"]["dimred"] = noted
    source[0] = json.dumps(notebook)


def _is_one_call(source: str) -> bool:
    """Whether a cell is a single expression, apart from imports and the language line."""
    body = [line for line in ast.parse(source).body if not isinstance(line, ast.Import)]
    body = [line for line in body if not ast.unparse(line).startswith("dr.set_language(")]
    return len(body) == 1 and isinstance(body[0], ast.Expr)


def enliven(app: Sphinx, doctree: nodes.document) -> None:
    """After parsing, put in the figures and the cells' bars."""
    ids: list[str] = []
    page = app.env.metadata[app.env.docname]
    for cell in list(doctree.findall(nodes.container)):
        noted = cell.attributes.get("cell_metadata", {}).get("dimred")
        if not noted:
            continue
        places = [raw for raw in cell.findall(nodes.raw) if raw.astext() == PLACEHOLDER]
        for place, spec in zip(places, noted["specs"], strict=False):
            demo = from_spec(spec)
            place.replace_self(Markup(html=figure_html(demo, ids)))
            if "embed" in demo.tools or demo.data is None:
                default = {key: spec[key] for key in ("name", "defined_by") if key in spec}
                page.setdefault("dimred_demos", {})[demo.name] = default
            if demo.scenes:
                page["dimred_scenes"] = True
        if noted["defines"]:  # Later cells may need it.
            cell["classes"].append("dimred-defines")
        parts = list(cell.findall(nodes.container))
        for code in (part for part in parts if "cell_input" in part["classes"]):
            code += Markup(html=_bar(app, cell, noted))
            if noted["only_demo"]:  # The figure is the point; its one line of code goes below.
                cell["classes"].append("dimred-only-demo")
                code.parent.remove(code)
                cell.append(code)


def _bar(app: Sphinx, cell: nodes.Element, noted: dict[str, Any]) -> str:
    if "needs-jupyter" in cell["cell_metadata"].get("tags", []):
        docname = app.env.docname
        address = f"{'../' * docname.count('/')}_sources/{docname}.ipynb"
        sentence = tag("span", _("This cell needs Jupyter."))
        link = tag("a", _("Download the notebook"), href=address, download=True)
        return str(tag("div", sentence, link, class_="dimred-bar dimred-needs-jupyter"))

    def button(name: str, label: str, hidden: bool = False) -> str:
        return tag("button", label, type="button", name=name, class_="dimred-button", hidden=hidden)

    return str(
        tag(
            "div",
            button("run", _("Run")),
            button("stop", _("Stop"), hidden=True),
            button("restore", _("Restore the original"), hidden=True),
            tag("span", role="status"),
            class_="dimred-bar",
            data_cell=noted["id"],
        )
    )
