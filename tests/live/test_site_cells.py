"""The site's way of running a cell, against what Jupyter shows for the same code."""

import json

import pytest

from dimredlib.live.cells import MOST_CHARACTERS, MOST_DISPLAYS, Outputs, run
from dimredlib.live.worker import Host


def outputs_of(source):
    shown = []
    ok = run(source, "<cell 1>", {}, Outputs(lambda kind, content: shown.append((kind, content))))
    return ok, shown


@pytest.mark.parametrize(
    "source, expected",
    [
        ("", []),
        ("x = 1", []),
        ("1\n2", [("result", "2\n")]),
        ("2;", []),
        ("None", []),
        ("'a'", [("result", "'a'\n")]),
        ("{'b': 1, 'a': 2}", [("result", "{'b': 1, 'a': 2}\n")]),
        ("display(1, 2)", [("result", "1\n"), ("result", "2\n")]),
        ("import sys\nsys.stderr.write('oh');", [("stderr", "oh")]),
        ("class A:\n    def _repr_html_(self): return '<i>'\nA()", [("html", "<i>")]),
    ],
)
def test_what_a_cell_shows(source, expected):
    assert outputs_of(source) == (True, expected)


@pytest.mark.parametrize(
    "source, last_line",
    [
        ("1 +", "SyntaxError"),
        ("raise SystemExit(3)", "SystemExit: 3"),
        ("raise KeyboardInterrupt", "KeyboardInterrupt"),
        ("def f(): f()\nf()", "RecursionError"),
        ("class A:\n    def __repr__(self): return 1 / 0\nA()", "ZeroDivisionError"),
        ("raise ValueError('x' * 10**6)", "xxx"),
    ],
)
def test_a_failure_shows_only_the_readers_frames(source, last_line):
    ok, [(kind, text)] = outputs_of(source)
    assert (ok, kind) == (False, "error")
    assert text.splitlines()[-1].startswith(last_line)
    assert "<cell 1>" in text and "cells.py" not in text and len(text) < 1.1 * MOST_CHARACTERS


def test_floods_are_cut_off_with_one_notice():
    ok, shown = outputs_of("for i in range(10**5): print('abc')")
    assert sum(len(text) for kind, text in shown if kind == "stdout") == MOST_CHARACTERS
    assert [kind for kind, text in shown].count("stderr") == 1
    ok, shown = outputs_of(
        "class A:\n    def _repr_html_(self): return '<i>'\ndisplay(*[A()] * 999)"
    )
    assert [kind for kind, text in shown] == ["html"] * MOST_DISPLAYS + ["stderr"]


def test_a_request_that_fails_gets_a_reply():
    host = Host(print)
    request = {"figure": 1, "message": {"open": {"name": "nothing"}}}
    assert "no demo called 'nothing'" in json.loads(host.answer(json.dumps(request)))["error"]
