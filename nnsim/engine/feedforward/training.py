"""A run of updates. The next state depends only on the present one, so any stretch can be replayed."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache, partial
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from nnsim.engine.arrays import Floats, Indexes
from nnsim.engine.feedforward.backprop import Memory, Trace, Workspace, errors
from nnsim.engine.feedforward.network import Network
from nnsim.engine.feedforward.optimisers import OPTIMISERS
from nnsim.engine.feedforward.samples import Samples
from nnsim.engine.feedforward.settings import WHOLE_TABLE, Settings

# Past this a number is treated as having overflowed, with room left to square it.
HUGE = 1e150
VALUES_AT_A_TIME = 16_000

# Told the epoch, the training error and the held-out error, if any rows are held out.
Report = Callable[[int, float, float | None], None]


class Best(NamedTuple):
    """The epoch with the lowest validation error so far."""

    epoch: int
    error: float
    parameters: Floats


@dataclass(frozen=True, eq=False)
class State:
    """`position` updates are done: `epoch` whole epochs, and `turn` batches of the next."""

    network: Network
    samples: Samples
    settings: Settings
    memory: Memory = ()
    position: int = 0
    epoch: int = 0
    turn: int = 0
    error: float | None = None  # when the last epoch ended, unless there has been an edit since
    best: Best | None = None  # since the last edit

    @property
    def nbytes(self) -> int:
        return (
            1000
            + self.network.parameters.nbytes * (2 if self.best else 1)
            + sum(each.nbytes for each in self.memory)
        )

    @cached_property
    def batch_size(self) -> int:
        rows = max(len(self.samples.training), 1)
        whole = self.settings.batch == WHOLE_TABLE or self.settings.needs_whole_table
        return rows if whole else min(self.settings.batch, rows)

    @property
    def turns(self) -> int:
        """Updates in an epoch."""
        return max(1, -(-len(self.samples.training) // self.batch_size))

    @property
    def time(self) -> float:
        return self.epoch + self.turn / self.turns

    @property
    def reached_bound(self) -> bool:
        return self.turn == 0 and self.error is not None and _within_bound(self.settings, self.error)

    @property
    def reached_limit(self) -> bool:
        return self.turn == 0 and self.epoch >= self.settings.epoch_limit

    @property
    def stops_early(self) -> bool:
        return self.settings.patience > 0 and len(self.samples.validation) > 0

    @property
    def stopped_early(self) -> bool:
        return (
            self.turn == 0
            and self.best is not None
            and self.epoch == self.best.epoch + self.settings.patience
        )

    @property
    def halted(self) -> bool:
        return self.reached_bound or self.reached_limit or self.stopped_early

    def calendar(self, position: int) -> tuple[int, int]:
        """The epoch and turn at a later position, if nothing is edited."""
        epochs, turn = divmod(self.turn + position - self.position, self.turns)
        return self.epoch + epochs, turn

    def rows(self, epoch: int, turn: int) -> Indexes:
        """The rows of one batch."""
        order, size = self.samples.training, self.batch_size
        batch = slice(turn * size, (turn + 1) * size)
        if self.settings.shuffled and size < len(order):
            return order[_shuffle(self.settings.seed, epoch, len(order))[batch]]
        return order[batch]


def _within_bound(settings: Settings, error: float) -> bool:
    return settings.stops_at_bound and error <= settings.error_bound


@lru_cache(maxsize=4)
def _shuffle(seed: int, epoch: int, count: int) -> Indexes:
    return np.random.default_rng([seed, epoch]).permutation(count)


class Update:
    """The record of one update from `state`, on its next batch unless other `rows` are given."""

    def __init__(self, state: State, rows: Indexes | None = None) -> None:
        self.state = state
        self.rows = state.rows(state.epoch, state.turn) if rows is None else rows
        with np.errstate(all="ignore"):
            self.trace = _trace_rows(
                Workspace(state.network, state.settings, len(self.rows)), state.samples, self.rows
            )
            self.errors = errors(
                state.network, state.settings, self.trace.n, self.trace.a, self.trace.targets
            )

    @cached_property
    def outcome(self) -> tuple[Floats, Memory]:
        """The change in each parameter, and the optimiser's memory afterwards."""
        state = self.state
        if not len(self.rows):
            return np.zeros_like(state.network.parameters), state.memory
        with np.errstate(all="ignore"):
            return OPTIMISERS[state.settings.method](state.network, state.settings, self.trace, state.memory)

    @property
    def after(self) -> Floats:
        return self.state.network.parameters + self.outcome[0]


