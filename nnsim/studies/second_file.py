"""Other files beside the one that was learnt from: rows to predict, and the true answers."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from nnsim.data.learning.dataset import Dataset
from nnsim.data.learning.preparation import TargetCoding
from nnsim.data.learning.scores import Score
from nnsim.data.tables import formats
from nnsim.data.tables.cells import GAP, Cells, is_gap, match_spellings, spelling
from nnsim.data.tables.columns import Column
from nnsim.data.tables.remarks import Remark, cell_remarks, listed
from nnsim.data.tables.table import Table
from nnsim.data.tables.targets import Target
from nnsim.engine.core.arrays import Indexes
from nnsim.engine.core.messages import Message, Refusal
from nnsim.studies.evaluation import Predictions, TargetPredictions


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
        for wanted in (own, [each for each in own if each.role != "target"], first.inputs):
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
        message = Message("Learning", "“{name}” lacks columns that the network needs: {columns}.")
        raise Refusal(message, name=second.name, columns=listed(missing))
    shared = [each for each in first.columns if each.name in found]
    inherited = formats.inherit((each.cells, found[each.name].cells) for each in shared)
    like = {each.name: replace(each, cells=cells) for each, cells in zip(shared, inherited, strict=True)}
    names = dict.fromkeys(each.name for each in [*first.ids, *first.inputs] if each.name in found)
    taken = [found[name].cells for name in names]
    ids = [
        replace(each, role="ignored")
        for each in second.ids
        if each.cells not in taken and each.name not in first.by_name
    ]
    # An id keeps the name that its own file gave it, so that predictions can be joined to that file.
    columns = [
        replace(like[name], name=found[name].name) if like[name].role == "ignored" else like[name]
        for name in names
    ]
    data = replace(data, second=Table(second.name, (*ids, *columns)), answers=())
    answers = tuple(_labels(target, like, len(second)) for target in first.targets)
    pairs = zip(data.preparation.targets, answers, strict=True)
    return replace(data, answers=answers) if any(np.isfinite(_truth(*pair)).any() for pair in pairs) else data


def _labels(target: Target, columns: Mapping[str, Column], count: int) -> tuple[str, ...]:
    """What the columns of the same names say of each of `count` rows. Without them, nothing."""
    if not all(each.name in columns for each in target.columns):
        return ("",) * count
    own = [columns[each.name].cells for each in target.columns]
    if len(own) == 1:
        return _written(bool(target.classes), own[0])
    ones = np.array([(each.numbers == 1) | np.isin(each.texts, ["True", "TRUE", "true"]) for each in own])
    return tuple(target.columns[row.argmax()].name if row.sum() == 1 else "" for row in ones.T)


def remarks_on_second(data: Dataset) -> list[Remark]:
    assert data.second is not None
    found = cell_remarks(data.second.inputs)
    for column in data.second.inputs:
        if column.kind != "category":
            continue
        own, learnt = column.cells.categories, data.table.by_name[column.name].cells.categories
        if len(new := np.flatnonzero(match_spellings(own.names, learnt.names) == GAP)):
            message = Message(
                "Learning", "Row {row:,}, column “{column}”: the network has never seen “{text}”."
            )
            row, text = int(np.argmax(own.codes == new[0])) + 1, own.names[new[0]][:40]
            found.append(Remark(message.format(row=row, column=column.name, text=text), True))
    return found


def with_answers(data: Dataset, key: Table) -> Dataset:
    """Rows are matched by id where the files share one, and otherwise in order."""
    table, rows = data.to_predict
    id_column, places = _match_ids(table, rows.tolist(), key)
    if id_column is None and len(key) != len(rows):
        message = Message(
            "Learning", "“{name}” has {count:,} rows for {wanted:,} predictions, and no ids to match them by."
        )
        raise Refusal(message, name=key.name, count=len(key), wanted=len(rows))

    spare = [each for each in key.columns if each is not id_column]
    answers: list[tuple[str, ...]] = []
    for target, coding in zip(data.table.targets, data.preparation.targets, strict=True):
        texts = (
            _labels(target, {each.name: each for each in spare}, len(key)) if len(target.columns) > 1 else ()
        )
        if not any(texts):
            labels = _likeliest_labels(target, coding, spare, len(data.table.targets) - len(answers))
            if labels is None:
                message = Message("Learning", "No column of “{name}” holds values of “{column}”.")
                raise Refusal(message, name=key.name, column=target.name)
            spare = [each for each in spare if each is not labels]
            texts = _written(
                bool(coding.classes), *formats.inherit([(target.columns[0].cells, labels.cells)])
            )
        answers.append(tuple("" if place == GAP else texts[place] for place in places))
    return replace(data, answers=tuple(answers))


def _likeliest_labels(
    target: Target, coding: TargetCoding, columns: list[Column], wanted: int
) -> Column | None:
    """By name, or else by place: the last `wanted` columns that suit go with the remaining targets."""
    shares = [
        np.isfinite(_truth(coding, _written(bool(coding.classes), each.cells))).mean() for each in columns
    ]
    named = [
        each
        for each, share in zip(columns, shares, strict=True)
        if share and _plain(each.name) == _plain(target.name)
    ]
    best = [each for each, share in zip(columns, shares, strict=True) if 0 < share == max(shares)]
    return next(iter(named or best[-wanted:]), None)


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


def _written(are_classes: bool, labels: Cells) -> tuple[str, ...]:
    """Amounts are kept with a decimal point, whatever their file used."""
    if are_classes:
        return tuple(labels.texts)
    return tuple("" if np.isnan(amount) else f"{amount:.15g}" for amount in labels.numbers)


def _truth(target: TargetCoding, answers: Sequence[str]) -> np.ndarray:
    """Each answer's class or amount, or NaN."""
    if not target.classes:
        return Cells.of(answers).numbers
    codes = match_spellings(answers, target.classes)
    return np.where(codes == GAP, np.nan, codes)


def score_answers(data: Dataset, predictions: Predictions) -> list[Score]:
    """For each target that has answers, the predictions against them."""
    guesses = data.preparation.answers(data.targets.mean(axis=0)[:, None])
    scores = (
        _score(predicted, answers, predictions.rows, guess, data.table.unknown)
        for predicted, answers, guess in zip(predictions.answers, data.answers, guesses, strict=False)
    )
    return [each for each in scores if len(each.rows)]


def _score(
    predicted: TargetPredictions, answers: Sequence[str], rows: Indexes, guess: np.ndarray, unknown: str
) -> Score:
    """A class that was never learnt is a miss."""
    classes, truth = predicted.target.classes, _truth(predicted.target, answers)
    if classes:
        cells = Cells.of(answers)
        classes += tuple(
            sorted(set(cells.texts[np.isnan(truth) & (cells.categories.codes != GAP)]) - {unknown})
        )
        truth = match_spellings(answers, classes)
    known = truth != GAP if classes else ~np.isnan(truth)
    values, guesses = predicted.values[known], guess.repeat(known.sum())
    return Score(classes, rows[known], truth[known], values, guesses, target=predicted.target.name)
