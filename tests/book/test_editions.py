"""The Japanese edition cannot drift from the English one."""

import ast
import re
from collections import defaultdict
from string import Formatter

import pytest

from tests.book import pages
from tests.book.pages import JAPANESE, PAGES
from tools import catalogs
from tools.files import ROOT

LANGUAGE_LINE = re.compile(r'^dr\.set_language\("ja"\)$', re.MULTILINE)


def outline(markdown):
    """What a translation of some Markdown must keep."""
    text = pages.without_code(markdown)
    addresses = {address for _words, address in pages.LINK.findall(pages.prose(markdown))}
    return {
        "headings": re.findall(r"^(#+ |\([\w-]+\)=$)", text, re.MULTILINE),
        "items": [(name, title.count("★"), rest) for name, title, rest in pages.directives(text)],
        "equations": [
            "".join(latex.split()).rstrip(".,")
            for latex in re.findall(r"\$\$(.+?)\$\$", text, re.S)
        ],
        "links": {address.removeprefix("../") for address in addresses},
    }


def same_code(english, japanese):
    """Whether two syntax trees are equal, except where a string has been put into Japanese."""
    strings = ast.Constant | ast.JoinedStr
    if isinstance(japanese, strings) and JAPANESE.search(ast.unparse(japanese)):
        ours, theirs = (
            [part for part in getattr(string, "values", []) if isinstance(part, ast.FormattedValue)]
            for string in (english, japanese)
        )
        return (
            isinstance(english, strings)
            and len(ours) == len(theirs)
            and all(any(same_code(field, other) for other in theirs) for field in ours)
        )
    if type(english) is not type(japanese):
        return False
    if isinstance(english, list):
        return len(english) == len(japanese) and all(map(same_code, english, japanese))
    if isinstance(english, ast.AST):
        return all(same_code(getattr(english, f), getattr(japanese, f)) for f in english._fields)
    return english == japanese


def cell_pairs(page, kind):
    pairs = zip(pages.cells(page, "en"), pages.cells(page, "ja"), strict=True)
    return [(english, japanese) for english, japanese in pairs if english["cell_type"] == kind]


@pytest.mark.parametrize("page", PAGES)
class TestMirror:
    def test_cells_have_the_same_ids_and_tags(self, page):
        english, japanese = (
            [(cell["cell_type"], cell["id"], cell["metadata"]) for cell in pages.cells(page, code)]
            for code in ("en", "ja")
        )
        assert japanese == english

    def test_text_has_the_same_headings_items_equations_and_links(self, page):
        for english, japanese in cell_pairs(page, "markdown"):
            assert outline(japanese["source"]) == outline(english["source"]), english["source"][:80]

    def test_text_is_translated(self, page):
        for english, japanese in cell_pairs(page, "markdown"):
            if len(re.findall(r"[a-z]{3,} ", pages.prose(english["source"]))) > 3:
                assert JAPANESE.search(japanese["source"]), japanese["source"][:80]

    def test_code_and_demos_are_the_same(self, page):
        pairs = cell_pairs(page, "code")
        assert not pairs or LANGUAGE_LINE.search(pairs[0][1]["source"])
        for english, japanese in pairs:
            code = LANGUAGE_LINE.sub("", japanese["source"])
            assert same_code(ast.parse(english["source"]), ast.parse(code)), code
            assert pages.demos(japanese) == pages.demos(english)


@pytest.mark.parametrize(
    ("japanese", "same"),
    [
        ('print(f"{b} の {a:.1f}", kind="x")  # 注', True),
        ('print(f"{b} の {a:.2f}", kind="x")', False),
        ('print(f"{a:.1f} の", kind="x")', False),
        ('print(f"{b} の {a:.1f}", kind="y")', False),
    ],
)
def test_only_comments_and_display_strings_may_differ(japanese, same):
    assert same_code(ast.parse('print(f"{a:.1f} of {b}", kind="x")'), ast.parse(japanese)) is same


@pytest.mark.parametrize(
    ("old", "new"), [("x^2", "x^3"), ("3.4", "3.5"), ("##", "#"), ("-a", "-b")]
)
def test_a_changed_outline_is_noticed(old, new):
    markdown = "## A\n:::{prf:theorem} T\n:enumerator: 3.4\n$$x^2$$ [a](#label-a)\n:::"
    assert outline(markdown.replace(old, new)) != outline(markdown)


@pytest.fixture(scope="module")
def messages():
    return {*catalogs.marked([ROOT / "dimredlib", ROOT / "_ext"]), *catalogs.docstrings()}


def test_every_message_is_translated(messages):
    assert sorted(messages - catalogs.merged().keys()) == []


def test_no_translation_has_outlived_its_message(messages):
    assert sorted(catalogs.merged().keys() - messages) == []


def test_a_message_has_one_translation():
    forms = defaultdict(dict)
    for path in catalogs.FOLDER.glob("*.po"):
        for english, japanese in catalogs.read(path).items():
            forms[english][japanese] = path.name
    assert {english: found for english, found in forms.items() if len(found) > 1} == {}


def test_translations_keep_their_placeholders():
    def placeholders(message):
        if not re.search(r"\{[a-z_]\w*[}:!.]", message, re.IGNORECASE):
            return set()
        return {tuple(field) for _text, *field in Formatter().parse(message) if field[0]}

    translations = catalogs.merged().items()
    assert [pair for pair in translations if placeholders(pair[0]) != placeholders(pair[1])] == []