def _trace_rows(room: Workspace, samples: Samples, rows: Indexes) -> Trace:
    return room.run(samples.inputs.take(rows, 0).T, samples.targets.take(rows, 0).T)


# The curve, the status line and the explanation all ask about one moment, which is slow on a large table.
_latest_errors: WeakKeyDictionary[Samples, tuple[Network, Settings, Floats]] = WeakKeyDictionary()


def row_errors(network: Network, state: State) -> Floats:
    """E for every row of the table, a few at a time so that they stay in the processor's cache."""
    samples, settings = state.samples, state.settings
    if (latest := _latest_errors.get(samples)) and latest[0] is network and latest[1] is settings:
        return latest[2]
    each = np.empty(len(samples))
    count = max(64, VALUES_AT_A_TIME // len(network.wiring.ids))
    for start in range(0, len(samples), count):
        rows = slice(start, start + count)
        each[rows] = errors(
            network, settings, *network.forward(samples.inputs[rows].T), samples.targets[rows].T
        )
    _latest_errors[samples] = network, settings, each
    return each


def measure(network: Network, state: State) -> tuple[float, float | None]:
    """The mean error of a sample, over the training rows and over the validation or else the test rows."""
    samples = state.samples
    watched = samples.validation if len(samples.validation) else samples.testing
    with np.errstate(all="ignore"):
        each = row_errors(network, state)
        training = float(each[samples.training].sum()) / max(len(samples.training), 1)
        return training, float(each[watched].mean()) if len(watched) else None


def train(state: State, count: int, report: Report | None = None, halting: bool = False) -> State:
    """Make `count` updates. With `halting`, stop at the error bound, at the epoch limit or early."""
    network, settings, memory = state.network, state.settings, state.memory
    epoch, turn, turns, error, best = state.epoch, state.turn, state.turns, state.error, state.best
    optimiser = OPTIMISERS[settings.method]
    if not len(state.samples.training) or (halting and state.halted):
        return state
    done = 0
    moving = Network(network.wiring, network.parameters.copy())  # changed in place
    room_for = cache(partial(Workspace, moving, settings))
    with np.errstate(all="ignore"):
        while done < count:
            rows = state.rows(epoch, turn)
            change, memory = optimiser(
                moving, settings, _trace_rows(room_for(len(rows)), state.samples, rows), memory
            )
            np.add(moving.parameters, change, out=moving.parameters)
            done, turn = done + 1, (turn + 1) % turns
            if turn == 0 or done == count:
                network = Network(network.wiring, moving.parameters.copy())
            if turn == 0:
                epoch += 1
                error, test_error = measure(network, state)
                if state.stops_early and test_error is not None and (not best or test_error < best.error):
                    best = Best(epoch, test_error, network.parameters)
                out_of_patience = False
                if best and (out_of_patience := epoch == best.epoch + settings.patience):
                    network = Network(network.wiring, best.parameters)
                    moving.parameters[:] = best.parameters
                    error, test_error = measure(network, state)
                if report:
                    report(epoch, error, test_error)
                if halting and (
                    out_of_patience or _within_bound(settings, error) or epoch >= settings.epoch_limit
                ):
                    break
    position = state.position + done
    return replace(
        state,
        network=network,
        memory=memory,
        position=position,
        epoch=epoch,
        turn=turn,
        error=error,
        best=best,
    )


def is_modest(state: State) -> bool:
    """A quick test that overflow is still far off."""
    return bool(np.abs(state.network.parameters).max() < 1e3) and (state.error or 0) < 1e12


def is_finite(state: State) -> bool:
    """Whether every number that this state would show or save is finite."""
    update = Update(state)
    numbers = (state.network.parameters, *state.memory, *update.trace, update.errors, update.outcome[0])
    measured = [error or 0.0 for error in measure(state.network, state)]
    return all(np.abs(each).max(initial=0) < HUGE for each in (*numbers, np.array(measured)))


def advance(state: State, count: int, report: Report | None = None, halting: bool = False) -> State:
    """Like `train`, but a diverging run stops at its last finite state."""
    reports: list[tuple[int, float, float | None]] = []
    later = train(state, count, lambda *figures: reports.append(figures), halting)
    if not is_modest(later) and not is_finite(later):
        if count == 1:
            return state
        half = advance(state, count // 2, report, halting)
        stuck = half.position < state.position + count // 2
        return half if stuck else advance(half, count - count // 2, report, halting)
    if report:
        for figures in reports:
            report(*figures)
    return later
