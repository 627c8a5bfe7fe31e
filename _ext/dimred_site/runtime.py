"""The `runtime/` folder of the site: Python, dimredlib and its data sets."""

import shutil
from pathlib import Path

from dimred_site.archives import Files, packed, write
from dimred_site.bytecode import without_sources
from dimred_site.interpreter import python_folder
from dimred_site.paths import LIBRARY

DATA = "dimredlib/data/"
READABLE = "dimredlib/methods/"  # These keep their sources, for `dr.source` and tracebacks.
BYTECODE_TAG = "cpython-314"


def library_files() -> Files:
    """What the browser needs of dimredlib: sources, compiled catalogs and data."""
    return {
        path.relative_to(LIBRARY.parent).as_posix(): path.read_bytes()
        for pattern in ("**/*.py", "locale/*.mo", "data/*")
        for path in LIBRARY.glob(pattern)
    }


def install(library: Files, folder: Path) -> None:
    """Make `folder` the runtime for these files of dimredlib."""
    python = python_folder()
    data = {f"data/{name[len(DATA) :]}": library[name] for name in library if name.startswith(DATA)}
    code = {name: library[name] for name in library if not name.startswith(DATA)}
    package = without_sources(code, standard_library=python / "stdlib.pack")
    for name in code:
        if name.startswith(READABLE):
            parent, _slash, module = name.removesuffix(".py").rpartition("/")
            package[f"{parent}/__pycache__/{module}.{BYTECODE_TAG}.pyc"] = package.pop(f"{name}c")
            package[name] = code[name]

    # The editions are built side by side, and both write the same bytes here.
    for stale in set(folder.glob("python-*")) - {folder / python.name}:
        shutil.rmtree(stale, ignore_errors=True)
    shutil.copytree(python, folder / python.name, dirs_exist_ok=True)
    write({"dimredlib.pack": packed(package), **data}, folder)
