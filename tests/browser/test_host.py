"""Figures on the static site: going live, and each way in which Python can fail to be there."""

import pytest
from playwright.sync_api import expect

from tests.browser.sample import PAGE, Cell, angle, expect_angle, hold_python, turn

FIGURE = "figure#rotating_projection"


def test_the_first_frame_needs_no_script_and_is_the_frame_that_python_draws(new_page, sample_page):
    still = new_page(java_script_enabled=False)
    still.goto(sample_page.url)
    for part in ("figcaption", ".dimred-stage"):
        drawn = sample_page.locator(f"{FIGURE} {part}").text_content()
        assert drawn and still.locator(f"{FIGURE} {part}").text_content() == drawn
    assert still.locator(f"{FIGURE} .dimred-stage path").count() > 3


def test_early_input_counts_and_the_visible_figure_goes_live_first(page, sample_url, until_live):
    release = hold_python(page.context)
    page.goto(sample_url)
    page.evaluate("order = []; addEventListener('dimred-frame', (e) => order.push(e.target.id))")
    angle(page, "rotating_projection-2").fill("120")
    angle(page, "rotating_projection-2").scroll_into_view_if_needed()
    release()
    until_live(page)
    expect_angle(page, 120, "rotating_projection-2")
    assert page.evaluate("order[0]") == "rotating_projection-2"
    assert angle(page).input_value() != "120"


@pytest.mark.parametrize(
    "name, response",
    [
        ("pyodide.asm.wasm", {"status": 404}),
        ("penguins.npz", {"status": 404}),
        *(
            pytest.param(name, response, marks=pytest.mark.exhaustive)
            for name, response in [
                ("pyodide.asm.wasm", {"body": "<p>Sign in to use the campus network"}),
                ("worker.js", {"status": 404}),
                ("pyodide.js", {"status": 404}),
                ("pyodide.asm.js", {"status": 404}),
                ("stdlib.pack", {"body": "cut short"}),
                ("numpy.pack", {"status": 404}),
                ("dimredlib.pack", {"status": 404}),
            ]
        ),
    ],
)
def test_a_missing_file_is_named_and_trying_again_recovers(page, sample_url, name, response):
    page.context.route(f"**/{name}*", lambda route: route.fulfill(**response))
    page.goto(sample_url)
    figure = page.locator(FIGURE)
    expect(figure).to_have_attribute("data-status", "error")
    expect(figure.locator(".dimred-message")).to_contain_text(f"{name} could not be downloaded")
    expect(figure.locator(".dimred-stage svg").first).to_be_visible()
    page.context.unroute(f"**/{name}*")
    figure.get_by_role("button", name="Try again").click()
    expect(figure).to_have_attribute("data-status", "live")
    turn(page, 100)


def test_a_killed_worker_is_noticed_and_figures_come_back_as_they_were(sample_page, until_live):
    page = sample_page
    turn(page, 100)
    page.workers[0].evaluate("setTimeout(close, 100)")
    expect(page.locator(f"{FIGURE} .dimred-message")).to_contain_text("Python ended unexpectedly")
    expect(page.locator(f"{FIGURE} figcaption")).to_contain_text("100.0°")
    page.locator(f"{FIGURE} [name=retry]").click()
    until_live(page)
    expect_angle(page, 100)
    turn(page, 20)


def test_a_missing_script_is_reported(page, sample_url):
    page.route("**/figures.js", lambda route: route.fulfill(status=404))
    page.goto(sample_url)
    expect(page.locator(f"{FIGURE} .dimred-message")).to_contain_text("could not be loaded")
    expect(page.locator(f"{FIGURE} [name=retry]")).to_be_visible()


def test_a_page_opened_as_a_file_says_how_to_serve_it(page, sample_folder):
    page.goto((sample_folder / PAGE).as_uri())
    expect(page.locator(f"{FIGURE} .dimred-message")).to_contain_text("python -m http.server")
    cell = Cell(page, "use")
    cell.press("run")
    expect(cell.status).to_contain_text("python -m http.server")


def test_data_and_table_readers_are_fetched_only_when_used(page, sample_url, until_live):
    fetched = []
    page.context.on("request", lambda request: fetched.append(request.url))
    page.goto(sample_url)
    until_live(page)
    lazy = ("wine.npz", "chardet.zip", "openpyxl.zip", "encodings.zip", "-extra.zip")
    assert not [name for name in lazy if name in " ".join(fetched)]
    code = """import io, openpyxl
book, file = openpyxl.Workbook(), io.BytesIO()
for row in [("a", "b"), (1, 2), (3, 4)]:
    book.active.append(row)
book.save(file)
print(dr.read_table(file.getvalue()).values.sum(), dr.datasets.wine().values.shape)
print(dr.read_table("身長,体重\\n170,60\\n160,50".encode("cp932")).columns)
np.fft.fft([1, 1]).real"""
    assert Cell(page, "use").run(code) == "10.0 (178, 13)\n('身長', '体重')\n\narray([2., 0.])"
    assert all(name in " ".join(fetched) for name in lazy)
