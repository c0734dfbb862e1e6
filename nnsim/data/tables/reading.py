"""Reading a source into a table, and counting whatever is skipped or mended on the way."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice

import numpy as np

from nnsim.data.tables import (
    dates,
    formats,
    guessing,
    headers,
    layout,
    likely_targets,
    orientation,
    sequences,
)
from nnsim.data.tables.cells import Cells, Texts, spelling
from nnsim.data.tables.columns import UNNAMED
from nnsim.data.tables.contents import Contents, first_lines
from nnsim.data.tables.layout import LISTING, LISTING_NAMES, Layout, Line
from nnsim.data.tables.matlab import open_matlab
from nnsim.data.tables.plain_text import open_text
from nnsim.data.tables.quantities import is_number, split_unit
from nnsim.data.tables.remarks import Remark, Remedy
from nnsim.data.tables.source import EMPTY, Source, TooManyRows, rows_within_limit
from nnsim.data.tables.table import Table
from nnsim.data.tables.workbooks import open_workbook
from nnsim.engine.core.messages import Message, Refusal
from nnsim.engine.core.work import Work, on_thread, part

CELLS_AT_A_TIME = 10_000

_COUNTED = {
    "title": Message("Tables", "Title and comment lines skipped: {count:,}, first at line {line:,}."),
    "blank": Message("Tables", "Blank lines skipped: {count:,}."),
    "ruler": Message("Tables", "Ruler lines skipped: {count:,}, first at line {line:,}."),
    "header": Message("Tables", "Repeats of the header skipped: {count:,}, first at line {line:,}."),
    "total": Message("Tables", "Lines of totals skipped: {count:,}, first at line {line:,}."),
    "empty": Message("Tables", "Entries with no sequence skipped: {count:,}, first at line {line:,}."),
    "doubled": Message(
        "Tables", "Lines with doubled separators, read as single ones: {count:,}, first at line {line:,}."
    ),
    "short": Message(
        "Tables", "Lines with too few cells, whose last are read as gaps: {count:,}, first at line {line:,}."
    ),
}
_NO_ROWS = Message("Tables", "“{name}” has no rows of data.")
_TOTAL = re.compile(r"(grand )?totals?:?|sum|mean|average|合计|总计|平均值?", re.IGNORECASE)


@dataclass(frozen=True)
class Reading:
    """`chosen` is what the user asked for, and `layout` adds the guesses, with None where nothing applies.

    `lines` has the line in the file of each of the table's rows.
    """

    source: Source
    chosen: Layout
    layout: Layout
    table: Table
    sheets: Sequence[str]
    remarks: list[Remark]
    lines: list[int]


def read(source: Source, chosen: Layout) -> Work[Reading]:
    opener = open_workbook if source.is_workbook else open_matlab if source.is_matlab else open_text
    try:
        contents = yield from on_thread(partial(opener, source, chosen), 0.0)
        return (yield from _Reader(source, chosen, contents).read())
    except UnicodeError as error:
        message = Message("Tables", "“{name}” is not written in this encoding. Choose another.")
        raise Refusal(message, name=source.name) from error


class _Reader:
    def __init__(self, source: Source, chosen: Layout, contents: Contents) -> None:
        self.source, self.chosen, self.contents = source, chosen, contents
        self.layout = replace(contents.layout, rows=chosen.rows)
        self.counted: dict[str, list[int]] = defaultdict(list)  # line numbers, by key of _COUNTED
        self.lines: list[int] = []

    def read(self) -> Work[Reading]:
        lines = self._without_filler(self.contents.lines)
        head = first_lines(lines, lambda line: 5 * len(line[1]))
        if not head:
            raise Refusal(_NO_ROWS if set(self.counted) - {"blank"} else EMPTY, name=self.source.name)
        if self.contents.names is None:
            head, lines = yield from self._upright(head, lines)
            header, width, head = self._find_header(head)
        else:
            header, width = self.contents.names or None, len(self.contents.names or head[0][1])
        self._check_size(width)
        rows = islice(self._fitted(chain(head, lines), header, width), self.chosen.rows)
        grid = yield from part(self._gather(rows, self.contents.progress), 0, 0.5)
        table = yield from part(self._interpret(grid, header), 0.5, 1)
        sheets = self.contents.sheets
        return Reading(self.source, self.chosen, self.layout, table, sheets, self._remarks(table), self.lines)

    def _interpret(self, grid: Texts, header: list[str] | None) -> Work[Table]:
        contents, listing = self.contents, self.layout.separator == LISTING
        semicolons, columns = self.layout.separator == ";", [Cells(texts) for texts in grid.T]
        columns = yield from part(
            formats.guess_formats(columns, self.chosen.decimal_comma, semicolons, contents.typed), 0, 0.3
        )
        if contents.names is None:
            commas = any(each.format.decimal_comma for each in columns)
            self.layout = replace(self.layout, decimal_comma=commas)
        cells = dict(zip(_column_names(header or [], len(columns)), columns, strict=True))
        if listing and not any(grid[:, 1]):
            del cells[LISTING_NAMES[1]]
        work = guessing.guess_columns(self.source.name, cells, header is not None, contents.categories)
        table = yield from part(work, 0.3, 0.9)
        if listing and table.by_name[LISTING_NAMES[-1]].kind != "sequence":
            message = Message(
                "Tables", "The sequences in “{name}” are not DNA or RNA, or have fewer than {least} bases."
            )
            raise Refusal(message, name=self.source.name, least=sequences.SHORTEST_SEQUENCE)
        return (yield from on_thread(partial(_with_targets_and_times, table, contents.targets), 0.9))

    def _remarks(self, table: Table) -> list[Remark]:
        found = list(self.contents.remarks)
        for key, message in _COUNTED.items():
            if lines := self.counted.get(key):
                found.append(Remark(message.format(count=len(lines), line=min(lines)), key == "short"))
        if len(table) == self.chosen.rows or self.source.cut:
            message = Message("Tables", "Only the first {count:,} rows were read.")
            found.append(Remark(message.format(count=len(table))))
        if self.chosen.transposed is not None:
            return found
        if self.layout.transposed:
            message = Message("Tables", "Each column of the file was read as one sample.")
            caption = Message("Tables", "Read rows as samples")
            found.append(
                Remark(message, True, Remedy(caption, "--no-transpose", layout={"transposed": False}))
            )
        elif self.layout.transposed is False and orientation.may_be_transposed(table):
            message = Message(
                "Tables", "There are {rows} rows and {columns:,} columns. Is each column a sample?"
            ).format(rows=len(table), columns=len(table.columns))
            caption = Message("Tables", "Read columns as samples")
            found.append(Remark(message, True, Remedy(caption, "--transpose", layout={"transposed": True})))
        return found

    def _check_size(self, width: int) -> None:
        """Before the rows are read, so that a refusal is quick."""
        rows = self.contents.least_rows * (self.contents.names is not None or not self.layout.transposed)
        self.source.check_size(rows if self.chosen.rows is None else 0, width)
        if self.source.cut and self.chosen.rows is None:
            raise TooManyRows(self.source.too_large().message, min(rows_within_limit(width), max(rows, 1)))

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

    def _upright(self, head: list[Line], rest: Iterator[Line]) -> Work[tuple[list[Line], Iterator[Line]]]:
        """The first lines and the rest, with a line for each sample."""
        transposed = self.chosen.transposed
        if transposed is None:
            transposed = not self.source.cut and orientation.is_transposed([cells for _, cells in head])
        self.layout = replace(self.layout, transposed=transposed)
        if not transposed:
            return head, rest
        whole = list(head)
        for line in rest:
            whole.append(line)
            self.source.check_size(len(line[1]) - 1, len(whole))
            yield 0.0
        lines = self._without_filler(orientation.transpose(whole))
        if head := first_lines(lines, lambda line: 5 * len(line[1])):
            return head, lines
        raise Refusal(_NO_ROWS, name=self.source.name)

    def _find_header(self, head: list[Line]) -> tuple[list[str] | None, int, list[Line]]:
        """The header, the number of columns, and the lines of `head` that are data."""
        rows = [cells for _, cells in head]
        width = headers.usual_width(rows)
        self.source.check_size(0, width)
        names, start = headers.find_start(rows, width, replace(self.layout, header=self.chosen.header))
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
            Message(
                "Tables",
                "Line {line:,} of “{name}” has {count:,} cells where the others have {width:,}. "
                "Check the separator, and put quotation marks round any text that contains it.",
            ),
            line=number,
            name=self.source.name,
            count=len(cells),
            width=width,
        )

    def _gather(self, rows: Iterator[list[str]], progress: Callable[[int], float]) -> Work[Texts]:
        blocks, count, size = [], 0, 1
        while block := list(islice(rows, size)):
            blocks.append(np.array(block, dtype=object))
            count += len(block)
            self.source.check_size(count, len(block[0]))
            size = CELLS_AT_A_TIME // (len(block[0]) + sum(map(len, block[0])) // 20) + 1
            yield min(progress(count), 1)
        if not blocks:
            raise Refusal(_NO_ROWS, name=self.source.name)
        grid = np.empty((count, blocks[0].shape[1]), dtype=object)
        while blocks:
            grid[count - len(blocks[-1]) : count] = blocks[-1]
            count -= len(blocks.pop())
            yield 1.0
        return grid


def _with_targets_and_times(table: Table, declared: Sequence[str]) -> Table:
    """Dates are slow to read, and are then remembered, so they are read here and not in the window."""
    for column in table.columns:
        if column.reason == "date":
            _ = column.cells.times
    return likely_targets.with_guessed_targets(table, declared)


def _is_comment(cells: list[str], width: int) -> bool:
    """A note among or under the rows: marked as one, or a few words with no data beside them."""
    if len(cells) != width and cells[0].startswith(("#", "%", "//")):
        return True
    filled = list(filter(None, cells))
    if any(map(_is_value, filled)):
        return False
    if len(cells) < width - 1:
        return len(filled) <= width / 2
    return len(filled) == 1 and (" " in cells[0] or ":" in cells[0]) and width > 2


def _is_value(cell: str) -> bool:
    return is_number(split_unit(cell)[0]) or not np.isnan(dates.to_time(cell))


def _column_names(header: list[str], width: int) -> list[str]:
    """A column without a name is called by its number, and a repeated name gets that number too."""
    names: dict[str, str] = {}
    for number, cell in enumerate([*header, *[""] * width][:width], start=1):
        name = " ".join(unicodedata.normalize("NFC", cell).split()) or UNNAMED.format(number)
        while spelling(name) in names:
            name = f"{name} ({number})"
        names[spelling(name)] = name
    return list(names.values())
