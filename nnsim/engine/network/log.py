"""An edit in mid-run, logged as what it changed. Replay supplies the numbers that training had made."""

from dataclasses import dataclass, replace

import numpy as np

from nnsim.engine.core.arrays import Floats, Indexes
from nnsim.engine.core.timeline import Patch
from nnsim.engine.network.network import Network
from nnsim.engine.network.optimizers import initial_state
from nnsim.engine.network.rewiring import weights_from
from nnsim.engine.network.state import State

# A state this small is logged whole, so that replay on another machine cannot drift past the edit.
WHOLE_BYTES = 20_000


@dataclass(frozen=True, eq=False, kw_only=True)
class StatePatch(State, Patch[State]):
    """The state after an edit, with no numbers but the `values` that the edit put in these `slots`."""

    slots: Indexes
    values: Floats
    resets_optimizer: bool

    @classmethod
    def of(cls, state: State, slots: Indexes, values: Floats, resets: bool) -> "StatePatch":
        bare = Network(state.network.wiring, np.empty(0)), state.samples, state.settings, (), *state.clock
        return cls(*bare, slots=slots, values=values, resets_optimizer=resets)

    @property
    def nbytes(self) -> int:
        return super().nbytes + self.slots.nbytes + self.values.nbytes

    def applied_to(self, before: State) -> State:
        wiring, optimizer_state = self.network.wiring, before.optimizer_state
        parameters = np.nan_to_num(weights_from(before.network, wiring), copy=False)
        parameters[self.slots] = self.values
        if self.resets_optimizer or not shares_optimizer(self, before):
            optimizer_state = initial_state(self.settings, len(parameters))
        return State(Network(wiring, parameters), self.samples, self.settings, optimizer_state, *self.clock)


def shares_optimizer(one: State, other: State) -> bool:
    """Whether what the training method remembers in one state is of use in the other."""
    first, second = (
        (each.settings.method, each.settings.population, each.network.wiring.layers) for each in (one, other)
    )
    return first == second


def known_weights(entry: State) -> Network:
    """Those that an entry of the log holds, with NaN for the others."""
    if not isinstance(entry, StatePatch):
        return entry.network
    parameters = np.full(len(entry.network.wiring.present), np.nan)
    parameters[entry.slots] = entry.values
    return replace(entry.network, parameters=parameters)


def log_entry(before: State, after: State, replaced: State | None) -> State:
    """`replaced` is the entry that `before` came from, if that is at the same position."""
    if replaced and not isinstance(replaced, StatePatch):
        return after
    wiring, parameters = after.network.wiring, after.network.parameters
    changed = weights_from(before.network, wiring) != parameters
    resets = not shares_optimizer(before, after)
    if isinstance(replaced, StatePatch):  # The new entry must stand for both edits.
        changed |= ~np.isnan(weights_from(known_weights(replaced), wiring))
        resets |= replaced.resets_optimizer
    slots = np.flatnonzero(changed & wiring.present)
    patch = StatePatch.of(after, slots, parameters[slots], resets)
    return patch if patch.nbytes + WHOLE_BYTES < after.nbytes else after
