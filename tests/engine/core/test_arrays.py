"""The helpers for large arrays."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from nnsim.engine.core.arrays import cache_last_two, largest_first


@given(st.lists(st.integers(-9, 9), max_size=300), st.integers(0, 12))
def test_the_largest_are_those_of_a_stable_sort(values, count):
    values = np.array(values, float)
    assert largest_first(values, count).tolist() == np.argsort(-abs(values), kind="stable")[:count].tolist()


def test_the_cache_knows_an_array_by_identity_and_keeps_two_results():
    doubled, (first, second, third) = cache_last_two(lambda array: 2 * array), map(np.ones, (3, 3, 3))
    result = doubled(first)
    assert doubled(second) is not result and doubled(first) is result
    doubled(second), doubled(third)
    assert doubled(first) is not result
