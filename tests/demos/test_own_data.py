"""The own-data page, driven by the events that its view sends."""

import csv
import io
import json
import re

import numpy as np
import openpyxl
import pytest
from scipy.spatial.distance import cdist
from sklearn.decomposition import PCA
from sklearn.preprocessing import scale

from dimredlib import demos
from dimredlib.live import markup
from dimredlib.live.session import Session
from dimredlib.live.text import plain
from tests.tables.survey import FOODS, SPENDING, TOWNS, survey_file

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
GAPS = b"name,a,b,c\np,1,5,2\nq,4,,3\nr,2,7,9\ns,6,3,8\nt,0,NA,5\nu,3,1,1\n"


class Reader:
    def __init__(self, file=None, name="table.csv", data=None):
        self.demo = demos.demo_class("own_data")(data)
        self.session = Session(self.demo)
        if file is not None:
            self.send({"type": "file", "name": "upload", "filename": name}, file)

    def send(self, event, data=None):
        reply = self.session.respond({"events": [event]}, data)
        assert not {"error", "notice"} & set(reply), reply
        json.dumps(reply, allow_nan=False)
        return reply

    def set(self, name, value, key=None):
        self.send({"type": "input", "name": name, "value": value, "key": key})

    def press(self, name, value):
        self.send({"type": "action", "name": name, "value": value})

    def follow_advice(self, words):
        box = next(box for box in self.demo.warnings().split("own-advice") if words in box)
        self.press(*re.search(r'name="(\w+)" value="([^"]*)"', box).groups())

    def download(self, name):
        return self.send({"type": "action", "name": f"save_{name}"})["download"]["text"]

    def csv(self, name):
        text = self.download(name).encode().decode("utf-8-sig")
        head, *rows = csv.reader(io.StringIO(text))
        return head, [row[0] for row in rows], np.array([row[1:] for row in rows], float)

    @property
    def text(self):
        frame = self.demo.draw()
        return plain(markup.safe([frame.before, frame.finding, frame.after]))


@pytest.fixture
def reader():
    """The survey, reduced to SPENDING."""
    reader = Reader(survey_file())
    reader.set("columns_filter", "０ 合計　世帯")
    reader.press("leave_out", "columns")
    reader.set("rows_out", False, key="0")
    return reader


@pytest.mark.parametrize("standardize", [False, True])
def test_the_figures_are_scikit_learns(reader, standardize):
    reader.set("standardize", standardize)
    X = scale(SPENDING) if standardize else SPENDING
    ratios, fit = PCA().fit(X).explained_variance_ratio_, PCA(2).fit(X)
    assert "20 rows × 6 columns" in reader.text
    assert ", ".join(f"{ratio:.1%}" for ratio in ratios[:3]) in reader.text

    head, names, scores = reader.csv("scores")
    assert (head, names) == (["Name", "PC1", "PC2"], TOWNS)
    np.testing.assert_allclose(scores, fit.transform(X), atol=1e-8)
    head, names, loadings = reader.csv("loadings")
    assert names == FOODS
    np.testing.assert_allclose(loadings, np.corrcoef(X.T, scores.T)[:6, 6:])

    clusters, within, outside = reader.csv("clusters")[2].T
    precision = np.linalg.inv(np.cov(scores.T, bias=True))
    np.testing.assert_allclose(within, cdist(scores, [[0, 0]], "mahalanobis", VI=precision)[:, 0])
    np.testing.assert_allclose(outside, np.linalg.norm(X - fit.inverse_transform(scores), axis=1))
    centers = [scores[clusters == c].mean(axis=0) for c in (1, 2, 3)]
    np.testing.assert_array_equal(cdist(scores, centers).argmin(axis=1) + 1, clusters)
    far = reader.text.split("Rows farthest out")[1]
    assert TOWNS[within.argmax()] in far and TOWNS[outside.argmax()] in far


def test_following_the_advice_leaves_out_totals():
    reader = Reader(survey_file())
    reader.follow_advice("Sums of")
    reader.follow_advice("全国")
    assert (reader.demo.columns_out, reader.demo.rows_out) == ([1, 2, 6], [0])
    assert not plain(reader.demo.warnings())
    reader = Reader(data=np.vstack([SPENDING, SPENDING.sum(axis=0)]))
    reader.follow_advice("summary of the other rows")
    assert reader.demo.rows_out == [20]


def test_advice_on_ids_and_units():
    rng = np.random.default_rng(0)
    rows = [f"{i},{rng.integers(9e5)},{rng.normal(4e3, 500)},{rng.random()}" for i in range(30)]
    reader = Reader("\n".join(["n,student_id,grams,width", *rows]).encode())
    reader.follow_advice("Like an ID, not a measurement: n, student_id.")
    assert "3-4-choosing-the-dimension.html#rem-3-12" in reader.demo.warnings()
    reader.follow_advice("grams alone")
    assert reader.demo.standardize and not plain(reader.demo.warnings())


def test_missing_cells_cost_rows_or_columns():
    reader = Reader(GAPS)
    assert "cost 2 of the 6 rows" in reader.text and "4 rows × 3 columns" in reader.text
    reader.set("drop_columns", True)
    assert reader.csv("loadings")[1] == ["a", "c"] and len(reader.csv("scores")[1]) == 6


