"""What the user should know about a table's cells and columns before trusting a result."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from nnsim.data.tables import sequences
from nnsim.data.tables.reading import Remark
from nnsim.data.tables.table import Column, Reason, Table
from nnsim.engine.messages import QT_TRANSLATE_NOOP, Message

MOST_NAMED = 6
MOST_DOUBTS = 20

_LEFT_OUT: dict[Reason, Message] = {
    "id": QT_TRANSLATE_NOOP("Tables", "Left out as ids, which can give the label away: {names}."),
    "row_number": QT_TRANSLATE_NOOP(
        "Tables", "Left out as row numbers, which can give the label away: {names}."
    ),
    "text": QT_TRANSLATE_NOOP("Tables", "Left out as free text: {names}."),
    "constant": QT_TRANSLATE_NOOP("Tables", "Left out as the same in every row: {names}."),
    "empty": QT_TRANSLATE_NOOP("Tables", "Left out as empty: {names}."),
    "": QT_TRANSLATE_NOOP("Tables", "Left out: {names}."),
}


def listed(names: Iterable[str], most: int = MOST_NAMED) -> str:
    quoted = [f"“{name[:40]}”" for name in names]
    return ", ".join(quoted[:most]) + (f", … ({len(quoted):,})" if len(quoted) > most else "")


def remarks_on(table: Table) -> list[Remark]:
    found = cell_remarks([each for each in table.columns if each.role != "ignored"])
    found += _class_remarks(table)
    if len(copies := np.flatnonzero(table.originals != np.arange(len(table.originals)))):
        message = QT_TRANSLATE_NOOP(
            "Tables",
            "Rows that repeat an earlier row’s inputs: {count:,}, first at row {row:,}. "
            "Copies are never split between training and testing.",
        )
        row = int(np.flatnonzero(table.labelled)[copies[0]]) + 1
        found.append(Remark(message.format(count=len(copies), row=row)))
    for reason, message in _LEFT_OUT.items():
        if names := [each.name for each in table.columns if (each.role, each.reason) == ("ignored", reason)]:
            found.append(Remark(message.format(names=listed(names))))
    return found


def cell_remarks(columns: Sequence[Column]) -> list[Remark]:
    found = [remark for column in columns for remark in _column_remarks(column)][:MOST_DOUBTS]
    gaps = {each.name: count for each in columns if each.role == "input" and (count := int(each.gaps.sum()))}
    if gaps:
        message = QT_TRANSLATE_NOOP("Tables", "Gaps filled from the training rows: {count:,}, in {names}.")
        found.append(Remark(message.format(count=sum(gaps.values()), names=listed(gaps))))
    return found


def _column_remarks(column: Column) -> Iterator[Remark]:
    cells = column.cells
    if column.kind == "number" and cells.odd_rows:
        message = QT_TRANSLATE_NOOP(
            "Tables",
            "Row {row:,}, column “{column}”: “{text}” is not a number, so it is read as a gap. "
            "Such cells in this column: {count:,}.",
        )
        row, count = cells.odd_rows[0], len(cells.odd_rows)
        yield Remark(
            message.format(row=row + 1, column=column.name, text=cells.texts[row][:40], count=count), True
        )
    elif column.kind == "category":
        for text, name in list(cells.categories.merged.items())[:MOST_NAMED]:
            message = QT_TRANSLATE_NOOP(
                "Tables", "Row {row:,}, column “{column}”: “{text}” is read as “{name}”."
            )
            row = int(np.argmax(cells.texts == text))
            yield Remark(message.format(row=row + 1, column=column.name, text=text[:40], name=name[:40]))
    elif column.kind == "sequence" and (count := sum(map(sequences.stray_letters, cells.texts))):
        message = QT_TRANSLATE_NOOP(
            "Tables", "Letters other than A, C, G, T and U skipped in “{column}”: {count:,} of {total:,}."
        )
        total = sum(map(len, cells.texts))
        yield Remark(message.format(column=column.name, count=count, total=total), count > total / 10)


def _class_remarks(table: Table) -> Iterator[Remark]:
    names, codes = table.classes.names, table.classes.codes
    counts = np.bincount(codes[table.labelled], minlength=len(names)) if names else np.zeros(0)
    if counts.sum() < 10 * len(names) or table.target is None:
        return
    for code in np.flatnonzero(counts == 1)[:MOST_NAMED]:
        message = QT_TRANSLATE_NOOP(
            "Tables", "Row {row:,}, column “{column}”: no other row is in the class “{name}”. Is it a slip?"
        )
        row = int(np.argmax(codes == code))
        yield Remark(message.format(row=row + 1, column=table.target.name, name=names[code][:40]), True)
    for column in table.inputs:
        if column.kind != "sequence" and len(np.unique(column.values[table.labelled][:200])) <= len(names):
            pairs = set(
                zip(column.values[table.labelled].tolist(), codes[table.labelled].tolist(), strict=True)
            )
            if len(pairs) == len({value for value, _ in pairs}) == len(names) > 1:
                message = QT_TRANSLATE_NOOP(
                    "Tables", "“{column}” is the target under another name, so it gives the answer away."
                )
                yield Remark(message.format(column=column.name), True)
