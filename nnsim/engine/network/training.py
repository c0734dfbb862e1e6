"""A run of updates. The next state depends only on the present one, so any stretch can be replayed."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, cached_property, partial
from weakref import WeakKeyDictionary

import numpy as np

from nnsim.engine.core.arrays import Floats, Indexes
from nnsim.engine.core.samples import Samples
from nnsim.engine.network.backprop import OptimizerState, Workspace, errors
from nnsim.engine.network.network import Network
from nnsim.engine.network.optimizers import OPTIMIZERS
from nnsim.engine.network.settings import Settings
from nnsim.engine.network.state import Best, State

# Past this a number is treated as having overflowed, with room left to square it.
HUGE = 1e150
VALUES_AT_A_TIME = 32_000  # so that they stay in the processor's cache
MOST_VALUES_HELD = 1_000_000

# Told the epoch, the training error and the held-out error, if any rows are held out.
Report = Callable[[int, float, float | None], None]


class Update:
    """The record of one update from `state`, on its next batch unless other `rows` are given."""

    def __init__(self, state: State, rows: Indexes | None = None) -> None:
        self.state = state
        self.rows = state.rows(state.epoch, state.batch_index) if rows is None else rows
        room = Workspace(state.network, state.settings, len(self.rows))
        room.load(state.samples, self.rows)
        with np.errstate(all="ignore"):
            room.forward()
            self.trace = room.backpropagate()
            self.errors = errors(
                state.network, state.settings, self.trace.n, self.trace.a, self.trace.targets
            )

    @cached_property
    def outcome(self) -> tuple[Floats, OptimizerState]:
        """The change in each parameter, and the optimiser's memory afterwards."""
        state = self.state
        if not len(self.rows):
            return np.zeros_like(state.network.parameters), state.optimizer_state
        with np.errstate(all="ignore"):
            return OPTIMIZERS[state.settings.method](
                state.network, state.settings, self.trace, state.optimizer_state
            )

    @property
    def after(self) -> Floats:
        return self.state.network.parameters + self.outcome[0]


# The curve, the status line and the explanation all ask about one moment, which is slow on a large table.
_latest_errors: WeakKeyDictionary[Samples, tuple[Network, Settings, Floats]] = WeakKeyDictionary()


