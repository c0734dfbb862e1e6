"""DNA and RNA: FASTA files, numbered listings, and the frequencies of bases and of short words."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import product

import numpy as np

from nnsim.engine.core.arrays import Floats

BASES = "acgt"
LONGEST_WORD = 4
SHORTEST_SEQUENCE = 10

_STRAY = 4
_CODES = bytes(
    {"u": 3}.get(letter, BASES.find(letter) % 5) for letter in map(str.lower, map(chr, range(256)))
)
_WITHOUT_BASES = str.maketrans("", "", "acgtuACGTU ")
_NUMBERED = re.compile(r"(\d+)\s*[.:)、．：]\s*>?\s*([A-Za-z][A-Za-z\s*-]*|)")
_POSITIONS = re.compile(r"[\d\s]+")


def words(length: int) -> list[str]:
    return ["".join(letters) for letters in product(BASES, repeat=length)]


def frequencies(sequence: str, length: int) -> Floats:
    """Each word's share of all the overlapping words, or NaN if there are none.

    A word that holds an ambiguous or stray letter is skipped.
    """
    codes = np.frombuffer(sequence.encode("ascii", "replace").translate(_CODES, b" "), np.uint8)
    count = max(len(codes) - length + 1, 0)
    numbers, clean = np.zeros(count, np.uint8), np.ones(count, bool)
    for offset in range(length):
        numbers = numbers * 4 + codes[offset : offset + count]
        clean &= codes[offset : offset + count] != _STRAY
    counts = np.bincount(numbers[clean], minlength=4**length)
    return counts / counts.sum() if counts.any() else np.full(len(counts), np.nan)


def stray_letters(sequence: str) -> int:
    return len(sequence.translate(_WITHOUT_BASES))


def is_sequence(text: str) -> bool:
    start = text[:500]
    return (
        len(start) >= SHORTEST_SEQUENCE
        and stray_letters(start.replace("N", "").replace("n", "")) <= len(start) / 10
    )


def is_listing(lines: Sequence[str]) -> bool:
    """Whether a file that starts with these lines is FASTA or a numbered listing."""
    stripped = [line.strip() for line in lines if line.strip()]
    for line, following in zip(stripped[:10], [*stripped[1:], ""], strict=False):
        if line.startswith(">") and re.fullmatch(r"[A-Za-z*\- ]+", following):
            return True
        if (match := _NUMBERED.fullmatch(line)) and is_sequence(match[2] or following):
            return True
    return False


def entries(lines: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
    """Each entry's line number, with its id, description and sequence. Any other line is a lone cell."""
    first = 0
    heading: list[str] = []
    pieces: list[str] = []
    for number, line in enumerate(map(str.strip, lines), start=1):
        numbered = _NUMBERED.fullmatch(line)
        if numbered or line.startswith(">"):
            if heading:
                yield first, [*heading, "".join(pieces)]
            name = (
                [numbered[1]] if numbered else re.split(r"\s+|\|(?=[^|\s]*$)", line[1:].strip(), maxsplit=1)
            )
            first, heading = number, [*name, ""][:2]
            pieces = [_POSITIONS.sub("", numbered[2])] if numbered else []
        elif heading and _continues(line):
            pieces.append(_POSITIONS.sub("", line))
        else:
            yield number, [line]
    if heading:
        yield first, [*heading, "".join(pieces)]


def _continues(line: str) -> bool:
    """A wrapped line of a sequence, rather than a ruler, a comment or a title between entries."""
    if line.isalpha() and line.isascii() and (line.islower() or line.isupper()):
        return True
    letters = _POSITIONS.sub("", line).replace("-", "")
    return bool(letters) and stray_letters(letters) <= len(letters) / 4
