"""Shares time between a hurrying run and drawing it."""

from collections.abc import Callable, Sequence
from itertools import cycle
from time import perf_counter
from typing import NamedTuple

from PySide6.QtCore import QTimer

from nnsim.gui.shell.player import Player

FRAME_SECONDS = 1 / 60
# Flat out, the run gets at least this many seconds for each that drawing takes.
WORK_FOR_DRAWING = 0.25
# More than one part is drawn in a frame only while they fit in this share of it.
DRAWING_SHARE = 0.6

Draw = Callable[[], None]


class Parts(NamedTuple):
    stage: Draw
    words: Draw
    curve: Draw
    view: Draw


class Pacer:
    """Drawing everything can take longer than a frame, so during a fast run the parts take turns."""

    def __init__(self, player: Player, parts: Parts) -> None:
        self._player, self._parts = player, parts
        stage, words, curve, view = parts
        # Words change no faster than anyone could read them.
        self._turns = cycle([stage, view, words, stage, view, curve])
        self._beside_stage = cycle([[view], [], [words], [], [view], [], [curve], []])
        self._next_frame = self._last_frame = self._worked = 0.0
        self._drawn, self._seconds_a_part = 1, FRAME_SECONDS
        self._interrupted = True

    def interrupt(self) -> None:
        """The user has done something, and must see all of its effect at once."""
        self._interrupted = True

    def due(self) -> Sequence[Draw]:
        player, now = self._player, perf_counter()
        interrupted, self._interrupted = self._interrupted, False
        chosen: Sequence[Draw] = self._parts
        if player.flat_out and not interrupted:
            worked = player.seconds_worked - self._worked
            drawing = min(now - self._last_frame - worked, 0.1)
            if now < self._next_frame or worked < WORK_FOR_DRAWING * drawing:
                return ()
            self._seconds_a_part += 0.1 * (drawing / self._drawn - self._seconds_a_part)
            affordable = int(DRAWING_SHARE * FRAME_SECONDS / max(self._seconds_a_part, 1e-4))
            chosen = [next(self._turns) for _ in range(min(max(affordable, 1), 3))]
        elif player.hurrying and not interrupted:
            chosen = [self._parts.stage]
            for part in next(self._beside_stage):  # After the stage's paint, which so keeps an even pace.
                QTimer.singleShot(0, player, part)
        self._next_frame = max(self._next_frame + FRAME_SECONDS, now - FRAME_SECONDS)
        self._next_frame = min(self._next_frame, now + FRAME_SECONDS)
        self._last_frame, self._worked, self._drawn = now, player.seconds_worked, len(chosen)
        return chosen
