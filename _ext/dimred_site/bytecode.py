"""Byte code for the browser's Python, compiled once per source text and cached."""

import json
import subprocess
import tempfile
import zlib
from pathlib import Path

from dimred_site.archives import Files, digest
from dimred_site.paths import CACHE, HERE, NODE_MODULES


def without_sources(files: Files, optimize: int = 0, standard_library: Path | None = None) -> Files:
    """The same files, with NAME.pyc in place of each NAME.py.

    With a packed, compiled `standard_library`, the Pyodide that does the work starts sooner.
    """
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
            if standard_library:
                Path(work, "stdlib.zip").write_bytes(zlib.decompress(standard_library.read_bytes()))
            run = subprocess.run(
                ["node", str(HERE / "compile.mjs"), work],
                capture_output=True,
                encoding="utf-8",
            )
            if run.returncode:
                reason = run.stderr[max(run.stderr.rfind("Traceback"), 0) :][:4000]
                raise RuntimeError(f"Byte-compiling for the browser failed.\n{reason}")
            for output in jobs:
                Path(work, output).replace(folder / output)
    others = {name: content for name, content in files.items() if name not in cached}
    return others | {f"{name}c": path.read_bytes() for name, path in cached.items()}
