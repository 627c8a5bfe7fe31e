"""Build only some pages, in a folder of their own, and take screenshots of them."""

import argparse
import contextlib
import io
import re
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from tools import browsers, catalogs, edition
from tools.files import ROOT, language_of
from tools.serve import serving

ABSENT_PAGE = re.compile(r"(?:target not found:|Unknown source document) '(?:chapters/)?([\w-]+)")


def build(notebooks: list[Path], site: Path) -> list[str]:
    """Build the pages and return the warnings, except for links to the pages left out."""
    catalogs.compile_all()
    in_the_book = {
        Path(entry["file"]).name
        for part in edition.read_yaml(ROOT / "_toc.yml")["parts"]
        for entry in part["chapters"]
    } | {"index"}
    warnings = []
    for language in sorted(set(map(language_of, notebooks))):
        pages = [notebook for notebook in notebooks if language_of(notebook) == language]
        first, *others = (f"chapters/{page.stem}" for page in pages)
        toc: dict[str, object] = {"format": "jb-book", "root": first}
        if others:
            toc["chapters"] = [{"file": name} for name in others]
        with contextlib.redirect_stderr(io.StringIO()) as log:
            edition.build(pages, toc, language, site)
        absent = in_the_book - {page.stem for page in pages}
        for line in re.sub(r"\x1b\[[\d;]*m", "", log.getvalue()).splitlines():
            link = ABSENT_PAGE.search(line)
            if line and not (link and link[1] in absent):
                warnings.append(line)
    return warnings


def photograph(page: Page, prefix: Path, width: int, height: int) -> None:
    """Save the page, dropdowns open, as PREFIX-01.png, PREFIX-02.png and so on."""
    page.evaluate("document.querySelectorAll('details.admonition').forEach(d => d.open = true)")
    page.evaluate("document.fonts.ready")
    for old in prefix.parent.glob(f"{prefix.name}-[0-9][0-9].png"):
        old.unlink()
    total = page.evaluate("document.documentElement.scrollHeight")
    tops = range(0, total, height)
    for number, top in enumerate(tops, 1):
        page.screenshot(
            path=f"{prefix}-{number:02}.png",
            full_page=True,
            clip={"x": 0, "y": top, "width": width, "height": min(height + 40, total - top)},
        )
    print(f"{prefix}-01.png … -{len(tops):02}.png")
    for formula in page.evaluate(
        """[...document.querySelectorAll("div.math, .too-wide")]
            .filter((box) => box.scrollWidth > box.clientWidth + 1)
            .map((box) => box.querySelector("annotation").textContent)"""
    ):
        print(f"  Scrolls sideways at {width} px:", " ".join(formula.split())[:90])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="+", type=Path, help="notebooks, English or Japanese")
    parser.add_argument("--out", type=Path, required=True, help="gets html/ and the screenshots")
    parser.add_argument("--phone", action="store_true", help="360 px wide")
    parser.add_argument("--dark", action="store_true")
    parser.add_argument("--live", action="store_true", help="wait until Python runs the demos")
    parser.add_argument("--no-shots", action="store_true", help="only build")
    options = parser.parse_args()
    out = options.out.resolve()
    warnings = build(options.pages, out / "html")
    print(*warnings, f"{len(warnings)} warnings; the site is in {out / 'html'}", sep="\n")
    if options.no_shots:
        return

    width = 360 if options.phone else 1280
    with serving(out / "html") as address, sync_playwright() as playwright:
        page = browsers.launch(playwright).new_page(
            viewport={"width": width, "height": 800},
            color_scheme="dark" if options.dark else "light",
            has_touch=options.phone,
        )
        if not options.live:
            page.add_init_script("window.Worker = class extends EventTarget { postMessage() {} }")
        for notebook in options.pages:
            folder = "ja/" if language_of(notebook) == "ja" else ""
            page.goto(f"{address}{folder}chapters/{notebook.stem}.html")
            if options.live:
                page.wait_for_function("!document.querySelector('[data-status=loading]')")
            variant = [folder[:2], "phone" * options.phone, "dark" * options.dark]
            photograph(page, out / "-".join([notebook.stem, *filter(None, variant)]), width, 1500)


if __name__ == "__main__":
    main()
