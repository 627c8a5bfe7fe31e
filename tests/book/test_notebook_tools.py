"""The round trip keeps what readers' saved work depends on, and nbval can fail."""

import subprocess
import sys

import pytest

from tools import catalogs, notebooks
from tools.make import NBVAL


def code(*sources):
    return "".join(f"```{{code-cell}} ipython3\n{source}\n```\n\n" for source in sources)


def test_cell_ids_survive_edits_insertions_and_moves():
    before = notebooks.parse(
        "# Title\n\n" + code("a = np.ones(3)", "b = sum(a) / len(a)", "a")
    ).cells
    after = notebooks.parse(
        "# Title\n\n" + code("import os", "a", "b = sum(a) / 3", "a = np.ones(3)")
    )
    notebooks.inherit_ids(after.cells, before)
    title, new, *rest = (cell.id for cell in after.cells)
    assert [title, *rest] == [before[i].id for i in (0, 3, 2, 1)]
    assert new not in {cell.id for cell in before}


def test_updating_a_catalog_keeps_translations_and_drops_unused_messages(tmp_path):
    source, catalog = tmp_path / "demo.py", tmp_path / "demo.po"
    source.write_text('_("Kept " "{k}"); N_("Gone")', encoding="utf-8")
    catalogs.update(catalog, catalogs.marked([source]))
    catalogs.fill(catalog, {"Kept {k}": "残る {k}", "Gone": "消える"})
    source.write_text('N_("New"); _("Kept {k}")', encoding="utf-8")
    catalogs.update(catalog, catalogs.marked([source]))
    assert catalogs.read(catalog) == {"New": "", "Kept {k}": "残る {k}"}


DEMO = """
from dimredlib.live import Demo, Frame, Panel

class Line(Demo):
    title = "A line"

    def draw(self):
        panel = Panel("A line", 100)
        panel.line([(0, 0), (50, 60 / 2)])
        return Frame([panel], "It is straight.")
"""


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    """A notebook, stored as the chapters are, that prints a number and shows a demo."""
    path = tmp_path_factory.mktemp("chapter") / "chapter.ipynb"
    assert notebooks.import_text(code("print(6 * 7)", DEMO + "\nLine().show()"), path)
    return path


@pytest.mark.parametrize(
    ("old", "new", "outcome"),
    [
        ("", "", "2 passed"),
        ("6 * 7", "6 * 8", "1 failed, 1 passed"),
        ("60 / 2", "60 / 3", "1 failed, 1 passed"),
        ("60 / 2", "60 / 0", "1 failed, 1 passed"),
    ],
    ids=["unchanged", "another number", "another picture", "an exception while drawing"],
)
def test_nbval_fails_when_a_result_changes(stored, tmp_path, old, new, outcome):
    changed = stored.read_text(encoding="utf-8").replace(old, new)
    (tmp_path / stored.name).write_text(changed, encoding="utf-8")
    command = [sys.executable, "-m", "pytest", *NBVAL, stored.name]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert f"= {outcome}" in result.stdout
    assert result.returncode == bool(old)
