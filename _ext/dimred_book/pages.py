"""The page around the text: the theme, its words, and only the files that it needs."""

import shutil
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config

from dimred_book.editions import ROOT
from dimredlib.i18n import N_, _

WORDS = {
    "skip": N_("Skip to the text"),
    "contents": N_("Contents"),
    "search": N_("Search the book"),
    "dark": N_("Dark mode"),
    "notebook": N_("Download notebook"),
    "neighbors": N_("Previous and next page"),
    "previous": N_("Previous page"),
    "next": N_("Next page"),
    "copy": N_("Copy code"),
    "copied": N_("Code copied"),
    "search_needs_script": N_("Search needs JavaScript."),
}
FONTS = {
    "source-serif-4": ["400-normal", "400-italic", "600-normal"],
    "source-sans-3": ["400-normal", "600-normal"],
}
REPLACED_STYLES = ("pygments.css", "mystnb.")
SEARCH_SCRIPTS = (
    "documentation_options.js",
    "doctools.js",
    "sphinx_highlight.js",
    "translations.js",
)


def drop_theme_options(app: Sphinx, config: Config) -> None:
    """Jupyter Book fills these in for its default theme."""
    config.html_theme_options = {}


def copy_fonts(app: Sphinx) -> None:
    folder = Path(app.outdir) / "_static" / "fonts"
    folder.mkdir(parents=True, exist_ok=True)
    for family, faces in FONTS.items():
        package = ROOT / "node_modules" / "@fontsource" / family
        shutil.copy(package / "LICENSE", folder / f"{family}-LICENSE.txt")
        for face in faces:
            shutil.copy(package / "files" / f"{family}-latin-{face}.woff2", folder)


def forget_widgets(app: Sphinx, doctree: nodes.document) -> None:
    """A stock widget needs a kernel: load no script for it, and do not print its repr."""
    app.env.nb_metadata[app.env.docname].pop("js_files", None)  # type: ignore[attr-defined]
    for output in list(doctree.findall(nodes.literal_block)):
        if "text_plain" in output["classes"] and output.astext().startswith("interactive("):
            output.parent.children = []


def number_sections(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Give each section an anchor that is the same in both editions."""
    for number, section in enumerate(doctree.findall(nodes.section)):
        section["ids"].append(f"part-{number}")


def describe_figures(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for image in doctree.findall(nodes.image):
        if not image.get("alt"):
            image["alt"] = _("The figure that the code above draws")


def fill_context(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    def without(files: list[Any], names: tuple[str, ...]) -> list[Any]:
        return [file for file in files if not Path(file.filename).name.startswith(names)]

    context["words"] = {key: _(text) for key, text in WORDS.items()}
    context["other_edition"] = app.config.dimred_root or "ja/"
    context["css_files"][:] = without(context["css_files"], REPLACED_STYLES)
    if page != "search":
        context["script_files"][:] = without(context["script_files"], SEARCH_SCRIPTS)


def setup(app: Sphinx) -> None:
    app.add_html_theme("dimred", str(Path(__file__).parent / "theme"))
    app.add_js_file("theme.js", loading_method="defer")
    app.connect("config-inited", drop_theme_options)
    app.connect("builder-inited", copy_fonts)
    app.connect("doctree-read", forget_widgets)
    app.connect("doctree-resolved", number_sections)
    app.connect("doctree-resolved", describe_figures)
    app.connect("html-page-context", fill_context, priority=900)
