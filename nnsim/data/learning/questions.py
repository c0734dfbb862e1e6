"""Other files beside the one that was learnt from: rows to predict, and the true answers."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from nnsim.data.learning.dataset import Dataset
from nnsim.data.learning.scores import Score
from nnsim.data.learning.studies import Predictions
from nnsim.data.tables.cells import GAP, Cells, is_gap, match_spellings, spelling
from nnsim.data.tables.reading import Remark
from nnsim.data.tables.remarks import cell_remarks, listed
from nnsim.data.tables.table import Column, Table
from nnsim.engine.messages import QT_TRANSLATE_NOOP, Refusal


def _plain(name: str) -> str:
    return spelling(name.replace("_", " "))


def _without_blank_end(table: Table) -> list[Column]:
    columns = list(table.columns)
    while columns and all(map(is_gap, columns[-1].cells.texts)):
        columns.pop()
    return columns


def _counterparts(first: Table, second: Table) -> dict[str, Column]:
    """The column of `second` for each name in `first`. Files without a header are matched by position."""
    if not first.named and not second.named:
        own, others = _without_blank_end(first), _without_blank_end(second)
        for wanted in (own, [each for each in own if each is not first.target], first.inputs):
            if len(wanted) == len(others):
                return {mine.name: other for mine, other in zip(wanted, others, strict=True)}
        return {}
    by_name = {_plain(each.name): each for each in second.columns}
    found = {each.name: by_name[_plain(each.name)] for each in first.columns if _plain(each.name) in by_name}
    # FASTA has no names of its own, so a lone sequence is the sequence.
    mine, others = ([each for each in table.columns if each.kind == "sequence"] for table in (first, second))
    return {mine[0].name: others[0], **found} if len(mine) == len(others) == 1 else found


def with_second(data: Dataset, second: Table) -> Dataset:
    """Predict the rows of `second`. If it has labels of its own, they are the answers."""
    first, found = data.table, _counterparts(data.table, second)
    if missing := [each.name for each in first.inputs if each.name not in found]:
        message = QT_TRANSLATE_NOOP("Learning", "“{name}” lacks columns that the network needs: {columns}.")
        raise Refusal(message, name=second.name, columns=listed(missing))
    columns = [
        replace(each, cells=found[each.name].cells)
        for each in [*first.ids, *first.inputs]
        if each.name in found
    ]
    taken = [each.cells for each in columns]
    ids = [each for each in second.ids if each.cells not in taken and each.name not in first.by_name]
    labels = found[first.target.name].cells if first.target and first.target.name in found else None
    data = data.asking(Table(second.name, (*ids, *columns)))
    if labels and not np.isnan(_truth(data, labels.texts.tolist())).all():
        return replace(data, answers=_written(data, labels))
    return data


def remarks_on_second(data: Dataset) -> list[Remark]:
    assert data.second is not None
    found = cell_remarks(data.second.inputs)
    for column in data.second.inputs:
        if column.kind == "category":
            own = column.cells.categories
            new = np.flatnonzero(
                match_spellings(own.names, data.table.by_name[column.name].cells.categories.names) == GAP
            )
            if len(new):
                message = QT_TRANSLATE_NOOP(
                    "Learning", "Row {row:,}, column “{column}”: the network has never seen “{text}”."
                )
                row = int(np.argmax(own.codes == new[0])) + 1
                found.append(
                    Remark(message.format(row=row, column=column.name, text=own.names[new[0]][:40]), True)
                )
    return found


def with_answers(data: Dataset, key: Table) -> Dataset:
    """Rows are matched by id where the files share one, and otherwise in order."""
    table, rows = data.questions
    id_column, places = _match_ids(table, rows.tolist(), key)
    if id_column is None and len(key) != len(rows):
        message = QT_TRANSLATE_NOOP(
            "Learning", "“{name}” has {count:,} rows for {wanted:,} predictions, and no ids to match them by."
        )
        raise Refusal(message, name=key.name, count=len(key), wanted=len(rows))

    def suitability(column: Column) -> tuple[bool, float]:
        known = np.isfinite(_truth(data, _written(data, column.cells))).mean()
        return _plain(column.name) == _plain(data.preparation.target), float(known)

    # Of columns that suit equally, the last is the likeliest.
    labels = max((each for each in key.columns[::-1] if each is not id_column), key=suitability, default=None)
    if labels is None or not suitability(labels)[1]:
        message = QT_TRANSLATE_NOOP("Learning", "No column of “{name}” holds values of “{column}”.")
        raise Refusal(message, name=key.name, column=data.preparation.target)
    texts = _written(data, labels.cells)
    return replace(data, answers=tuple("" if place == GAP else texts[place] for place in places))


def _match_ids(table: Table, rows: list[int], key: Table) -> tuple[Column | None, list[int]]:
    """The key's column of ids, and its row for each of `rows`."""
    best: tuple[Column | None, list[int]] = None, list(range(len(rows)))
    most = min(len(rows), len(key)) / 2
    for own in table.ids:
        wanted = own.cells.texts[rows].tolist()
        for column in key.columns:
            texts = column.cells.texts.tolist()
            if texts == wanted:
                return column, list(range(len(rows)))
            count = len(set(texts) & set(wanted))
            # A key that merely numbers its own rows overlaps other counting ids by accident.
            by_accident = len(key) == len(rows) > count and _plain(column.name) != _plain(own.name)
            if len(set(texts)) == len(texts) and count > most and not by_accident:
                best, most = (column, match_spellings(wanted, texts).tolist()), count
    return best


def _written(data: Dataset, labels: Cells) -> tuple[str, ...]:
    """Amounts are kept with a decimal point, whatever their file used."""
    if data.preparation.classes:
        return tuple(labels.texts)
    return tuple("" if np.isnan(amount) else f"{amount:.15g}" for amount in labels.numbers)


def _truth(data: Dataset, answers: Sequence[str]) -> np.ndarray:
    """Each answer's class or amount, or NaN."""
    if not data.preparation.classes:
        return Cells.of(answers).numbers
    codes = match_spellings(answers, data.preparation.classes)
    return np.where(codes == GAP, np.nan, codes)


def mark(data: Dataset, predictions: Predictions) -> Score | None:
    """The predictions that have an answer, against it. A class that was never learnt is a miss."""
    classes, answers = data.preparation.classes, Cells.of(data.answers)
    truth = _truth(data, data.answers)
    if classes:
        strays = answers.texts[np.isnan(truth) & (answers.categories.codes != GAP)]
        classes += tuple(sorted(set(strays) - {data.table.unknown}))
        truth = match_spellings(data.answers, classes)
    known = truth != GAP if classes else ~np.isnan(truth)
    if not known.any():
        return None
    guess = data.preparation.answers(data.targets.mean(axis=0)[:, None]).repeat(known.sum())
    return Score(classes, predictions.rows[known], truth[known], predictions.answers[known], guess)
