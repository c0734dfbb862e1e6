"""Shares time between a hurrying run and drawing it."""

from collections.abc import Sequence
from time import perf_counter
from typing import TypeVar

from nnsim.gui.shell.player import Player

FRAME_SECONDS = 1 / 60
# Flat out, the run gets at least this many seconds for each that drawing takes.
WORK_FOR_DRAWING = 0.25
# Below that, words and views change no faster than anyone could read them.
FRAMES_PER_DETAIL = 2

Part = TypeVar("Part")


class Pacer:
    """Drawing everything takes longer than a frame, so during a fast run the parts take turns."""

    def __init__(self, player: Player) -> None:
        self._player = player
        self._frame = 0
        self._next_frame = self._last_frame = self._worked = 0.0
        self._interrupted = True

    def interrupt(self) -> None:
        """The user has done something, and must see all of its effect at once."""
        self._interrupted = True

    def due(self, parts: Sequence[Part]) -> Sequence[Part]:
        """Which to draw now. The first of `parts` is the stage."""
        player, now = self._player, perf_counter()
        interrupted, self._interrupted = self._interrupted, False
        if interrupted or not player.hurrying:
            chosen = parts
        elif player.flat_out:
            worked = player.seconds_worked - self._worked
            if now < self._next_frame or worked < WORK_FOR_DRAWING * min(
                now - self._last_frame - worked, 0.1
            ):
                return ()
            chosen = [parts[self._frame % len(parts)]]
        else:
            turn, waiting = divmod(self._frame, FRAMES_PER_DETAIL)
            chosen = [parts[0]] if waiting else [parts[0], parts[1 + turn % (len(parts) - 1)]]
        self._frame += 1
        self._next_frame = max(self._next_frame + FRAME_SECONDS, now - FRAME_SECONDS)
        self._next_frame = min(self._next_frame, now + FRAME_SECONDS)
        self._last_frame, self._worked = now, player.seconds_worked
        return chosen
