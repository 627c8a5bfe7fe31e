import pytest

from dimredlib.demos.plane import line_angle, line_turn, vector_angle


def test_opposite_vectors_lie_on_one_line():
    assert (vector_angle((-1, 1)), vector_angle((1, -1))) == (135, 315)
    assert line_angle((-1, 1)) == line_angle((1, -1)) == 135
    assert line_angle((1, -1e-17)) == 0


@pytest.mark.parametrize(("start", "end", "turn"), [(10, 40, 30), (170, 10, 20), (10, 170, -20)])
def test_a_line_turns_the_short_way_round(start, end, turn):
    assert line_turn(start, end) == line_turn(start + 180, end) == turn
