"""Help for cues drawn by hand. It only proposes a new cue; the network never sees any of this."""

from typing import NamedTuple

import numpy as np

from nnsim.engine.core.arrays import Flags, Floats, cache_last_two
from nnsim.engine.core.pixels import INK, PAPER, Pixels, Shape, sampled, shifted
from nnsim.engine.core.work import Work
from nnsim.engine.hopfield.outcome import Outcome
from nnsim.engine.hopfield.patterns import Shelf

ENLARGEMENTS = (1.15, 1.3, 1.5, 1.75, 2.0, 2.5)
FAIR_MATCH = 0.5  # correlation of ink
WORTH_MOVING = 0.03  # gain in correlation
WORTH_ENLARGING = 0.06
LARGE_AREA = 0.2


class Alignment(NamedTuple):
    picture: Pixels
    enlarged: bool
    memory: int  # the one that it matches


def align(shelf: Shelf, cue: Pixels) -> Work[Alignment | None]:
    """The cue moved, and perhaps enlarged, to where it best matches a memory. None if it is there."""
    if not len(shelf) or min(cue.shape) < 5 or not 0 < np.count_nonzero(cue == INK) < cue.size:
        return None
    versions = [cue, *(_enlarged(cue, factor) for factor in ENLARGEMENTS if _has_room(cue, factor))]
    padded = (2 * cue.shape[0], 2 * cue.shape[1])
    spectra = []
    for version in versions:
        spectra.append(_spectrum(version, padded).conj())
        yield 0.0
    in_place, best, found = 0.0, FAIR_MATCH, None
    for index, memory in enumerate(shelf.pictures):
        spectrum = _spectrum(memory, padded)
        for version, other in zip(versions, spectra, strict=True):
            # For every shift at once: how many pixels of ink the two share.
            scores = _correlation(np.fft.irfft2(spectrum * other, padded), version, memory)
            if version is cue:
                in_place = max(in_place, scores[0, 0])
            else:
                scores -= WORTH_ENLARGING
            if scores.max() > best:
                peak = np.unravel_index(scores.argmax(), padded)
                down, right = (
                    (int(at) + side) % (2 * side) - side for at, side in zip(peak, cue.shape, strict=True)
                )
                best = scores.max()
                found = Alignment(shifted(version, down, right), version is not cue, index)
            yield index / len(shelf)
    return found if best > in_place + WORTH_MOVING else None


def _spectrum(picture: Pixels, padded: Shape) -> np.ndarray:
    return np.fft.rfft2((picture == INK).astype(np.float32), padded)


def _correlation(shared: Floats, first: Pixels, second: Pixels) -> Floats:
    one, other = (first == INK).mean(), (second == INK).mean()
    spread = np.sqrt(one * (1 - one) * other * (1 - other))
    return (shared / first.size - one * other) / (spread or np.inf)


def _has_room(cue: Pixels, factor: float) -> bool:
    spans = np.ptp(np.nonzero(cue == INK), axis=1) + 1
    return bool((spans * factor <= np.array(cue.shape) + 1).all())


def _enlarged(cue: Pixels, factor: float) -> Pixels:
    """About the middle of its ink, which lands in the middle of the grid."""
    rows, columns = (
        np.rint((inked.min() + inked.max()) / 2 + (np.arange(side) - (side - 1) / 2) / factor).astype(np.intp)
        for inked, side in zip(np.nonzero(cue == INK), cue.shape, strict=True)
    )
    return sampled(cue, rows, columns)


def erased_area(shelf: Shelf, drawing: Pixels, outcome: Outcome) -> Flags | None:
    """A large rectangle of one colour that misled the run, since paper votes and unknown does not."""
    area = _largest_plain_area(drawing)
    if not len(shelf) or not LARGE_AREA <= area.mean() < 0.9:
        return None
    meant = int(shelf.distances(drawing * ~area).argmin())
    recalled = outcome.kind == "memory" and outcome.nearest == meant
    misleading = (shelf.pictures[meant][area] != drawing[area]).mean() > 0.1
    return area if misleading and not recalled else None


@cache_last_two
def _largest_plain_area(pixels: Pixels) -> Flags:
    return max((_largest_rectangle(pixels == colour) for colour in (PAPER, INK)), key=np.count_nonzero)


def _largest_rectangle(flags: Flags) -> Flags:
    """Row by row, each column keeps the tallest rectangle that stands on it, as wide as it can be."""
    width = flags.shape[1]
    columns, best = np.arange(width), (0, 0, 0, 0, 0)
    height, left, right = np.zeros(width, int), np.zeros(width, int), np.full(width, width)
    for bottom, row in enumerate(flags, start=1):
        height = np.where(row, height + 1, 0)
        left = np.where(row, np.maximum(left, np.maximum.accumulate(np.where(row, 0, columns + 1))), 0)
        ends = np.minimum.accumulate(np.where(row, width, columns)[::-1])[::-1]
        right = np.where(row, np.minimum(right, ends), width)
        areas = height * (right - left)
        at = areas.argmax()
        best = max(best, (areas[at], bottom - height[at], bottom, left[at], right[at]))
    found = np.zeros_like(flags)
    found[best[1] : best[2], best[3] : best[4]] = True
    return found