def two_sheets():
    book = openpyxl.Workbook()
    for sheet, values in ((book.active, SPENDING[:5]), (book.create_sheet("B"), SPENDING)):
        for row in values.tolist():
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    ("file", "name", "settings"),
    [
        (survey_file, 'it\'s "mine".csv', {"rows_out": [0, 3], "columns_out": [*range(5), 7]}),
        (lambda: GAPS, "", {"rows_out": [0], "k": 3}),
        (lambda: GAPS, "gaps.csv", {"drop_columns": True, "standardize": True}),
        (two_sheets, "book.xlsx", {"sheet": "2", "header": "1", "k": 4, "clusters": 5}),
        (lambda: b"a;b\n1,234;5\n2,345;1\n7,100;4", "marks.csv", {"decimal": ".", "clusters": 9}),
        (lambda: None, "", {"source": "wine", "k": 5}),
    ],
)
def test_the_script_reproduces_the_downloads(file, name, settings, tmp_path, monkeypatch):
    reader = Reader(file(), name)
    for field, value in settings.items():
        reader.session.set(field, value)
    monkeypatch.setattr("dimredlib.read_table", in_memory(name or "pasted.txt", file()))
    exec(reader.download("python"), script := {})
    for kind in ("scores", "loadings"):
        np.testing.assert_allclose(script[kind], reader.csv(kind)[2], atol=1e-8)
    columns = [script[kind] for kind in ("clusters", "distances", "errors")]
    np.testing.assert_allclose(columns, reader.csv("clusters")[2].T, atol=1e-8)


def in_memory(name, data):
    """The real reader, for a file name that Windows could not create."""
    from dimredlib.tables import read_table

    return lambda path, **options: read_table({name: data}[path], **options)


def test_names_stay_text_in_the_page_and_in_exports():
    names = ["=1+1", "+cmd", "@A1", "－x", "<img src=x>", "{n}"]
    lines = ["who,=SUM(A:A),<b>b</b>", *(f"{n},{i},{i * i % 5}" for i, n in enumerate(names))]
    reader = Reader("\n".join(lines).encode(), "<script>.csv")
    reader.set("color", "t0")
    assert not re.search("<img|<b>b|<script", markup.figure(reader.demo))
    assert reader.download("scores").startswith("\ufeff")
    assert reader.csv("scores")[1] == [f"'{name}" for name in names[:4]] + names[4:]
    assert reader.csv("loadings")[1][0] == "'=SUM(A:A)"


def test_the_reader_can_correct_the_encoding():
    reader = Reader("ﾅﾏｴ,ﾀｶｻ,ｵﾓｻ\nｱｷ,1,2\nｲﾄ,3,5\nｳﾐ,4,4\n".encode("cp932"))
    assert "set the encoding" in reader.text
    reader.set("encoding", "utf-8")
    assert "cannot be read as 'utf-8'" in reader.text
    reader.set("encoding", "cp932")
    assert '"ｳﾐ"' in reader.download("scores") and "encoding='cp932'" in reader.download("python")


def test_an_ambiguous_file_is_kept_until_the_reader_decides():
    reader = Reader(b"a;b\n1,234;5\n2,345;1\n7,100;4")
    assert "Cell A2 holds 1,234" in reader.text and not reader.session.frame.panels
    reader.set("decimal", ",")
    assert reader.demo.table.values[0, 0] == 1.234 and len(reader.session.frame.panels) == 3


def test_a_restarted_python_recovers_the_choices_and_reset_keeps_the_file(reader):
    reader.set("header", "2")
    for name, value in {"standardize": True, "clusters": 4, "color": "n0", "names": "t0"}.items():
        reader.set(name, value)
    reader.press("leave_out", "columns 1 2 6")
    again = Reader(survey_file())
    again.send({"type": "restore", "state": json.loads(json.dumps(reader.demo.state))})
    assert markup.figure(again.demo) == markup.figure(reader.demo)
    reader.send({"type": "reset"})
    assert reader.text == Reader(survey_file()).text


def test_a_tap_picks_the_row_under_it(reader):
    point = reader.csv("scores")[2][7]
    x, y = reader.session.frame.panels[2].plots[0].position(point)
    reader.send({"type": "tap", "panel": 2, "x": x, "y": y})
    for panel in reader.session.frame.panels[1:]:
        assert f'font-weight="bold">{TOWNS[7]}<' in panel.body()


def test_leaving_everything_out_and_coming_back(reader):
    before = reader.demo.summary()
    reader.press("leave_out", "rows")
    assert "0 × 6 are left" in reader.text
    reader.set("rows_filter", "市")
    reader.press("put_back", "rows")
    assert reader.demo.summary() == before


CLOUD = np.random.default_rng(1).standard_normal((12, 4))


@pytest.mark.parametrize(
    "data",
    [CLOUD * 1e-9, CLOUD * 1e-100, CLOUD * 1e100, CLOUD + 1e9, CLOUD[:2], CLOUD.T, np.ones((5, 3))]
    + [np.outer(np.arange(9), [1, 2, 3]), np.repeat(CLOUD[:2], 5, axis=0)]
    + [np.where(CLOUD > 0, CLOUD, np.nan), np.column_stack([CLOUD, np.full(12, np.nan)])],
)
def test_awkward_data_give_pictures_or_a_reason(data):
    reader = Reader(data=data)
    reader.set("clusters", 9)
    for name in ("k", "across", "up"):
        reader.set(name, reader.demo.fields[name].limits(reader.demo)[1])
    for name, value in (("standardize", True), ("color", "n1"), ("names", "n1")):
        reader.set(name, value)
        assert not re.search(r"\b(nan|inf)\b", reader.text)
        assert reader.session.frame.panels or "own-refusal" in reader.session.frame.finding
