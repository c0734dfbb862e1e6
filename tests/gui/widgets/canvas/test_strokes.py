import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from nnsim.gui.widgets.canvas import strokes
from nnsim.gui.widgets.canvas.stamping import characters
from tests.memories import drawn

cells = st.tuples(st.integers(0, 29), st.integers(0, 29))


@given(cells, cells, st.integers(1, 5))
def test_a_fast_stroke_leaves_no_gaps(start, end, width):
    covered = strokes.line((30, 30), start, end, width)
    assert covered[start]
    assert covered[end]
    for axis in (0, 1):
        low, high = sorted((start[axis], end[axis]))
        assert covered.any(axis=1 - axis)[low : high + 1].all()


@given(st.integers(1, 9))
def test_a_stroke_is_as_wide_as_the_pen(width):
    assert strokes.line((30, 30), (15, 0), (15, 29), width)[:, 15].sum() == width


def test_fill_follows_a_maze_and_stops_at_diagonals():
    filled = strokes.flood(drawn(".#.../.#.#./...#./####./...#."), (0, 0))
    assert np.array_equal(filled, drawn("#.###/#.#.#/###.#/....#/....#") == 1)
    assert strokes.flood(drawn(".#/#."), (0, 0)).sum() == 1


def test_a_string_is_split_as_a_reader_would():
    assert characters("神 经e\u0301神𠮷") == ["神", "经", "e\u0301", "𠮷"]
