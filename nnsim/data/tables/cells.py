"""A column's cells as they were written, and what they mean as numbers, categories or sequences."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from nnsim.data.tables import sequences
from nnsim.engine.arrays import Floats, Indexes

Texts = NDArray[np.object_]

GAP = -1  # the code of a cell that holds no category
LARGEST_NUMBER = 1e100
_CHUNK = 2_000

_GAPS = {"", "?", "？", "NA", "na", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "缺失"}
# These may name a category, but among numbers they can only be gaps.
_GAPS_AMONG_NUMBERS = _GAPS | {"-", "--", "–", "—", ".", "/", "None", "none", "missing", "无"}
_NUMBER = (
    r"([-+]?)[$€£¥]? ?((?:\d{{1,3}}(?:[{group} '’]\d{{3}})+|\d*)(?:{point}\d*)?(?:[eE][-+]?\d+)?) ?[%$€£¥]?"
)
_WITH_POINT = re.compile(_NUMBER.format(group=",", point=r"\."))
_WITH_COMMA = re.compile(_NUMBER.format(group=".", point=","))
_PLAIN_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?")
_COLOUR_CODES = re.compile(r"\x1b\[[\d;]*m|[\u200b\ufeff]")


def gap_marks(among_numbers: bool) -> set[str]:
    return _GAPS_AMONG_NUMBERS if among_numbers else _GAPS


def is_gap(text: str) -> bool:
    return text in _GAPS_AMONG_NUMBERS


def to_number(text: str, decimal_comma: bool) -> float:
    """Reads −2, 1,234.5, 12% and $3, or with `decimal_comma` 1.234,5. Anything else is NaN."""
    plain = unicodedata.normalize("NFKC", text).replace("−", "-")
    match = (_WITH_COMMA if decimal_comma else _WITH_POINT).fullmatch(plain)
    if match is None:
        # A point that cannot be grouping digits is a decimal point, whatever the other cells use.
        return to_number(text, False) if decimal_comma and "," not in plain else math.nan
    digits = re.sub("[. '’]" if decimal_comma else "[, '’]", "", match[2]).replace(",", ".")
    try:
        return float(match[1] + digits)
    except ValueError:
        return math.nan


def is_number(text: str) -> bool:
    if _PLAIN_NUMBER.fullmatch(text):
        return True
    return not (math.isnan(to_number(text, False)) and math.isnan(to_number(text, True)))


def spelling(text: str) -> str:
    """What the ways of writing one category share: Male and “male.”, or 2 and 2.0."""
    plain = " ".join(unicodedata.normalize("NFKC", _COLOUR_CODES.sub("", text)).casefold().split())
    return re.sub(r"(?<=\w)[.。]$|(?<=\d)[.,]0+$", "", plain)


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


@dataclass(frozen=True, eq=False)
class Cells:
    texts: Texts
    decimal_comma: bool = False
    _frequencies: dict[int, Floats] = field(default_factory=dict, repr=False)

    @classmethod
    def of(cls, texts: Iterable[object], decimal_comma: bool = False) -> "Cells":
        return cls(np.array(list(map(str, texts)), dtype=object), decimal_comma)

    def sample(self, count: int = 300) -> list[str]:
        """Some cells that are not gaps, from all along the column."""
        spread = [text for text in self.texts[:: len(self.texts) // count + 1] if not is_gap(text)]
        return spread or [text for text in self.texts if not is_gap(text)][:count]

    @cached_property
    def numbers(self) -> Floats:
        """NaN for a gap, and for a cell that is not a number."""
        chunks = (self.texts[start : start + _CHUNK].tolist() for start in range(0, len(self.texts), _CHUNK))
        values = np.concatenate([np.zeros(0), *map(self._parse, chunks)])
        return np.where(np.abs(values) <= LARGEST_NUMBER, values, np.nan)

    @cached_property
    def odd_rows(self) -> list[int]:
        """The cells that are neither numbers nor gaps."""
        return [row for row in np.flatnonzero(np.isnan(self.numbers)).tolist() if not is_gap(self.texts[row])]

    @cached_property
    def categories(self) -> Categories:
        counts = Counter(self.texts.tolist())
        usual: dict[str, str] = {}
        merged = {}
        for text, count in counts.most_common():
            name = text if text in _GAPS else usual.setdefault(spelling(text), text)
            # Short codes such as Aa and AA may differ by their case alone, unless one is a rare slip.
            if name != text and not (len(text) <= 2 and text.isalpha() and 5 * count > counts[name]):
                merged[text] = name
        names = [text for text in counts if text not in merged and text not in _GAPS]
        numeric = all(is_number(name) for name in names)
        names.sort(key=(lambda name: to_number(name, self.decimal_comma)) if numeric else str.casefold)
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
        joined = "\0".join(texts)
        if "_" not in joined and not (self.decimal_comma and "." in joined):
            plain = joined.replace(",", ".").split("\0") if self.decimal_comma else texts
            for attempt in (plain, ("nan" if text in _GAPS_AMONG_NUMBERS else text for text in plain)):
                try:
                    return np.fromiter(map(float, attempt), float, len(texts))
                except ValueError:
                    continue
        known = {text: to_number(text, self.decimal_comma) for text in set(texts)}
        return np.array([known[text] for text in texts])
