"""How a text is laid out: its separator, its decimal mark, and where its header and its data start."""

import csv
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from nnsim.data.tables import sequences
from nnsim.data.tables.cells import gap_marks, is_gap, is_number, to_number
from nnsim.data.tables.source import LARGEST_FILE
from nnsim.engine.messages import QT_TRANSLATE_NOOP, Refusal

Line = tuple[int, list[str]]  # its number in the file, and its cells

SPACES, WIDE_SPACES, LISTING = " ", "  ", "listing"
DELIMITERS = ",;\t|，"
SNIFFED_CHARACTERS = 3_000
MOST_LINES_IN_A_CELL = 20
MOST_COLUMNS_EXAMINED = 60

_RULER = re.compile(r"[-=*_~#+|:─━═—\s]*[-=*_~#─━═—]{3}[-=*_~#+|:─━═—\s]*|```\w*")
_WORDS = {SPACES: re.compile(r'"[^"]*"|\S+'), WIDE_SPACES: re.compile(r"\S+(?: \S+)*")}
_QUOTED_FORMULA = re.compile(r'"=""([^"]*)"""|(?<![^,;\t])="([^"]*)"')  # ="007" keeps its zeros in Excel
_GROUPED = re.compile(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}")


@dataclass(frozen=True)
class Layout:
    """None leaves a choice to be guessed."""

    encoding: str | None = None
    separator: str | None = None
    decimal_comma: bool | None = None
    header: bool | None = None
    sheet: str | None = None


def is_ruler(cells: Sequence[str]) -> bool:
    return set(cells) == {"-"} or all(_RULER.fullmatch(cell[:200]) for cell in cells if cell)


