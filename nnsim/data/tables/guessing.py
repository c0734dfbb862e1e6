"""Guessing each column's kind, and whether it can be an input."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from nnsim.data.tables import dates, identifiers, sequences
from nnsim.data.tables.cells import Cells
from nnsim.data.tables.columns import MOST_CATEGORIES, Column, Kind, Reason
from nnsim.data.tables.quantities import is_number
from nnsim.data.tables.table import Table
from nnsim.engine.core.work import Work

MOST_NUMBERED_CLASSES = 10


def guess_columns(
    name: str, cells: Mapping[str, Cells], named: bool, categories: Sequence[str]
) -> Work[Table]:
    """A table with no target yet. `categories` are columns that the file itself declares to be such."""
    columns = []
    for rank, (title, own) in enumerate(cells.items()):
        column = Column(title, own, "category" if title in categories else kind_of(own))
        is_label = named and not column.titled and not rank and identifiers.is_row_label(column)
        reason = "id" if is_label and not identifiers.is_date(column) else _reason(column, rank)
        if reason == "date" and not np.isnan(dates.to_time(own.sample()[0], own.format.day_first)):
            column = replace(column, kind="date")
        elif not reason and column.kind == "number" and identifiers.names_codes(column):
            column = replace(column, kind="category")
        columns.append(replace(column, role="ignored" if reason else "input", reason=reason))
        yield rank / len(cells)
    table = Table(name, tuple(columns), named=named)
    usable = [each for each in columns if not each.reason]
    if len(usable) < 2 and all(each.kind != "sequence" for each in usable):
        # With nothing else to learn from, 1, 2, 3 is a measurement and not a row number. So is a year.
        counters = [rank for rank, each in enumerate(columns) if _counts(each)]
        for rank in counters[: 2 - len(usable)]:
            table = table.with_columns([rank], role="input", reason="date" * (columns[rank].reason == "date"))
    return table


def kind_of(cells: Cells) -> Kind:
    sample = cells.sample(40)
    if 2 * sum(map(sequences.is_sequence, sample)) > len(sample):
        return "sequence"
    if not cells.format.unit and 2 * sum(map(is_number, sample)) < len(sample):
        return "category"
    odd = cells.odd_rows
    # A few slips, or words among many different measurements, leave a column numeric.
    if len(odd) <= max(1, len(cells.known_numbers) / 10):
        return "number"
    measured = len(set(cells.texts[odd])) == 1 or not cells.are_whole
    return "number" if measured and len(cells.distinct_numbers) > MOST_NUMBERED_CLASSES else "category"


def _counts(column: Column) -> bool:
    return column.reason in ("row_number", "date") and column.kind == "number"


def _reason(column: Column, rank: int) -> Reason:
    cells, sample = column.cells, column.cells.sample()
    if not sample:
        return "empty"
    if column.kind == "sequence":
        return ""
    if identifiers.is_date(column):
        return "date"
    if identifiers.is_id(column, rank):
        return "id"
    if column.kind == "number":
        if len(cells.distinct_numbers) == 1 < len(cells.known_numbers):
            return "constant"
        return "row_number" if identifiers.is_row_number(column, rank) else ""
    distinct = len(set(sample))
    if distinct == len(sample) > 5:
        wordy = sum(len(re.findall("[ :]", each)) for each in sample) > len(sample) / 2
        return "text" if wordy and rank else "id"
    if distinct > max(identifiers.MANY_IDS, len(sample) / 2) or len(cells.categories.names) > MOST_CATEGORIES:
        return "text"
    return "constant" if len(cells.categories.names) == 1 < len(cells.texts) else ""
