"""Where the extension finds its inputs and keeps its cache."""

from pathlib import Path

import dimredlib

HERE = Path(__file__).resolve().parent
NODE_MODULES = HERE.parents[1] / "node_modules"
CACHE = NODE_MODULES / ".cache" / "dimred"
LIBRARY = Path(dimredlib.__file__).parent