def guess_separator(lines: Sequence[str]) -> str:
    """From the first lines of a file. The last of those are the least likely to be titles."""
    if sequences.is_listing(lines):
        return LISTING
    filled = [line.strip("\n ") for line in lines if re.search(r"\w", line) and not line.startswith("#")]
    body = filled[len(filled) // 3 :][-20:]
    sample = "\n".join(line[: SNIFFED_CHARACTERS // len(body)] for line in body)
    # A separator is on most lines. Tabs and semicolons outrank commas, which may be decimal marks.
    common = [each for each in DELIMITERS if 2 * sum(each in line for line in body) > len(body)]
    if re.search(r"(?<!\d),|,(?!\d)", sample) is None and len(common) > 1:
        common = [each for each in common if each != ","]
    aligned = {len(line.split()) for line in body}
    spaced_decimals = len(aligned) == 1 and aligned != {1} and not re.search(r",\S*,|\D,|,\D", sample)
    if len(common) > 1:
        import clevercsv  # Slow to load, and needed only here.

        dialect = clevercsv.Sniffer().sniff(sample.replace("\0", ""), delimiters=common)
        return dialect.delimiter if dialect and dialect.delimiter else common[0]
    if common and not (common == [","] and spaced_decimals):
        return common[0]
    widths = {len(_WORDS[WIDE_SPACES].findall(line)) for line in body}
    numbers_touch = re.search(r"\d [-+]?[\d.]", sample)
    return WIDE_SPACES if len(widths) == 1 and widths != {1} and not numbers_touch else SPACES


def split_lines(lines: Iterable[str], separator: str) -> Iterator[Line]:
    lines = (line.replace("\0", "") for line in lines)
    if separator == LISTING:
        yield from sequences.entries(lines)
    elif separator in _WORDS:
        for number, line in enumerate(lines, start=1):
            if separator == SPACES and '"' not in line:
                yield number, line.split()
            else:
                yield number, [word.strip('"') for word in _WORDS[separator].findall(line)]
    else:
        csv.field_size_limit(LARGEST_FILE)
        lines = (_QUOTED_FORMULA.sub(r'"\1\2"', line) if '="' in line else line for line in lines)
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        last = 0
        for cells in reader:
            runs_to_the_end = (
                reader.line_num > last + 1 and cells[-1].endswith("\n") and cells[-1].count("\n") > 1
            )
            if runs_to_the_end or reader.line_num > last + MOST_LINES_IN_A_CELL:
                raise Refusal(
                    QT_TRANSLATE_NOOP("Tables", "A quotation mark in line {line} is never closed."),
                    line=last + 1,
                )
            yield last + 1, list(map(str.strip, cells))
            last = reader.line_num


def usual_width(rows: Sequence[list[str]]) -> int:
    """The commonest number of cells, or the first full row's where later rows stop short of the label."""
    widths = Counter(map(len, rows))
    width = max(widths, key=lambda each: (widths[each] * min(each, 3), each))
    longer = [row for row in rows if len(row) == width + 1 and all(row)]
    opens = any(row is rows[0] for row in longer) and not any(map(is_number, rows[0]))
    return width + (len(longer) > max(2, len(rows) // 10) or (opens and len(longer) > 1))


def find_start(rows: Sequence[list[str]], width: int, layout: Layout) -> tuple[int | None, int]:
    """Among a file's first rows: the header, if there is one, and the first row of data."""
    header = layout.header
    body = [row for row in rows[len(rows) // 2 :] if len(row) == width]
    ranks = sorted({*range(0, width, width // MOST_COLUMNS_EXAMINED + 1), width - 1})
    numeric = [rank for rank in ranks if _mostly_numbers([row[rank] for row in body])]
    usual = min((sum(map(bool, row)) for row in body), default=width)
    whole = [row for row in rows if len(row) == width]
    numbered = [row for row in whole if _mostly_numbers([row[rank] for rank in numeric])]
    worded = {rank: Counter(row[rank] for row in numbered) for rank in ranks if rank not in numeric}
    categories = {rank: seen for rank, seen in worded.items() if len(seen) < len(numbered)}

    def is_full(row: list[str]) -> bool:
        return len(row) >= width - 1 and sum(map(bool, row)) >= max(min(2, width), min(usual, width / 2))

    def has_no_names(row: list[str]) -> bool:
        """Its numbers are marked as missing, or it holds a sequence or the body's own categories."""
        marks = [row[rank] for rank in numeric if row[rank]]
        familiar = [row[rank] in seen for rank, seen in categories.items() if not is_gap(row[rank])]
        # A column may be named after one of its own categories, as “spam” is.
        slips = sum(not is_gap(mark) for mark in marks)
        return (
            2 * sum(mark in gap_marks(False) or mark.lower() == "unknown" for mark in marks) > len(marks)
            or (2 * sum(familiar) > len(familiar) and slips <= (row is not rows[0]))
            or any(sequences.is_sequence(row[rank]) for rank in worded)
        )

    def is_data(row: list[str]) -> bool:
        """It has numbers where the body has them or, failing that, the body's own words."""
        cells = [row[rank] for rank in numeric if rank < len(row) and not is_gap(row[rank])]
        if len(row) == width and numeric and has_no_names(row):
            return True
        if not is_full(row) and not (len(row) == width and any(map(is_number, cells))):
            return False
        if not numeric or 2 * sum(map(is_number, cells)) >= max(len(cells), 1):
            return len(row) >= width or bool(numeric)
        return all(rank >= len(row) or is_gap(row[rank]) for rank in ranks)

    start = next((rank for rank, row in enumerate(rows) if is_data(row)), len(rows))
    above = [rank for rank in range(start) if is_full(rows[rank])]
    if layout.separator == SPACES:  # Any sentence splits at its spaces, and is no header for that.
        above = [rank for rank in above if len(rows[rank]) - (rows[rank][0] == "#") <= width]
    if above:
        # Of several rows of words, the names are the most varied: groups and units repeat.
        names = max(above, key=lambda rank: (len(set(rows[rank]) - {""}), rank))
        # Under the names, a few numbers are a row that stops short.
        start = next((rank for rank in range(names + 1, start) if all(map(is_number, rows[rank]))), start)
        return (None, names) if header is False else (names, start)
    if header is None:
        header = start < len(rows) and _are_names(rows[start], rows[start + 1 :], ranks, numeric)
    return (start, start + 1) if header and start < len(rows) else (None, start)


def _mostly_numbers(cells: list[str]) -> bool:
    filled = [cell for cell in cells if not is_gap(cell)][:12]
    return 2 * sum(map(is_number, filled)) > len(filled)


def _are_names(first: list[str], rest: Sequence[list[str]], ranks: list[int], numeric: list[int]) -> bool:
    """Whether a row that could be data is a header: all words, or numbers such as 0, 1, 2 or years."""
    rest = [row for row in rest if len(row) == len(first)]
    ranks = [rank for rank in ranks if rank < len(first)]
    worded = [[row[rank] for row in rest] for rank in ranks if rank not in numeric]
    titles = [first[rank] for rank in ranks if rank not in numeric]
    pairs = list(zip(titles, worded, strict=True))
    if any(
        cells and sequences.is_sequence(cells[0]) and not sequences.is_sequence(title)
        for title, cells in pairs
    ):
        return True
    fresh = [title not in cells for title, cells in pairs if 2 * len(set(cells)) <= len(cells)]
    if not numeric:
        return all(title not in cells for title, cells in pairs) and not any(
            map(sequences.is_sequence, titles)
        )
    values = [to_number(cell, False) for cell in first[:MOST_COLUMNS_EXAMINED] if is_number(cell)]
    steps = {later - earlier for earlier, later in pairwise(values)}
    own = [rank for rank in numeric if rank < len(first) and not is_gap(first[rank])]
    has_name = any(not is_number(first[rank]) for rank in own) or (bool(fresh) and all(fresh))
    if len(values) >= 3 and min(steps) > 0:
        return has_name or (steps == {1} and values[0] == 0)
    own = [rank for rank in own if is_number(first[rank])]
    return has_name and bool(own) and all(_is_far(first[rank], [row[rank] for row in rest]) for rank in own)


def _is_far(cell: str, column: list[str]) -> bool:
    """Whether a whole number is further from the column's numbers than they are from one another."""
    values = [value for each in column if not math.isnan(value := to_number(each, "," in each))]
    if len(values) < 5 or not cell.isdecimal():
        return False
    low, high = min(values), max(values)
    return low < high and not 2 * low - high <= float(cell) <= 2 * high - low


def guess_decimal_comma(
    rows: Sequence[list[str]], separator: str | None
) -> tuple[bool, tuple[int, int] | None]:
    """Whether commas are decimal marks and, if only cells such as 1,234 tell, the row and column of one."""
    votes, doubtful = 0, None
    for row, cells in enumerate(rows):
        for rank, cell in enumerate(cells[: 4 * MOST_COLUMNS_EXAMINED]):
            if ("," in cell or "." in cell) and is_number(cell):
                if not _GROUPED.fullmatch(cell):
                    mark = max(",.", key=cell.rfind)
                    votes += 1 if (mark == ",") == (cell.count(mark) == 1) else -1
                elif "," in cell:
                    doubtful = doubtful or (row, rank)
    if votes or not doubtful:
        return votes > 0, None
    return separator == ";", doubtful
