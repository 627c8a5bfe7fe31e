"""The demos in a real JupyterLab."""

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.decomposition import PCA

from tests.book import pages
from tests.browser.gestures import FLAGSHIPS, drive
from tools.scratchpad import run, scratchpad


@pytest.fixture
def notebook(browser):
    page = browser.new_page(viewport={"width": 1440, "height": 1000})
    with scratchpad(page):
        yield page
    page.close()


def show(page, name):
    run(page, f"import dimredlib as dr\ndemo = dr.demos.{name}()\ndemo")
    figure = page.locator(f"[data-demo={name}][data-status=live]")
    figure.wait_for(timeout=60_000)
    return figure


def test_the_flagships_are_live_and_follow_python_until_the_kernel_restarts(notebook):
    for name in FLAGSHIPS:
        drive(notebook, show(notebook, name))

    figure = show(notebook, "rotating_projection")
    kernel = "jupyterapp.shell.currentWidget.sessionContext"
    notebook.evaluate(f"void {kernel}.session.kernel.requestExecute({{code: 'demo.angle = 90'}})")
    expect(figure.locator("figcaption")).to_contain_text("At 90.0°")

    figure.locator("[name=present]").click()
    expect(notebook.locator(".presenting:popover-open")).to_have_css("width", "1440px")
    notebook.keyboard.press("PageDown")
    expect(figure.locator("[name=reveal]")).to_be_visible()
    notebook.keyboard.press("Escape")

    notebook.evaluate(f"{kernel}.restartKernel()")
    figure = notebook.locator("[data-demo]")
    figure.locator("[name=angle]").fill("10")
    expect(figure.get_by_role("status")).to_contain_text("run this cell again")
    drive(notebook, show(notebook, "rotating_projection"))


def test_the_guides_cells_link_a_stock_widget_and_define_a_demo(notebook):
    cells = [c["source"] for c in pages.cells("instructors", "en") if c["cell_type"] == "code"]
    imports, linked, defined = cells
    run(notebook, f"{imports}\n{linked}")
    figure, box = notebook.locator("[data-demo=scree]"), notebook.locator(".widget-text input")
    box.fill("21")
    box.press("Enter")
    expect(figure.locator("figcaption")).to_contain_text("21 of 64")
    figure.locator("[name=k]").press("End")
    expect(box).to_have_value("64")

    run(notebook, defined)
    notebook.locator("[data-demo=outlier] [name=distance]").press("End")
    expect(notebook.locator("[data-demo=outlier] figcaption")).to_contain_text("42.6°")


def test_own_data_takes_a_file_near_the_size_limit_and_gives_the_scores(notebook, tmp_path):
    X = np.random.default_rng(0).standard_normal((9000, 100)) * np.r_[9, 5, np.ones(98)]
    np.savetxt(tmp_path / "large.csv", X, delimiter=",")
    assert 20e6 < (tmp_path / "large.csv").stat().st_size < 25e6
    fit, figure = PCA(2, svd_solver="full").fit(X), show(notebook, "own_data")
    figure.locator("[type=file]").set_input_files(tmp_path / "large.csv")
    expect(figure.locator("figcaption")).to_contain_text(f"{fit.explained_variance_ratio_[0]:.1%}")
    with notebook.expect_download() as download:
        figure.locator("[name=save_scores]").click()
    options = {"delimiter": ",", "skiprows": 1, "usecols": (1, 2), "encoding": "utf-8"}
    scores = np.loadtxt(download.value.path(), **options)
    np.testing.assert_allclose(scores, fit.transform(X), atol=1e-8)
