"""How a table is to be used, and which of its rows go to training, validation and testing."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from nnsim.data.tables.sequences import LONGEST_WORD
from nnsim.data.tables.table import Table
from nnsim.engine.arrays import Flags, Indexes
from nnsim.engine.messages import QT_TRANSLATE_NOOP, Refusal

LARGEST_SHARE = 0.45
MOST_FOLDS = 100


@dataclass(frozen=True)
class Plan:
    test_share: float = 0.0
    validation_share: float = 0.0
    folds: int = 5
    word: int = 1  # sequences become the frequencies of words this long
    keep: int = 0  # how many of the most telling inputs are kept, or 0 for all
    picture: int = 0  # the side of the square picture that the inputs are, or 0
    best: tuple[str, ...] = ()  # if any, the only inputs that are used, chosen for their importance
    seed: int = 1

    def __post_init__(self) -> None:
        if not 2 <= self.folds <= MOST_FOLDS:
            raise Refusal(
                QT_TRANSLATE_NOOP("Learning", "Cross-validation needs from 2 to {limit} folds."),
                limit=MOST_FOLDS,
            )
        if min(self.keep, self.seed, self.picture) < 0:
            raise Refusal(QT_TRANSLATE_NOOP("Learning", "A count or a seed cannot be negative."))
        shares = (self.test_share, self.validation_share)
        if not all(0 <= share <= LARGEST_SHARE for share in shares) or not 1 <= self.word <= LONGEST_WORD:
            raise Refusal(QT_TRANSLATE_NOOP("Learning", "A share or a word length is out of range."))


class Split(NamedTuple):
    """A flag for each labelled row. Validation rows are among those held out."""

    held_out: Flags
    validating: Flags


def _dealing_order(table: Table, seed: int) -> Indexes:
    """The labelled rows at random within each class, or by the size of their target.

    Rows that are dealt out in this order give every hand its share of each class. Copies are left out, and
    later go wherever their original has gone.
    """
    order = np.random.default_rng([seed, len(table)]).permutation(np.count_nonzero(table.labelled))
    order = order[table.originals[order] == order]
    if table.target is None:
        return order
    targets = (table.classes.codes if table.classes.names else table.target.cells.numbers)[table.labelled]
    return order[np.argsort(targets[order], kind="stable")]


def _every(share: float, order: Indexes, seed: int) -> Indexes:
    offset = np.random.default_rng(seed).random()
    return order[np.diff(np.floor(np.arange(len(order) + 1) * share + offset)) > 0]


def _split(table: Table, order: Indexes, testing: Indexes, plan: Plan) -> Split:
    held_out, validating = np.zeros((2, len(table.originals)), dtype=bool)
    held_out[testing] = True
    rest = order[~held_out[order]]
    share = min(plan.validation_share * len(order) / len(rest), 1)
    validating[_every(share, rest, plan.seed)[: len(rest) - 1]] = True
    return Split((held_out | validating)[table.originals], validating[table.originals])


def by_shares(table: Table, plan: Plan) -> Split:
    order = _dealing_order(table, plan.seed)
    return _split(table, order, _every(plan.test_share, order, plan.seed), plan)


def by_folds(table: Table, plan: Plan) -> list[Split]:
    """Each row is tested in exactly one split. With fewer rows than folds, each is a fold of its own."""
    order = _dealing_order(table, plan.seed)
    count = min(plan.folds, len(order))
    return [_split(table, order, order[fold::count], plan) for fold in range(count)]
