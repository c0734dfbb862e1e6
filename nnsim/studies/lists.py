"""Short lists in files: words to store, and the coordinates of cities."""

import re
from pathlib import Path

import numpy as np

from nnsim.data.tables.columns import Column
from nnsim.data.tables.layout import Layout
from nnsim.data.tables.quantities import is_number
from nnsim.data.tables.reading import read
from nnsim.data.tables.source import NOT_TEXT, Source
from nnsim.engine.core.arrays import Floats
from nnsim.engine.core.messages import Message, Refusal
from nnsim.engine.core.work import finish
from nnsim.engine.words.experiment import parse_words

LARGEST_LIST = 200_000
TEXT_SUFFIXES = (".txt", ".csv", ".tsv")
PLACE_SUFFIXES = (*TEXT_SUFFIXES, ".dat", ".tsp", ".xlsx", ".xls", ".ods")

_AXES = (r"x|lon|lng|long|longitude|经度|横坐标", r"y|lat|latitude|纬度|纵坐标")


class OtherData(Refusal):
    """The file may be a good table, but it is not this kind of list."""


def read_words(path: Path) -> list[str]:
    source = Source.at(path)
    if source.is_workbook or source.is_matlab:
        raise Refusal(NOT_TEXT, name=path.name)
    small = len(source.content) <= LARGEST_LIST
    words = parse_words(source.lines(source.guess_encoding()).read()) if small else []
    if not small or 2 * sum(map(is_number, words)) > len(words):
        message = Message("Tables", "“{name}” is a table of numbers or too large: not a word list.")
        raise OtherData(message, name=path.name)
    return words


def read_places(path: Path) -> Floats:
    """(cities, 2), from the columns named x and y, or else the only two that hold numbers and are not ids."""
    source = Source.at(path)
    if len(source.content) > LARGEST_LIST:
        message = Message("Tables", "“{name}” is too large to be a list of cities.")
        raise OtherData(message, name=path.name)
    columns = finish(read(source, Layout())).table.columns
    numeric = [each for each in columns if 2 * len(each.cells.known_numbers) > len(each.cells.texts)]
    axes = [
        each
        for axis in _AXES
        for each in numeric
        if re.fullmatch(rf"(?i)({axis})(坐标|[ _(（].*)?", each.name)
    ]
    if len(axes) != 2:
        axes = numeric[len(numeric) == 3 and _numbers_rows(numeric[0]) :]
    if len(axes) != 2:
        message = Message(
            "Tables", "“{name}” needs two columns of numbers. Among more, name the coordinates x and y."
        )
        raise OtherData(message, name=path.name)
    places = np.column_stack([each.cells.numbers for each in axes])
    if len(gaps := np.flatnonzero(np.isnan(places).any(axis=1))):
        message = Message("Tables", "Row {row:,} of “{name}” lacks a coordinate.")
        raise Refusal(message, row=int(gaps[0]) + 1, name=path.name)
    return places


def _numbers_rows(column: Column) -> bool:
    return column.reason == "id" or bool((np.diff(column.cells.numbers) == 1).all())
