"""A memory's table of working: a row for each update, with the field, the state and the energy."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache, cached_property, partial

import numpy as np

from nnsim.engine.core.formula import Tone
from nnsim.engine.core.marking import Givens, Numbers, Rule, Step
from nnsim.engine.core.messages import Message, Refusal
from nnsim.engine.core.pixels import SMALL
from nnsim.engine.core.refs import Blank, ValueRef
from nnsim.engine.core.run import Moment
from nnsim.engine.core.terms import tidy
from nnsim.engine.core.working import MOST_ROWS, Cell, Row, Working, WorkingColumn
from nnsim.engine.hopfield.experiment import MemoryExperiment
from nnsim.engine.hopfield.explain import shown_values
from nnsim.engine.hopfield.outcome import describe, judge
from nnsim.engine.hopfield.recall import RecallState

FIELD = Message("Working", "Field")
STATE = Message("Working", "State")
ENERGY = Message("Working", "Energy")

NO_THRESHOLD = Message("MemoryQuiz", "The threshold is forgotten: subtract θ from the sum.")
THRESHOLD_ADDED = Message("MemoryQuiz", "The threshold is subtracted, not added.")
STALE_STATE = Message("Working", "That uses an earlier state. Each update reads the newest one.")
FRESH_STATE = Message("Working", "Neurons that are updated at once all read the old state.")
TRANSPOSED = Message("Working", "The rows and columns of W were swapped.")
OTHER_LEVELS = Message("Working", "Here a neuron that is off has the value {off}.")
TIE_KEEPS = Message("MemoryQuiz", "A zero field leaves a neuron as it is.")
TIE_RISES = Message("MemoryQuiz", "A zero field turns a neuron on.")
UNDIVIDED = Message("Working", "The 1/N in Hebb's weights was left out.")
DIVIDED = Message("Working", "Here Hebb's weights are whole numbers, with no 1/N.")
AGAINST_FIELD = Message("Working", "A neuron takes the sign of its field.")
NO_HALF = Message("Quiz", "The ½ was forgotten.")
PAIRS_ONCE = Message("Working", "With the ½, each pair of neurons is counted in both directions.")
NO_THRESHOLD_TERM = Message("Working", "The term θᵀv was left out.")
THRESHOLD_TERM_REVERSED = Message("Working", "The term θᵀv is added, not subtracted.")

# The blank that each neuron's value is in.
StateBlanks = Sequence[Blank]


class MemoryWorking(Working[RecallState]):
    run: MemoryExperiment

    def __init__(
        self, run: MemoryExperiment, log: Sequence[RecallState], start: RecallState, stop: int
    ) -> None:
        super().__init__(run, log, start, stop)
        self.design, self.settings, self._neurons = run.design, run.design.settings, range(run.design.size)
        self._singly = self.design.dynamics.group == 1
        fields = ["j", "h_{j}"] if self._singly else [f"h_{{{each + 1}}}" for each in self._neurons]
        self.columns = [
            *(
                WorkingColumn(FIELD, symbol, tone=Tone.PLAIN if symbol == "j" else Tone.SIGNED)
                for symbol in fields
            ),
            *(WorkingColumn(STATE, f"v_{{{each + 1}}}", tone=Tone.SIGNED) for each in self._neurons),
            WorkingColumn(ENERGY, "E"),
        ]
        self.conventions = {"ties_rise": _KEEPING if self.settings.ties_rise else _RISING}
        if self.settings.rule == "hebb":
            self.conventions = {"whole": _OVER_N if self.settings.whole else _WHOLE, **self.conventions}

    @classmethod
    def page_length(cls, run: MemoryExperiment, entry: RecallState) -> int:
        if not run.design.small:
            raise Refusal(_TOO_LARGE, count=run.design.size, limit=SMALL)
        return MOST_ROWS

    @classmethod
    def breaks_table(cls, entry: RecallState) -> bool:
        """A neuron that was given its turn by hand is a row like any other."""
        return entry.last is None

    @classmethod
    def adopt(cls, run: MemoryExperiment, conventions: Sequence[str]) -> None:
        """The turns that were given by hand are given again."""
        turns = {each.position: int(each.last.neurons[0]) for each in run.timeline.log[1:] if each.last}
        if names := {"ties_rise", "whole"}.intersection(conventions):
            run.configure(**{name: not getattr(run.design.settings, name) for name in names})
            for position, neuron in turns.items():
                run.go(Moment(position - 1))
                run.update_neuron(neuron)

    @classmethod
    def advance(
        cls, run: MemoryExperiment, state: RecallState, count: int, halting: bool = False
    ) -> RecallState:
        return state if halting and run.has_ended(state) else run.design.dynamics.advance(state, count)

    @cached_property
    def row_ends(self) -> list[Moment]:
        """Playing stops once no neuron would change, but on paper it takes a whole sweep to find that out."""
        last, sweep = self.end, self.run.updates_per_sweep
        if self.state_at(last).settled:
            last += -last % sweep + sweep
        return list(map(Moment, range(self.start.position, last + 1)))

    def ending(self) -> Message | None:
        state, shelf = self.state_at(self.end), self.design.shelf
        if not self.run.has_ended(state):
            return None
        outcome = judge(shelf, state)
        if not state.settled:
            return describe(outcome, shelf, state)
        sweep = self.row_ends[-1].position // self.run.updates_per_sweep
        return _SETTLED.get(outcome.kind, _STABLE).format(sweep=sweep, name=outcome.name(shelf))

    def symbol(self, row: int, column: int) -> str:
        return super().symbol(row, column).replace("{j}", f"{{{(self._updated(row) or [0])[0] + 1}}}")

    def make_row(self, index: int) -> Row:
        design, after, before = self.design, self.moment_of(index), self.moment_of(max(index - 1, 0))
        state = self.state_at(after.position)
        seen = state.values if before == after else state.before()
        fields: dict[int, Cell] = {}
        values = [
            Cell(value, after, blank=blank if blank.row else None)
            for value, blank in zip(
                shown_values(design, state.values).tolist(), self._states[index], strict=True
            )
        ]
        for neuron in self._updated(index):
            bipolar = float(design.network.fields(seen, np.array([neuron]))[0])
            field = bipolar / (1 + self.settings.binary) * (abs(bipolar) > design.network.weights.tolerance)
            fields[neuron] = _asked(index, field + 0.0, before, ValueRef("field", neuron))
            values[neuron] = _asked(index, values[neuron].value, before, ValueRef("next_output", neuron))
        leading = [fields.get(neuron) for neuron in self._neurons]
        if self._singly:
            leading = [each for j, cell in fields.items() for each in (Cell(j + 1, after), cell)] or [
                None,
                None,
            ]
        energy = _asked(index, tidy(design.shown_energy(state.energy)), after, ValueRef("energy"))
        return [*leading, *values, energy]

    def rules(self) -> list[Message]:
        storage = [_WHOLE if self.settings.whole else _OVER_N] * (self.settings.rule == "hebb")
        return [*storage, _FIELD_RULE, _ENERGY_RULE, _RISING if self.settings.ties_rise else _KEEPING]

    def steps(self, typed: Collection[int]) -> Iterator[Step | Givens]:
        if self.settings.temperature:
            raise Refusal(_LEFT_TO_CHANCE)
        return self._steps(typed)

    def _updated(self, row: int) -> list[int]:
        if (position := self.start.position + row) > self.end:
            dynamics = self.design.dynamics
            sweep, rank = divmod(position - 1, dynamics.updates_per_sweep)
            return sorted(dynamics.order(sweep)[rank * dynamics.group :][: dynamics.group].tolist())
        last = self.state_at(position).last
        return sorted(last.neurons.tolist()) if row and last else []

    @cached_property
    def _states(self) -> list[StateBlanks]:
        """After each row."""
        states: list[StateBlanks] = [[Blank(0, ValueRef("next_output", each)) for each in self._neurons]]
        for row in range(1, len(self)):
            updated = self._updated(row)
            states.append([Blank(row, old.ref) if old.ref.owner in updated else old for old in states[-1]])
        return states

    # By hand

    def _steps(self, typed: Collection[int]) -> Iterator[Step | Givens]:
        states, table = self._states, self.design.table
        givens = {_weight(i, j): float(table[i, j]) for i in range(len(table)) for j in self._neurons}
        givens |= zip(states[0], shown_values(self.design, self.start.values).tolist(), strict=True)
        yield Givens(givens, 3)
        for row, state in enumerate(states):
            updated = [neuron for neuron, blank in enumerate(state) if row and blank.row == row]
            old = states[max(row - 1, 0)]
            sweep_start = states[max(row - 1, 0) // self.run.updates_per_sweep * self.run.updates_per_sweep]
            for neuron in updated:
                field = partial(self._field, neuron=neuron, state=old)
                slips: list[tuple[Message, Rule]] = [
                    (NO_THRESHOLD, partial(field, threshold=0)),
                    (THRESHOLD_ADDED, partial(field, threshold=-1)),
                    (FRESH_STATE, partial(field, sooner=[each for each in updated if each < neuron])),
                    *((STALE_STATE, partial(field, state=each)) for each in (sweep_start, states[0])),
                    (TRANSPOSED, partial(field, swap=True)),
                    (self._other_levels, partial(field, off=-1 - self._off)),
                    *self._rescaled(field),
                ]
                yield Step(Blank(row, ValueRef("field", neuron)), field, slips)
            yield from (self._decision(state[neuron], old[neuron]) for neuron in updated)
            if row not in typed:  # Nothing follows from an energy, and it is slow to work out.
                continue
            energy = partial(self._energy, state=state)
            slips = [
                (NO_HALF, partial(energy, share=1)),
                (PAIRS_ONCE, partial(energy, share=0.25)),
                (NO_THRESHOLD_TERM, partial(energy, threshold=0)),
                (THRESHOLD_TERM_REVERSED, partial(energy, threshold=-1)),
                (STALE_STATE, partial(energy, state=old)),
                *self._rescaled(energy),
            ]
            yield Step(Blank(row, ValueRef("energy")), energy, slips)

    def _rescaled(self, rule: Callable[..., float]) -> list[tuple[Message, Rule]]:
        """The slip of taking Hebb's weights with the other divisor, which leaves the thresholds alone."""
        name, factor = (
            (DIVIDED, 1 / self.design.size) if self.settings.whole else (UNDIVIDED, self.design.size)
        )

        def rescaled(x: Numbers) -> float:
            return rule(x) + (factor - 1) * rule(x, threshold=int(self.settings.binary))

        return [(name, rescaled)] if self.settings.rule == "hebb" else []

    @property
    def _off(self) -> int:
        return 0 if self.settings.binary else -1

    @property
    def _other_levels(self) -> Message:
        return OTHER_LEVELS.format(off="0" if self.settings.binary else "−1")

    def _field(
        self,
        x: Numbers,
        neuron: int,
        state: StateBlanks,
        threshold: int = 1,
        swap: bool = False,
        off: int | None = None,
        sooner: Sequence[int] = (),
    ) -> float:
        """The keywords make the slips. The neurons in `sooner` are wrongly updated first."""
        values = [x[blank] if off is None or x[blank] > 0 else off for blank in state]

        def field(j: int) -> float:
            weights = (x[_weight(j, i) if swap else _weight(i, j)] for i in self._neurons)
            votes = sum(weight * value for weight, value in zip(weights, values, strict=True))
            return votes - threshold * x[_weight(len(values), j)]

        for each in sooner:
            values[each] = self._decide(field(each), values[each])
        return field(neuron)

    def _decide(self, field: float, tie: float) -> float:
        if abs(field) > 1e-7:
            return 1 if field > 0 else self._off
        return 1 if self.settings.ties_rise else tie

    def _decision(self, blank: Blank, old: Blank) -> Step:
        field = Blank(blank.row, ValueRef("field", blank.ref.owner))

        def value(x: Numbers) -> float:
            return self._decide(x[field], x[old])

        def on_a_tie(x: Numbers, instead: int) -> float:
            return value(x) if abs(x[field]) > 1e-7 else instead

        tie = TIE_RISES if self.settings.ties_rise else TIE_KEEPS
        slips = [(tie, partial(on_a_tie, instead=each)) for each in (1, 0, -1)]
        return Step(
            blank,
            value,
            [
                *slips,
                (self._other_levels, lambda x: 1 if value(x) == 1 else -1 - self._off),
                (AGAINST_FIELD, lambda x: self._decide(-x[field], x[old])),
            ],
            discrete=True,
        )

    def _energy(self, x: Numbers, state: StateBlanks, share: float = 0.5, threshold: int = 1) -> float:
        values = [x[blank] for blank in state]
        agreement = sum(
            x[_weight(i, j)] * values[i] * values[j] for i in self._neurons for j in self._neurons
        )
        return (
            threshold * sum(x[_weight(len(values), j)] * values[j] for j in self._neurons) - share * agreement
        )


