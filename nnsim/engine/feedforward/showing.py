"""One sample's way through one update, as far as it has been shown. Everything on screen draws this."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from nnsim.engine.arrays import Flags, Floats, Indexes
from nnsim.engine.feedforward.experiment import NetworkExperiment
from nnsim.engine.feedforward.network import BIAS, Network, Wiring
from nnsim.engine.feedforward.samples import Samples
from nnsim.engine.feedforward.script import Phase, Script
from nnsim.engine.feedforward.settings import Notation, Settings
from nnsim.engine.feedforward.training import Update


@dataclass(frozen=True, eq=False)
class Showing:
    """The beats after `first`, up to `beat`, are the ones in focus. At beat 0 the network is at rest."""

    update: Update
    column: int  # of the sample, within the batch
    notation: Notation
    names: Mapping[int, str]
    in_run: bool = True  # False for a sample that is only being tried
    has_target: bool = True
    first: int = 0
    beat: int = 0
    concealed: bool = False  # at rest, show nothing that is still to be worked out
    tried_beside: Samples | None = None  # the table, when the update holds only inputs that are being tried

    @property
    def table(self) -> Samples:
        return self.update.state.samples if self.tried_beside is None else self.tried_beside

    @property
    def wiring(self) -> Wiring:
        return self.update.state.network.wiring

    @property
    def settings(self) -> Settings:
        return self.update.state.settings

    @property
    def row(self) -> int | None:
        return int(self.update.rows[self.column]) if self.has_target else None

    @property
    def row_number(self) -> int:
        return self.update.state.samples.row_number(self.row or 0)

    @cached_property
    def script(self) -> Script:
        return Script(self.wiring, len(self.update.rows), self.settings)

    @property
    def phase(self) -> Phase | None:
        return self.script.locate(self.beat)[0] if self.beat else None

    @cached_property
    def actors(self) -> Indexes:
        return self.script.actors(self.first, self.beat) if self.beat else np.zeros(0, dtype=np.intp)

    def done(self, phase: Phase) -> Flags:
        """At rest the values are shown, and nothing else."""
        if not self.beat and not self.concealed:
            return np.full(len(self.wiring.ids), phase is Phase.FORWARD)
        return self.script.done(phase, self.beat)

    @property
    def before(self) -> Floats:
        return self.update.state.network.parameters

    @cached_property
    def network(self) -> Network:
        """With the new weights of the neurons that have been updated so far."""
        if self.phase is not Phase.UPDATE:
            return self.update.state.network
        updated = self.done(Phase.UPDATE)[self.wiring.ends[1]]
        return Network(self.wiring, np.where(updated, self.update.after, self.before))

    @property
    def n(self) -> Floats:
        return self.update.trace.n[:, self.column]

    @property
    def a(self) -> Floats:
        return self.update.trace.a[:, self.column]

    @property
    def targets(self) -> Floats:
        return self.update.trace.targets[:, self.column]

    @property
    def misses(self) -> Floats:
        """e = t − a, for each output."""
        return self.targets - self.a[self.wiring.outputs]

    @property
    def deltas(self) -> Floats:
        """With the textbook's sign."""
        return self.notation.delta_sign * self.update.trace.delta[:, self.column]

    def written(self, parameters: Floats) -> Floats:
        """Parameters as the textbook writes them: a threshold is minus the bias."""
        if not self.notation.threshold:
            return parameters
        return np.where(self.wiring.ends[0] == BIAS, -parameters, parameters) + 0.0

    def signals(self, slots: Indexes, backward: bool) -> Floats:
        """What travels along these links: w·a forward, or w·δ back."""
        sources, targets = self.wiring.ends
        return self.before[slots] * (self.deltas[targets[slots]] if backward else self.a[sources[slots]])

    def during(self, first: int, beat: int) -> "Showing":
        column = self.script.locate(beat)[1] if beat else self.column
        return replace(self, first=first, beat=beat, column=column)

    def of_row(self, row: int) -> "Showing":
        """The same moment, for another row of the table."""
        if row == self.row:
            return self
        if self.in_run and len(columns := np.flatnonzero(self.update.rows == row)):
            return replace(self, column=int(columns[0]), first=0, beat=0)
        return Showing(Update(self.update.state, np.array([row])), 0, self.notation, self.names, in_run=False)


def show_run(experiment: NetworkExperiment, size: str = "neuron") -> Showing:
    """The present moment, with the last step of `size` in focus."""
    state = experiment.state
    if not len(state.samples.training):
        return show_inputs(experiment, np.zeros(state.network.wiring.sizes[0]))
    showing = Showing(experiment.update, 0, experiment.notation, experiment.drawing.names)
    return showing.during(showing.script.before(size, experiment.beat), experiment.beat)


def show_row(experiment: NetworkExperiment, row: int) -> Showing:
    """One row on its own, which is cheap however large the batch is."""
    update = Update(experiment.state, np.array([row]))
    return Showing(update, 0, experiment.notation, experiment.drawing.names, in_run=False)


def show_inputs(experiment: NetworkExperiment, inputs: Floats) -> Showing:
    """Values that have no target, so there is only a forward pass."""
    state = experiment.state
    trial = Samples.of([inputs], np.zeros((1, state.network.wiring.sizes[-1])))
    update = Update(replace(state, samples=trial), np.array([0]))
    return Showing(
        update,
        0,
        experiment.notation,
        experiment.drawing.names,
        in_run=False,
        has_target=False,
        tried_beside=state.samples,
    )
