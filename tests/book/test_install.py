"""What people install: the tasks' prerequisites, the package, and the two downloads."""

import json
import os
import subprocess
import sys
import venv
import zipfile

import pytest

from tools import dist, install
from tools.files import ROOT

SHOW_A_DEMO = """
import json
import dimredlib as dr

dr.set_language("ja")
bundle = dr.demos.scree()._repr_mimebundle_()
print(json.dumps([dr.__file__, bundle[0] if isinstance(bundle, tuple) else bundle]))
"""


def test_missing_node_gets_one_line(tmp_path):
    command = [sys.executable, "-m", "tools.make", "serve"]
    environment = os.environ | {"PATH": str(tmp_path)}
    result = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert result.returncode == 1
    assert result.stdout + result.stderr == "Missing: Node.js 20 or newer (https://nodejs.org).\n"


def test_a_step_runs_again_only_after_a_change_or_a_failure(tmp_path):
    source = tmp_path / "source"

    def step(content, fails=False):
        source.write_bytes(content)
        with install.outdated(tmp_path / "stamp", [source]) as changed:
            if fails:
                raise OSError
        return changed

    assert [step(b"a"), step(b"a"), step(b"b")] == [True, False, True]
    with pytest.raises(OSError):
        step(b"c", fails=True)
    assert step(b"b")


@pytest.fixture
def clean_python(tmp_path):
    """Runs the Python of a new environment outside the repository, and gives its output."""
    venv.create(tmp_path / "clean", with_pip=True)
    python = tmp_path / "clean" / install.PYTHON.relative_to(install.VENV)
    return lambda *words, cwd=tmp_path: subprocess.check_output([python, *words], cwd=cwd)


@pytest.mark.exhaustive
def test_the_package_installs_from_git_and_shows_a_demo(clean_python):
    clean_python("-m", "pip", "install", "--no-compile", f"git+{ROOT.as_uri()}")
    location, bundle = json.loads(clean_python("-c", SHOW_A_DEMO))
    assert "site-packages" in location
    assert "application/vnd.jupyter.widget-view+json" in bundle
    assert "寄与率" in bundle["image/svg+xml"]


@pytest.mark.exhaustive
def test_the_downloads_are_complete_and_the_notebooks_run_after_one_command(clean_python, tmp_path):
    for archive in dist.make_zips(tmp_path):
        with zipfile.ZipFile(archive) as files:
            files.extractall(tmp_path)
    for file in ("index.html", "ja/chapters/index.html", "runtime/dimredlib.pack"):
        assert (tmp_path / "pca-book-site" / file).is_file()

    folder = tmp_path / "pca-book-notebooks"
    clean_python("-m", "pip", "install", "--no-compile", "-r", "requirements.txt", cwd=folder)
    chapter = "chapters/ja/3-2-maximum-variance.ipynb"
    convert = ["-m", "nbconvert", "--execute", "--to=notebook", "--stdout", chapter]
    assert b"widget-view+json" in clean_python(*convert, cwd=folder)
