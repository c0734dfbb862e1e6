"""Text as patterns: a row of bits for each character."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import Literal, NamedTuple

import numpy as np

from nnsim.engine.core.messages import Message, Refusal
from nnsim.engine.core.pixels import UNKNOWN, Pixels, from_ink
from nnsim.engine.hopfield.patterns import Shelf

Bits = Literal[8, 16, 32, 64]

USUAL_BITS: Bits = 32
LONGEST_TEXT = 32
MOST_CONSULTED = 20
BLANK, WILD = " ", "?"


class Letter(NamedTuple):
    """The character nearest to a row of bits, and how many of them are known and agree with it."""

    character: str
    agreeing: int


def tidied(text: str) -> str:
    """One spelling for what looks the same: an accent joins its letter, and any space is a plain one."""
    return re.sub(r"\s", BLANK, unicodedata.normalize("NFC", text)).replace("？", WILD)


@lru_cache(maxsize=20_000)
def code(character: str, bits: int) -> Pixels:
    """Pseudo-random, so that characters are about equally unlike. Capitals share the small letter's."""
    digest = blake2b(character.casefold().encode(errors="replace"), digest_size=8).digest()
    return from_ink(np.unpackbits(np.frombuffer(digest, np.uint8), count=bits) == 1)


def spelt(text: str, length: int, bits: int) -> Pixels:
    """(length, bits). Blanks follow the end of the text, so that the end is remembered too."""
    return np.array([code(character, bits) for character in text.ljust(length)[:length]])


def as_cue(text: str, length: int, bits: int) -> Pixels:
    """What is not typed, or is typed as ?, is unknown."""
    cue = spelt(text, length, bits)
    cue[[character == WILD for character in text.ljust(length, WILD)[:length]]] = UNKNOWN
    return cue


def shelved(texts: Sequence[str], bits: int) -> Shelf:
    longest = max(texts, key=len, default="")
    if len(longest) > LONGEST_TEXT:
        message = Message("Text", "“{text}…” is too long: the limit is {limit} characters.")
        raise Refusal(message, text=longest[:LONGEST_TEXT], limit=LONGEST_TEXT)
    length = max(len(longest), 2)
    rows = np.array([spelt(text, length, bits) for text in texts], np.int8)
    return Shelf(rows.reshape(len(texts), length, bits), tuple(texts))


def read(rows: Pixels, shelf: Shelf, typed: str) -> list[Letter]:
    """Each row as the nearest of the characters that the likeliest texts or the cue have there.

    It reads ? until more than half of its bits agree with one.
    """
    order = np.argsort(shelf.distances(rows), kind="stable")[:MOST_CONSULTED]
    nearest_first = [shelf.names[index] for index in order]
    letters = []
    for place, row in enumerate(rows):
        stored = (text[place : place + 1] or BLANK for text in nearest_first)
        choices = list(dict.fromkeys([*stored, typed[place : place + 1] or BLANK]))
        agreeing = (np.array([code(each, len(row)) for each in choices]) == row).sum(axis=1)
        legible = agreeing.max() > len(row) / 2
        letters.append(Letter(choices[agreeing.argmax()] if legible else WILD, int(agreeing.max())))
    return letters


def joined(letters: Iterable[Letter]) -> str:
    return "".join(letter.character for letter in letters).rstrip()


def realigned(typed: str, texts: Sequence[str]) -> str | None:
    """The cue with a gap opened or a letter dropped, if that brings clearly more letters into place."""
    longest = max(map(len, texts), default=0)
    if not texts or not typed:
        return None
    table = np.array([[each.casefold() for each in text.ljust(longest)] for text in texts])

    def in_place(cue: str) -> int:
        return int((table == [each.casefold() for each in cue.ljust(longest, WILD)[:longest]]).sum(1).max())

    versions = [WILD * gap + typed for gap in range(1, longest - 1)]
    for place in range(len(typed)):
        versions += [typed[:place] + WILD + typed[place:], typed[:place] + typed[place + 1 :]]
    best = max(versions, key=in_place)
    return best[:LONGEST_TEXT] if in_place(best) >= in_place(typed) + 2 else None
