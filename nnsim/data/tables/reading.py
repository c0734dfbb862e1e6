"""Reading a source into a table, and counting whatever is skipped or mended on the way."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from nnsim.data.tables import guessing, layout, sequences, source
from nnsim.data.tables.cells import Cells, Texts, is_number, spelling
from nnsim.data.tables.layout import LISTING, Layout, Line
from nnsim.data.tables.source import Source
from nnsim.data.tables.table import MOST_COLUMNS, Table
from nnsim.engine.feedforward.samples import MOST_CELLS
from nnsim.engine.messages import QT_TRANSLATE_NOOP, Message, Refusal
from nnsim.engine.work import T, Work, on_thread, part

FIRST_LINES = 100
FIRST_CHARACTERS = 2_000_000
CELLS_AT_A_TIME = 10_000
LISTING_NAMES = ["id", "description", "sequence"]


class Remark(NamedTuple):
    """Something that was done to the data. With `doubt`, it may not be what the user meant."""

    message: Message
    doubt: bool = False


_COUNTED = {
    "title": QT_TRANSLATE_NOOP(
        "Tables", "Title and comment lines skipped: {count:,}, first at line {line:,}."
    ),
    "blank": QT_TRANSLATE_NOOP("Tables", "Blank lines skipped: {count:,}."),
    "ruler": QT_TRANSLATE_NOOP("Tables", "Ruler lines skipped: {count:,}, first at line {line:,}."),
    "header": QT_TRANSLATE_NOOP(
        "Tables", "Repeats of the header skipped: {count:,}, first at line {line:,}."
    ),
    "total": QT_TRANSLATE_NOOP("Tables", "Lines of totals skipped: {count:,}, first at line {line:,}."),
    "empty": QT_TRANSLATE_NOOP(
        "Tables", "Entries with no sequence skipped: {count:,}, first at line {line:,}."
    ),
    "doubled": QT_TRANSLATE_NOOP(
        "Tables", "Lines with doubled separators, read as single ones: {count:,}, first at line {line:,}."
    ),
    "short": QT_TRANSLATE_NOOP(
        "Tables", "Lines with too few cells, whose last are read as gaps: {count:,}, first at line {line:,}."
    ),
}
_NO_ROWS = QT_TRANSLATE_NOOP("Tables", "“{name}” has no rows of data.")
_TOTAL = re.compile(r"(grand )?totals?:?|sum|mean|average|合计|总计|平均值?", re.IGNORECASE)


@dataclass(frozen=True)
class Reading:
    """`layout` holds what was chosen or guessed, and None for whatever does not apply to this file.

    `lines` has the line in the file of each of the table's rows.
    """

    table: Table
    layout: Layout
    sheets: list[str]
    remarks: list[Remark]
    lines: list[int]


def read(origin: Source, chosen: Layout) -> Work[Reading]:
    try:
        return (yield from _Reader(origin, chosen).read())
    except UnicodeError as error:
        raise Refusal(
            QT_TRANSLATE_NOOP("Tables", "“{name}” is not written in this encoding. Choose another."),
            name=origin.name,
        ) from error


class _Reader:
    def __init__(self, origin: Source, chosen: Layout) -> None:
        self.origin, self.layout = origin, chosen
        self.sheets: list[str] = []
        self.counted: dict[str, list[int]] = defaultdict(list)  # line numbers, by key of _COUNTED
        self.remarks: list[Remark] = []
        self.lines: list[int] = []

    def read(self) -> Work[Reading]:
        lines, progress = (yield from self._open_workbook()) if self.origin.is_workbook else self._open_text()
        yield 0.0
        lines = self._without_filler(lines)
        head = list(_first(lines, lambda line: 5 * len(line[1])))
        if not head:
            raise Refusal(_NO_ROWS if set(self.counted) - {"blank"} else source.EMPTY, name=self.origin.name)
        header, width, head = self._find_header(head)
        grid = yield from part(
            self._gather(self._fitted(chain(head, lines), header, width), progress), 0, 0.6
        )
        names = _column_names(header or [], width)
        decimal_comma = self._find_decimal_mark(grid, names)
        cells = {name: Cells(grid[:, rank], decimal_comma) for rank, name in enumerate(names)}
        if self.layout.separator == LISTING and not any(grid[:, 1]):
            del cells[LISTING_NAMES[1]]
        table = yield from part(guessing.guess(self.origin.name, cells, header is not None), 0.6, 1)
        if self.layout.separator == LISTING and table.by_name[LISTING_NAMES[-1]].kind != "sequence":
            message = QT_TRANSLATE_NOOP(
                "Tables", "The sequences in “{name}” are not DNA or RNA, or have fewer than {least} bases."
            )
            raise Refusal(message, name=self.origin.name, least=sequences.SHORTEST_SEQUENCE)
        counts = [
            Remark(message.format(count=len(found), line=min(found)), key == "short")
            for key, message in _COUNTED.items()
            if (found := self.counted.get(key))
        ]
        return Reading(table, self.layout, self.sheets, [*self.remarks, *counts], self.lines)

    def _open_workbook(self) -> Work[tuple[Iterator[Line], Callable[[int], float]]]:
        self.sheets, sheet = yield from on_thread(lambda: self.origin.worksheet(self.layout.sheet), 0.0)
        if (sheet.height - FIRST_LINES) * sheet.width > MOST_CELLS:
            raise Refusal(source.TOO_WIDELY_SPREAD, name=self.origin.name, limit=MOST_CELLS)
        self._check_size(0, sheet.width)
        self.layout = replace(self.layout, sheet=sheet.name)
        if len(self.sheets) > 1:
            message = QT_TRANSLATE_NOOP("Tables", "Of {count} sheets, “{sheet}” was read.")
            self.remarks.append(Remark(message.format(count=len(self.sheets), sheet=sheet.name)))
        return source.worksheet_rows(sheet), lambda rows: rows / sheet.height

    def _open_text(self) -> tuple[Iterator[Line], Callable[[int], float]]:
        encoding = self.layout.encoding or self.origin.guess_encoding()
        stream = self.origin.lines(encoding)
        head = list(_first(stream, len))
        start = "".join(head)[:2000]
        if len(re.findall(r"[\x00-\x08\x0e-\x1a\ue000-\uf8ff]", start)) > max(len(start) / 50, 1):
            raise Refusal(source.NOT_TEXT, name=self.origin.name)
        if (
            start.lstrip()
            .lower()
            .startswith(("<!doctype", "<html", "<?xml", "%pdf", '{"', "[{", "{\n", "[\n"))
        ):
            raise Refusal(
                QT_TRANSLATE_NOOP("Tables", "“{name}” is a web page, XML, JSON or PDF, not a plain table."),
                name=self.origin.name,
            )
        separator = self.layout.separator or layout.guess_separator(head)
        self.layout = replace(self.layout, encoding=encoding, separator=separator)
        lines = layout.split_lines(chain(head, stream), separator)
        return lines, lambda _rows: stream.buffer.tell() / len(self.origin.content)

    def _without_filler(self, lines: Iterable[Line]) -> Iterator[Line]:
        listing = self.layout.separator == LISTING
        for number, cells in lines:
            if not any(cells):
                self.counted["blank"].append(number)
            elif not cells[0][-1:].isalnum() and layout.is_ruler(cells):
                self.counted["ruler"].append(number)
            elif listing and (len(cells) == 1 or not cells[-1]):
                self.counted["title" if len(cells) == 1 else "empty"].append(number)
            elif cells[0].startswith("sep=") and number == 1:
                self.counted["title"].append(number)
            else:
                yield number, cells

    def _find_header(self, head: list[Line]) -> tuple[list[str] | None, int, list[Line]]:
        """The header, the number of columns, and the lines of `head` that are data."""
        if self.layout.separator == LISTING:
            self.layout = replace(self.layout, header=None)
            return LISTING_NAMES, len(LISTING_NAMES), head
        rows = [cells for _, cells in head]
        width = layout.usual_width(rows)
        self._check_size(0 if self.origin.is_workbook else self.origin.least_rows(), width)
        names, start = layout.find_start(rows, width, self.layout)
        self.layout = replace(self.layout, header=names is not None)
        self.counted["title"] += [number for rank, (number, _) in enumerate(head[:start]) if rank != names]
        if names is None:
            return None, width, head[start:]
        header = rows[names]
        if len(header) > width and header[0] == "#":
            header = header[1:]
        elif len(header) < width and any(row[-1] for row in rows[start:]):
            header = ["", *header]  # R writes no name over its row names.
        return header, max(width, len(header) - (not header[-1])), head[start:]

    def _fitted(self, lines: Iterable[Line], header: list[str] | None, width: int) -> Iterator[list[str]]:
        """Rows of exactly `width` cells. Any that look like totals are held back, in case they are last."""
        held: list[Line] = []
        before: Line | None = None
        for number, cells in lines:
            if cells == header:
                self.counted["header"].append(number)
            elif (len(cells) != width or not cells[-1]) and _is_comment(cells, width):
                self.counted["title"].append(number)
            else:
                before = number, cells if len(cells) == width else self._mended(number, cells, width, before)
                held.append(before)
                if not _TOTAL.fullmatch(cells[0]):
                    yield from self._release(held)
        # A name that comes again and again is a category.
        if len({cells[0] for _, cells in held}) < len(held):
            yield from self._release(held)
        self.counted["total"] += [number for number, _ in held]

    def _release(self, held: list[Line]) -> Iterator[list[str]]:
        for number, cells in held:
            self.lines.append(number)
            yield cells
        held.clear()

    def _mended(self, number: int, cells: list[str], width: int, before: Line | None) -> list[str]:
        if len(cells) < width:
            self.counted["short"].append(number)
            return cells + [""] * (width - len(cells))
        # Every line may end in a separator.
        filled = list(filter(None, cells)) + [""] * (before is not None and not before[1][-1])
        if len(filled) == width and filled != cells[:width]:
            self.counted["doubled"].append(number)
            return filled
        if not any(cells[width:]):
            return cells[:width]
        raise Refusal(
            QT_TRANSLATE_NOOP(
                "Tables",
                "Line {line:,} of “{name}” has {count:,} cells where the others have {width:,}. "
                "Check the separator, and put quotation marks round any text that contains it.",
            ),
            line=number,
            name=self.origin.name,
            count=len(cells),
            width=width,
        )

    def _gather(self, rows: Iterator[list[str]], progress: Callable[[int], float]) -> Work[Texts]:
        blocks, count, size = [], 0, 1
        while block := list(islice(rows, size)):
            blocks.append(np.array(block, dtype=object))
            count += len(block)
            self._check_size(count, len(block[0]))
            size = CELLS_AT_A_TIME // (len(block[0]) + sum(map(len, block[0])) // 20) + 1
            yield min(progress(count), 1)
        if not blocks:
            raise Refusal(_NO_ROWS, name=self.origin.name)
        grid = np.empty((count, blocks[0].shape[1]), dtype=object)
        while blocks:
            grid[count - len(blocks[-1]) : count] = blocks[-1]
            count -= len(blocks.pop())
            yield 1.0
        return grid

    def _find_decimal_mark(self, grid: Texts, names: list[str]) -> bool:
        if self.layout.separator == LISTING:
            self.layout = replace(self.layout, decimal_comma=None)
        elif self.layout.decimal_comma is None:
            step = min(grid.size // 4000, len(grid) // 10) + 1
            comma, doubtful = layout.guess_decimal_comma(grid[::step].tolist(), self.layout.separator)
            self.layout = replace(self.layout, decimal_comma=comma)
            if doubtful:
                row, rank = doubtful[0] * step, doubtful[1]
                message = QT_TRANSLATE_NOOP(
                    "Tables",
                    "Row {row:,}, column “{column}”: the comma in {text} could mark decimals or thousands. "
                    "It was read as {value:g}.",
                )
                text, value = grid[row, rank], Cells.of([grid[row, rank]], comma).numbers[0]
                self.remarks.append(
                    Remark(message.format(row=row + 1, column=names[rank], text=text, value=value), True)
                )
        return bool(self.layout.decimal_comma)

    def _check_size(self, rows: int, width: int) -> None:
        if width > MOST_COLUMNS:
            message = QT_TRANSLATE_NOOP(
                "Tables", "“{name}” has {count:,} columns, and the limit is {limit:,}."
            )
            raise Refusal(message, name=self.origin.name, count=width, limit=MOST_COLUMNS)
        if rows * width > MOST_CELLS:
            message = QT_TRANSLATE_NOOP("Tables", "“{name}” is over the limit of {limit:,} cells.")
            raise Refusal(message, name=self.origin.name, limit=MOST_CELLS)


def _first(lines: Iterable[T], length: Callable[[T], int]) -> Iterator[T]:
    """Enough lines to guess from, but fewer if they are very long."""
    total = 0
    for count, line in enumerate(islice(lines, FIRST_LINES), start=1):
        yield line
        total += length(line)
        if total > FIRST_CHARACTERS and count > 10:
            return


def _is_comment(cells: list[str], width: int) -> bool:
    """A note among or under the rows: marked as one, or a few words with no data beside them."""
    if len(cells) != width and cells[0].startswith(("#", "%", "//")):
        return True
    filled = list(filter(None, cells))
    if len(cells) < width - 1 and not any(map(is_number, filled)):
        return len(filled) <= width / 2
    return (
        len(filled) == 1 and not is_number(filled[0]) and (" " in cells[0] or ":" in cells[0]) and width > 2
    )


def _column_names(header: list[str], width: int) -> list[str]:
    """A column without a name is called by its number, and a repeated name gets that number too."""
    names: dict[str, str] = {}
    for number, cell in enumerate([*header, *[""] * width][:width], start=1):
        name = " ".join(unicodedata.normalize("NFC", cell).split()) or guessing.UNNAMED.format(number)
        while spelling(name) in names:
            name = f"{name} ({number})"
        names[spelling(name)] = name
    return list(names.values())
