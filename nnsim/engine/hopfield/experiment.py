"""A memory, its cue and its run, with a cursor that moves through the run in either direction."""

import copy
import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar, Literal, Self

import numpy as np

from nnsim.engine.core.arrays import Flags
from nnsim.engine.core.curve import Curve
from nnsim.engine.core.experiment import Moment
from nnsim.engine.core.pixels import Pixels, Shape, blank, resized
from nnsim.engine.core.timeline import Timeline
from nnsim.engine.hopfield.design import Design
from nnsim.engine.hopfield.outcome import Outcome, judge
from nnsim.engine.hopfield.patterns import Cue, Shelf
from nnsim.engine.hopfield.recall import FAR, TRAIL, Flip, RecallState, RecallUpdate
from nnsim.engine.hopfield.studies import Study

Look = Literal["diagram", "circuit", "pixels"]


class MemoryExperiment:
    """A new design or cue restarts the run. Drawing on the state, or updating one neuron, continues it."""

    kind: ClassVar[str] = "memory"

    def __init__(self, design: Design, cue: Cue | None = None) -> None:
        self.design = design
        self.cue = cue or Cue.of(blank(design.shelf.shape))
        self.studies: Mapping[str, Study] = {}
        self.shows_middle = False
        self.glossary: list[dict[str, str]] = []  # names of memories, each by language code
        self.look: Look = "diagram"  # of a small network
        self._middle: RecallState | None = None
        self._judged: tuple[RecallState, Outcome] | None = None
        self.reset()

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.timeline, twin.curve = self.timeline.copy(), self.curve.copy()
        return twin

    @property
    def shelf(self) -> Shelf:
        return self.design.shelf

    @property
    def state(self) -> RecallState:
        return self.timeline.state

    @property
    def picture(self) -> Pixels:
        return self.state.values.reshape(self.shelf.shape)

    @property
    def updates_per_sweep(self) -> int:
        return self.design.dynamics.updates_per_sweep

    @property
    def moment(self) -> Moment:
        return Moment(self.state.position)

    @property
    def finished(self) -> bool:
        return self.design.dynamics.has_ended(self.state)

    @property
    def outcome(self) -> Outcome | None:
        if not self.finished:
            return None
        if self._judged is None or self._judged[0] is not self.state:
            self._judged = (self.state, judge(self.shelf, self.state))
        return self._judged[1]

    @property
    def middle(self) -> RecallState:
        """The state half way through the first sweep, or the present one until then."""
        halfway = (self.updates_per_sweep + 1) // 2
        if self.state.position <= halfway:
            return self.state
        if self._middle is None:
            replay = Timeline(self.timeline.log, self.timeline.checkpoints)
            replay.go(halfway, self.design.dynamics.advance)
            self._middle = replay.state
        return self._middle

    # Moving in time

    def neighbour(self, size: str, forward: bool) -> Moment | None:
        state, updates_per_sweep = self.state, self.updates_per_sweep
        here, edits = state.position, [entry.position for entry in self.timeline.log]
        if state.settled if forward else here == 0:
            return None
        if size == "neuron":
            return Moment(here + 1 if forward else here - 1)
        if size == "sweep":
            return Moment(
                (here // updates_per_sweep + 1 if forward else (here - 1) // updates_per_sweep)
                * updates_per_sweep
            )
        if forward:
            flip = self.design.dynamics.advance(state, FAR, flips=1).position
            return Moment(min([flip, *(edit for edit in edits if edit > here)]))
        return Moment(max(at for at in (*edits, *(flip.position for flip in state.trail)) if at < here))

    def moment_at(self, time: float) -> Moment:
        return Moment(max(0, round(time * self.updates_per_sweep)))

    def go(self, moment: Moment, deadline: float = math.inf) -> bool:
        return self.timeline.go(moment.position, self._advance, deadline)

    def fast_forward(self, size: str, steps: int, deadline: float = math.inf) -> None:
        last_flip = self.state.flips + steps if size == "flip" else FAR
        updates = {"neuron": steps, "sweep": steps * self.updates_per_sweep}.get(size, FAR)

        def advance(state: RecallState, count: int) -> RecallState:
            ended = self.design.dynamics.has_ended(state)
            return state if ended else self._advance(state, count, last_flip - state.flips)

        self.timeline.run(self.state.position + updates, advance, deadline)

    def reset(self) -> None:
        self.timeline = Timeline([self.design.dynamics.begin(self.cue.picture.ravel())])
        self.curve = Curve()
        self._continue_from(self.state)

    # Edits

    def redesign(self, design: Design) -> None:
        if design.shelf.shape != self.shelf.shape:
            drawing = resized(self.cue.drawing, design.shelf.shape)
            self.cue = Cue.of(drawing).noisy(self.cue.noise, design.settings.seed)
        self.design = design
        # Recall against noise describes one design; capacity is about random patterns.
        self.studies = {key: study for key, study in self.studies.items() if key != "noise"}
        self.reset()

    def configure(self, **changes: Any) -> None:
        self.redesign(self.design.configured(**changes))
        if "seed" in changes:
            self.set_noise(self.cue.noise)

    def resize(self, shape: Shape) -> None:
        self.redesign(self.design.resized(shape))

    def set_shelf(self, shelf: Shelf) -> None:
        self.redesign(replace(self.design, shelf=shelf))

    def rename(self, index: int, name: str) -> None:
        self.design = replace(self.design, shelf=self.shelf.renamed(index, name))

    def translate_names(self, language: str) -> None:
        for index, name in enumerate(self.shelf.names):
            for entry in self.glossary:
                if name in entry.values() and entry.get(language, name) != name:
                    self.rename(index, entry[language])

    def set_cue(self, cue: Cue) -> None:
        self.cue = cue
        self.reset()

    def set_noise(self, share: float) -> None:
        self.set_cue(self.cue.noisy(share, self.design.settings.seed))

    def keep_study(self, key: str, study: Study) -> None:
        self.studies = {**self.studies, key: study}

    def paint_state(self, area: Flags, value: int) -> None:
        """Before the first update the state is the cue."""
        state = self.state
        if state.position == 0:
            self.set_cue(self.cue.painted(area, value))
            return
        values = np.where(area.ravel(), np.int8(value), state.values)
        painted = self.design.dynamics.begin(values, state.position)
        self._continue_from(replace(painted, flips=state.flips, trail=state.trail))

    def would_change(self, neuron: int) -> bool:
        return bool(self._wanted(neuron) != self.state.values[neuron])

    def update_neuron(self, neuron: int) -> None:
        """Give the next turn to this neuron alone."""
        state, neurons = self.state, np.array([neuron])
        values = state.values.copy()
        values[neuron] = self._wanted(neuron)
        later = self.design.dynamics.begin(values, state.position + 1)
        trail = (*state.trail[1 - TRAIL :], Flip(later.position, neuron))
        last = RecallUpdate(neurons, state.values[neurons])
        self._continue_from(replace(later, flips=state.flips + 1, last=last, trail=trail))

    def _wanted(self, neuron: int) -> int:
        state, neurons, sweep = self.state, np.array([neuron]), self.state.position // self.updates_per_sweep
        fields = self.design.network.fields(state.values, neurons, state.summary)
        return int(self.design.dynamics.wanted(neurons, fields, state.values[neurons], sweep)[0])

    def _continue_from(self, state: RecallState) -> None:
        self.timeline.edit(state)
        self._middle = None
        self.curve.cut(state.position / self.updates_per_sweep)
        self.curve.add(state.position / self.updates_per_sweep, self.design.shown_energy(state.energy))

    def _advance(self, state: RecallState, count: int, flips: int = FAR) -> RecallState:
        updates_per_sweep, extend, shown = self.updates_per_sweep, self.curve.extend, self.design.shown_energy
        return self.design.dynamics.advance(
            state,
            count,
            flips,
            lambda positions, energies: extend(positions / updates_per_sweep, shown(energies)),
        )
