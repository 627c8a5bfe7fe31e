"""Make the two downloads: the built site, and the notebooks with the library's wheel."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tools.files import CHAPTERS, ROOT, SITE
from tools.lab import NO_DELAY

SITE_NOTE = """\
In this folder run the line below, then open http://localhost:8000/. No network is needed.
このフォルダで次の行を実行し、http://localhost:8000/ja/ を開く。ネットワークは不要である。

    python -m http.server
"""
NOTEBOOKS_NOTE = f"""\
In this folder, with Python 3.11 or newer, run the lines below and open chapters/index.ipynb.
Python 3.11 以降を用意し、このフォルダで次の行を実行して chapters/ja/index.ipynb を開く。

    python -m pip install -r requirements.txt
    python -m jupyterlab {NO_DELAY}
"""


def build_wheel(folder: Path) -> Path:
    pip = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps"]
    subprocess.run([*pip, "--wheel-dir", str(folder), str(ROOT)], check=True)
    (wheel,) = folder.glob("dimredlib-*.whl")
    return wheel


def gather_site(folder: Path) -> None:
    shutil.copytree(SITE, folder)
    (folder / "README.txt").write_text(SITE_NOTE, encoding="utf-8")


def gather_notebooks(folder: Path) -> None:
    shutil.copytree(CHAPTERS, folder / "chapters", ignore=shutil.ignore_patterns(".*", "_*"))
    wheel = build_wheel(folder)
    (folder / "requirements.txt").write_text(f"./{wheel.name}[lab]\n", encoding="utf-8")
    (folder / "README.txt").write_text(NOTEBOOKS_NOTE, encoding="utf-8")


def make_zips(target: Path) -> list[Path]:
    zips = []
    for name, gather in [("pca-book-site", gather_site), ("pca-book-notebooks", gather_notebooks)]:
        with tempfile.TemporaryDirectory() as scratch:
            gather(Path(scratch, name))
            shutil.copy(ROOT / "LICENSE", Path(scratch, name))
            zips.append(Path(shutil.make_archive(str(target / name), "zip", scratch, name)))
    return zips


if __name__ == "__main__":
    print(*make_zips(ROOT / "dist"), sep="\n")
