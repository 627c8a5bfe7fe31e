"""The view's script and stylesheet, joined: anywidget loads a blob, where imports would fail."""

import re
from pathlib import Path

from dimredlib.live.palette import variables

VIEW = Path(__file__).parent / "view"
SCRIPTS = ("patch.js", "pointer.js", "inputs.js", "files.js", "share.js", "present.js", "view.js")
DARK = 'html[data-theme="dark"], body[data-jp-theme-light="false"], body.vscode-dark'


def script(*host: str) -> str:
    """One ES module that exports `mount`, followed by a host's own files."""
    joined = "\n".join((VIEW / name).read_text(encoding="utf-8") for name in (*SCRIPTS, *host))
    return re.sub(r"^import .*\n", "", joined, flags=re.MULTILINE)


def stylesheet() -> str:
    """The palette, light and dark, and the figure's rules. Print is always light."""
    sheets = sorted(VIEW.glob("*.css"), key=lambda path: (path.name != "view.css", path.name))
    rules = "\n".join(path.read_text(encoding="utf-8") for path in sheets)
    return f":root{{{variables(False)}}}\n@media screen{{{DARK}{{{variables(True)}}}}}\n{rules}"
