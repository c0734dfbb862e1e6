"""A column's cells as they were written, and what they mean as numbers, categories or sequences."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nnsim.data.tables import dates, sequences
from nnsim.data.tables.quantities import LARGEST_NUMBER, is_number, proves_decimal_comma, to_number
from nnsim.engine.core.arrays import Floats, Indexes

Texts = NDArray[np.object_]

GAP = -1  # the code of a cell that holds no category
_CHUNK = 2_000

GAPS = {"", "?", "？", "NA", "na", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "缺失"}
# These may name a category, but among numbers they can only be gaps.
GAPS_AMONG_NUMBERS = GAPS | {"-", "--", "–", "—", ".", "/", "None", "none", "missing", "无"}
INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\u200b\ufeff]")
IDLE_ENDING = re.compile(r"(?<=\w)[.。]$|(?<=\d)[.,]0+$")


def is_gap(text: str) -> bool:
    return text in GAPS_AMONG_NUMBERS


def spelling(text: str) -> str:
    """What the ways of writing one category share: Male and “male.”, or 2 and 2.0."""
    plain = " ".join(unicodedata.normalize("NFKC", INVISIBLE.sub("", text)).casefold().split())
    return IDLE_ENDING.sub("", plain)


def match_spellings(texts: Iterable[str], known: Sequence[str]) -> Indexes:
    """Where each text is in `known`, as written or else spelt another way, or GAP."""
    exact = {text: code for code, text in enumerate(known)}
    loose = {spelling(text): code for text, code in exact.items()}
    return np.array([exact.get(text, loose.get(spelling(text), GAP)) for text in texts], dtype=np.intp)


@dataclass(frozen=True)
class Categories:
    """`codes` has an index into `names`, or GAP, for each row. `merged` maps a rarer spelling to its name."""

    names: tuple[str, ...]
    codes: Indexes
    merged: dict[str, str]

    @property
    def code_of(self) -> dict[str, int]:
        """For every spelling that was found."""
        index = {name: code for code, name in enumerate(self.names)}
        return index | {text: index[name] for text, name in self.merged.items()}


@dataclass(frozen=True)
class CellFormat:
    """How a column's cells are written. It is worked out once, saved, and passed on to a second file."""

    decimal_comma: bool = False
    unit: str = ""
    accounting: bool = True  # $-3 and ($3) are negative numbers
    factor: float = 1.0  # brings a second file's percentages to the scale of the first
    day_first: bool = False
    gaps: tuple[str, ...] = ()  # codes such as -999, beside the usual marks of a gap
    not_gaps: tuple[str, ...] = ()  # usual marks, such as NA, that are categories here
    confirmed: bool = False  # the decimal mark is known, and is no guess

    def number(self, text: str) -> float:
        return to_number(text, self.decimal_comma, self.unit, self.accounting)

    @property
    def gap_numbers(self) -> list[float]:
        return [number for number in map(self.number, self.gaps) if not np.isnan(number)]

    @property
    def gap_texts(self) -> set[str]:
        """Among categories."""
        return (GAPS | set(self.gaps)) - set(self.not_gaps)


