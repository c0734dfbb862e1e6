"""Tables that open properly in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable

# What Excel would turn into another number or a date: 007, 17 digits, 1.10, 2E5, 3-4, MARCH1.
_RETYPED = re.compile(
    r"0\d+|\d{12,}|\d+\.\d*0|\d+e\d+|\d+([-/:]\d+){1,2}"
    r"|(jan|feb|mar(ch)?|apr|may|jun|jul|aug|sept?|oct|nov|dec)-?\d{1,4}",
    re.IGNORECASE | re.ASCII,
)


def as_csv(rows: Iterable[Iterable[object]]) -> bytes:
    """Excel needs the byte-order mark to read UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows([_inert(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _inert(cell: object) -> object:
    """A spreadsheet would run text that starts like a formula. CSV has no mark for text but ="007"."""
    if not isinstance(cell, str):
        return cell
    if _RETYPED.fullmatch(cell):
        return f'="{cell}"'
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
