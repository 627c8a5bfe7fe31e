"""Keep the Japanese message catalogs in step with the source, and compile them."""

import argparse
import io
import json
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path

from babel.messages import Catalog, extract, mofile, pofile

from tools.files import ROOT, replace

FOLDER = ROOT / "dimredlib" / "locale" / "ja"
COMPILED = FOLDER.with_suffix(".mo")
HEADER = b'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n'

Messages = dict[str, str]


def read(path: Path) -> Messages:
    """One catalog as {English: Japanese}; an untranslated message has the empty string."""
    with path.open("rb") as file:
        catalog = pofile.read_po(file, abort_invalid=True)
    return {str(entry.id): str(entry.string or "") for entry in catalog if entry.id}


def write(path: Path, messages: Messages) -> None:
    """Store a catalog without dates or line numbers, which would change at every edit."""
    catalog = Catalog(locale="ja")
    for english, japanese in messages.items():
        catalog.add(english, japanese).flags.clear()
    buffer = io.BytesIO()
    pofile.write_po(buffer, catalog, width=0, omit_header=True)
    replace(path, HEADER + buffer.getvalue().rstrip() + b"\n")


def merged(folder: Path = FOLDER) -> Messages:
    """The translated messages of all catalogs."""
    return {
        english: japanese
        for path in sorted(folder.glob("*.po"))
        for english, japanese in read(path).items()
        if japanese
    }


def marked(sources: Iterable[Path]) -> Iterator[str]:
    """Every message inside `_()` or `N_()` in these Python files and folders."""
    for source in sources:
        for path in sorted(source.rglob("*.py")) if source.is_dir() else [source]:
            found = extract.extract_from_file("python", path, keywords={"_": None, "N_": None})
            yield from (str(entry[1]) for entry in found)


def docstrings() -> Iterator[str]:
    """The messages of the library page."""
    from dimredlib import reference  # not at the top: building a wheel has no NumPy

    return reference.messages()


def update(path: Path, messages: Iterable[str]) -> Messages:
    """Make a catalog list exactly these messages, reusing every known translation."""
    known = merged(path.parent)
    if path.exists():
        known |= {english: japanese for english, japanese in read(path).items() if japanese}
    catalog = {english: known.get(english, "") for english in messages}
    write(path, catalog)
    return catalog


def fill(path: Path, translations: Messages) -> Messages:
    """Set translations of messages that the catalog already lists."""
    catalog = read(path)
    for english, japanese in translations.items():
        if english in catalog:
            catalog[english] = japanese
        else:
            print(f"Skipped, as {path.name} does not list it: {english!r}")
    write(path, catalog)
    return catalog


def compile_all() -> None:
    """Merge all catalogs into the one file that `dimredlib.i18n` loads."""
    date = datetime(2000, 1, 1)  # any fixed one, so that equal catalogs give equal bytes
    catalog = Catalog(locale="ja", fuzzy=False, creation_date=date, revision_date=date)
    for english, japanese in merged().items():
        catalog.add(english, japanese)
    buffer = io.BytesIO()
    mofile.write_mo(buffer, catalog)
    replace(COMPILED, buffer.getvalue())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    updating = commands.add_parser("update", help="list the messages of some source files")
    updating.add_argument("name")
    updating.add_argument("sources", nargs="+", type=Path)
    listing = commands.add_parser("docstrings", help="list the messages of the library page")
    listing.set_defaults(name="reference")
    filling = commands.add_parser("fill", help="set translations from {English: Japanese}")
    filling.add_argument("name")
    filling.add_argument("json", type=Path)
    commands.add_parser("compile", help="merge the catalogs into ja.mo")
    arguments = parser.parse_args()

    if arguments.command != "compile":
        path = FOLDER / f"{arguments.name}.po"
        if arguments.command == "update":
            catalog = update(path, marked(arguments.sources))
        elif arguments.command == "docstrings":
            catalog = update(path, docstrings())
        else:
            catalog = fill(path, json.loads(arguments.json.read_text(encoding="utf-8")))
        missing = {english: "" for english, japanese in catalog.items() if not japanese}
        print(f"{path.name}: {len(catalog)} messages, {len(missing)} untranslated")
        if missing:
            print(json.dumps(missing, ensure_ascii=False, indent=0))
    compile_all()


if __name__ == "__main__":
    main()
