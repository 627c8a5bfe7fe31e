"""Where the table comes from, and how the reader corrects its reading."""

from collections.abc import Callable
from typing import Any

from dimredlib import datasets
from dimredlib.demos.sources import as_table
from dimredlib.i18n import N_, _
from dimredlib.live import Action, Choice, Demo, File, Html, Upload, derived, number, tag
from dimredlib.table import Table
from dimredlib.tables.grid import Grid, Progress, shorten
from dimredlib.tables.reader import interpret, read_grid

SAMPLES = {"penguins": N_("Penguins (sample)"), "wine": N_("Wine (sample)")}
DECIMALS = {"auto": N_("Automatic"), ".": N_("Point (1,234.5)"), ",": N_("Comma (1.234,5)")}
ENCODINGS = {
    "auto": N_("Automatic"),
    "utf-8": N_("Unicode (UTF-8)"),
    "utf-16": N_("Unicode (UTF-16)"),
    "cp932": N_("Japanese (Shift_JIS)"),
    "cp1252": N_("Western (Windows-1252)"),
}
READING = ("source", "encoding", "sheet", "header", "decimal")
HEADER_ROWS = 40
PREVIEW_ROWS, PREVIEW_COLUMNS = 4, 8


class Intake(Demo):
    """A demo that has a table. A file that cannot be read is kept, so that it can be corrected."""

    file: File | None = None

    source = Choice(N_("Data"), lambda self: self.sources(), bar=False)
    encoding = Choice(N_("Encoding"), ENCODINGS, bar=False)
    sheet = Choice(N_("Sheet"), lambda self: self.sheet_menu(), bar=False)
    header = Choice(N_("Last header row"), lambda self: self.header_menu(), bar=False)
    decimal = Choice(N_("Decimal mark"), DECIMALS, bar=False)

    @Upload(N_("Choose a file"), accept=".csv,.tsv,.tab,.txt,.dat,.xlsx,.xlsm", bar=False)
    def upload(self, file: File) -> None:
        self.file = file
        self.load({"source": "file"})

    @Action()
    def sample(self, name: str) -> None:
        self.load({"source": name})

    def accept(self, data: Any) -> Table:
        return as_table(data, missing=True)

    def sources(self) -> dict[str, str]:
        """The reader's file, the caller's data and the samples."""
        menu = {"file": shorten(self.file.name) or _("Pasted cells")} if self.file else {}
        if self.data is not None:
            menu["own"] = _("Your data")
        return menu | {name: _(label) for name, label in SAMPLES.items()}

    def sheet_menu(self) -> dict[str, str]:
        grid = self.first_grid() if self.source == "file" else None
        names = grid.sheets if isinstance(grid, Grid) else ()
        return {"auto": _("Automatic")} | {str(i): name for i, name in enumerate(names, 1)}

    def header_menu(self) -> dict[str, str]:
        menu = {"auto": _("Automatic"), "0": _("No header")}
        if self.source == "file" and isinstance(grid := self.grid(), Grid):
            for i, row in enumerate(grid.rows[:HEADER_ROWS], 1):
                if start := ", ".join(filter(None, map(str.strip, row[:12]))):
                    menu[str(i)] = _("Row {row}: {cells}").format(row=i, cells=shorten(start))
        return menu

    @derived("file", "encoding")
    def first_grid(self) -> Grid | str:
        """The cells of the sheet that is chosen automatically, or why there are none."""
        return self.attempt_grid(None)

    @derived("file", "encoding", "sheet")
    def grid(self) -> Grid | str:
        return self.first_grid() if self.sheet == "auto" else self.attempt_grid(int(self.sheet))

    def attempt_grid(self, sheet: int | None) -> Grid | str:
        data = self.file.data if self.file else b""
        encoding = None if self.encoding == "auto" else self.encoding
        try:
            return read_grid(data, sheet, encoding, self.reporter(0, 0.3))
        except ValueError as error:
            return str(error)

    def reporter(self, start: float, end: float) -> Progress:
        def report(done: float) -> None:
            self.progress(start + done * (end - start), _("Reading the file…"))

        return report

    @derived("file", *READING)
    def reading(self) -> Table | str:
        """The table, or why there is none."""
        if self.source in SAMPLES:
            load: Callable[[], Table] = getattr(datasets, self.source)
            return load()
        if self.source == "own":
            table: Table = self.data
            return table
        if isinstance(grid := self.grid(), str):
            return grid
        given = self.corrections()
        try:
            return interpret(grid, given["header"], given["decimal"], self.reporter(0.3, 0.6))
        except ValueError as error:
            return str(error)

    def corrections(self) -> dict[str, Any]:
        """What the reader set, as arguments of `read_table`."""
        return {
            "header": None if self.header == "auto" else int(self.header),
            "sheet": None if self.sheet == "auto" else int(self.sheet),
            "decimal": None if self.decimal == "auto" else self.decimal,
            "encoding": None if self.encoding == "auto" else self.encoding,
        }

    @derived()
    def drop_zone(self) -> Html:
        """The ways to bring data."""
        paste = _("…or paste cells here")
        button = tag("button", _("Try a sample"), type="button", name="sample", value="wine")
        return tag(
            "div",
            tag("p", _("Drop a CSV, TSV or xlsx file here.")),
            tag(
                "div",
                self.control("upload"),
                button,
                tag(
                    "textarea", name="upload", data_paste=True, placeholder=paste, aria_label=paste
                ),
                class_="dimred-row",
            ),
            class_="own-drop",
        )

    @derived("file", *READING)
    def report(self) -> Html:
        """How the table was read, with the controls that correct it."""
        table, names = self.reading(), ["source"]
        if self.source == "file":
            if isinstance(grid := self.first_grid(), Grid):
                names += ["sheet"] * (len(grid.sheets) > 1) + ["header", "decimal"]
            if self.file and self.file.name and not (isinstance(grid, Grid) and grid.sheets):
                names += ["encoding"]
        controls = tag("div", map(self.control, names), class_="dimred-row")
        if isinstance(table, str):
            return tag("div", controls, class_="own-report")
        summary = _("Read as {n} rows × {d} columns of numbers.")
        return tag(
            "div",
            controls,
            tag("p", tag("b", summary.format(n=f"{len(table):,}", d=f"{table.shape[1]:,}"))),
            tag("ul", (tag("li", note) for note in table.notes)),
            preview(table),
            class_="own-report",
        )


def preview(table: Table) -> Html:
    """The top left corner of a table."""
    more = ["…"] * (table.shape[1] > PREVIEW_COLUMNS)
    corner = table.values[:PREVIEW_ROWS, :PREVIEW_COLUMNS].tolist()
    rows = (
        [shorten(label), *("—" if x != x else number(x, 9) for x in row), *more]
        for label, row in zip(table.labels, corner, strict=False)
    )
    names = [*map(shorten, table.columns[:PREVIEW_COLUMNS]), *more]
    return html_table(_("The first rows"), [_("Name"), *names], rows)


def html_table(label: str, head: list[str], rows: Any) -> Html:
    """A table that scrolls, whose rows each begin with a name."""
    body = (
        tag("tr", tag("th", name, scope="row"), (tag("td", cell) for cell in cells))
        for name, *cells in rows
    )
    table = tag(
        "table",
        tag("thead", tag("tr", (tag("th", name, scope="col") for name in head))),
        tag("tbody", body),
    )
    return tag("div", table, class_="dimred-scroll", tabindex=0, role="group", aria_label=label)
