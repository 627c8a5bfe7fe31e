"""What every result of the library has in common."""

from dataclasses import dataclass, fields

import numpy as np


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """A record that cannot be changed, arrays included, and prints one field per line."""

    def __post_init__(self) -> None:
        for value in vars(self).values():
            if isinstance(value, np.ndarray):
                value.flags.writeable = False

    def __repr__(self) -> str:
        shown = (field.name for field in fields(self) if field.repr)
        lines = "".join(f"    {name}={_brief(getattr(self, name), name)},\n" for name in shown)
        return f"{type(self).__name__}(\n{lines})"


def _brief(value: object, name: str) -> str:
    """A value to five digits, or only the shape of a large matrix."""
    if isinstance(value, np.ndarray):
        if value.ndim > 1 and value.size > 36:
            return f"<array of shape {value.shape}>"
        return np.array2string(
            value,
            max_line_width=88,
            threshold=36,
            separator=", ",
            prefix=f"    {name}=",
            formatter={"float_kind": lambda number: f"{number + 0.0:.5g}"},
        )
    return f"{value:.5g}" if isinstance(value, float) else repr(value)
