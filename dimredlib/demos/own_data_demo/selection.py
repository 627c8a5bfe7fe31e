"""Which rows and columns of the table are analyzed."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from dimredlib.demos.own_data_demo.intake import Intake
from dimredlib.i18n import N_, _
from dimredlib.live import Action, Demo, Html, Toggle, Value, derived, tag
from dimredlib.methods.inputs import Indices, Matrix
from dimredlib.table import Table
from dimredlib.tables.grid import shorten
from dimredlib.tables.notes import listed

MOST_LISTED = 300
NO_TABLE = Table(np.empty((0, 0)), (), ())
WORDING = {
    "columns": (N_("Choose columns: {used} of {count}"), N_("Find columns")),
    "rows": (N_("Choose rows: {used} of {count}"), N_("Find rows")),
}


class LeftOut(Value[list[int]]):
    """Positions, from 0, whose checkboxes are cleared."""

    def __init__(self, axis: int) -> None:
        def valid(demo: "Selection", positions: list[int]) -> bool:
            count = demo.table.shape[axis]
            return all(type(i) is int and 0 <= i < count for i in positions)

        super().__init__([], valid)

    def parse(self, event: Mapping[str, Any], demo: Demo) -> list[int]:
        position, positions = int(event["key"]), set(demo.values[self.name])
        return sorted(positions - {position} if event["value"] else positions | {position})


@dataclass(frozen=True, eq=False)
class Chosen:
    """The complete matrix X, its places in the table, and what missing cells would cost."""

    X: Matrix
    rows: Indices
    columns: Indices
    incomplete_rows: Indices
    incomplete_columns: Indices


class Selection(Intake):
    """Two lists of checkboxes with a filter each, and the choice of what missing cells cost."""

    rows_out = LeftOut(0)
    columns_out = LeftOut(1)
    rows_filter = Value("", lambda self, text: len(text) <= 500)
    columns_filter = Value("", lambda self, text: len(text) <= 500)
    drop_columns = Toggle(N_("Leave out those columns instead of the rows"), bar=False)

    @property
    def table(self) -> Table:
        """The table that was read; an empty one if it could not be."""
        reading = self.reading()
        return reading if isinstance(reading, Table) else NO_TABLE

    def row_names(self) -> Sequence[str]:
        """What the rows of the table are called."""
        return self.table.labels

    @property
    @derived("table", "rows_out", "columns_out", "drop_columns")
    def selected(self) -> Chosen:
        n, d = self.table.shape
        rows, columns = (
            np.delete(np.arange(n), self.rows_out),
            np.delete(np.arange(d), self.columns_out),
        )
        missing = np.isnan(self.table.values[np.ix_(rows, columns)])
        incomplete = rows[missing.any(axis=1)], columns[missing.any(axis=0)]
        if self.drop_columns:
            columns = columns[~missing.any(axis=0)]
        else:
            rows = rows[~missing.any(axis=1)]
        return Chosen(self.table.values[np.ix_(rows, columns)], rows, columns, *incomplete)

    @Action()
    def leave_out(self, value: str) -> None:
        """`value` is "rows" or "columns", then positions; without any, all that were found."""
        axis, positions = self.meant(value)
        self.set(f"{axis}_out", sorted({*getattr(self, f"{axis}_out"), *positions}))

    @Action()
    def put_back(self, value: str) -> None:
        axis, positions = self.meant(value)
        self.set(f"{axis}_out", sorted({*getattr(self, f"{axis}_out")} - {*positions}))

    def meant(self, value: str) -> tuple[str, list[int]]:
        axis, *positions = value.split()
        return axis, list(map(int, positions)) or self.found(axis)

    def names_along(self, axis: str) -> Sequence[str]:
        return self.row_names() if axis == "rows" else self.table.columns

    def found(self, axis: str) -> list[int]:
        """The positions whose names contain any word of the filter."""
        words, names = folded(getattr(self, f"{axis}_filter")).split(), self.names_along(axis)
        if not words:
            return list(range(len(names)))
        return [i for i, name in enumerate(map(folded, names)) if any(w in name for w in words)]

    def picker(self, axis: str) -> Html:
        """A folded list of checkboxes, with a filter and buttons that act on what it finds."""
        names, found = self.names_along(axis), self.found(axis)
        out, query = set(getattr(self, f"{axis}_out")), getattr(self, f"{axis}_filter")
        summary, find = map(_, WORDING[axis])
        search = tag(
            "input",
            type="search",
            name=f"{axis}_filter",
            value=query,
            maxlength=500,
            autocomplete="off",
            placeholder=_("Parts of names, with spaces between"),
            aria_label=find,
        )
        boxes = (
            tag(
                "label",
                tag("input", type="checkbox", name=f"{axis}_out", data_key=i, checked=i not in out),
                tag("span", shorten(names[i])),
                class_="dimred-toggle",
            )
            for i in found[:MOST_LISTED]
        )
        buttons = (
            button(_("Leave out these {count}").format(count=f"{len(found):,}"), "leave_out", axis),
            button(_("Use these {count}").format(count=f"{len(found):,}"), "put_back", axis),
        )
        left_out = _("Left out: {names}.").format(names=listed([names[i] for i in sorted(out)], 20))
        longer = _("Only the first {count} are listed; type to find the others.")
        return tag(
            "details",
            tag(
                "summary",
                summary.format(used=f"{len(names) - len(out):,}", count=f"{len(names):,}"),
            ),
            tag("div", search, buttons, class_="dimred-row"),
            tag("div", boxes, class_="own-boxes", role="group", aria_label=find),
            tag("p", longer.format(count=MOST_LISTED), hidden=len(found) <= MOST_LISTED),
            tag("p", left_out, hidden=not out),
            class_=f"own-fold own-{axis}",
        )

    @derived("selected")
    def missing_cells(self) -> Html:
        """What missing cells cost, and the other way to pay."""
        chosen = self.selected
        if not len(chosen.incomplete_rows):
            return Html()
        sentence = _(
            "Missing cells cost {rows} of the {n} rows. They are in these columns: {names}."
        )
        if self.drop_columns:
            sentence = _("All {n} rows are used. Left out for their missing cells: {names}.")
        sentence = sentence.format(
            rows=f"{len(chosen.incomplete_rows):,}",
            n=f"{len(self.table) - len(set(self.rows_out)):,}",
            names=listed([self.table.columns[j] for j in chosen.incomplete_columns]),
        )
        return tag("div", tag("p", sentence), self.control("drop_columns"), class_="own-advice")


def button(label: str, action: str, *values: object, **attributes: object) -> Html:
    """A button that passes its values, joined by spaces, to an action."""
    value = " ".join(map(str, values))
    return tag("button", label, type="button", name=action, value=value, **attributes)


def folded(text: str) -> str:
    """Text without the differences of case and width, which a search should ignore."""
    return unicodedata.normalize("NFKC", text).casefold()
