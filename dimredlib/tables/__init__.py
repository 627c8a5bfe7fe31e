"""Read a CSV, TSV or xlsx file as people really save it. docs/tables.md has the rules."""

from dimredlib.tables.reader import read_table

__all__ = ["read_table"]
