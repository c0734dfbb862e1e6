"""Excel and OpenDocument workbooks."""

import io
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from nnsim.data.tables.contents import FIRST_LINES, Contents, written
from nnsim.data.tables.layout import Layout, Line
from nnsim.data.tables.remarks import Remark, listed
from nnsim.data.tables.source import LARGEST_UNPACKED, Source, TooManyRows, rows_within_limit
from nnsim.engine.core.messages import Message, Refusal
from nnsim.engine.core.samples import MOST_CELLS

_TOO_WIDELY_SPREAD = Message(
    "Tables",
    "The sheet in “{name}” spans more than the limit of {limit:,} cells. "
    "If the table is smaller, delete any stray cell far below or beside it.",
)


def open_workbook(source: Source, chosen: Layout) -> Contents:
    """The chosen sheet, or else the first visible one that looks like a table."""
    with _opened(source) as book:
        names = _visible_sheets(book)
        if chosen.sheet is not None and chosen.sheet not in book.sheet_names:
            message = Message("Tables", "“{name}” has no sheet “{sheet}”. It has {sheets}.")
            raise Refusal(message, name=source.name, sheet=chosen.sheet, sheets=listed(names))
        tables = (each for each in (_load(book, name) for name in names) if min(each.width, each.height) > 1)
        sheet = (None if chosen.sheet else next(tables, None)) or _load(book, chosen.sheet or names[0])
    source.check_size(0, sheet.width)
    if chosen.rows is None and (sheet.height - FIRST_LINES) * sheet.width > MOST_CELLS:
        message = _TOO_WIDELY_SPREAD.format(name=source.name, limit=MOST_CELLS)
        raise TooManyRows(message, rows_within_limit(sheet.width))
    message = Message("Tables", "Of {count} sheets, “{sheet}” was read.")
    return Contents(
        _rows(sheet),
        Layout(sheet=sheet.name),
        lambda rows: rows / sheet.height,
        typed=True,
        sheets=names,
        remarks=[Remark(message.format(count=len(names), sheet=sheet.name))] * (len(names) > 1),
    )


def sheet_names(source: Source) -> list[str]:
    with _opened(source) as book:
        return _visible_sheets(book)


@contextmanager
def _opened(source: Source) -> Iterator[Any]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if source.content.startswith(b"PK"):
            parts = zipfile.ZipFile(io.BytesIO(source.content)).infolist()
            if sum(each.file_size for each in parts) > LARGEST_UNPACKED:
                raise source.too_large()
        yield CalamineWorkbook.from_filelike(io.BytesIO(source.content))
    except (CalamineError, zipfile.BadZipFile, NotImplementedError, IndexError) as error:
        if "Cell limit" in str(error):
            raise Refusal(_TOO_WIDELY_SPREAD, name=source.name, limit=MOST_CELLS) from error
        message = Message("Tables", "“{name}” is damaged, locked or not a workbook: {cause}")
        raise Refusal(message, name=source.name, cause=str(error)) from error


def _visible_sheets(book: Any) -> list[str]:
    from python_calamine import SheetVisibleEnum

    return [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]


def _load(book: Any, name: str) -> Any:
    from python_calamine import MergedCellsNotSupported

    try:
        return book.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:  # OpenDocument
        return book.get_sheet_by_name(name, load_merged_cells=False)


def _rows(sheet: Any) -> Iterator[Line]:
    """A merged cell belongs to each row that it spans. Across columns, a word is a title and stays single."""
    from python_calamine import MergedCellsNotLoaded, MergedCellsNotSupported

    if not sheet.height:
        return
    starting = defaultdict(list)
    with suppress(MergedCellsNotLoaded, MergedCellsNotSupported):
        for (top, left), (bottom, right) in sheet.merged_cell_ranges:
            if 0 <= left - sheet.start[1] < sheet.width:
                starting[top].append((bottom, left - sheet.start[1], right - sheet.start[1]))
    merged: dict[int, tuple[int, object]] = {}  # by column: the last row, and the value
    for number, row in enumerate(sheet.iter_rows()):
        for bottom, left, right in starting.get(number, ()):
            last = (
                min(right, len(row) - 1) if isinstance(row[left], float) and number > sheet.start[0] else left
            )
            merged.update(dict.fromkeys(range(left, last + 1), (bottom, row[left])))
        for rank, (bottom, value) in merged.items():
            row[rank] = value if number <= bottom else row[rank]
        yield number + 1, list(map(written, row))
