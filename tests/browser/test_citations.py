"""On the built library page, whatever a docstring cites is a link to it."""

import re

import pytest


@pytest.mark.parametrize(
    ("edition", "theorem", "section"),
    [("", "Theorem 3.4", "Section 3.3"), ("ja/", "定理 3.4", "3.3 節")],
)
def test_a_docstrings_citations_lead_to_what_they_name(new_page, site, edition, theorem, section):
    page = new_page(java_script_enabled=False)
    page.goto(f"{site}{edition}chapters/library.html")
    links = dict(
        page.locator(".dimred-manual a").evaluate_all("all => all.map((a) => [a.text, a.href])")
    )
    assert links[theorem] == f"{site}{edition}chapters/3-2-maximum-variance.html#thm-3-4"
    assert links[section] == f"{site}{edition}chapters/3-3-svd.html#sec-3-3"
    for entry in page.locator(".dimred-manual dd").all():
        assert not re.search(r"\b3\.\d", re.sub("<a .*?</a>", "", entry.inner_html()))
    for name, address in links.items():
        page.goto(address)
        if "#sec-" in address:
            assert (
                page.locator(":target > h1, :target ~ h1").text_content().split()[0] in name.split()
            )
        else:
            assert page.locator(":target .item-number").first.text_content() == name
