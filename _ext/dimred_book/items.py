"""Theorems, proofs and problems, which carry the textbook's numbers, and the links to them.

The directives are those that JupyterLab's MyST renderer knows. A number is never counted:
it is the item's `:enumerator:`.
"""

from html import escape

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.domains import Domain
from sphinx.util.docutils import SphinxDirective
from sphinx.writers.html5 import HTML5Translator

from dimredlib.i18n import N_, _

HEADINGS = {
    "definition": N_("Definition {number}"),
    "lemma": N_("Lemma {number}"),
    "proposition": N_("Proposition {number}"),
    "theorem": N_("Theorem {number}"),
    "corollary": N_("Corollary {number}"),
    "example": N_("Example {number}"),
    "remark": N_("Remark {number}"),
    "exercise": N_("Problem {number}"),
    "proof": N_("Proof"),
}


class Item(SphinxDirective):
    """`prf:theorem` and its kin, `prf:proof` and `exercise`."""

    has_content = True
    optional_arguments = 1
    final_argument_whitespace = True
    option_spec = {
        "label": directives.unchanged_required,
        "enumerator": directives.unchanged_required,
        "class": directives.class_option,
        "nonumber": directives.flag,
    }

    def run(self) -> list[nodes.Node]:
        kind = self.name.removeprefix("prf:")
        if ("enumerator" in self.options) == ("nonumber" in self.options):
            raise self.error("Give either :enumerator: or :nonumber:, or JupyterLab will count.")
        heading = _(HEADINGS[kind]).format(number=self.options.get("enumerator", "")).strip()
        item = nodes.container(classes=["item", kind, *self.options.get("class", [])])
        self.set_source_info(item)
        item += self.title(heading)
        self.state.nested_parse(self.content, self.content_offset, item)
        if label := self.options.get("label"):
            item["names"].append(label)
            self.state.document.note_explicit_target(item)
            self.env.metadata[self.env.docname].setdefault("dimred_items", {})[label] = heading
        return [item]

    def title(self, heading: str) -> nodes.paragraph:
        title = nodes.paragraph(classes=["item-title"])
        title += nodes.inline(text=heading, classes=["item-number"])
        name = "".join(self.arguments)
        if words := name.rstrip("★ 　"):
            content, _messages = self.state.inline_text(words, self.lineno)
            title += [nodes.Text(" "), nodes.inline("", "", *content, classes=["item-name"])]
        if stars := name.count("★"):
            meaning = escape(_("Difficulty {stars}").format(stars=stars))
            mark = f' <span class="stars" role="img" aria-label="{meaning}" title="{meaning}">'
            title += nodes.raw("", f"{mark}{'★' * stars}</span>", format="html")
        if "core" in self.options.get("class", []):
            title += [nodes.Text(" "), nodes.inline(text=_("Core for exams"), classes=["badge"])]
        return title


class ProofDomain(Domain):
    name = "prf"
    label = "Theorems and proofs"
    directives = {kind: Item for kind in HEADINGS if kind != "exercise"}

    def resolve_any_xref(self, *arguments: object) -> list[tuple[str, nodes.Element]]:
        return []


class Dropdown(nodes.General, nodes.Element):
    """A folded admonition. Its first child is a `Summary`."""


class Summary(nodes.General, nodes.TextElement):
    """The line that stays visible."""


def fold_dropdowns(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Use the browser's own <details>, which needs no script and which Find in page opens."""
    for box in reversed(list(doctree.findall(nodes.admonition))):
        if "dropdown" in box["classes"]:
            title, *content = box.children
            box.replace_self(Dropdown("", Summary("", "", *title.children), *content))


def allow_links_to_labels(app: Sphinx, doctree: nodes.document) -> None:
    """Let `page.ipynb#label`, the form that works in JupyterLab, reach any label."""
    anchors = app.env.metadata[app.env.docname].setdefault("myst_slugs", {})
    for name, explicit in doctree.nametypes.items():
        if explicit and doctree.nameids.get(name):
            anchors[name] = (0, doctree.nameids[name], name)


def link_to_scenes(app: Sphinx, doctree: nodes.document) -> None:
    """Pass `page.ipynb#demo=NAME&scene=ID` through: the page's script reads that fragment."""
    for link in list(doctree.findall(pending_xref)):
        page, fragment = link["reftarget"], link.get("reftargetid") or ""
        if page.startswith("demo="):
            page, fragment = app.env.docname, page
        if fragment.startswith("demo="):
            address = f"{app.builder.get_relative_uri(app.env.docname, page)}#{fragment}"
            link.replace_self(
                nodes.reference("", "", *link.children, refuri=address, internal=True)
            )


def register_tag(app: Sphinx, node: type[nodes.Element], tag: str, css_class: str) -> None:
    def visit(writer: HTML5Translator, element: nodes.Element) -> None:
        writer.body.append(writer.starttag(element, tag, CLASS=css_class))

    def depart(writer: HTML5Translator, element: nodes.Element) -> None:
        writer.body.append(f"</{tag}>")

    app.add_node(node, html=(visit, depart))


def setup(app: Sphinx) -> None:
    app.add_domain(ProofDomain)
    app.add_directive("exercise", Item)
    register_tag(app, Dropdown, "details", "admonition")
    register_tag(app, Summary, "summary", "admonition-title")
    app.connect("doctree-read", allow_links_to_labels, priority=900)
    app.connect("doctree-read", link_to_scenes)
    app.connect("doctree-resolved", fold_dropdowns)
