"""The project's tasks. `make TASK` and `python -m tools.make TASK` are the same."""

import argparse
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Missing: Python 3.11 or newer (https://www.python.org).")

from tools import install
from tools import lab as jupyter
from tools.files import BUILD, ROOT, SITE
from tools.install import python
from tools.serve import serving

# One process per core; nbval needs a notebook's cells to stay in one of them.
PYTEST = ["--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile", "--no-loadscope-reorder"]
NBVAL = ["--nbval", "--nbval-current-env"]


def book_sources() -> list[Path]:
    files = [
        path for name in ("chapters", "dimredlib", "_ext") for path in (ROOT / name).rglob("*")
    ]
    files += [ROOT / name for name in ("_config.yml", "_toc.yml", "tools/edition.py")]
    files += [ROOT / name for name in ("requirements.txt", "package-lock.json")]
    derived = {"__pycache__", ".ipynb_checkpoints", "ja.mo"}
    return [path for path in files if path.is_file() and derived.isdisjoint(path.parts)]


def library() -> None:
    install.python_packages()
    python("tools.catalogs", "compile")


def book() -> None:
    """Build both editions into _build/html, with warnings as errors."""
    install.npm_packages()
    install.python_packages()
    if not SITE.exists():
        (BUILD / ".built").unlink(missing_ok=True)
    with install.outdated(BUILD / ".built", book_sources()) as changed:
        if changed:
            print("Building the book", flush=True)
            shutil.rmtree(SITE, ignore_errors=True)
            builder = install.PYTHON.with_stem("jupyter-book")
            options = ["--all", "--quiet", "--warningiserror", "--keep-going"]
            # Its banner says to open the files directly, where the demos cannot run.
            install.run(builder, "build", ".", *options, stdout=subprocess.DEVNULL)


def serve() -> None:
    """Build the book and serve it to this computer."""
    book()
    with serving(SITE, int(os.environ.get("PORT", 8000))) as address:
        print(f"The book is at {address} (Japanese: {address}ja/). Ctrl+C stops it.", flush=True)
        while True:
            time.sleep(60)


def lab() -> None:
    """Open the chapters in JupyterLab. Needs no Node."""
    library()
    install.run(install.PYTHON, *jupyter.ARGUMENTS, jupyter.NO_DELAY, "chapters")


def test() -> None:
    """Run ruff, mypy, the book build, and the unit, notebook and browser tests."""
    install.npm_packages()
    library()
    install.chromium()
    python("ruff", "check")
    python("ruff", "format", "--check")
    with subprocess.Popen([install.PYTHON, "-m", "mypy"], cwd=ROOT) as mypy:
        book()
    if mypy.returncode:
        sys.exit(mypy.returncode)
    python("pytest", *PYTEST, *NBVAL, "tests", "chapters")


def test_all() -> None:
    """Run the exhaustive sweeps that `test` leaves out, Firefox included."""
    book()
    install.chromium()
    install.firefox()
    python("pytest", *PYTEST, "--dist=worksteal", "-m", "exhaustive")


def bench() -> None:
    """Measure speed, as ratios from one run."""
    book()
    install.chromium()
    python("benchmarks")


def dist() -> None:
    """Zip the site, and the notebooks with the wheel, into dist/."""
    book()
    python("tools.dist")


def notebooks() -> None:
    """Run every notebook and store its outputs."""
    install.python_packages()
    python("tools.notebooks", "run")


TASKS: dict[str, Callable[[], None]] = {
    task.__name__.replace("_", "-"): task
    for task in (serve, lab, book, test, test_all, bench, dist, notebooks)
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.make", description=__doc__)
    commands = parser.add_subparsers(dest="task", required=True)
    for name, task in TASKS.items():
        commands.add_parser(name, help=task.__doc__)
    try:
        TASKS[parser.parse_args().task]()
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
