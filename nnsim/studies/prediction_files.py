"""Predictions as a table for a spreadsheet."""

from collections.abc import Iterable, Iterator

from nnsim.data.learning.dataset import Answers
from nnsim.data.spreadsheets import as_csv, as_workbook
from nnsim.data.tables.identifiers import date_parts
from nnsim.studies.evaluation import Predictions, TargetPredictions

WRITERS = {".csv": as_csv, ".xlsx": as_workbook}
OUTSIDE = "outside training range"


def predictions_file(predictions: Predictions, answers: Answers = (), suffix: str = ".csv") -> bytes:
    """A workbook if `suffix` says so, and otherwise CSV."""
    results = dict(_results(predictions, answers))
    table, rows = predictions.table, predictions.rows
    ids = {
        each.name + " (id)" * (each.name in results): each.cells.texts[rows].tolist()
        for each in [*table.ids, *date_parts(table.inputs)]
    }
    columns = (ids or {"row": (rows + 1).tolist()}) | results
    cells = zip(*columns.values(), strict=True)
    return WRITERS.get(suffix.lower(), as_csv)([list(columns), *cells])


def _results(predictions: Predictions, answers: Answers) -> Iterator[tuple[str, list[object]]]:
    several = len(predictions.answers) > 1
    for rank, predicted in enumerate(predictions.answers):
        for name, cells in _columns(predicted, answers[rank] if answers else ()):
            yield (f"{name}: {predicted.target.name}" if several else name), list(cells)
    if predictions.outside.any():
        yield OUTSIDE, list(map(predictions.columns_outside, range(len(predictions.rows))))


def _columns(
    predicted: TargetPredictions, answers: tuple[str, ...]
) -> Iterator[tuple[str, Iterable[object]]]:
    target = predicted.target

    def typed(text: str) -> object:
        return text if target.classes or not text else _number(text)

    yield "prediction", (typed(target.written(each, 10)) for each in predicted.values)
    figures = {
        "confidence": predicted.confidence,
        "agreement" if target.classes else "spread": predicted.agreement,
    }
    for name, values in figures.items():
        if values is not None:
            yield name, (_number(f"{each:.4g}") for each in values)
    if answers:
        yield "answer", map(typed, answers)


def _number(text: str) -> float:
    """A whole number is written with no point."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 1e15 else number
