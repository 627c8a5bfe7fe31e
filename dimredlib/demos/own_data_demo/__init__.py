"""The own-data page: `intake` reads a table, `selection` picks from it, `page` analyzes that."""

from dimredlib.demos.own_data_demo.page import OwnData

__all__ = ["OwnData"]
