"""The book's pages, as the tests of its structure read them."""

import json
import re
from functools import cache

import yaml

from tools.files import CHAPTERS, ROOT

TOC = yaml.safe_load((ROOT / "_toc.yml").read_text(encoding="utf-8"))
FILES = [TOC["root"], *(entry["file"] for part in TOC["parts"] for entry in part["chapters"])]
PAGES = [file.removeprefix("chapters/") for file in FILES]
FOLDERS = {"en": CHAPTERS, "ja": CHAPTERS / "ja"}

JAPANESE = re.compile(r"[　-ヿ一-鿿＀-￯]")
LINK = re.compile(r"\[([^\[\]]*)\]\(([^()\s]+)\)")
DIRECTIVE = re.compile(r"^ *[:`]{3,}\{([\w:-]+)\}(.*)\n((?: *:\w+:.*\n)*)", re.MULTILINE)


@cache
def cells(page, edition):
    """A page's cells, each with its source as one string."""
    notebook = json.loads((FOLDERS[edition] / f"{page}.ipynb").read_text(encoding="utf-8"))
    return [cell | {"source": "".join(cell["source"])} for cell in notebook["cells"]]


def text(page, edition):
    return "\n\n".join(c["source"] for c in cells(page, edition) if c["cell_type"] == "markdown")


def without_code(markdown):
    markdown = re.sub(r"^(`{3,})\w*\n.*?^\1$", "", markdown, flags=re.MULTILINE | re.DOTALL)
    return re.sub(r"(?<!`)`[^`\n]+`", "", markdown)


def prose(markdown):
    """Markdown without its code and its mathematics."""
    return re.sub(r"(?<!\\)(\$\$?).+?(?<!\\)\1", "x", without_code(markdown), flags=re.DOTALL)


def directives(markdown):
    """Each directive as (name, title, options)."""
    return [
        (name, title.strip(), dict(re.findall(r":(\w+): *(.*?) *$", options, re.MULTILINE)))
        for name, title, options in DIRECTIVE.findall(markdown + "\n")
    ]


def items(page, edition):
    """The labeled items of a page: label → (kind, number)."""
    return {
        options["label"]: (name.removeprefix("prf:"), options.get("enumerator"))
        for name, _title, options in directives(text(page, edition))
        if "label" in options
    }


def labels(page, edition):
    targets = re.findall(r"^\(([\w-]+)\)=$", text(page, edition), re.MULTILINE)
    return [*targets, *items(page, edition)]


def demos(cell):
    """The names of the demos that a code cell shows."""
    bundles = [output.get("data", {}) for output in cell.get("outputs", [])]
    specs = [bundle.get("application/vnd.dimred.demo+json") for bundle in bundles]
    return [spec["name"] for spec in specs if spec]
