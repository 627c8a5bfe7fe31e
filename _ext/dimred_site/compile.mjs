// Byte-compile sources with Pyodide's own Python, whose version the build's Python need not share.
// Usage: node compile.mjs FOLDER
// FOLDER/jobs.json is {output file: [name, source, optimization level]}.
// FOLDER/stdlib.zip, if it is there, replaces the standard library.
import { existsSync } from "node:fs";
import { loadPyodide } from "pyodide";

const folder = process.argv[2];
const stdLibURL = `${folder}/stdlib.zip`;
const pyodide = await loadPyodide(existsSync(stdLibURL) ? { stdLibURL } : {});
pyodide.mountNodeFS("/job", folder);
pyodide.runPython(`
import json, py_compile
from pathlib import Path

unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
for output, (name, source, level) in json.loads(Path("/job/jobs.json").read_bytes()).items():
    Path("/tmp/source.py").write_bytes(source.encode())
    py_compile.compile("/tmp/source.py", f"/job/{output}", name, True, level, unchecked)
`);
