"""Links for the items and sections that docstrings cite. A notebook's output can only name them."""

import re

from docutils import nodes
from sphinx.application import Sphinx

from dimredlib.i18n import _


def addresses(app: Sphinx, docname: str) -> dict[str, str]:
    """From this page, the address of everything that can be cited, by its name in the text."""
    found = {}
    for label, (page, anchor) in app.env.domaindata["std"]["anonlabels"].items():
        name = app.env.metadata.get(page, {}).get("dimred_items", {}).get(label)
        if section := re.fullmatch(r"sec-(\d+)-(\d+)", label):
            name = _("Section {number}").format(number=".".join(section.groups()))
        if name:
            found[name] = f"{app.builder.get_relative_uri(docname, page)}#{anchor}"
    return found


def link_citations(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    manuals = [raw for raw in doctree.findall(nodes.raw) if "dimred-manual" in raw.astext()]
    if manuals and (known := addresses(app, docname)):
        cited = re.compile(rf"(?<!\d)(?:{'|'.join(map(re.escape, known))})(?!\d)")
        for raw in manuals:
            html = cited.sub(lambda name: f'<a href="{known[name[0]]}">{name[0]}</a>', raw.astext())
            raw.children = [nodes.Text(html)]


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", link_citations)
