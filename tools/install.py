"""Get what a task needs. This runs before `.venv` exists, so it uses only the standard library."""

import hashlib
import os
import platform
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from tools.browsers import chromium_on_path
from tools.files import ROOT, replace

VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def run(*command: str | Path, stdout: int | None = None) -> None:
    """Run a command in the repository, and stop if it fails: it has said why."""
    if status := subprocess.run(command, cwd=ROOT, stdout=stdout).returncode:
        sys.exit(status)


def python(module: str, *arguments: str | Path) -> None:
    run(PYTHON, "-m", module, *arguments)


@contextmanager
def outdated(stamp: Path, inputs: Iterable[Path]) -> Iterator[bool]:
    """Whether the inputs have changed since the block last ran to its end."""
    digest = hashlib.sha256()
    for path in sorted(inputs):
        digest.update(str(path).encode() + path.read_bytes())
    changed = not stamp.exists() or stamp.read_bytes() != digest.digest()
    if changed:
        stamp.unlink(missing_ok=True)
    yield changed
    replace(stamp, digest.digest())


def python_packages() -> None:
    inputs = [ROOT / "requirements.txt", ROOT / "pyproject.toml"]
    with outdated(VENV / ".installed", inputs) as changed:
        if not changed:
            return
        print("Installing the Python packages into .venv", flush=True)
        if not shutil.which("pip", path=PYTHON.parent):
            creation = subprocess.run([sys.executable, "-m", "venv", VENV], capture_output=True)
            if creation.returncode:
                sys.exit("Missing: Python's venv module (on Debian and Ubuntu, python3-venv).")
        python("pip", "install", "--quiet", "-r", "requirements.txt", "--editable", ".")


def npm_packages() -> None:
    node = shutil.which("node")
    version = subprocess.check_output([node, "--version"], text=True) if node else "v0"
    if int(version[1:].split(".")[0]) < 20:
        sys.exit("Missing: Node.js 20 or newer (https://nodejs.org).")
    inputs = [ROOT / "package.json", ROOT / "package-lock.json"]
    with outdated(ROOT / "node_modules" / ".installed", inputs) as changed:
        if not changed:
            return
        options = ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--loglevel=error"]
        if npm := shutil.which("npm"):
            run(npm, *options)
        elif corepack := shutil.which("corepack"):
            run(corepack, "npm", *options)
        else:
            sys.exit("Missing: npm, which comes with Node.js (https://nodejs.org).")


def debian_package(name: str) -> bool:
    """Install a package if this is Debian and no password is needed. True if that worked."""
    if not shutil.which("apt-get") or platform.freedesktop_os_release()["ID"] != "debian":
        return False
    sudo = [] if os.geteuid() == 0 else ["sudo", "--non-interactive"]
    if sudo and not shutil.which("sudo"):
        return False
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    subprocess.run([*apt, "update"])
    return subprocess.run([*apt, "install", "--no-install-recommends", name]).returncode == 0


def chromium() -> None:
    if not chromium_on_path() and not debian_package("chromium"):
        python("playwright", "install", "chromium")


def firefox() -> None:
    if not (
        shutil.which("firefox-esr") or shutil.which("firefox") or debian_package("firefox-esr")
    ):
        sys.exit("Missing: Firefox (firefox-esr or firefox on PATH).")