@dataclass(frozen=True, eq=False)
class Cells:
    texts: Texts
    format: CellFormat = CellFormat()
    _frequencies: dict[int, Floats] = field(default_factory=dict, repr=False)

    @classmethod
    def of(cls, texts: Iterable[object], format: CellFormat | None = None) -> "Cells":
        return cls(np.array(list(map(str, texts)), dtype=object), format or CellFormat())

    def with_format(self, **changes: Any) -> "Cells":
        changed = replace(self.format, **changes)
        return self if changed == self.format else Cells(self.texts, changed)

    def sample(self, count: int = 300) -> list[str]:
        """Some cells that are not gaps, from all along the column."""
        spread = [text for text in self.texts[:: len(self.texts) // count + 1] if not is_gap(text)]
        return spread or [text for text in self.texts if not is_gap(text)][:count]

    @cached_property
    def numbers(self) -> Floats:
        """NaN for a gap, and for a cell that is not a number."""
        chunks = (self.texts[start : start + _CHUNK].tolist() for start in range(0, len(self.texts), _CHUNK))
        values = np.concatenate([np.zeros(0), *map(self._parse, chunks)])
        values *= self.format.factor
        known = (np.abs(values) <= LARGEST_NUMBER) & ~np.isin(values, self.format.gap_numbers)
        return np.where(known, values, np.nan)

    @property
    def known_numbers(self) -> Floats:
        return self.numbers[np.isfinite(self.numbers)]

    @cached_property
    def distinct_numbers(self) -> Floats:
        return np.unique(self.known_numbers)

    @property
    def are_whole(self) -> bool:
        return bool((self.distinct_numbers == np.round(self.distinct_numbers)).all())

    @cached_property
    def proves_decimal_comma(self) -> bool | None:
        return proves_decimal_comma(self.texts)

    @cached_property
    def days(self) -> Floats:
        """Each date's number in the calendar, and NaN for a cell that is no date."""
        known = {text: dates.to_time(text, self.format.day_first) for text in set(self.texts.tolist())}
        return np.fromiter(map(known.get, self.texts), float)

    @cached_property
    def times(self) -> Floats:
        """What puts the cells in order: their dates, or else their numbers."""
        sample = self.sample(40)
        dated = sum(not np.isnan(dates.to_time(text, self.format.day_first)) for text in sample)
        return self.days if 2 * dated > len(sample) else self.numbers

    @cached_property
    def heading_rows(self) -> Indexes:
        """The row whose cell speaks for each row.

        That is itself, unless the column names each block of rows only once, as merged cells do in a CSV.
        """
        rows, blank = np.arange(len(self.texts)), self.texts == ""
        is_ditto = 3 * blank.sum() > len(rows) > 0 and not blank[0] and np.count_nonzero(np.diff(blank)) > 3
        return np.maximum.accumulate(np.where(blank, 0, rows)) if is_ditto else rows

    @cached_property
    def odd_rows(self) -> list[int]:
        """The cells that are neither numbers nor gaps."""
        rows, codes = np.flatnonzero(np.isnan(self.numbers)).tolist(), self.format.gap_numbers
        rows = [
            row for row in rows if not is_gap(self.texts[row]) and self.texts[row] not in self.format.gaps
        ]
        return [row for row in rows if self.format.number(self.texts[row]) not in codes] if codes else rows

    @cached_property
    def categories(self) -> Categories:
        counts, gaps = Counter(self.texts.tolist()), self.format.gap_texts
        usual: dict[str, str] = {}
        merged = {}
        for text, count in counts.most_common():
            name = text if text in gaps else usual.setdefault(spelling(text), text)
            # Short codes such as Aa and AA may differ by their case alone, unless one is a rare slip.
            if name != text and not (len(text) <= 2 and text.isalpha() and 5 * count > counts[name]):
                merged[text] = name
        names = [text for text in counts if text not in merged and text not in gaps]
        numeric = all(is_number(name) for name in names)
        names.sort(key=(lambda name: to_number(name, self.format.decimal_comma)) if numeric else str.casefold)
        index = {name: code for code, name in enumerate(names)}
        code_of = {text: index.get(merged.get(text, text), GAP) for text in counts}
        return Categories(tuple(names), np.fromiter(map(code_of.get, self.texts), np.intp), merged)

    def frequencies(self, length: int) -> Floats:
        """(rows, 4^length): how often each word of `length` bases occurs in each row's sequence."""
        if length not in self._frequencies:
            rows = [sequences.frequencies("" if is_gap(text) else text, length) for text in self.texts]
            self._frequencies[length] = np.array(rows)
        return self._frequencies[length]

    def _parse(self, texts: list[str]) -> Floats:
        """`float` is many times quicker than `to_number`, so it is tried first wherever the two agree."""
        joined, comma = "\0".join(texts), self.format.decimal_comma
        if "_" not in joined and not (comma and "." in joined) and not self.format.unit:
            plain = joined.replace(",", ".").split("\0") if comma else texts
            for attempt in (plain, ("nan" if text in GAPS_AMONG_NUMBERS else text for text in plain)):
                try:
                    return np.fromiter(map(float, attempt), float, len(texts))
                except ValueError:
                    continue
        known = {text: self.format.number(text) for text in set(texts)}
        return np.array([known[text] for text in texts])
