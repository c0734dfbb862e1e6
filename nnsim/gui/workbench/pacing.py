"""Shares time between a hurrying run and drawing it."""

from collections.abc import Callable, Sequence
from itertools import cycle
from time import perf_counter
from typing import NamedTuple

from PySide6.QtCore import QTimer

from nnsim.app.player import Player

FRAME_SECONDS = 1 / 60
# Flat out, the run gets at least this many seconds for each that drawing takes.
WORK_FOR_DRAWING = 0.25
# As many parts are drawn as fit in this share of a frame. If none does, the slow ones get fewer turns.
DRAWING_SHARE = 0.5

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
        self._sparing_turns = cycle([stage, curve, view, words, stage, curve, view, curve])
        self._beside_stage = cycle([[view], [], [words], [], [view], [], [curve], []])
        self._next_frame = self._last_frame = self._worked = self._work_owed = 0.0
        self._drawn, self._seconds_a_part = 1, FRAME_SECONDS / 3
        self._interrupted = True

    def interrupt(self) -> None:
        """The user has done something, and must see all of its effect at once."""
        self._interrupted = True

    def due(self) -> Sequence[Draw]:
        player, now = self._player, perf_counter()
        interrupted, self._interrupted = self._interrupted, False
        chosen: Sequence[Draw] = self._parts
        if player.flat_out and not interrupted:
            if not (chosen := self._due_flat_out(now)):
                return ()
        elif player.fast_forwarding and not interrupted:
            chosen = [self._parts.stage]
            for part in next(self._beside_stage):  # After the stage's paint, which so keeps an even pace.
                QTimer.singleShot(0, player, part)
        self._next_frame = max(self._next_frame + FRAME_SECONDS, now + FRAME_SECONDS / 3)
        self._next_frame = player.next_frame = min(self._next_frame, now + FRAME_SECONDS)
        self._last_frame, self._worked, self._drawn = now, player.seconds_worked, len(chosen)
        return chosen

    def _due_flat_out(self, now: float) -> Sequence[Draw]:
        worked = self._player.seconds_worked - self._worked
        drawing = min(now - self._last_frame - worked, 0.1)
        # The work that a slow part leaves no time for may wait for a quick one.
        owed = max(0.0, self._work_owed + WORK_FOR_DRAWING * drawing - worked)
        if now < self._next_frame or owed > FRAME_SECONDS / 2:
            return ()
        self._work_owed = owed
        self._seconds_a_part += 0.05 * (drawing / self._drawn - self._seconds_a_part)
        affordable = int(DRAWING_SHARE * FRAME_SECONDS / max(self._seconds_a_part, 1e-4))
        return [next(self._turns) for _ in range(min(affordable, 3))] or [next(self._sparing_turns)]
