"""Choosing a table's targets, and what follows for its other columns."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from nnsim.data.tables import pixels
from nnsim.data.tables.cells import GAP, Cells, spelling
from nnsim.data.tables.columns import MOST_CATEGORIES, Column, Kind, Role
from nnsim.data.tables.guessing import MOST_NUMBERED_CLASSES, kind_of
from nnsim.data.tables.leakage import disguises
from nnsim.data.tables.table import Table
from nnsim.data.tables.targets import one_hot_length
from nnsim.engine.core.arrays import Flags

CLASS_NAMES = ("class", "label", "labels", "classification", "类别", "标签", "分类")
_UNKNOWN = {"unknown", "unlabelled", "unlabeled", "tbd", "??", "???", "未知", "待定", "待测", "待判"}


def with_targets(table: Table, ranks: Collection[int]) -> Table:
    """Make these columns the targets, and leave out any input that would give them away.

    A lone target that is replaced returns to the inputs. One of several is left out, since it is
    no more likely to be known than the others.
    """
    columns = [_with_or_without(each, rank in ranks) for rank, each in enumerate(table.columns)]
    same = set(ranks) == set(table.target_ranks)
    table = replace(table, columns=tuple(columns), guessed=False)
    if len(table.targets) > 1:
        table = table.with_columns([rank for rank in ranks if not columns[rank].reason], reason="sibling")
    if not same:
        labels = (unknown_label(columns[rank].cells) for rank in ranks if columns[rank].kind == "category")
        table = replace(table, unknown=next(filter(None, labels), ""))
    return _without_disguises(_with_whole_picture(table))


def with_role(table: Table, ranks: Sequence[int], role: Role) -> Table:
    """A target is added to those that there are."""
    if role == "target":
        return with_targets(table, {*table.target_ranks, *ranks})
    if set(ranks) & set(table.target_ranks):
        table = with_targets(table, set(table.target_ranks) - set(ranks))
    return table.with_columns(ranks, role=role)


def are_classes(column: Column) -> bool:
    """Whether a column names classes. Marks that tail off at both ends are an amount."""
    if column.kind != "number" or not column.cells.are_whole:
        return column.kind != "number"
    numbers = column.cells.known_numbers
    counts = np.unique(numbers, return_counts=True)[1]
    if column.name.lower() in CLASS_NAMES:
        return len(counts) <= min(MOST_CATEGORIES, max(2, len(numbers) / 2))
    tails_off = len(counts) >= 5 and 4 * max(counts[0], counts[-1]) < counts.max()
    return len(counts) <= min(MOST_NUMBERED_CLASSES, max(2, len(numbers) / 3)) and not tails_off


def is_tail(flags: Flags) -> bool:
    """Whether just the last rows are flagged."""
    return bool(flags[-1] and not flags[0] and flags[flags.argmax() :].all())


def unknown_label(cells: Cells) -> str:
    """A word that says so, or X on the last rows alone where X is not just one letter of several."""
    found = cells.categories
    keys = [spelling(name) for name in found.names]
    for code, key in enumerate(keys):
        lettered = key == "x" and len(keys) > 2 and not {"o", "w", "y", "z"} & set(keys)
        if key in _UNKNOWN or (lettered and is_tail(found.codes[found.codes != GAP] == code)):
            return found.names[code]
    return ""


def _with_or_without(column: Column, chosen: bool) -> Column:
    """The column as a target if it is `chosen`, and else as it would be if nothing were the target."""
    if column.role == "target" and not chosen:
        role: Role = "ignored" if column.reason else "input"
        return replace(column, role=role, kind="date" if column.kind == "date" else kind_of(column.cells))
    if column.reason == "disguise" and (chosen or column.role == "ignored"):
        column = replace(column, role="input", reason="")
    if chosen and column.role != "target":
        kind: Kind = "date" if column.kind == "date" else "category" if are_classes(column) else "number"
        return replace(column, role="target", kind=kind)
    return column


def _with_whole_picture(table: Table) -> Table:
    """Corners that are blank in every picture are still part of it."""
    blanks = [
        rank for rank, each in enumerate(table.columns) if (each.role, each.reason) == ("ignored", "constant")
    ]
    whole = table.with_columns(blanks, role="input", reason="")
    if not pixels.look_like_pixels(whole.inputs):
        return table
    # However many there are, the labels of pictures are classes.
    labels = [rank for rank in table.target_ranks if _could_label(table.columns[rank])]
    return whole.with_columns(labels, kind="category")


def _could_label(column: Column) -> bool:
    count = len(column.cells.distinct_numbers)
    return (
        not column.titled and column.cells.are_whole and count <= min(MOST_CATEGORIES, len(column.gaps) / 2)
    )


def _without_disguises(table: Table) -> Table:
    """If nothing else is left, as in a table of Celsius and Fahrenheit, the rule itself is to be learnt."""
    if pixels.look_like_pixels(table.inputs):
        return table
    found = {
        each.name for each in disguises([each for each in table.inputs if not each.reason], table.targets)
    }
    if len(found) < len(table.inputs):
        ranks = [rank for rank, each in enumerate(table.columns) if each.name in found]
        table = table.with_columns(ranks, role="ignored", reason="disguise")
    for block in [one_hot_block(table, rank) for rank in table.target_ranks]:
        others = [rank for rank in block if table.columns[rank].role == "input"]
        if len(others) < len(table.inputs):
            table = table.with_columns(others, role="ignored", reason="disguise")
    return table


def one_hot_block(table: Table, rank: int) -> range:
    """The neighbouring 0/1 columns that make one class with this one, itself included."""
    for start in range(max(rank - MOST_CATEGORIES, 0), rank + 1):
        block = range(start, start + one_hot_length(table.columns[start : start + MOST_CATEGORIES]))
        if rank in block:
            return block
    return range(rank, rank + 1)
