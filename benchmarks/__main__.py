"""Run every benchmark, one after another and each in a process of its own."""

import subprocess
import sys

for name in ("demos", "tasks", "startup", "library", "scaling", "tables"):
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
