import subprocess
import sys

import ipywidgets
import pytest

from tests.live.toy import Toy


def test_traits_observe_and_link():
    widget, slider, heard = Toy().show(), ipywidgets.IntSlider(2, 1, 10), []
    widget.observe(lambda change: heard.append(change.new), "k")
    ipywidgets.link((slider, "value"), (widget, "k"))
    slider.value = 7
    assert "k is 7" in repr(widget)
    widget.size = "small"  # which lowers k's limit to 3
    assert (widget.k, slider.value, heard) == (3, 3, [2, 7, 3])


def test_the_view_moves_the_traits():
    widget = Toy().show()
    event = {"type": "drag", "handle": "points-0", "x": 200, "y": 60}
    widget._handle_custom_msg({"id": 1, "events": [event]}, [])
    assert widget.points == [[1, 1], [1, 1]]


def test_a_bad_value_raises_and_changes_nothing():
    widget = Toy().show()
    with pytest.raises(ValueError, match="from 1 to 10"):
        widget.k = 11
    with pytest.raises(RuntimeError, match="ran dry"):
        widget.broken = True
    assert (widget.k, widget.broken) == (8, False) and "k is 8" in repr(widget)


def test_demos_need_only_numpy_until_they_are_shown():
    program = """
import sys
import dimredlib as dr
for name in dr.demos.names():
    dr.demos.demo_class(name)
print({"matplotlib", "ipywidgets", "anywidget", "scipy", "pandas", "PIL"} & set(sys.modules))
print(dr.demos.rotating_projection.__name__, callable(dr.demos.rotating_projection))
"""
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert printed.split() == ["set()", "rotating_projection", "True"]
