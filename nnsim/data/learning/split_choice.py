"""Which split gives an honest score on a table, and why."""

from typing import NamedTuple

import numpy as np

from nnsim.data.learning import splits
from nnsim.data.learning.plan import Plan, SplitKind
from nnsim.data.tables import identifiers
from nnsim.data.tables.columns import Column
from nnsim.data.tables.remarks import listed
from nnsim.data.tables.table import Table
from nnsim.engine.core.messages import Message

FEWEST_GROUPS = 3
MOST_OFFERED = 20


class SplitChoice(NamedTuple):
    """The fields of Plan that say how rows are split."""

    split: SplitKind = "random"
    split_by: tuple[str, ...] = ()

    @classmethod
    def of(cls, plan: Plan) -> "SplitChoice":
        return cls(plan.split, plan.split_by)


def fitting_splits(table: Table) -> list[SplitChoice]:
    """The best first: by an id that repeats, then by time, and last at random."""
    ids = [each for each in table.ids if each.reason == "id" and _makes_groups(table, each)]
    ids.sort(key=lambda each: (not identifiers.names_subjects(each), -len(each.cells.categories.names)))
    dates = [[each] for each in table.ids if each.reason == "date"]
    dates.sort(key=lambda each: identifiers.names_birthdays(each[0]))
    dates += filter(None, [identifiers.date_parts([each for each in table.columns if each.role != "target"])])
    return [
        *(SplitChoice("groups", (each.name,)) for each in ids),
        *(
            SplitChoice("time", tuple(each.name for each in columns))
            for columns in dates
            if _orders_rows(table, columns)
        ),
        SplitChoice(),
    ]


def other_splits(table: Table) -> list[SplitChoice]:
    """Those that only the user can know to be right, such as by a hospital, or by the order of the rows."""
    columns = [each for each in table.columns if each.role != "target" and each.kind != "sequence"]
    coarse = [each for each in columns[: 10 * MOST_OFFERED] if each.kind != "number" or each.cells.are_whole]
    grouping = [each for each in coarse if 1 < len(np.unique(each.values)) < len(table)]
    ordering = [each for each in coarse if len(set(each.cells.times[np.isfinite(each.cells.times)])) > 2]
    found = [SplitChoice("groups", (each.name,)) for each in grouping[:MOST_OFFERED]]
    found += [SplitChoice("time", (each.name,)) for each in ordering[:MOST_OFFERED]]
    fitting = fitting_splits(table)
    return [each for each in found if each not in fitting]


def caption(choice: SplitChoice) -> Message:
    return {
        "random": Message("Splits", "At random"),
        "groups": Message("Splits", "In groups, by {names}"),
        "time": Message("Splits", "In time, by {names}"),
    }[choice.split].format(names=listed(choice.split_by))


def explanation(choice: SplitChoice, best: SplitChoice) -> Message:
    """Why the rows are split as they are, or what is at risk if the `best` split is another."""
    if choice.split == "random" and best.split != "random":
        return {
            "groups": Message(
                "Splits", "Rows are split at random though {names} repeats, so the score may be too good."
            ),
            "time": Message(
                "Splits", "Rows are split at random though {names} dates them, so the score may be too good."
            ),
        }[best.split].format(names=listed(best.split_by))
    return {
        "random": Message(
            "Splits", "No id repeats and no column dates the rows, so they are split at random."
        ),
        "groups": Message("Splits", "{names} repeats, so the rows that share one stay on one side."),
        "time": Message("Splits", "{names} dates the rows, so each test comes later than its training."),
    }[choice.split].format(names=listed(choice.split_by))


def _orders_rows(table: Table, columns: list[Column]) -> bool:
    return splits.are_dated(columns) and splits.time_ranks(table, columns).max(initial=0) + 1 >= FEWEST_GROUPS


def _makes_groups(table: Table, column: Column) -> bool:
    groups = splits.id_groups(table, column)
    count = len(np.unique(groups))
    # With a code for each class, no test row would be of a class that was learnt.
    labels = [each.values[table.labelled] for each in table.targets if len(each.classes) == count]
    is_class = any(np.array_equal(each, each[groups]) for each in labels)
    return FEWEST_GROUPS <= count < len(groups) and not is_class
