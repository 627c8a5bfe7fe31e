"""The browser's Python: Pyodide and NumPy, trimmed and byte-compiled once, and then cached."""

import json
import subprocess
import sys
import tempfile
from collections import defaultdict
from fnmatch import fnmatchcase
from functools import cache
from importlib.metadata import version
from pathlib import Path

from dimred_site.archives import Files, digest, packed, read_zip, write, zipped
from dimred_site.bytecode import without_sources
from dimred_site.paths import CACHE, HERE, NODE_MODULES

PYODIDE = NODE_MODULES / "pyodide"
NUMPY = "numpy==2.6.0"
PLATFORM = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]
RECIPE = ("interpreter.py", "archives.py", "bytecode.py", "compile.mjs")
TABLE_READERS = ("chardet", "openpyxl", "et_xmlfile")

# Archives that are fetched when one of their modules is first imported.
ON_DEMAND = {
    "chardet.zip": "chardet",
    "openpyxl.zip": "openpyxl et_xmlfile",
    "encodings.zip": "encodings.*",
    "numpy-extra.zip": "numpy.ctypeslib numpy.fft numpy.matlib numpy.polynomial numpy.testing",
    "stdlib-extra.zip": """
        _pydatetime _pyio _pyrepl argparse asyncio.proactor_events asyncio.windows_* bdb cmd
        compileall configparser cProfile ctypes.macholib difflib doctest email filecmp fileinput
        ftplib getpass html.parser http imaplib importlib.metadata logging.config logging.handlers
        mailbox mimetypes modulefinder multiprocessing netrc optparse pdb pickletools plistlib
        poplib profile pstats pyclbr pydoc pyodide.console pyodide.http runpy shelve smtplib
        socketserver sqlite3 stringprep symtable tabnanny tarfile tomllib trace tracemalloc
        unittest urllib.request urllib.robotparser uuid wave wsgiref xml xmlrpc zipapp zoneinfo
    """,
}
ALWAYS = [f"encodings.{name}" for name in ("__init__", "aliases", "ascii", "cp437", "utf_8")]
UNUSED_IN_NUMPY = [
    "*/tests/*",
    "*_tests.*.so",
    "numpy/f2py/*",
    "numpy/_pyinstaller/*",
    "numpy/conftest.py",
    "numpy/linalg/lapack_lite.*",
    "numpy/random/_examples/*",
]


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


def pinned(package: str) -> str:
    """The requirement for the installed version, so that both hosts read tables alike."""
    return f"{package}=={version(package)}"


def on_demand(path: str) -> tuple[str, str] | None:
    """The archive of a file that loads on demand, and the module whose import fetches it."""
    parts = path.removesuffix(".pyc").split("/")
    # A license in NAME-1.0.dist-info goes with NAME.
    for module in (parts[0].split("-")[0], ".".join(parts[:2])):
        for archive, patterns in ON_DEMAND.items():
            if module not in ALWAYS and any(fnmatchcase(module, p) for p in patterns.split()):
                return archive, module
    return None


def python_files() -> Files:
    """Pyodide, with a trimmed and byte-compiled standard library and NumPy."""
    packages = {
        name: content
        for name, content in read_zip(wheel(NUMPY)).items()
        if (name.endswith((".py", ".so")) or "/licenses/" in name)
        and not any(fnmatchcase(name, pattern) for pattern in UNUSED_IN_NUMPY)
    }
    for package in TABLE_READERS:
        packages |= read_zip(wheel(pinned(package)))
    # NumPy keeps its docstrings, for help(); the standard library's would cost half a megabyte.
    at_start = {
        "numpy.pack": without_sources(packages),
        "stdlib.pack": without_sources(read_zip(PYODIDE / "python_stdlib.zip"), optimize=2),
    }
    later: dict[str, Files] = defaultdict(dict)
    archive_of = {}
    for files in at_start.values():
        for name in list(files):
            if place := on_demand(name):
                archive, module = place
                later[archive][name], archive_of[module] = files.pop(name), archive

    # With no packages listed, Pyodide has nothing that it could ask another server for.
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    return {
        **{name: packed(files) for name, files in at_start.items()},
        **{name: zipped(files) for name, files in later.items()},
        # Many servers do not know that .mjs is JavaScript.
        "pyodide.js": (PYODIDE / "pyodide.mjs").read_bytes(),
        "pyodide.asm.js": (PYODIDE / "pyodide.asm.mjs").read_bytes(),
        "pyodide.asm.wasm": (PYODIDE / "pyodide.asm.wasm").read_bytes(),
        "on-demand.json": json.dumps(archive_of).encode(),
        "pyodide-lock.json": json.dumps(lock).encode(),
    }


@cache
def python_folder() -> Path:
    """The cached folder of `python_files`, named after everything that decides its content."""
    inputs = {pinned(name): b"" for name in TABLE_READERS}
    inputs["pyodide"] = (PYODIDE / "package.json").read_bytes()
    inputs |= {name: (HERE / name).read_bytes() for name in RECIPE}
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
