// Byte-compile sources with Pyodide's own Python, whose version the build's Python need not share.
// Usage: node compile.mjs FOLDER [STANDARD_LIBRARY]
// FOLDER/jobs.json is {output file: [name, source, optimization level]}.
import { loadPyodide } from "pyodide";

const [folder, stdLibURL] = process.argv.slice(2);
const pyodide = await loadPyodide({ stdLibURL });
pyodide.mountNodeFS("/job", folder);
pyodide.runPython(`
import json, py_compile
from pathlib import Path

unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
for output, (name, source, level) in json.loads(Path("/job/jobs.json").read_bytes()).items():
    Path("/tmp/source.py").write_bytes(source.encode())
    py_compile.compile("/tmp/source.py", f"/job/{output}", name, True, level, unchecked)
`);
