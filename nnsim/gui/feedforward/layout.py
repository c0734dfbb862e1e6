"""Where a layered network's neurons go on the sheet."""

from collections.abc import Mapping

import numpy as np

from nnsim.engine.arrays import Floats, Indexes
from nnsim.engine.feedforward.network import Wiring
from nnsim.gui.shell.theme import px

LEFT_MARGIN, RIGHT_MARGIN = 78, 118
LARGEST_RADIUS = 29
ROOM_FOR_TAGS = 41  # a δ above a neuron and a bias below it
SMALLEST_RADIUS = 2.5  # below this a layer is a strip


def columns(count: int, width: float) -> Floats:
    """Each layer's share of the way across, with room at the sides for names and targets."""
    first, last = min(px(LEFT_MARGIN) / width, 0.25), max(1 - px(RIGHT_MARGIN) / width, 0.65)
    return (
        np.linspace(max(first, 0.27), min(last, 0.7), 2)
        if count == 2
        else np.linspace(max(first, 0.1), min(last, 0.86), count)
    )


def places(wiring: Wiring, moved: Mapping[int, tuple[float, float]], width: float) -> Floats:
    """(neurons, 2)."""
    across = np.repeat(columns(len(wiring.sizes), width), wiring.sizes)
    down = np.concatenate([0.5 + (np.arange(size) - (size - 1) / 2) * _pitch(size) for size in wiring.sizes])
    laid = np.column_stack([across, down])
    for neuron, place in moved.items():
        if neuron in wiring.index:
            laid[wiring.index[neuron]] = place
    return laid


def _pitch(size: int) -> float:
    return min(0.98 / size, 0.4)


def radii(wiring: Wiring, span: Floats) -> list[float]:
    """A neuron shrinks to leave room for its tags, until that would make it too small to read."""
    gap = span[0] * np.diff(columns(len(wiring.sizes), span[0]))[0]
    found = []
    for size in wiring.sizes:
        pitch = _pitch(size) * span[1]
        with_both, with_bias = (pitch - px(ROOM_FOR_TAGS)) / 2, (pitch - px(ROOM_FOR_TAGS / 2)) / 2
        radius = next((each for each in (with_both, with_bias) if each >= px(16)), min(pitch * 0.44, px(22)))
        found.append(float(min(radius, px(LARGEST_RADIUS), 0.28 * gap)))
    return found


def bends(wiring: Wiring, centres: Floats, radii: Floats, sources: Indexes, targets: Indexes) -> Floats:
    """A link that skips layers bows round any neuron in its way."""
    found = np.zeros(len(sources))
    for link in np.flatnonzero(wiring.depths[targets] - wiring.depths[sources] > 1)[:200].tolist():
        start, chord = centres[sources[link]], centres[targets[link]] - centres[sources[link]]
        length = max(float(np.hypot(*chord)), 1e-9)
        along, aside = (
            (centres - start) @ chord / length**2,
            (centres - start) @ [-chord[1], chord[0]] / length,
        )
        between = (along > 0.1) & (along < 0.9)
        bow = 4 * along[between] * (1 - along[between])
        # Tags sit above and below a neuron, so first try to clear those too.
        for margin in (px(26), px(6)):
            trials = np.array([0, -1, 1, -2, 2, -3, 3, -4, 4, -5, 5, -6, 6]) * px(14)
            clear = (np.abs(aside[between] - trials[:, None] * bow) > radii[between] + margin).all(axis=1)
            if clear.any():
                found[link] = trials[clear.argmax()]
                break
    return found
