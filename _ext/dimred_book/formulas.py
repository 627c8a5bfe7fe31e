"""Mathematics, typeset by npm's KaTeX while the book is built."""

import re
import shutil
from collections.abc import Callable
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util import logging
from sphinx.writers.html5 import HTML5Translator
from sphinxcontrib import katex

from dimred_book.editions import ROOT

KATEX = ROOT / "node_modules" / "katex" / "dist"
logger = logging.getLogger(__name__)

Visitor = Callable[[HTML5Translator, nodes.Element], None]


def configure(app: Sphinx, config: Config) -> None:
    if not KATEX.exists():
        raise SystemExit("The build needs the npm packages: run `npm ci`, or `make book`.")
    config.katex_prerender = True
    config.katex_js_path = str(KATEX / "katex.min.js")
    config.katex_css_path = "katex/katex.css"
    config.html_math_renderer = "checked-katex"
    katex.KATEX_DEFAULT_OPTIONS.update(throwOnError=True, strict=False)
    katex.STARTUP_TIMEOUT = katex.RENDER_TIMEOUT = 60  # a busy machine is no error


def checked(visit: Visitor) -> Visitor:
    """Report a faulty formula with its place, and go on to find the others."""

    def visit_or_warn(writer: HTML5Translator, node: nodes.Element) -> None:
        start = len(writer.body)
        try:
            visit(writer, node)
        except katex.KaTeXError as error:
            logger.warning("%s in %s", error, node.astext(), location=node)
            writer.body[start:] = [f"<code>{writer.encode(node.astext())}</code>"]
            raise nodes.SkipNode from error

    return visit_or_warn


def keep_punctuation(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Tie a formula to the stop or comma after it, which could otherwise open the next line."""
    for formula in list(doctree.findall(nodes.math)):
        parent = formula.parent
        at = parent.index(formula)
        after = parent[at + 1] if at + 1 < len(parent) else None
        if isinstance(after, nodes.Text) and (stop := re.match(r"[.,;:?!)、。）」]+", after)):
            tied = nodes.inline("", "", formula, nodes.Text(stop[0]), classes=["unbroken"])
            parent[at : at + 2] = [tied, nodes.Text(after[stop.end() :])]


def copy_fonts(app: Sphinx) -> None:
    """Ship KaTeX's style sheet with only the WOFF2 fonts, which every browser reads."""
    folder = Path(app.outdir) / "_static" / "katex"
    older = shutil.ignore_patterns("*.ttf", "*.woff")
    shutil.copytree(KATEX / "fonts", folder / "fonts", ignore=older, dirs_exist_ok=True)
    shutil.copy(KATEX.parent / "LICENSE", folder / "LICENSE.txt")
    css = (KATEX / "katex.min.css").read_text(encoding="utf-8")
    css = re.sub(r",url\([^)]+\.(woff|ttf)\) format\([^)]+\)", "", css)
    (folder / "katex.css").write_text(css, encoding="utf-8")


def setup(app: Sphinx) -> None:
    app.setup_extension("sphinxcontrib.katex")
    app.add_html_math_renderer(
        "checked-katex",
        inline_renderers=(checked(katex.html_visit_math), None),
        block_renderers=(checked(katex.html_visit_displaymath), None),
    )
    app.connect("config-inited", configure)
    app.connect("builder-inited", copy_fonts)
    app.connect("doctree-resolved", keep_punctuation)