def _asked(row: int, value: float, moment: Moment, ref: ValueRef) -> Cell:
    return Cell(value, moment, ref, Blank(row, ref), asked=True)


@cache
def _weight(source: int, target: int) -> Blank:
    """As in the design's table, whose last row has the thresholds."""
    return Blank(0, ValueRef.weight(source, target))


_TOO_LARGE = Message(
    "Working",
    "This memory has {count:,} neurons. A table of working has a column for each, so it takes up to {limit}. "
    "Choose a smaller grid, or step and read the explanation below.",
)
_LEFT_TO_CHANCE = Message(
    "Working", "Heat leaves each update to chance. Set the temperature to 0 to check your working."
)
_FIELD_RULE, _ENERGY_RULE = Message("Working", "h = Σwv − θ"), Message("Working", "E = −½vᵀWv + θᵀv")
_OVER_N = Message("Working", "W = Σxxᵀ/N")
_WHOLE = Message("Working", "whole numbers (W = Σxxᵀ)")
_STABLE = Message("Working", "Settled: sweep {sweep:,} changed nothing.")
_SETTLED = {
    "memory": Message("Working", "Settled on “{name}”: sweep {sweep:,} changed nothing."),
    "inverse": Message("Working", "Settled on the inverse of “{name}”: sweep {sweep:,} changed nothing."),
}
_KEEPING = Message("Working", "no change at h = 0")
_RISING = Message("Working", "v = 1 at h = 0")
