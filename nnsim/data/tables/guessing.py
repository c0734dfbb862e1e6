"""Guessing each column's kind and role, and the label that means “unknown”."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from nnsim.data.tables import sequences
from nnsim.data.tables.cells import GAP, Cells, is_number, spelling
from nnsim.data.tables.table import Column, Kind, Reason, Table
from nnsim.engine.work import Work

MOST_CATEGORIES = 100
MOST_NUMBERED_CLASSES = 10
NEW_TARGET = "label"
UNNAMED = "column {}"

# The surest first.
_CLASS_NAMES = ("class", "label", "labels", "classification", "类别", "标签", "分类")
_TARGET_NAMES = (
    *("target", *_CLASS_NAMES, "outcome", "diagnosis", "species", "variety", "survived", "churn"),
    *("response", "result", "quality", "目标", "结果", "诊断", "好瓜", "saleprice", "price"),
)
_ID_NAME = re.compile(
    r"(?i:(.*[ _.-])?(id|no\.?|index|idx|key|code number)|id[ _.-].*|#|row|case|sample|样本号?|unnamed: 0)"
    r"|.*[a-z](Id|ID)|.*(编号|序号|学号)"
)
_DATE = re.compile(r"\d{1,4}[-/.年]\d{1,2}[-/.月]\d{1,4}.*")
_UNKNOWN = {"unknown", "unlabelled", "unlabeled", "tbd", "??", "???", "未知", "待定", "待测", "待判"}


def guess(name: str, cells: Mapping[str, Cells], named: bool) -> Work[Table]:
    columns = []
    for rank, (title, own) in enumerate(cells.items()):
        column = Column(title, own, _kind(own))
        titled = title != UNNAMED.format(rank + 1)
        is_index = named and not titled and not rank and _is_index(column)
        reason = "id" if is_index else _reason(column, rank, titled)
        columns.append(replace(column, role="ignored" if reason else "input", reason=reason))
        yield rank / len(cells)
    usable = [rank for rank, column in enumerate(columns) if not column.reason]
    counters = [rank for rank, column in enumerate(columns) if column.reason == "row_number"]
    table = Table(name, tuple(columns), named=named)
    if len(usable) < 2 and counters and all(columns[rank].kind != "sequence" for rank in usable):
        # With nothing else to learn from, 1, 2, 3 is a measurement and not a row number.
        table = table.with_columns(counters[: 2 - len(usable)], role="input", reason="")
    target = _target(table)
    if target is None:
        title = next(
            each for count in range(len(cells) + 1) if (each := NEW_TARGET + "'" * count) not in cells
        )
        blank = Column(title, Cells.of([""] * len(table)), "category", "target")
        return replace(table, columns=(*table.columns, blank))
    table = with_target(table, target)
    # Corners that are blank in every picture are still part of it.
    blanks = [rank for rank, column in enumerate(table.columns) if column.reason == "constant"]
    whole = table.with_columns(blanks, role="input", reason="")
    return whole if blanks and looks_like_pixels(whole) else table


def with_target(table: Table, rank: int) -> Table:
    """Make a column the target, as classes or as an amount, and look for an “unknown” among its labels."""
    column = table.columns[rank]
    kind: Kind = "category" if column.kind != "number" or _numbers_classes(column) else "number"
    table = table.with_columns([rank], role="target", kind=kind)
    return replace(table, unknown=_unknown_label(column.cells) if kind == "category" else "")


def picture_side(table: Table) -> int:
    """The side of the square picture that the inputs could be, or 0."""
    side = math.isqrt(len(table.inputs))
    fits = side >= 3 and side**2 == len(table.inputs) and all(each.kind == "number" for each in table.inputs)
    return side if fits else 0


def looks_like_pixels(table: Table) -> bool:
    """A square number of columns that are called pixels, or that hold shades with much blank paper."""
    side = picture_side(table)
    if side and all(re.match(r"(?i)pixel|px|像素|\d+x\d+$", each.name) for each in table.inputs):
        return True
    if side < 8:
        return False
    shades = np.array([each.cells.numbers[:200] for each in table.inputs])
    if not np.isin(shades, np.arange(256)).all() or (shades == 0).mean() < 0.3:
        return False
    # Unlike answers in a survey, pixels are darker in the middle than round the edge.
    mean = shades.mean(axis=1).reshape(side, side)
    return bool(mean[1:-1, 1:-1].mean() > 2 * mean[:, [0, -1]].mean())


def _kind(cells: Cells) -> Kind:
    sample = cells.sample(40)
    if 2 * sum(map(sequences.is_sequence, sample)) > len(sample):
        return "sequence"
    if 2 * sum(map(is_number, sample)) < len(sample):
        return "category"
    odd = cells.odd_rows
    # A few slips, or words among many different measurements, leave a column numeric.
    slips = len(odd) <= max(1, np.isfinite(cells.numbers).sum() / 10)
    if slips:
        return "number"
    values = _values(cells)
    measured = len(set(cells.texts[odd])) == 1 or not _are_whole(values)
    return "number" if measured and len(values) > MOST_NUMBERED_CLASSES else "category"


def _values(cells: Cells) -> np.ndarray:
    return np.unique(cells.numbers[np.isfinite(cells.numbers)])


def _are_whole(numbers: np.ndarray) -> bool:
    return bool((numbers == np.round(numbers)).all())


def _is_index(column: Column) -> bool:
    """pandas and R write their row labels under no name, and shuffling or filtering leaves any order."""
    sample = column.cells.sample()
    return len(set(sample)) == len(sample) > 5 and all(map(str.isdecimal, sample))


def _reason(column: Column, rank: int, titled: bool) -> Reason:
    cells, called_id = column.cells, titled and _ID_NAME.fullmatch(column.name[:100])
    sample = cells.sample()
    if not sample:
        return "empty"
    if column.kind == "sequence":
        return ""
    if called_id and (len(set(sample)) > len(sample) / 2 or column.name.lower().endswith(("id", "编号"))):
        return "id"
    if column.kind == "category":
        distinct = len(set(sample))
        wordy = _DATE.fullmatch(sample[0]) or sum(each.count(" ") for each in sample) > len(sample) / 2
        if distinct == len(sample) > 5:
            return "text" if wordy and rank else "id"
        if distinct > max(12, len(sample) / 2) or len(cells.categories.names) > MOST_CATEGORIES:
            return "text"
        return "constant" if len(cells.categories.names) == 1 < len(cells.texts) else ""
    numbers = cells.numbers[np.isfinite(cells.numbers)]
    if len(numbers) < 2:
        return ""
    if numbers.min() == numbers.max():
        return "constant"
    if len(numbers) < 5 or not _are_whole(numbers):
        return ""
    steps, distinct = np.diff(numbers), len(_values(cells))
    counts_rows = distinct == len(numbers) == np.ptp(numbers) + 1 and (rank == 0 or len(numbers) > 12)
    if (
        counts_rows
        or (steps == 1).all()
        or (rank == 0 and not titled and len(steps) > 8 and (steps > 0).all())
    ):
        return "row_number"
    looks_issued = distinct > 0.85 * len(numbers) and np.median(numbers) >= 10_000
    return "id" if rank == 0 and looks_issued and (not titled or numbers.min() >= 10**6) else ""


def _numbers_classes(column: Column) -> bool:
    """Whether a numeric column names classes. Marks that tail off at both ends are an amount."""
    numbers = column.cells.numbers[np.isfinite(column.cells.numbers)]
    if not _are_whole(numbers):
        return False
    counts = np.unique(numbers, return_counts=True)[1]
    if column.name.lower() in _CLASS_NAMES:
        return len(counts) <= min(MOST_CATEGORIES, max(2, len(numbers) / 2))
    tails_off = len(counts) >= 5 and 4 * max(counts[0], counts[-1]) < counts.max()
    return len(counts) <= min(MOST_NUMBERED_CLASSES, max(2, len(numbers) / 3)) and not tails_off


def _target(table: Table) -> int | None:
    """By its name, or else by where labels are usually put. Sequences may come with none."""
    columns = table.columns
    names = {spelling(column.name): rank for rank, column in enumerate(columns)}
    for name in _TARGET_NAMES:
        # A column of one class, or of none, is still the target: it is refused later, for that reason.
        if name in names and columns[names[name]].kind != "sequence":
            return names[name]
    usable = [rank for rank, each in enumerate(columns) if not each.reason and each.kind != "sequence"]
    last = max((rank for rank, each in enumerate(columns) if each.reason != "empty"), default=0)
    if columns[last].reason == "constant" and not any(_are_classes(columns[rank]) for rank in usable):
        return last
    if not usable or len(table.inputs) < 2:
        return None
    unfinished = [rank for rank in usable if _ends_unlabelled(columns[rank])]
    classes = [rank for rank in usable if _are_classes(columns[rank])]
    if len(unfinished) == 1:
        return unfinished[0]
    if "y" in names and "z" not in names and names["y"] in usable and usable[-1] not in classes:
        return names["y"]
    return usable[0] if classes == usable[:1] else usable[-1]


def _are_classes(column: Column) -> bool:
    return column.kind == "category" or _numbers_classes(column)


def _is_tail(flags: np.ndarray) -> bool:
    return bool(flags[-1] and not flags[0] and flags[flags.argmax() :].all())


def _ends_unlabelled(column: Column) -> bool:
    if column.kind == "category" and _unknown_label(column.cells):
        return _is_tail(column.cells.texts == column.cells.texts[-1])
    return _is_tail(column.gaps) and column.gaps.sum() > 1


def _unknown_label(cells: Cells) -> str:
    """A word that says so, or X on the last rows alone where X is not just one letter of several."""
    found = cells.categories
    keys: Sequence[str] = [spelling(name) for name in found.names]
    for code, key in enumerate(keys):
        lettered = key == "x" and len(keys) > 2 and not {"o", "w", "y", "z"} & set(keys)
        if key in _UNKNOWN or (lettered and _is_tail(found.codes[found.codes != GAP] == code)):
            return found.names[code]
    return ""
