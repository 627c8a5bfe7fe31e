"""The book has the textbook's items under the textbook's numbers, and its links lead to them."""

import re

import pytest

import dimredlib as dr
from tests.book import pages
from tests.book.pages import FOLDERS, PAGES

KINDS = {  # label prefix, directive, English, Japanese
    "def": ("definition", "Definition", "定義"),
    "lem": ("lemma", "Lemma", "補題"),
    "prop": ("proposition", "Proposition", "命題"),
    "thm": ("theorem", "Theorem", "定理"),
    "ex": ("example", "Example", "例"),
    "rem": ("remark", "Remark", "注意"),
    "prob": ("exercise", "Problem", "問題"),
}
TEXTBOOK = {
    "3-1-centering": "def-3-1 lem-3-2",
    "3-2-maximum-variance": "def-3-3 thm-3-4 thm-3-5 ex-3-6 prop-3-7 ex-3-8 prob-3-1",
    "3-3-svd": "prop-3-9 thm-3-10 prob-3-2",
    "3-4-choosing-the-dimension": "def-3-11 rem-3-12 prob-3-3 prob-3-5",
    "3-5-whitening": "def-3-13 prop-3-14 ex-3-15",
    "3-6-recommendation": "ex-3-16 rem-3-17 prob-3-6",
    "3-7-k-means": "def-3-18 thm-3-19 ex-3-20 prob-3-4",
    "3-8-random-projection": "thm-3-21 rem-3-22 prob-3-7",
}
NAMES = "|".join(name for _directive, *names in KINDS.values() for name in names)
MENTION = re.compile(rf"({NAMES})s?\s*([A-Z]?\d*\.\d+)")

both_editions = pytest.mark.parametrize("edition", FOLDERS)
every_page = pytest.mark.parametrize("page", PAGES)


@both_editions
def test_the_contents_list_exactly_the_notebooks(edition):
    assert sorted(path.stem for path in FOLDERS[edition].glob("*.ipynb")) == sorted(PAGES)


@both_editions
@pytest.mark.parametrize("page", TEXTBOOK)
def test_a_section_has_its_items_its_problems_its_goals_and_its_summary(page, edition):
    items = pages.items(page, edition)
    assert {label for label in items if "-3-" in label} == set(TEXTBOOK[page].split())
    assert sum(kind == "exercise" for kind, _number in items.values()) >= 3
    classes = {options.get("class") for *_, options in pages.directives(pages.text(page, edition))}
    assert classes >= {"goals", "summary"}


@pytest.mark.parametrize("page", TEXTBOOK)
def test_every_statement_is_proved_before_the_next_one(page):
    order = "".join(
        "P" if name == "prf:proof" else "S"
        for name, *_ in pages.directives(pages.text(page, "en"))
        if name in ("prf:proof", "prf:theorem", "prf:lemma", "prf:proposition")
    )
    assert re.fullmatch("P*(SP+)*", order)


def test_core_items_and_difficulties_are_marked():
    marked = {
        options["label"]: (title.count("★"), "core" in options.get("class", ""))
        for page in TEXTBOOK
        for _name, title, options in pages.directives(pages.text(page, "en"))
        if "label" in options
    }
    assert [marked[f"prob-3-{number}"][0] for number in range(1, 8)] == [1, 1, 2, 2, 2, 2, 2]
    assert all(marked[f"thm-3-{number}"][1] for number in (4, 10, 19, 21))


@both_editions
def test_labels_are_unique_and_agree_with_their_items(edition):
    labels = [label for page in PAGES for label in pages.labels(page, edition)]
    assert [label for label in labels if labels.count(label) > 1] == []
    for page in PAGES:
        for label, (kind, number) in pages.items(page, edition).items():
            if number:
                prefix, _, digits = label.partition("-")
                assert (kind, number) == (KINDS[prefix][0], digits.upper().replace("-", "."))


def fault_in_link(words, address, page, edition):
    file, _, label = address.partition("#")
    if file and not file.endswith(".ipynb"):
        return None
    target = file.removesuffix(".ipynb") or page
    if target not in PAGES:
        return "no such page"
    if scene := re.fullmatch(r"demo=(\w+)(?:-\d)?&scene=(.+)", label):
        ids = [each.id for each in dr.demos.demo_class(scene[1]).scenes]
        return None if scene[2] in ids else "no such scene"
    if label.startswith("demo="):  # the built pages' test looks for the figure
        return None
    if label and label not in pages.labels(target, edition):
        return f"no such label on {target}"
    _kind, number = pages.items(target, edition).get(label, (None, None))
    if mention := MENTION.search(words):
        if not number or mention[2] != number or mention[1] not in KINDS[label.split("-")[0]]:
            return "the text names another item"
    elif section := re.match(r"(?:Sections? |§ ?)?3\.(\d+)", words):
        if f"3.{section[1]}" != number and not target.startswith(f"3-{section[1]}-"):
            return "the text names another number"
    elif appendix := re.match(r"(?:Appendix|付録) ?([A-E])", words):
        return None if target.startswith(f"{appendix[1].lower()}-") else "another appendix"
    return None


@both_editions
@every_page
def test_links_lead_where_their_text_says(page, edition):
    links = pages.LINK.findall(pages.prose(pages.text(page, edition)))
    faults = {link: fault_in_link(*link, page, edition) for link in links}
    assert {link: fault for link, fault in faults.items() if fault} == {}


@pytest.mark.parametrize(
    "link",
    [
        ("Theorem 3.5", "#thm-3-4"),
        ("Lemma 3.4", "#thm-3-4"),
        ("Theorem 3.10", "#thm-3-10"),
        ("Section 3.4", "3-3-svd.ipynb"),
        ("the SVD", "svd.ipynb"),
        ("a scene", "#demo=rotating_projection&scene=absent"),
    ],
)
def test_a_wrong_link_is_noticed(link):
    assert fault_in_link(*link, "3-2-maximum-variance", "en")


@both_editions
@every_page
def test_an_item_on_another_page_is_linked_where_it_is_mentioned(page, edition):
    unlinked = []
    for cell in pages.cells(page, edition):
        if cell["cell_type"] == "markdown":
            words = re.sub(r"^(#+ |:{3,}\{).*", "", pages.prose(cell["source"]), flags=re.MULTILINE)
            linked = " ".join(address for _words, address in pages.LINK.findall(words))
            known = re.findall(r"[\w-]+", linked) + pages.labels(page, edition)
            for name, number in MENTION.findall(pages.LINK.sub("", words)):
                (prefix,) = (prefix for prefix, names in KINDS.items() if name in names)
                if f"{prefix}-{number.lower().replace('.', '-')}" not in known:
                    unlinked.append(f"{name} {number}")
    assert unlinked == []


def test_every_demo_is_in_the_book():
    shown = {name for page in PAGES for c in pages.cells(page, "en") for name in pages.demos(c)}
    assert shown >= set(dr.demos.names())


@both_editions
@every_page
def test_nbval_has_clean_outputs_to_compare_and_skips_none(page, edition):
    for cell in pages.cells(page, edition):
        if cell["cell_type"] == "code":
            assert cell["execution_count"], cell["source"]
            assert not re.search(
                "nbval|raises-exception", str(cell["metadata"]) + cell["source"], re.I
            )
            for output in cell["outputs"]:
                assert output["output_type"] != "error", cell["source"]
                assert output.get("name") != "stderr", cell["source"]
                assert not any("widget" in kind for kind in output.get("data", {}))
