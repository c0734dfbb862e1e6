"""Checkpoints and replay, for any run whose next state depends only on the present one."""

import copy
import math
from bisect import bisect_right
from collections.abc import Callable, Iterable
from operator import attrgetter
from time import perf_counter
from typing import Generic, Protocol, TypeVar

CHECKPOINT_BYTES = 64_000_000
MOST_CHECKPOINTS = 2_000
# Beside the evenly spread checkpoints, a few lie just behind the present.
RECENT_BYTES, MOST_RECENT = 10_000_000, 8
# Seconds between looks at the clock: the fewer as a deadline nears. Each chunk of work ends in a checkpoint.
SHORT_CHUNK, LONG_CHUNK = 0.001, 0.006

_position = attrgetter("position")


class Snapshot(Protocol):
    """An immutable state of a run, `position` updates after its start."""

    @property
    def position(self) -> int: ...

    @property
    def nbytes(self) -> int: ...


S = TypeVar("S", bound=Snapshot)


class Patch(Generic[S]):
    """An entry of the log that holds only what an edit changed, so it is reached by replay."""

    def applied_to(self, before: S) -> S:
        raise NotImplementedError


class Timeline(Generic[S]):
    """Where a run has been. `log` holds its start, then the state just after each edit, or a Patch."""

    def __init__(self, log: Iterable[S], checkpoints: Iterable[S] = (), state: S | None = None) -> None:
        self.log = list(log)
        self.checkpoints = sorted(checkpoints, key=_position)
        self.state = self.log[0] if state is None else state
        # The updates in an epoch or a sweep, which is how far a step back may go, and where one begins.
        self.sweep, self.sweep_start = 1, 0
        self._furthest = max([self.log[0], *self.checkpoints[-1:]], key=_position)
        self._came_from: S | None = None  # the later state that an unfinished replay has left
        self._pace, self._most = 0.0, 1  # updates a second, and the longest chunk to risk
        self._paced: S | None = None  # the entry of the log that those were measured under

    def copy(self) -> "Timeline[S]":
        """States are shared, not duplicated. The smaller budget bounds what a long undo history holds."""
        twin = copy.copy(self)
        twin.checkpoints = self.thinned(CHECKPOINT_BYTES // 8)
        return twin

    @property
    def furthest(self) -> S:
        """The latest state that the run has reached. Going back never discards it."""
        return max(self.state, self._furthest, key=_position)

    @property
    def whole_entries(self) -> list[S]:
        return [entry for entry in self.log if not isinstance(entry, Patch)]

    @property
    def log_ahead(self) -> list[S]:
        """The start or edit that is in force, and the edits still to come."""
        return self.log[bisect_right(self.log, self.state.position, key=_position) - 1 :]

    def edit(self, state: S, entry: S | None = None) -> None:
        """Continue from `state`, logged as `entry`. Whatever lay at or after its position is discarded."""
        self.log = [*(each for each in self.log if each.position < state.position), entry or state]
        self.checkpoints = [each for each in self.checkpoints if each.position < state.position]
        if isinstance(entry, Patch):
            self.move_on(state)
        self.state = self._furthest = state
        self._came_from = None

    def entry_at(self, position: int) -> S:
        """The start or edit that is in force at `position`."""
        return self.log[bisect_right(self.log, position, key=_position) - 1]

    def jump(self, position: int) -> None:
        """Move to the latest known state at or before `position`, computing nothing."""
        index = bisect_right(self.checkpoints, position, key=_position)
        self._furthest = self.furthest
        states = *self.whole_entries, *self.checkpoints[max(index - 1, 0) : index], self.state, self._furthest
        known = [each for each in states if each.position <= position]
        came_from, self.state = self._came_from or self.state, max(known, key=_position)
        self._came_from = came_from if self.state.position < min(position, came_from.position) else None

    def move_on(self, state: S) -> None:
        """To a later state that has just been computed, here or by a worker. It becomes a checkpoint."""
        self.state = state
        index = bisect_right(self.checkpoints, state.position, key=_position)
        if index and self.checkpoints[index - 1].position == state.position:
            return
        self.checkpoints.insert(index, state)
        if len(self.checkpoints) > min(MOST_CHECKPOINTS, CHECKPOINT_BYTES // max(state.nbytes, 1)):
            kept = self.thinned(CHECKPOINT_BYTES // 2, MOST_CHECKPOINTS // 2)
            # The newest stays, since it may turn out to be the last before the next sweep.
            self.checkpoints = sorted([*(each for each in kept if each is not state), state], key=_position)

    def run(self, position: int, advance: Callable[[S, int], S], deadline: float = math.inf) -> bool:
        """Compute forwards to `position`, applying logged edits on the way.

        `advance(state, count)` makes up to `count` updates, and none once the run has ended.
        Returns False if the `perf_counter` deadline came first; call again to go on.
        """
        while self.state.position < position:
            here = self.state.position
            edit = next((entry for entry in self.log if entry.position > here), None)
            stop = min(position, edit.position) if edit else position
            if self._paced is not (entry := self.entry_at(here)):
                self._paced, self._pace, self._most = entry, 0.0, 1
            began = perf_counter()
            seconds = min(max(deadline - began, SHORT_CHUNK), LONG_CHUNK)
            count = max(1, int(min(self._pace * seconds, self._most, stop - here)))
            later = advance(self.state, count)
            now = perf_counter()
            if later.position == here:
                break
            if edit and later.position == edit.position:
                later = edit.applied_to(later) if isinstance(edit, Patch) else edit
            self.move_on(later)
            self._pace = (later.position - here) / max(now - began, 1e-6)
            self._most = max(self._most, 4 * count)
            if now > deadline:
                return self.state.position >= position
        return True

    def cancel_replay(self) -> None:
        """Take back a `jump` whose replay is unfinished, which would leave the run wherever that had got."""
        self.state, self._came_from = self._came_from or self.state, None

    def thinned(self, budget: int, most: int = MOST_CHECKPOINTS) -> list[S]:
        """At most `most` checkpoints: recent ones, and evenly spread ones that fit in `budget` bytes."""
        size = max(self.state.nbytes, 1)
        if len(self.checkpoints) <= min(most, budget // size):
            return list(self.checkpoints)
        kept = self._recent(min(most // 2, MOST_RECENT, max(RECENT_BYTES // size, 1)))
        if room := min(most - len(kept), budget // size):
            # The first in each stretch. Stretches only ever double, so thinning again leaves no holes.
            stretch = 2 ** (self.checkpoints[-1].position // room).bit_length()
            kept += {each.position // stretch: each for each in reversed(self.checkpoints)}.values()
        return sorted({each.position: each for each in kept}.values(), key=_position)

    def _recent(self, count: int) -> list[S]:
        """The last checkpoints before the present, and before some sweeps' starts, sparser further back.

        A start that is dropped is never wanted again as the run goes on, so thinning again leaves no holes.
        """
        sweeps = (self.state.position - 1 - self.sweep_start) // self.sweep
        spans = [2**power for power in range(count)]
        starts = {
            self.sweep_start + (sweeps // span - back) * span * self.sweep
            for span in spans
            for back in (0, 1)
        }
        if count > 1:  # A lone one must serve a step back of any size.
            starts.add(self.state.position - 1)
        ends = {bisect_right(self.checkpoints, start, key=_position) for start in starts} - {0}
        return [self.checkpoints[end - 1] for end in sorted(ends, reverse=True)[:count]]
