"""A page with one of everything, so that tests of the site do not depend on the chapters' text."""

import subprocess
import sys

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from playwright.sync_api import expect

from dimredlib import demos
from tools.files import ROOT
from tools.notebooks import METADATA

PAGE = "chapters/sample.html"


def demo_cell(id, name, data=None):
    bundle = demos.demo_class(name)(data)._repr_mimebundle_()
    source = f"dr.demos.{name}({repr(data) if data else ''})"
    return new_code_cell(source, id=id, outputs=[new_output("display_data", bundle)])


def build(folder):
    """Build the page as a site of its own, and return the site's folder."""
    ten = new_output("execute_result", {"text/plain": "10"}, execution_count=None)
    cells = [
        new_markdown_cell("# Sample"),
        new_code_cell("import numpy as np\n\nimport dimredlib as dr", id="imports"),
        demo_cell("demo", "rotating_projection"),
        new_code_cell("x = 5", id="define"),
        new_code_cell("import scipy", id="jupyter", metadata={"tags": ["needs-jupyter"]}),
        new_code_cell("2 * x", id="use", outputs=[ten]),
        new_code_cell("x = -1", id="redefine"),
        demo_cell("problem", "problem", "3.1"),
        new_markdown_cell("Far below.\n\n" * 40),
        demo_cell("again", "rotating_projection"),
    ]
    nbformat.write(new_notebook(cells=cells, metadata=METADATA), folder / "sample.ipynb")
    preview = ["-m", "tools.preview", folder / "sample.ipynb", "--out", folder, "--no-shots"]
    subprocess.run([sys.executable, *preview], cwd=ROOT, check=True)
    return folder / "html"


class Cell:
    """A runnable cell on a page."""

    def __init__(self, page, id):
        self.page = page
        self.box = page.locator(f".cell:has([data-cell='{id}'])")
        self.editor = self.box.get_by_role("textbox", name="Python")
        self.output = self.box.locator(".cell_output")
        self.status = self.box.locator(".dimred-bar [role=status]")

    def press(self, name):
        self.box.locator(f".dimred-bar [name={name}]").click()

    def write(self, code):
        self.editor.fill(code)

    def run(self, code=None):
        """Run the cell, with new code if given, and return the text of its output."""
        if code is not None:
            self.write(code)
        self.press("run")
        expect(self.box).not_to_have_attribute("data-run", "busy")
        return self.output.inner_text().strip()


def angle(page, id="rotating_projection"):
    """The direction's slider."""
    return page.locator(f"figure#{id} input[name=angle]")


def turn(page, degrees, id="rotating_projection"):
    """Set the direction, and wait until Python has drawn it."""
    angle(page, id).fill(str(degrees))
    expect_angle(page, degrees, id)


def expect_angle(page, degrees, id="rotating_projection"):
    expect(page.locator(f"figure#{id}")).to_have_attribute("data-status", "live")
    expect(page.locator(f"figure#{id} figcaption")).to_contain_text(f"{degrees:.1f}°")


def hold_python(context):
    """Keep Python from arriving, as a slow network does. Returns the function that lets it."""
    context.route("**/numpy.pack", lambda route: None)
    return lambda: context.unroute("**/numpy.pack")  # This sends the held requests on their way.
