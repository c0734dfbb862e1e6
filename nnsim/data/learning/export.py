"""Predictions as a CSV file for a spreadsheet."""

import re
from collections import UserString

from nnsim.data.learning.studies import Predictions
from nnsim.data.spreadsheets import as_csv

_SIGNED_NUMBER = re.compile(r"[-+]\d+([.,]\d+)?(e[-+]?\d+)?")


def predictions_csv(predictions: Predictions, answers: tuple[str, ...] = ()) -> bytes:
    table, rows, preparation = predictions.table, predictions.rows, predictions.preparation
    columns = [[each.name, *each.cells.texts[rows]] for each in table.ids] or [["row", *map(str, rows + 1)]]
    for column in columns:
        column[0] = "id" if column[0] == "prediction" else column[0]
    # Amounts are numbers, however many digits they have.
    typed = str if preparation.classes else UserString
    columns.append(["prediction", *(typed(preparation.written(each, 10)) for each in predictions.answers)])
    figures = {
        "confidence": predictions.confidence,
        "agreement" if preparation.classes else "spread": predictions.agreement,
    }
    columns += [[name, *map("{:.4g}".format, each)] for name, each in figures.items() if each is not None]
    if answers:
        columns.append(["answer", *map(typed, answers)])
    return as_csv(zip(*(map(_typed, column) for column in columns), strict=True))


def _typed(cell: str | UserString) -> object:
    """A number such as -1 is not text that needs guarding, and keeps its spelling."""
    return UserString(cell) if isinstance(cell, str) and _SIGNED_NUMBER.fullmatch(cell) else cell
