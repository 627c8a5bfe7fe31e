"""Mathematics, typeset by npm's KaTeX while the book is built.

KaTeX is reached through a pipe. sphinxcontrib-katex uses a socket, and on a busy machine it
sometimes connects before Node listens, which ends the build.
"""

import atexit
import json
import re
import shutil
import subprocess
from functools import cache
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.writers.html5 import HTML5Translator

from dimred_book.editions import ROOT

KATEX = ROOT / "node_modules" / "katex" / "dist"
logger = logging.getLogger(__name__)


@cache
def typesetter() -> subprocess.Popen[bytes]:
    command = ["node", str(Path(__file__).with_name("typeset.mjs"))]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    atexit.register(process.communicate)
    return process


@cache
def typeset(latex: str, displayed: bool) -> dict[str, str]:
    """KaTeX's answer: {"html": …} or {"error": …}."""
    process = typesetter()
    assert process.stdin and process.stdout
    process.stdin.write(json.dumps({"latex": latex, "displayMode": displayed}).encode() + b"\n")
    process.stdin.flush()
    return dict(json.loads(process.stdout.readline()))


def write_formula(writer: HTML5Translator, node: nodes.Element) -> None:
    """Write a formula, or report it with its place and go on to find other faulty ones."""
    displayed = isinstance(node, nodes.math_block)
    answer = typeset(node.astext(), displayed)
    if "error" in answer:
        logger.warning("%s in %s", answer["error"], node.astext(), location=node)
    html = answer.get("html") or f"<code>{writer.encode(node.astext())}</code>"
    if node.get("number"):
        html = f'<span class="eqno">({node["number"]})</span>{html}'
    tag = "div" if displayed else "span"
    writer.body.append(f"{writer.starttag(node, tag, '', CLASS='math')}{html}</{tag}>")
    raise nodes.SkipNode


def copy_fonts(app: Sphinx) -> None:
    """Ship KaTeX's style sheet with only the WOFF2 fonts, which every browser reads."""
    if not KATEX.exists():
        raise SystemExit("The build needs the npm packages: run `npm ci`, or `make book`.")
    folder = Path(app.outdir) / "_static" / "katex"
    older = shutil.ignore_patterns("*.ttf", "*.woff")
    shutil.copytree(KATEX / "fonts", folder / "fonts", ignore=older, dirs_exist_ok=True)
    shutil.copy(KATEX.parent / "LICENSE", folder / "LICENSE.txt")
    css = (KATEX / "katex.min.css").read_text(encoding="utf-8")
    css = re.sub(r",url\([^)]+\.(woff|ttf)\) format\([^)]+\)", "", css)
    (folder / "katex.css").write_text(css, encoding="utf-8")


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer("katex", (write_formula, None), (write_formula, None))
    app.add_css_file("katex/katex.css")
    app.connect("builder-inited", copy_fonts)
