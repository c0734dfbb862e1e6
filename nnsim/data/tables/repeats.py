"""Rows that are copies of one another. Tested on a copy of a training row, a network looks too good."""

from collections.abc import Sequence

import numpy as np

from nnsim.engine.core.arrays import Indexes

# Equal rows are copies if there are this many times more of them than chance would give.
SURPRISE = 10


def originals(columns: Sequence[np.ndarray], count: int) -> Indexes:
    """For each of `count` rows, the first row that it is a copy of, or else itself.

    Where a few coarse columns make equal rows inevitable, as sex and ticket class do, each is a case of its
    own: new rows will repeat them too.
    """
    firsts, tied = np.zeros(count, dtype=np.intp), np.arange(count)
    for values in columns:
        pairs = firsts[tied] * count + np.unique(values[tied], return_inverse=True)[1]
        _, starts, groups, sizes = np.unique(
            pairs, return_index=True, return_inverse=True, return_counts=True
        )
        firsts[tied] = tied[starts][groups]
        tied = tied[sizes[groups] > 1]
        if not len(tied):
            return firsts
    expected = np.full(len(tied), float(count))
    for values in columns:
        known, counts = np.unique(values, return_counts=True)
        expected *= counts[np.searchsorted(known, values[tied])] / count
    by_chance = tied[SURPRISE * expected >= np.bincount(firsts)[firsts[tied]] - 1]
    firsts[by_chance] = by_chance
    return firsts
