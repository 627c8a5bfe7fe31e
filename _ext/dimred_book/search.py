"""What Sphinx's search indexes: the prose, and Japanese as pairs of characters."""

import re

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.search import SearchLanguage

JAPANESE = "々ぁ-ゖァ-ヺー一-鿿"


class Bigrams(SearchLanguage):
    """Japanese has no spaces, and a word splitter cuts technical terms unpredictably."""

    lang = "ja"
    language_name = "Japanese"
    js_splitter_code = f"""
var splitQuery = (query) =>
  (query.normalize("NFKC").match(/[{JAPANESE}]+|\\w+/g) ?? []).flatMap((run) =>
    /^\\w/.test(run) || run.length === 1
      ? [run]
      : [...run.slice(1)].map((second, i) => run[i] + second));
"""

    def split(self, input: str) -> list[str]:
        words = re.findall(r"\w+", input, re.ASCII)
        for run in re.findall(f"[{JAPANESE}]+", input):
            words += [*run, *(run[i : i + 2] for i in range(len(run) - 1))]
        return words

    def stem(self, word: str) -> str:
        return word.lower()

    def word_filter(self, word: str) -> bool:
        return True


class ProseIndexingBuilder(StandaloneHTMLBuilder):
    """The HTML builder, except that LaTeX is not indexed."""

    def index_page(self, pagename: str, doctree: nodes.document, title: str) -> None:
        prose = doctree.deepcopy()
        for node in list(prose.findall(nodes.Element)):
            if isinstance(node, nodes.math | nodes.math_block):
                node.children = []
        super().index_page(pagename, prose, title)


def setup(app: Sphinx) -> None:
    app.add_search_language(Bigrams)
    app.add_builder(ProseIndexingBuilder, override=True)
