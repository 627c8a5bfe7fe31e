"""Every problem of the book. An id names its module, so a page loads only what it shows."""

import importlib
import pkgutil
import re

from dimredlib.i18n import _
from dimredlib.problems.kinds import Problem


def module_name(id: str) -> str | None:
    """The module for an id: 3.1 → textbook_3_1, X2.1 → extra_2, W.1 → extra_w."""
    if re.fullmatch(r"3\.[0-9]", id):
        return "textbook_" + id.replace(".", "_")
    if match := re.fullmatch(r"(?:X([0-9])|([A-Z]))\.[0-9]+", id):
        return "extra_" + (match[1] or match[2].lower())
    return "proofs" if id.startswith("proof-") else None


def modules() -> list[str]:
    return sorted(module.name for module in pkgutil.iter_modules(__path__))


def declared_in(name: str) -> list[Problem]:
    module = importlib.import_module(f"{__name__}.{name}")
    return [value for value in vars(module).values() if isinstance(value, Problem)]


def find(id: str) -> Problem:
    """The problem with this id."""
    name = module_name(id) if isinstance(id, str) else None
    if name is not None and name in modules():
        for problem in declared_in(name):
            if problem.id == id:
                return problem
    message = _('There is no problem {id}. An id is a string such as "3.1" or "X2.1".')
    raise ValueError(message.format(id=repr(id)))


def all_problems() -> list[Problem]:
    """Load the whole bank."""
    return [problem for name in modules() for problem in declared_in(name)]