def row_errors(network: Network, state: State, of_training: Floats | None = None) -> Floats:
    """E for every row of the table. `of_training` is that of the training rows, if it is known already."""
    samples, settings = state.samples, state.settings
    if (latest := _latest_errors.get(samples)) and latest[0] is network and latest[1] is settings:
        return latest[2]
    each, unknown = np.empty(len(samples)), np.arange(len(samples))
    if of_training is not None:
        each[samples.training], unknown = of_training, unknown[samples.held_out]
    count = max(64, VALUES_AT_A_TIME // len(network.wiring.ids))
    for start in range(0, len(unknown), count):
        rows = unknown[start : start + count]
        inputs, targets = samples.inputs.take(rows, 0).T, samples.targets.take(rows, 0).T
        each[rows] = errors(network, settings, *network.forward(inputs), targets)
    _latest_errors[samples] = network, settings, each
    return each


def measure(network: Network, state: State, of_training: Floats | None = None) -> tuple[float, float | None]:
    """The mean error of a sample, over the training rows and over the validation or else the test rows."""
    samples = state.samples
    watched = samples.validation if len(samples.validation) else samples.testing
    with np.errstate(all="ignore"):
        each = row_errors(network, state, of_training)
        training = float(each[samples.training].sum()) / max(len(samples.training), 1)
        return training, float(each[watched].mean()) if len(watched) else None


class Learner:
    """Updates a network in place, which is faster than making a state for each update.

    When a batch is the whole table, one forward pass both measures an epoch and begins the next.
    """

    def __init__(self, state: State) -> None:
        self.settings, self.handed_over = state.settings, state.network
        self._network = Network(state.network.wiring, state.network.parameters.copy())
        self._optimizer = OPTIMIZERS[state.settings.method]
        self._room_for = cache(partial(Workspace, self._network, state.settings))
        self._table: Workspace | None = None
        self._whole = self._pass_table(state.samples) if state.batches_per_epoch == 1 else None

    def update(self, samples: Samples, rows: Indexes, optimizer_state: OptimizerState) -> OptimizerState:
        room, network = self._whole or self._room_for(len(rows)), self._network
        if not self._whole:
            room.load(samples, rows)
            room.forward()
        change, optimizer_state = self._optimizer(
            network, self.settings, room.backpropagate(), optimizer_state
        )
        np.add(network.parameters, change, network.parameters)
        if self._whole:
            room.forward()
        return optimizer_state

    def hand_over(self) -> Network:
        self.handed_over = Network(self._network.wiring, self._network.parameters.copy())
        return self.handed_over

    def training_errors(self, samples: Samples) -> Floats | None:
        """E for each training row, unless the table is too large to hold in one trace."""
        if not self._whole and len(samples.training) * len(self._network.wiring.ids) > MOST_VALUES_HELD:
            return None
        trace = (self._whole or self._pass_table(samples)).trace
        return errors(self._network, self.settings, trace.n, trace.a, trace.targets)

    def _pass_table(self, samples: Samples) -> Workspace:
        if self._table is None:
            self._table = Workspace(self._network, self.settings, len(samples.training))
            self._table.load(samples, samples.training)
        self._table.forward()
        return self._table


# A run comes back every few milliseconds for more. Whoever takes its learner has it alone, on any thread.
_resting: WeakKeyDictionary[Samples, Learner] = WeakKeyDictionary()


def _learner_for(state: State) -> Learner:
    learner = _resting.pop(state.samples, None)
    _resting.clear()
    if learner and learner.handed_over is state.network and learner.settings is state.settings:
        return learner
    return Learner(state)


def train(state: State, count: int, report: Report | None = None, halting: bool = False) -> State:
    """Make `count` updates. With `halting`, stop at the error bound, at the epoch limit or early."""
    network, samples, settings, optimizer_state = (
        state.network,
        state.samples,
        state.settings,
        state.optimizer_state,
    )
    epoch, batch_index, error, best = state.epoch, state.batch_index, state.error, state.best
    if not len(samples.training) or (halting and state.halted):
        return state
    done, size, batches_per_epoch, order = 0, state.batch_size, state.batches_per_epoch, state.order(epoch)
    with np.errstate(all="ignore"):
        learner = _learner_for(state)
        while done < count:
            optimizer_state = learner.update(
                samples, order[batch_index * size : (batch_index + 1) * size], optimizer_state
            )
            done, batch_index = done + 1, (batch_index + 1) % batches_per_epoch
            if batch_index == 0 or done == count:
                network = learner.hand_over()
            if batch_index:
                continue
            epoch, order = epoch + 1, state.order(epoch + 1)
            error, test_error = measure(network, state, learner.training_errors(samples))
            if state.stops_early and test_error is not None and (not best or test_error < best.error):
                best = Best(epoch, test_error, network.parameters)
            if report:  # Before the best weights return, since their error belongs to an earlier epoch.
                report(epoch, error, test_error)
            out_of_patience = False
            if best and (out_of_patience := epoch == best.epoch + settings.patience):
                network = Network(network.wiring, best.parameters)
                learner = Learner(replace(state, network=network))
                error, _ = measure(network, state, learner.training_errors(samples))
            if halting and (
                out_of_patience or settings.is_within_bound(error) or epoch >= settings.epoch_limit
            ):
                break
    _resting[samples] = learner
    return State(
        network, samples, settings, optimizer_state, state.position + done, epoch, batch_index, error, best
    )


def is_modest(state: State) -> bool:
    """A quick test that overflow is still far off."""
    return bool(np.abs(state.network.parameters).max() < 1e3) and (state.error or 0) < 1e12


def is_finite(state: State) -> bool:
    """Whether every number that this state would show or save is finite."""
    update = Update(state)
    numbers = (
        state.network.parameters,
        *state.optimizer_state,
        *update.trace,
        update.errors,
        update.outcome[0],
    )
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
