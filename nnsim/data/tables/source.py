"""The bytes of a data file, as lines of text or as the rows of a worksheet."""

import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from nnsim.engine.feedforward.samples import MOST_CELLS
from nnsim.engine.messages import QT_TRANSLATE_NOOP, UNREADABLE, Refusal

LARGEST_FILE = 100_000_000
LARGEST_UNPACKED = 400_000_000  # about what the most cells take as a workbook's XML
SUFFIXES = (
    *(".csv", ".tsv", ".tab", ".txt", ".dat", ".data"),
    *(".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"),
    *(".fasta", ".fa", ".fna", ".fas", ".seq"),
)
ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16", "gb18030": "GBK", "cp1252": "Windows-1252"}

_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM.{4}\0\0|RIFF.{4}WEBP|II\*\0|MM\0\*", re.DOTALL)
_TOO_LARGE = QT_TRANSLATE_NOOP("Tables", "“{name}” is over the limit of {limit} MB for a table.")
NOT_TEXT = QT_TRANSLATE_NOOP("Tables", "“{name}” is not text or a workbook, so it holds no table.")
TOO_WIDELY_SPREAD = QT_TRANSLATE_NOOP(
    "Tables",
    "The sheet in “{name}” spans more than the limit of {limit:,} cells. "
    "If the table is smaller, delete any stray cell far below or beside it.",
)
EMPTY = QT_TRANSLATE_NOOP("Tables", "“{name}” is empty.")


@dataclass(frozen=True)
class Source:
    name: str
    content: bytes

    def __post_init__(self) -> None:
        if len(self.content) > LARGEST_FILE:
            raise Refusal(_TOO_LARGE, name=self.name, limit=LARGEST_FILE // 10**6)
        if not self.content:
            raise Refusal(EMPTY, name=self.name)
        if _PICTURE.match(self.content):
            raise Refusal(QT_TRANSLATE_NOOP("Tables", "“{name}” is a picture, not a table."), name=self.name)

    @classmethod
    def at(cls, path: Path) -> "Source":
        try:
            with path.open("rb") as stream:
                return cls(path.name, stream.read(LARGEST_FILE + 1))
        except OSError as error:
            raise Refusal(UNREADABLE, name=path.name, cause=error.strerror) from error

    @property
    def is_workbook(self) -> bool:
        return self.content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))

    def least_rows(self) -> int:
        """A low estimate from the line ends, so that a text far past the limit is refused unread."""
        blanks = sum(map(self.content.count, (b"\n\n", b"\n\r\n", b"\n\0\r\0\n")))
        return int(0.9 * (self.content.count(b"\n") - 2 * blanks))

    def guess_encoding(self) -> str:
        from charset_normalizer import from_bytes

        # Columns of symbols and codes look like a mess to a detector of prose, so no text is too messy.
        matches = from_bytes(self.content, cp_isolation=list(ENCODINGS), threshold=10)
        if not matches:
            raise Refusal(NOT_TEXT, name=self.name)
        # Bytes are hardly ever valid UTF-8 by accident.
        return min(matches, key=lambda match: "utf_8" not in match.could_be_from_charset).encoding

    def lines(self, encoding: str) -> "io.TextIOWrapper[io.BytesIO]":
        """Any kind of line end reads as a newline, and a byte-order mark is dropped."""
        return io.TextIOWrapper(io.BytesIO(self.content), "utf_8_sig" if encoding == "utf_8" else encoding)

    def worksheet(self, wanted: str | None) -> tuple[list[str], Any]:
        """The names of the sheets, and the one `wanted` or else the first that looks like a table."""
        from python_calamine import CalamineError, CalamineWorkbook

        try:
            if self.content.startswith(b"PK"):
                parts = zipfile.ZipFile(io.BytesIO(self.content)).infolist()
                if sum(each.file_size for each in parts) > LARGEST_UNPACKED:
                    raise Refusal(_TOO_LARGE, name=self.name, limit=LARGEST_FILE // 10**6)
            book = CalamineWorkbook.from_filelike(io.BytesIO(self.content))
            names = book.sheet_names
            load = partial(book.get_sheet_by_name, load_merged_cells=False)
            tables = (each for each in map(load, names) if min(each.width, each.height) > 1)
            found = None if wanted else next(tables, None)
            return names, found or load(wanted or names[0])
        except (CalamineError, zipfile.BadZipFile, NotImplementedError, IndexError) as error:
            if "Cell limit" in str(error):
                raise Refusal(TOO_WIDELY_SPREAD, name=self.name, limit=MOST_CELLS) from error
            raise Refusal(
                QT_TRANSLATE_NOOP("Tables", "“{name}” is damaged, locked or not a workbook: {cause}"),
                name=self.name,
                cause=str(error),
            ) from error


def worksheet_rows(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    """Whole numbers arrive as floats, and are written back as they were typed."""
    for number, row in enumerate(sheet.iter_rows() if sheet.height else (), start=1):
        yield number, [f"{cell:.15g}" if isinstance(cell, float) else str(cell).strip() for cell in row]
