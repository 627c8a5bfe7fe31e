"""The own-data page on the built site: from a reader's file to figures and downloads."""

import io

import numpy as np
import openpyxl
import pytest
from playwright.sync_api import expect
from sklearn.decomposition import PCA
from sklearn.preprocessing import scale

from tests.tables.survey import SPENDING, TOWNS, survey_file

DROP = """(figure, bytes) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], "book.xlsx"));
  figure.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
PASTE = """(box, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def shares(X):
    return f"{PCA().fit(X).explained_variance_ratio_[0]:.1%}"


@pytest.mark.parametrize(("folder", "width"), [("", 1280), ("ja/", 360)])
def test_a_survey_from_file_to_download(open_live, new_page, tmp_path, folder, width):
    page = new_page(viewport={"width": width, "height": 700})
    open_live(f"{folder}chapters/own-data.html", page)
    figure = page.locator("[data-demo=own_data]").first
    finding, uploads = figure.locator("figcaption"), []
    page.context.on("request", lambda request: uploads.append(request.post_data_buffer))
    file = {"name": "食料.csv", "mimeType": "text/csv", "buffer": survey_file()}
    figure.locator("[type=file]").set_input_files(file)
    expect(figure.locator(".own-report")).to_contain_text("世帯人員")

    figure.locator(".own-columns summary").click()
    figure.locator("[name=columns_filter]").press_sequentially("0 合計 世帯")
    expect(figure.locator("[name=columns_out]")).to_have_count(4)
    figure.locator(".own-columns [name=leave_out]").click()
    figure.locator(".own-rows summary").click()
    figure.get_by_role("checkbox", name="全国").click()
    expect(finding).to_contain_text(shares(SPENDING))
    figure.locator("input[name=standardize]").click()
    expect(finding).to_contain_text(shares(scale(SPENDING)))
    assert page.evaluate("document.documentElement.scrollWidth") <= width

    with page.expect_download() as download:
        figure.locator("[name=save_scores]").click()
    download.value.save_as(tmp_path / "scores.csv")
    saved = (tmp_path / "scores.csv").read_bytes()
    assert saved.startswith(b"\xef\xbb\xbf")
    rows = [line.split(",") for line in saved.decode().splitlines()[1:]]
    assert [row[0].strip('"') for row in rows] == TOWNS
    expected = PCA(2).fit_transform(scale(SPENDING))
    np.testing.assert_allclose(np.array([row[1:] for row in rows], float), expected, atol=1e-8)
    assert not any(uploads)


def test_dropping_a_workbook_and_pasting_cells(open_live):
    figure = open_live("chapters/own-data.html").locator("[data-demo=own_data]").first
    finding, book = figure.locator("figcaption"), openpyxl.Workbook()
    for row in SPENDING.tolist():
        book.active.append(row)
    book.save(file := io.BytesIO())
    figure.evaluate(DROP, list(file.getvalue()))
    expect(finding).to_contain_text(shares(SPENDING))

    figure.locator("textarea").evaluate(PASTE, "a\tb\n1,234\t5\n2,345\t1\n7,100\t4\n")
    expect(finding).to_contain_text("Cell A2 holds 1,234")
    figure.locator("[name=decimal]").select_option(",")
    expect(finding).to_contain_text(shares([[1.234, 5], [2.345, 1], [7.1, 4]]))

    figure.locator("[name=sample]").click()
    expect(finding).to_contain_text("178 rows × 13 columns")
