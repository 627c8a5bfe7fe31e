"""Byte code for the browser's Python, compiled once per source text and cached."""

import hashlib
import json
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path

from dimred_site.paths import CACHE, HERE, NODE_MODULES

Files = dict[str, bytes]
"""Contents by relative path, with forward slashes."""


def digest(files: Mapping[str, bytes]) -> str:
    """A short name that changes whenever any path or content does."""
    total = hashlib.sha256()
    for name, content in sorted(files.items()):
        total.update(name.encode() + hashlib.sha256(content).digest())
    return total.hexdigest()[:16]


def compiled(files: Files, optimize: int = 0, standard_library: Path | None = None) -> Files:
    """The byte code of each `.py` file. A compiled `standard_library` starts Pyodide sooner."""
    folder = CACHE / digest({"pyodide": (NODE_MODULES / "pyodide/package.json").read_bytes()})
    folder.mkdir(parents=True, exist_ok=True)
    cached = {
        name: folder / f"{digest({name: source})}-{optimize}.pyc"
        for name, source in files.items()
        if name.endswith(".py")
    }
    jobs = {
        path.name: (name, files[name].decode(), optimize)
        for name, path in cached.items()
        if not path.exists()
    }
    if jobs:
        # Only finished files enter the cache, so builds may run side by side.
        with tempfile.TemporaryDirectory(dir=CACHE) as work:
            Path(work, "jobs.json").write_text(json.dumps(jobs), encoding="utf-8")
            library = [str(standard_library)] if standard_library else []
            run = subprocess.run(
                ["node", str(HERE / "compile.mjs"), work, *library],
                capture_output=True,
                encoding="utf-8",
            )
            if run.returncode:
                reason = run.stderr[max(run.stderr.rfind("Traceback"), 0) :][:4000]
                raise RuntimeError(f"Byte-compiling for the browser failed.\n{reason}")
            for output in jobs:
                Path(work, output).replace(folder / output)
    return {name: path.read_bytes() for name, path in cached.items()}
