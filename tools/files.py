"""Where things are in the repository, and how to replace a file safely."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CHAPTERS = ROOT / "chapters"
BUILD = ROOT / "_build"
SITE = BUILD / "html"


def replace(path: Path, content: bytes) -> None:
    """Give a file new content in one step, so that no reader sees half of it."""
    if path.exists() and path.read_bytes() == content:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    draft.write_bytes(content)
    draft.replace(path)


def language_of(notebook: Path) -> str:
    """The edition that a notebook belongs to."""
    return "ja" if notebook.resolve().parent.name == "ja" else "en"
