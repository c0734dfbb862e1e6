"""Which of a table's rows go to training, validation and testing.

Rows are split in groups that must stay together: copies of one row, and the rows of one id or one date.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nnsim.data.learning.plan import Plan
from nnsim.data.tables.cells import GAP
from nnsim.data.tables.columns import Column
from nnsim.data.tables.remarks import listed
from nnsim.data.tables.table import Table
from nnsim.engine.core.arrays import Flags, Indexes
from nnsim.engine.core.messages import Message, Refusal


class Split(NamedTuple):
    """A flag for each labelled row. Rows that are `held_out` are validating, testing, or not used at all."""

    held_out: Flags
    validating: Flags
    testing: Flags


def by_shares(table: Table, plan: Plan) -> Split:
    groups = groups_of(table, plan)
    if plan.split == "time":
        return _in_time(groups, plan, 1 - plan.test_share, 1)
    order = _stratified_order(table, groups, plan.seed)
    return _at_random(groups, order, _every(plan.test_share, order, plan.seed), plan)


def by_folds(table: Table, plan: Plan) -> list[Split]:
    """Each row is tested in exactly one split. With fewer groups than folds, each is a fold of its own.

    In time the folds walk forward through the later half of the rows, and each learns from its past alone.
    """
    groups = groups_of(table, plan)
    if plan.split == "time":
        marks = np.linspace(0.5, 1, plan.folds + 1)
        splits = (_in_time(groups, plan, marks[fold], marks[fold + 1]) for fold in range(plan.folds))
        return [each for each in splits if each.testing.any()]
    order = _stratified_order(table, groups, plan.seed)
    count = min(plan.folds, len(order))
    return [_at_random(groups, order, order[fold::count], plan) for fold in range(count)]


def groups_of(table: Table, plan: Plan) -> Indexes:
    """A number for each labelled row, shared by rows that stay together. In time, it rises with the date."""
    if plan.split == "random":
        return table.originals
    if not plan.split_by or not all(name in table.by_name for name in plan.split_by):
        raise Refusal(Message("Learning", "This split needs a column to go by."))
    columns = [table.by_name[name] for name in plan.split_by]
    if plan.split == "groups":
        groups = _joined(id_groups(table, columns[0]), table.originals)
    else:
        if not are_dated(columns):
            message = Message(
                "Learning", "Too few cells of {names} are dates or numbers to put the rows in order."
            )
            raise Refusal(message, names=listed(plan.split_by))
        groups = time_ranks(table, columns)
        # A copy goes with the latest of its kind, so that training never sees a later row.
        latest = np.zeros_like(groups)
        np.maximum.at(latest, table.originals, groups)
        groups = latest[table.originals]
    if not np.ptp(groups):
        message = Message(
            "Learning", "Split by {names}, all the rows would be on one side. Choose another split."
        )
        raise Refusal(message, names=listed(plan.split_by))
    return groups


def id_groups(table: Table, column: Column) -> Indexes:
    """For each labelled row, the first with the same id. A row with no id is a group of its own."""
    # As text, since long ids lose digits as numbers.
    codes = column.cells.categories.codes[column.cells.heading_rows][table.labelled]
    _, firsts, ranks = np.unique(codes, return_index=True, return_inverse=True)
    return np.where(codes == GAP, np.arange(len(codes)), firsts[ranks])


def are_dated(columns: Sequence[Column]) -> bool:
    return all(np.isfinite(each.cells.times[each.cells.heading_rows]).mean() >= 0.5 for each in columns)


def time_ranks(table: Table, columns: Sequence[Column]) -> Indexes:
    """For each labelled row, how many different times are earlier. A row with no date comes first."""
    times = np.column_stack([each.cells.times[each.cells.heading_rows][table.labelled] for each in columns])
    return np.unique(np.nan_to_num(times, nan=-np.inf), axis=0, return_inverse=True)[1].ravel()


def _joined(first: Indexes, second: Indexes) -> Indexes:
    """Each grouping names a row's group by its first row. Groups that share a row become one."""
    groups = first
    while True:
        before = groups
        for grouping in (second, first):
            lowest = np.arange(len(groups))
            np.minimum.at(lowest, grouping, groups)
            groups = lowest[grouping]
        if np.array_equal(groups := groups[groups], before):
            return groups


def _stratified_order(table: Table, groups: Indexes, seed: int) -> Indexes:
    """The groups' first rows, at random within each class, or by the size of their target.

    Groups that are taken at even steps through this order have their share of each class.
    """
    order = np.random.default_rng([seed, len(table)]).permutation(len(groups))
    order = order[groups[order] == order]
    if not table.targets:
        return order
    return order[np.argsort(table.targets[0].values[table.labelled][order], kind="stable")]


def _every(share: float, order: Indexes, seed: int) -> Indexes:
    offset = np.random.default_rng(seed).random()
    return order[np.diff(np.floor(np.arange(len(order) + 1) * share + offset)) > 0]


def _at_random(groups: Indexes, order: Indexes, tested: Indexes, plan: Plan) -> Split:
    testing, validating = np.zeros((2, len(groups)), dtype=bool)
    testing[tested[: len(order) - 1]] = True
    rest = order[~testing[order]]
    share = min(plan.validation_share * len(order) / len(rest), 1)
    validating[_every(share, rest, plan.seed)[: len(rest) - 1]] = True
    return Split((testing | validating)[groups], validating[groups], testing[groups])


def _in_time(groups: Indexes, plan: Plan, start: float, stop: float) -> Split:
    """Test on the rows between these shares of the way through time, and validate on those just before."""
    counts = np.bincount(groups)
    middles = (np.cumsum(counts) - counts / 2) / len(groups)
    if start < 1:
        middles[-1] = max(middles[-1], 1 - 1e-9)  # However many rows the last date has, it is tested.
    place = np.where(groups == groups.min(), -1.0, middles[groups])  # The first date always trains.
    validating = (place >= start - plan.validation_share) & (place < start)
    return Split(validating | (place >= start), validating, (place >= start) & (place < stop))
