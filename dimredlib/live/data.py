"""A caller's data as JSON, so that a built figure can carry them."""

from base64 import b64decode, b64encode
from typing import Any

import numpy as np

from dimredlib.table import Table


def pack(data: Any) -> Any:
    """A Table with its numbers as bytes, which keeps them exact; anything else is JSON already."""
    if not isinstance(data, Table):
        return data
    return {
        "float64": b64encode(data.values.astype("<f8").tobytes()).decode("ascii"),
        "columns": list(data.columns),
        "labels": list(data.labels),
        "text": {name: list(column) for name, column in data.text.items()},
        "notes": list(data.notes),
    }


def unpack(packed: Any) -> Any:
    """Undo `pack`."""
    if not (isinstance(packed, dict) and "float64" in packed):
        return packed
    columns, labels = tuple(packed["columns"]), tuple(packed["labels"])
    values = np.frombuffer(b64decode(packed["float64"]), "<f8").reshape(len(labels), len(columns))
    text = {name: tuple(column) for name, column in packed["text"].items()}
    return Table(values, columns, labels, text, tuple(packed["notes"]))
