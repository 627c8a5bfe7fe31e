"""The Sphinx extension that makes the built book live: Python in the browser, demos and cells."""

import shutil
from pathlib import Path
from typing import Any

from docutils import nodes
from jinja2 import Template
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.typing import ExtensionMetadata

from dimred_site import notebooks, runtime, scripts
from dimred_site.archives import digest, write
from dimred_site.interpreter import python_folder
from dimred_site.paths import HERE
from dimredlib.i18n import _
from dimredlib.live.cells import figure_html, from_spec


def name_edition(app: Sphinx, config: Config) -> None:
    """Name the code that the pages will run. When the name changes, every page is rebuilt."""
    own = {path.name: path.read_bytes() for path in HERE.glob("*.py")}
    config.dimred_edition = digest(runtime.library_files() | scripts.files() | own)


def static_folder(app: Sphinx) -> str:
    """Named after the edition, so that no browser joins a new page with scripts it has cached."""
    return f"live/{app.config.dimred_edition}"


def prepare(app: Sphinx) -> None:
    """Write the scripts and the runtime, which both editions share."""
    if app.builder.format != "html":
        return
    out = Path(app.outdir)
    if (out / "_static/live").exists():
        shutil.rmtree(out / "_static/live")
    write(scripts.files(), out / "_static" / static_folder(app))
    runtime.install(runtime.library_files(), (out / app.config.dimred_root / "runtime").resolve())
    for stylesheet in ("view.css", "site.css"):
        app.add_css_file(f"{static_folder(app)}/{stylesheet}", priority=600)
    app.add_js_file(f"{static_folder(app)}/start.js", loading_method="defer")


def page_with_scenes(app: Sphinx, page: str, direction: int) -> str | None:
    """The address of the nearest page with scenes, before (1) or after (2) this one."""
    relations = app.builder.relations  # type: ignore[attr-defined]
    other = page
    while other := relations.get(other, [None] * 3)[direction]:
        if app.env.metadata[other].get("dimred_scenes"):
            return app.builder.get_relative_uri(page, other)
    return None


def settings(app: Sphinx, page: str) -> str:
    """What a page's scripts need to know."""
    up = "../" * page.count("/")
    return scripts.settings_text(
        {
            "page": page.rpartition("/")[2],
            "language": app.config.language,
            "root": f"./{up}{app.config.dimred_root}",
            "embeds": f"./{up}embed/",
            "previousScenes": page_with_scenes(app, page, 1),
            "nextScenes": page_with_scenes(app, page, 2),
            "python": python_folder().name,
            "edition": app.config.dimred_edition,
        }
    )


def add_settings(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    """Write the settings into a page."""
    app.add_js_file("", body=settings(app, page), type="application/json", id="dimred-settings")


def write_embeds(app: Sphinx, error: Exception | None) -> None:
    """Write a page for each of the book's demos by itself, for other sites to show in a frame."""
    if error or app.builder.format != "html":
        return
    template = Template((HERE / "embed.html").read_text(encoding="utf-8"))
    pages = app.env.metadata.values()
    specs = {name: spec for page in pages for name, spec in page.get("dimred_demos", {}).items()}
    for name, spec in specs.items():
        demo = from_spec(spec)
        html = template.render(
            language=app.config.language,
            title=_(demo.title),
            book=app.config.html_title,
            folder=f"../_static/{static_folder(app)}",
            settings=settings(app, f"embed/{name}"),
            figure=figure_html(demo, []),
        )
        write({f"embed/{name}.html": html.encode()}, Path(app.outdir))


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the extension. `dimred_book` defines `dimred_root`, the way to the site's root."""
    app.add_config_value("dimred_edition", "", "env")
    app.add_node(notebooks.Markup, html=(notebooks.write_markup, None))
    app.connect("config-inited", name_edition)
    app.connect("builder-inited", prepare)
    app.connect("source-read", notebooks.note_cells)
    app.connect("doctree-read", notebooks.enliven, priority=600)
    app.connect("html-page-context", add_settings)
    app.connect("build-finished", write_embeds)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
