"""The `runtime/` folder of the site: Pyodide, NumPy, dimredlib and its data sets."""

import io
import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections import defaultdict
from fnmatch import fnmatch
from functools import cache
from importlib.metadata import version
from pathlib import Path, PurePosixPath

from dimred_site.bytecode import Files, compiled, digest
from dimred_site.paths import CACHE, LIBRARY, NODE_MODULES

PYODIDE = NODE_MODULES / "pyodide"
NUMPY = "numpy==2.6.0"
PLATFORM = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]
BYTECODE_TAG = "cpython-314"

TABLE_READERS = ("chardet", "openpyxl", "et_xmlfile")

# Archives that are fetched when one of their modules is first imported.
ON_DEMAND = {
    "chardet.zip": "chardet",
    "openpyxl.zip": "openpyxl et_xmlfile",
    "numpy-extra.zip": "numpy.fft numpy.polynomial numpy.testing",
    "stdlib-extra.zip": """
        _pydatetime _pyio _pyrepl argparse bdb cProfile cmd compileall configparser doctest email
        fileinput ftplib http imaplib mailbox mimetypes modulefinder multiprocessing optparse pdb
        pickletools plistlib poplib profile pstats pyclbr pydoc shelve smtplib socketserver sqlite3
        symtable tabnanny tarfile tomllib trace tracemalloc unittest wave wsgiref xml xmlrpc zipapp
        zoneinfo
    """,
}
ARCHIVE_OF = {module: name for name, modules in ON_DEMAND.items() for module in modules.split()}
UNUSED_IN_NUMPY = [
    "*/tests/*",
    "*_tests.*.so",
    "numpy/f2py/*",
    "numpy/_pyinstaller/*",
    "numpy/conftest.py",
    "numpy/random/_examples/*",
]


def read_zip(path: Path) -> Files:
    """The files of a zip archive."""
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def zipped(files: Files) -> bytes:
    """A zip archive without dates, so that equal files give equal bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)
    return buffer.getvalue()


def wheel(requirement: str) -> Path:
    """The browser's wheel for a pinned requirement, downloaded once."""
    folder = CACHE / f"wheel-{digest({requirement: ' '.join(PLATFORM).encode()})}"
    if not any(folder.glob("*.whl")):
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as work:
            download = ["download", "--quiet", "--no-deps", "--only-binary=:all:", "--dest", work]
            subprocess.run(
                [sys.executable, "-m", "pip", *download, *PLATFORM, requirement], check=True
            )
            for path in Path(work).iterdir():
                path.replace(folder / path.name)
    return next(folder.glob("*.whl"))


def without_sources(files: Files, optimize: int = 0) -> Files:
    """The same files, with byte code in place of each source."""
    code = compiled(files, optimize)
    return {name + "c" * (name in code): code.get(name, files[name]) for name in files}


def pinned(package: str) -> str:
    """The requirement for the installed version, so that both hosts read tables alike."""
    return f"{package}=={version(package)}"


def archive_of(path: str, otherwise: str) -> str:
    """The archive in which a file belongs."""
    parts = path.removesuffix(".pyc").split("/")
    package = parts[0].split("-")[0]  # A license in NAME-1.0.dist-info goes with NAME.
    return ARCHIVE_OF.get(".".join(parts[:2]), ARCHIVE_OF.get(package, otherwise))


def python_files() -> Files:
    """Pyodide, with a trimmed and byte-compiled standard library and NumPy."""
    packages = {
        name: content
        for name, content in read_zip(wheel(NUMPY)).items()
        if (name.endswith((".py", ".so")) or "/licenses/" in name)
        and not any(fnmatch(name, pattern) for pattern in UNUSED_IN_NUMPY)
    }
    for package in TABLE_READERS:
        packages |= read_zip(wheel(pinned(package)))
    archives: dict[str, Files] = defaultdict(dict)
    for name, content in without_sources(packages).items():
        archives[archive_of(name, "numpy.zip")][name] = content
    # NumPy keeps its docstrings, for help(); the standard library's would cost half a megabyte.
    for name, content in without_sources(read_zip(PYODIDE / "python_stdlib.zip"), 2).items():
        archives[archive_of(name, "python_stdlib.zip")][name] = content

    # With no packages listed, Pyodide has nothing that it could ask another server for.
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    return {
        **{name: zipped(files) for name, files in archives.items()},
        # Many servers do not know that .mjs is JavaScript.
        "pyodide.js": (PYODIDE / "pyodide.mjs").read_bytes(),
        "pyodide.asm.js": (PYODIDE / "pyodide.asm.mjs").read_bytes(),
        "pyodide.asm.wasm": (PYODIDE / "pyodide.asm.wasm").read_bytes(),
        "on-demand.json": json.dumps(ARCHIVE_OF).encode(),
        "pyodide-lock.json": json.dumps(lock).encode(),
    }


@cache
def python_folder() -> Path:
    """The cached folder of `python_files`, named after everything that decides its content."""
    inputs = {pinned(name): b"" for name in TABLE_READERS}
    inputs["pyodide"] = (PYODIDE / "package.json").read_bytes()
    inputs["recipe"] = Path(__file__).read_bytes()
    folder = CACHE / f"python-{digest(inputs)}"
    if not folder.exists():
        files = python_files()
        with tempfile.TemporaryDirectory(dir=CACHE) as work:
            write(files, Path(work, "python"))
            try:
                Path(work, "python").rename(folder)
            except OSError:
                if not folder.exists():  # Otherwise another build finished first.
                    raise
    return folder


def library_files() -> Files:
    """What the browser needs of dimredlib: sources, compiled catalogs and data."""
    return {
        path.relative_to(LIBRARY.parent).as_posix(): path.read_bytes()
        for path in LIBRARY.rglob("*")
        if path.is_file() and path.suffix not in (".pyc", ".po", ".pot", ".js", ".typed")
    }


def write(files: Files, folder: Path) -> None:
    """Write files under a folder."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def install(library: Files, folder: Path) -> None:
    """Make `folder` the runtime for these files of dimredlib."""
    python = python_folder()
    data = {
        name.removeprefix("dimredlib/"): content
        for name, content in library.items()
        if name.startswith("dimredlib/data/")
    }
    # Sources stay beside their byte code, for tracebacks and `dr.source`.
    package = {name: library[name] for name in library if not name.startswith("dimredlib/data/")}
    for name, code in compiled(package, standard_library=python / "python_stdlib.zip").items():
        path = PurePosixPath(name)
        package[f"{path.parent}/__pycache__/{path.stem}.{BYTECODE_TAG}.pyc"] = code

    if folder.exists():
        shutil.rmtree(folder)
    shutil.copytree(python, folder / python.name)
    write({"dimredlib.zip": zipped(package), **data}, folder)
