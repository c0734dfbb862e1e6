from itertools import product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tests.memories import design_of, random_patterns, typed_design


def following(state, w, theta, update):
    def updated(v, neurons):
        fields = np.array(v) @ w - theta
        return tuple(int(np.sign(fields[j])) or v[j] if j in neurons else v[j] for j in range(len(v)))

    if update == "random":
        return {updated(state, [j]) for j in range(len(state))}
    width = {"fixed": 1, "block": 2, "parallel": len(state)}[update]
    for first in range(0, len(state), width):
        state = updated(state, range(first, first + width))
    return {state}


@given(
    st.integers(2, 6),
    st.integers(0, 999),
    st.booleans(),
    st.sampled_from(["random", "fixed", "block", "parallel"]),
)
def test_attractors_and_basins_agree_with_brute_force(size, seed, symmetric, update):
    random = np.random.default_rng(seed)
    w, theta = random.integers(-2, 3, (size, size)) * (1 - np.eye(size)), random.integers(-1, 2, size) * 1.0
    w = w + w.T if symmetric else w
    states = list(product((-1, 1), repeat=size))
    steps, futures = {state: following(state, w, theta, update) for state in states}, {}
    for state in states:
        futures[state] = {state}
        while new := set().union(*(steps[each] for each in futures[state])) - futures[state]:
            futures[state] |= new
    attractors = {frozenset(futures[s]) for s in states if all(s in futures[t] for t in futures[s])}

    space = typed_design(w, theta, update=update, block=2).space
    found = [frozenset(states[number] for number in attractor) for attractor in space.attractors]
    assert space.states.tolist() == [list(state) for state in states]
    assert set(found) == attractors
    assert space.reaches.tolist() == [[each <= futures[state] for each in found] for state in states]


def test_runs_of_twelve_neurons_end_where_the_map_allows():
    design = design_of(random_patterns(3, 12), rule="hebb")
    space = design.space
    for number in range(0, 4096, 61):
        end = space.number(design.dynamics.recall(space.states[number]).values)
        assert any(end in space.attractors[index] for index in np.flatnonzero(space.reaches[number]))
