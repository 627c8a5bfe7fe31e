import numpy as np
import pytest

from dimredlib.demos.projection_demo import Projection


def test_the_opening_state_is_the_appendix_example():
    assert Projection().projector() == pytest.approx(np.array([[4, 2], [2, 1]]) / 5)
    assert "20.00 + 5.00 = 25.00" in repr(Projection())
    assert "0.00 + 20.00 = 20.00" in repr(Projection(scene="kernel"))


@pytest.mark.parametrize("slant", [-45, 0, 30])
@pytest.mark.parametrize("angle", [0, 70, 155])
def test_p_keeps_the_line_erases_the_light_and_is_symmetric_only_without_slant(angle, slant):
    P = Projection(angle=angle, slant=slant).projector()
    line, light = ([np.cos(t), np.sin(t)] for t in np.radians([angle, angle + slant + 90]))
    assert P @ line == pytest.approx(line)
    assert P @ light == pytest.approx([0, 0])
    assert np.allclose(P, P.T) == (slant == 0)


def test_projecting_twice_is_projecting_once():
    demo = Projection()
    for _press in range(2):
        demo.project()
        assert demo.vector[0] == pytest.approx([4, 2])


@pytest.mark.parametrize("finger", [(3, 0.2), (3, -0.2), (-3, 0.2), (0, 4)])
def test_the_handle_of_the_line_stays_under_the_finger(finger):
    demo = Projection()
    demo.draw().panels[0].handles["line"].move(*finger)
    knob = np.array(demo.draw().panels[0].handles["line"].at)
    assert knob / np.hypot(*knob) == pytest.approx(finger / np.hypot(*finger), abs=0.01)
