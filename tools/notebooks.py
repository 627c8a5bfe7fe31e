"""Edit the chapters as MyST Markdown, and refresh their stored outputs."""

import argparse
import re
import subprocess
import sys
import uuid
from concurrent.futures import ProcessPoolExecutor
from difflib import SequenceMatcher
from pathlib import Path

import jupytext
import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from tools import catalogs
from tools.files import CHAPTERS, ROOT, language_of, replace

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def read(path: Path) -> NotebookNode:
    notebook: NotebookNode = nbformat.read(path, as_version=4)
    return notebook


def export(path: Path) -> str:
    """A notebook's text and code as MyST Markdown."""
    notebook = read(path)
    notebook.metadata["jupytext"] = {"notebook_metadata_filter": "-all"}
    return str(jupytext.writes(notebook, fmt="md:myst"))


def parse(text: str) -> NotebookNode:
    """The notebook that some MyST Markdown describes, with its code formatted."""
    notebook = jupytext.reads(text, fmt="md:myst")
    notebook.metadata = nbformat.from_dict(METADATA)
    ruff = [sys.executable, "-m", "ruff", "format", "--stdin-filename", "chapter.ipynb"]
    result = subprocess.run(
        ruff, input=nbformat.writes(notebook), stdout=subprocess.PIPE, encoding="utf-8", cwd=ROOT
    )
    if result.returncode:
        sys.exit("A code cell is not valid Python; see above.")
    formatted: NotebookNode = nbformat.reads(result.stdout, as_version=4)
    return formatted


def inherit_ids(cells: list[NotebookNode], earlier: list[NotebookNode]) -> None:
    """Give each cell the id of the earlier cell most like it. Ids key readers' saved work."""

    def likeness(new: NotebookNode, old: NotebookNode) -> float:
        new_words, old_words = [re.findall(r"\w+|\S", cell.source) for cell in (new, old)]
        matcher = SequenceMatcher(None, new_words, old_words)
        return matcher.ratio() if matcher.quick_ratio() >= 0.5 else 0.0

    pairs = [
        (-likeness(new, old), abs(i - j), i, old.id)
        for i, new in enumerate(cells)
        for j, old in enumerate(earlier)
        if new.cell_type == old.cell_type
    ]
    ids: dict[int, str] = {}
    for score, _distance, i, old_id in sorted(pairs):
        if -score >= 0.5 and i not in ids and old_id not in ids.values():
            ids[i] = old_id
    for i, cell in enumerate(cells):
        cell.id = ids.get(i) or uuid.uuid4().hex[:8]


def share_ids(notebook: NotebookNode, path: Path) -> None:
    """Give a Japanese notebook the ids of its English twin, by position."""
    twin = path.resolve().parent.parent / path.name
    if language_of(path) == "en" or not twin.exists():
        return
    english = read(twin).cells
    if [cell.cell_type for cell in english] != [cell.cell_type for cell in notebook.cells]:
        print(f"{path}: its cells do not line up with the English ones, so their ids differ.")
        return
    for cell, original in zip(notebook.cells, english, strict=True):
        cell.id = original.id


def execute(notebook: NotebookNode, folder: Path) -> None:
    """Run all cells, keeping only what is the same in every run."""
    client = NotebookClient(
        notebook,
        timeout=600,
        allow_errors=True,
        coalesce_streams=True,
        record_timing=False,
        store_widget_state=False,
        resources={"metadata": {"path": str(folder)}},
        extra_arguments=["--log-level=ERROR"],
    )
    client.comm_open_handlers.clear()  # what `interact` draws stays in the cell, as under nbval
    client.execute()
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        cell.metadata = {"tags": cell.metadata.tags} if cell.metadata.get("tags") else {}
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)


def store(notebook: NotebookNode, path: Path) -> bool:
    """Execute and save a notebook. Report the cells that failed; True if none did."""
    path.parent.mkdir(parents=True, exist_ok=True)
    share_ids(notebook, path)
    execute(notebook, path.parent)
    replace(path, (nbformat.writes(notebook) + "\n").encode())
    faults = [
        f"{cell.source}\n--> {output.get('text') or f'{output.ename}: {output.evalue}'}"
        for cell in notebook.cells
        for output in cell.get("outputs", [])
        if output.output_type == "error" or output.get("name") == "stderr"
    ]
    print(f"{path}: {len(notebook.cells)} cells, {len(faults)} failed", *faults, sep="\n\n")
    return not faults


def import_text(text: str, path: Path) -> bool:
    """Replace a notebook's content by some MyST Markdown."""
    notebook = parse(text)
    inherit_ids(notebook.cells, read(path).cells if path.exists() else [])
    return store(notebook, path)


def rerun(path: Path) -> bool:
    return store(read(path), path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    for name, summary in [("export", "notebook to Markdown"), ("import", "Markdown to notebook")]:
        command = commands.add_parser(name, help=summary)
        command.add_argument("source", type=Path)
        command.add_argument("target", type=Path)
    running = commands.add_parser("run", help="store fresh outputs (default: in every notebook)")
    running.add_argument("paths", nargs="*", type=Path)
    arguments = parser.parse_args()

    if arguments.command == "export":
        replace(arguments.target, export(arguments.source).encode())
        return
    catalogs.compile_all()
    if arguments.command == "import":
        clean = [import_text(arguments.source.read_text(encoding="utf-8"), arguments.target)]
    else:
        paths = arguments.paths or sorted([*CHAPTERS.glob("*.ipynb"), *CHAPTERS.glob("ja/*.ipynb")])
        with ProcessPoolExecutor(min(2, len(paths))) as pool:
            clean = list(pool.map(rerun, paths))
    sys.exit(not all(clean))


if __name__ == "__main__":
    main()
