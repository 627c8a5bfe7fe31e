"""Build the Japanese edition into a site's `ja` folder. `jupyter-book build .` runs this."""

import argparse
import shutil
import sys
from pathlib import Path
from typing import Any

import yaml
from jupyter_book.sphinx import build_sphinx

from tools.files import CHAPTERS, ROOT, replace


def read_yaml(path: Path) -> dict[str, Any]:
    return dict(yaml.safe_load(path.read_text(encoding="utf-8")))


def build(notebooks: list[Path], toc: dict[str, Any], language: str, site: Path) -> bool:
    """Build some notebooks as one edition of a site. True if there was no warning.

    They are staged as `chapters/NAME.ipynb`, so a page has the same path in either edition.
    """
    source = site.parent / f".{site.name}-{language}"
    for notebook in notebooks:
        replace(source / "chapters" / notebook.name, notebook.read_bytes())
    replace(source / "_toc.yml", yaml.safe_dump(toc).encode())
    settings = {
        "language": language,
        "dimred_whole_site": False,
        "external_toc_path": str(source / "_toc.yml"),
        "include_patterns": [f"chapters/{notebook.name}" for notebook in notebooks],
        "latex_individualpages": False,
    }
    if language == "ja":
        title = japanese_titles()[read_yaml(ROOT / "_config.yml")["title"]]
        settings |= {"html_title": title, "dimred_root": "../"}
    status = build_sphinx(
        source,
        site / "ja" if language == "ja" else site,
        path_config=ROOT / "_config.yml",
        noconfig=True,
        confoverrides=settings,
        doctreedir=source / "_build" / "doctrees",
        freshenv=True,
        quiet=True,
        warningiserror=True,
        keep_going=True,
    )
    shutil.rmtree(site / "jupyter_execute", ignore_errors=True)  # myst-nb's, beside `ja`
    return bool(status == 0)


def japanese_titles() -> dict[str, str]:
    return read_yaml(CHAPTERS / "ja" / "_titles.yml")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path)
    site = parser.parse_args().site.resolve()
    toc = read_yaml(ROOT / "_toc.yml")
    for part in toc["parts"]:
        part["caption"] = japanese_titles()[part["caption"]]
    sys.exit(not build(sorted(CHAPTERS.glob("ja/*.ipynb")), toc, "ja", site))


if __name__ == "__main__":
    main()
