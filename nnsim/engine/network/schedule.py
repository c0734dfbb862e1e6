"""The order in which one update is shown.

Each sample goes forward, meets its target and sends its error back; then the weights change.
A substep is one neuron's part in a phase. Substeps count from 1, and substep 0 is the rest before an update.
"""

from enum import Enum
from itertools import accumulate

import numpy as np

from nnsim.engine.core.arrays import Flags, Indexes
from nnsim.engine.network.settings import Settings
from nnsim.engine.network.wiring import Wiring


class Phase(Enum):
    FORWARD = "forward"
    ERROR = "error"
    BACKWARD = "backward"
    UPDATE = "update"


class StepSchedule:
    def __init__(self, wiring: Wiring, samples: int, settings: Settings) -> None:
        """Only slopes are passed back. The perceptron rule changes the output layer alone."""
        layers = [np.r_[block.neurons] for block in wiring.blocks]
        back = layers[::-1] if settings.by_slopes else []
        changed = layers[-1:] if settings.method == "perceptron" else layers[::-1]
        self._neurons = len(wiring.ids)
        self._inputs = wiring.sizes[0]
        self._outputs = layers[-1]
        self._forward_length = self._neurons - self._inputs
        self._backward_order = np.concatenate(changed)
        self._sample_ends = list(accumulate([*map(len, layers), 1, *map(len, back)]))
        self._update_ends = list(accumulate(map(len, changed)))
        self._samples = samples
        self.sample_length = self._sample_ends[-1]
        self.update_start = samples * self.sample_length
        self.length = self.update_start + self._update_ends[-1]

    def locate(self, substep: int) -> tuple[Phase, int, int]:
        """A substep's phase, its sample in the batch, and how many substeps of that phase it completes."""
        if substep > self.update_start:
            return Phase.UPDATE, self._samples - 1, substep - self.update_start
        sample, before = divmod(substep - 1, self.sample_length)
        if before < self._forward_length:
            return Phase.FORWARD, sample, before + 1
        if before == self._forward_length:
            return Phase.ERROR, sample, 1
        return Phase.BACKWARD, sample, before - self._forward_length

    def actors(self, first: int, last: int) -> Indexes:
        """The neurons of the substeps after `first` up to `last`, as far as they are in `last`'s phase."""
        phase, _, done = self.locate(last)
        acting = slice(max(0, done - (last - first)), done)
        if phase is Phase.FORWARD:
            return self._inputs + np.r_[acting]
        return self._outputs if phase is Phase.ERROR else self._backward_order[acting]

    def done(self, phase: Phase, substep: int) -> Flags:
        """Which neurons have had their substep in `phase`, for the sample that `substep` is about."""
        now, _, count = self.locate(substep) if substep else (Phase.FORWARD, 0, 0)
        order = list(Phase)
        if phase is not now:
            count = self._neurons if order.index(phase) < order.index(now) else 0
        flags = np.zeros(self._neurons, dtype=bool)
        if phase is Phase.FORWARD:
            flags[: self._inputs + count] = True
        else:
            flags[(self._outputs if phase is Phase.ERROR and count else self._backward_order[:count])] = True
        return flags

    def stops(self, size: str, substep: int) -> list[int]:
        """The substeps near `substep` on which a step of this size can end, with 0 for the start."""
        if size == "neuron":
            return [each for each in (substep - 1, substep, substep + 1) if 0 <= each <= self.length]
        sample = min(substep // self.sample_length, self._samples - 1)
        starts = [each * self.sample_length for each in range(max(sample - 1, 0), sample + 1)]
        if size == "sample":
            ends = [start + self.sample_length for start in starts]
            return [*starts, *(end for end in ends if end < self.update_start), self.length]
        ends = [start + end for start in starts for end in self._sample_ends]
        return [*starts, *ends, *(self.update_start + end for end in self._update_ends)]

    def after(self, size: str, substep: int) -> int | None:
        return min((stop for stop in self.stops(size, substep) if stop > substep), default=None)

    def before(self, size: str, substep: int) -> int:
        return max((stop for stop in self.stops(size, substep) if stop < substep), default=0)

    def end_of(self, phase: Phase, sample: int) -> int:
        if phase is Phase.UPDATE:
            return self.length
        within = {Phase.FORWARD: self._forward_length, Phase.ERROR: self._forward_length + 1}
        return sample * self.sample_length + within.get(phase, self.sample_length)

    def part(self, first: int, last: int, progress: float) -> tuple[int, int, float]:
        """Animate the substeps after `first` up to `last` a layer at a time.

        Returns the substeps that are being shown at `progress`, and the progress through those.
        """
        cuts = [first]
        while cuts[-1] < last:
            cuts.append(min(self.after("layer", cuts[-1]) or last, last))
        index = min(int(progress * (len(cuts) - 1)), len(cuts) - 2)
        return cuts[index], cuts[index + 1], progress * (len(cuts) - 1) - index
