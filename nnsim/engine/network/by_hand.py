"""Back-propagation and the perceptron rule by hand, number by number, with the usual slips."""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import lru_cache, partial
from itertools import count

import numpy as np

from nnsim.engine.core.marking import Givens, Numbers, Rule, Step
from nnsim.engine.core.messages import Message, Refusal
from nnsim.engine.core.refs import Blank, Quantity, ValueRef
from nnsim.engine.network import losses
from nnsim.engine.network.activations import STEPS, activation_named
from nnsim.engine.network.layers.dense import DenseLayer
from nnsim.engine.network.settings import Notation
from nnsim.engine.network.state import State
from nnsim.engine.network.wiring import BIAS, Link

MOST_UNTYPED = 200  # empty cells that are worked by hand on the way to a typed row

Slips = list[tuple[Message, Rule]]

NO_BIAS = Message("Quiz", "The bias was forgotten.")
NO_THRESHOLD = Message("Quiz", "The threshold was forgotten.")
BIAS_REVERSED = Message("Quiz", "The bias's sign is reversed: it is added.")
THRESHOLD_REVERSED = Message("Quiz", "The threshold's sign is reversed: it is taken away.")
TRANSPOSED = Message("Working", "The rows and columns of W were swapped.")
STALE_WEIGHTS = Message("Working", "That uses the weights from before the last update.")
SUM_PASSED_ON = Message("Working", "A link carries its source's output a, not its sum n.")
NO_ACTIVATION = Message("Quiz", "That is the sum n. Now apply the activation.")
SUM_REVERSED = Message("Quiz", "The sign of n is reversed.")
OTHER_ACTIVATION = Message("Working", "That is {used}(n), but this neuron has {activation}.")
TIE = Message("Working", "At n = 0 a step gives 1.")
MISS_REVERSED = Message("Working", "That is a − t. Here e = t − a.")
NO_HALF = Message("Quiz", "The ½ was forgotten.")
NEEDLESS_HALF = Message("Quiz", "Here the error has no ½.")
UNSQUARED = Message("Quiz", "The miss was not squared.")
SUM_SQUARED = Message("Working", "Square each miss before adding them up.")
NO_SLOPE = Message("Quiz", "The slope f′ was left out.")
NEEDLESS_SLOPE = Message("Quiz", "Under cross-entropy the slope is not needed.")
SLOPE_FROM_SUM = Message("Working", "The slope's formula takes the output a, not the sum n.")
SLOPE_AT_OUTPUT = Message("Working", "That is f′(a), which applies the activation twice. Use f′(n).")
OTHER_SLOPE = Message("Working", "That uses the slope of {used}, but this neuron has {activation}.")
NO_TWO = Message("Working", "The slope of e² has a factor of 2.")
NEEDLESS_TWO = Message("Working", "The ½ in the error cancels the factor of 2.")
NO_WEIGHT = Message("Quiz", "The weight was left out.")
UPDATED_WEIGHT = Message("Working", "That uses the new weights. The error goes back along the old ones.")
ONE_PATH = Message("Working", "That follows only one link. Add up the δ from every neuron ahead.")
MISS_SENT_BACK = Message("Working", "That sends back the miss e. It is δ that goes back.")
UPHILL = Message("Quiz", "The sign is reversed: that step would raise the error.")
ONLY_THE_CHANGE = Message("Quiz", "That is the change. Add it to the old weight.")
NO_RATE = Message("Quiz", "The rate η was left out.")
NO_INPUT = Message("Working", "The change was not multiplied by the value that the link carries.")
WRONG_END = Message("Working", "That multiplies by the neuron's own output, not by the link's input.")
UNCHANGED = Message("Working", "That is the old value. This one learns too.")
NOT_FROZEN = Message("Working", "This one is frozen, so it stays as it is.")
NO_MOMENTUM = Message("Working", "The momentum term was left out.")
NO_DECAY = Message("Working", "The decay term was left out.")
NOT_AVERAGED = Message("Working", "The batch was summed, but here it is averaged.")
NOT_SUMMED = Message("Working", "The batch was averaged, but here it is summed.")
TARGET_FOR_MISS = Message("Working", "That moves by the target t. The rule moves by the miss e = t − a.")

_OTHER_METHOD = Message("Working", "Working can be checked for Back-prop or Perceptron, on ordinary layers.")
_CONFUSED = {"logsig": "tansig", "tansig": "logsig", "hardlim": "hardlims", "hardlims": "hardlim"}


@lru_cache(maxsize=4096)
def _at(row: int, quantity: Quantity, neuron: int) -> Blank:
    return Blank(row, ValueRef(quantity, neuron))


@lru_cache(maxsize=4096)
def _weight_at(row: int, link: Link) -> Blank:
    return Blank(row, ValueRef("new_weight", link.target, link.source))


def _activate(activation: str, n: float) -> float:
    return float(activation_named(activation).apply(np.array([n]))[0])


def _slope(activation: str, n: float, a: float) -> float:
    return float(activation_named(activation).slope(np.array([n]), np.array([a]))[0])


class HandCalculation:
    """The rules of a run's table. Neurons are given by id, and every number is as the textbook writes it."""

    def __init__(self, start: State, notation: Notation, refs: Sequence[ValueRef]) -> None:
        """`refs` are the table's columns."""
        self.start, self.notation, self.refs = start, notation, refs
        self.wiring, self.settings = start.network.wiring, start.settings
        dense = all(isinstance(layer, DenseLayer) for layer in self.wiring.layers[1:])
        if self.settings.method not in ("descent", "perceptron") or not dense:
            raise Refusal(_OTHER_METHOD)
        self.links = [Link(*ref.link) for ref in refs if ref.source is not None]
        self.inputs, self.outputs = self.wiring.layers[0].ids, self.wiring.layers[-1].ids

    def steps(self, typed: Collection[int], state_at: Callable[[int], State]) -> Iterator[Step | Givens]:
        """After a long stretch of empty rows it takes up the run's own weights, as the student must have."""
        start, digits, samples = self.start, self.notation.digits, self.start.samples
        lead, last, skipped = MOST_UNTYPED // len(self.refs), max(typed, default=0), True
        given = [ValueRef("output", each) for each in self.inputs]
        given += [ValueRef("target", each) for each in self.outputs]
        old = older = 0
        for position in count(start.position):
            if old >= last:
                return
            batch = start.rows(*start.calendar(position)).tolist()
            rows = range(old + 1, old + 1 + len(batch))
            if not any(row in typed for row in range(rows[0], rows[-1] + lead + 1)):
                older, old, skipped = old, rows[-1], True
                continue
            if skipped:
                yield self._weights(older, state_at(max(position - 1, start.position)))
                yield self._weights(old, state_at(position))
            for row, sample in zip(rows, batch, strict=True):
                values = [*samples.inputs[sample].tolist(), *samples.targets[sample].tolist()]
                yield Givens({Blank(row, ref): each for ref, each in zip(given, values, strict=True)}, digits)
                rules = _RowRules(self, row, rows, older)
                wanted = (ref for ref in self.refs[len(given) :] if ref.source is None or row == rows[-1])
                yield from map(rules.step, wanted)
            older, old, skipped = old, rows[-1], False

    def _weights(self, row: int, state: State) -> Givens:
        values = state.network.parameters.tolist()
        written = {
            _weight_at(row, link): self.sign(link) * values[self.wiring.slot(link)] for link in self.links
        }
        return Givens(written, self.notation.digits)

    def sign(self, link: Link) -> int:
        """−1 for a bias that is written as a threshold."""
        return self.notation.bias_sign if link.source == BIAS else 1

    def activation(self, neuron: int) -> str:
        return self.wiring.layers[self.wiring.place(neuron)[0]].activation_of(neuron)

    def mates(self, neuron: int) -> Sequence[int]:
        return self.wiring.layers[self.wiring.place(neuron)[0]].ids

    def transposed(self, link: Link) -> Link:
        """The link whose weight lies across the diagonal of a square W, or else the same one."""
        sources, targets = self.mates(link.source), self.mates(link.target)
        if len(sources) != len(targets):
            return link
        other = Link(sources[targets.index(link.target)], targets[sources.index(link.source)])
        return other if other in self.links else link


class _RowRules:
    """Each quantity has a formula, whose keywords make the slips, and a method that lists those."""

    def __init__(self, calculation: HandCalculation, row: int, batch: range, older: int) -> None:
        """`batch` has the rows of this update. The weights before the last update are in the row `older`."""
        self.of, self.settings, self.notation = calculation, calculation.settings, calculation.notation
        self.row, self.batch, self.old, self.older = row, batch, batch[0] - 1, older

    def step(self, ref: ValueRef) -> Step:
        blank = Blank(self.row, ref)
        if ref.source is not None:
            return Step(blank, *self._new_weight_rules(Link(*ref.link)))
        rules: dict[str, Callable[[int], tuple[Rule, Slips]]] = {
            "net_input": self._sum_rules,
            "output": self._output_rules,
            "miss": self._miss_rules,
            "error": self._error_rules,
            "delta": self._delta_rules,
        }
        discrete = ref.quantity == "output" and self.of.activation(ref.owner) in STEPS
        return Step(blank, *rules[ref.quantity](ref.owner), discrete)

    def _read(self, x: Numbers, quantity: Quantity, neuron: int) -> float:
        return x[_at(self.row, quantity, neuron)]

    def _carried(self, x: Numbers, row: int, source: int, quantity: Quantity = "output") -> float:
        return (
            1.0 if source == BIAS else x[_at(row, "output" if source in self.of.inputs else quantity, source)]
        )

    # Forward

    def _sum_rules(self, neuron: int) -> tuple[Rule, Slips]:
        links = [link for link in self.of.links if link.target == neuron and link.source != BIAS]

        def n(
            x: Numbers, bias: int = 1, row: int = self.old, swap: bool = False, passed: Quantity = "output"
        ) -> float:
            total = bias * self.notation.bias_sign * x[_weight_at(row, Link(BIAS, neuron))]
            for link in links:
                weight = x[_weight_at(row, self.of.transposed(link) if swap else link)]
                total += x.noted(weight * self._carried(x, self.row, link.source, passed))
            return total

        threshold = self.notation.threshold
        return n, [
            (NO_THRESHOLD if threshold else NO_BIAS, partial(n, bias=0)),
            (THRESHOLD_REVERSED if threshold else BIAS_REVERSED, partial(n, bias=-1)),
            (STALE_WEIGHTS, partial(n, row=self.older)),
            (TRANSPOSED, partial(n, swap=True)),
            (SUM_PASSED_ON, partial(n, passed="net_input")),
        ]

    def _output_rules(self, neuron: int) -> tuple[Rule, Slips]:
        activation = self.of.activation(neuron)

        def a(x: Numbers, f: str = activation, sign: int = 1, shift: float = 0) -> float:
            n = sign * self._read(x, "net_input", neuron) + shift
            if f != "softmax":
                return _activate(f, n)
            sums = [sign * self._read(x, "net_input", each) for each in self.of.mates(neuron)]
            return math.exp(n - np.logaddexp.reduce(sums))

        slips: Slips = [(TIE, partial(a, shift=-1e-9))] if activation in STEPS else []
        if used := _CONFUSED.get(activation):
            slips.append((OTHER_ACTIVATION.format(used=used, activation=activation), partial(a, f=used)))
        return a, [*slips, (NO_ACTIVATION, partial(a, f="purelin")), (SUM_REVERSED, partial(a, sign=-1))]

    # The error

    def _miss_rules(self, neuron: int) -> tuple[Rule, Slips]:
        def e(x: Numbers) -> float:
            return self._read(x, "target", neuron) - self._read(x, "output", neuron)

        return e, [(MISS_REVERSED, lambda x: -e(x))]

    def _error_rules(self, neuron: int) -> tuple[Rule, Slips]:
        outputs, share = self.of.outputs, 0.5 if self.settings.halved else 1.0

        def other_loss(x: Numbers) -> float:
            a, t = (np.array([[self._read(x, of, each)] for each in outputs]) for of in ("output", "target"))
            if self.settings.loss == "hinge":
                return float(losses.sample_errors(self.settings, "", a, a, t)[0])
            no = (1 - t) * np.log(np.maximum(1 - a, 1e-300)) * (self.of.activation(neuron) == "logsig")
            return float(-(t * np.log(np.maximum(a, 1e-300)) + no).sum())

        def misses(x: Numbers) -> list[float]:
            return [self._read(x, "miss", each) for each in outputs]

        def error(x: Numbers, share: float = share) -> float:
            return sum(x.noted(share * e * e) for e in misses(x))

        if self.settings.loss != "squared":
            return other_loss, []
        return error, [
            (NO_HALF if self.settings.halved else NEEDLESS_HALF, partial(error, share=1.5 - share)),
            (UNSQUARED, lambda x: share * sum(misses(x))),
            (UNSQUARED, lambda x: share * sum(map(abs, misses(x)))),
            (SUM_SQUARED, lambda x: share * sum(misses(x)) * sum(misses(x))),
        ]

    # Backward

    def _share(self, x: Numbers, neuron: int, slip: Message | None = None, only: int | None = None) -> float:
        """∂E/∂a, with δ's sign."""
        sign = self.notation.delta_sign
        if neuron in self.of.outputs and self.settings.loss == "hinge":
            t = self._read(x, "target", neuron)
            return -sign * t if t * self._read(x, "output", neuron) < 1 else 0.0
        if neuron in self.of.outputs:
            return -sign * self._read(x, "miss", neuron) * (1 if self.settings.halved else 2)
        total = 0.0
        for link in self.of.links:
            if link.source != neuron or only not in (None, link.target):
                continue
            weight = x[_weight_at(self.old, self.of.transposed(link) if slip is TRANSPOSED else link)]
            if slip is UPDATED_WEIGHT:
                weight = self._new_weight(x, link)
            back = self._read(x, "delta", link.target)
            if slip is MISS_SENT_BACK and link.target in self.of.outputs:
                back = self._share(x, link.target)
            total += x.noted(back * (1 if slip is NO_WEIGHT else weight))
        return total

    def _delta_rules(self, neuron: int) -> tuple[Rule, Slips]:
        activation, mates = self.of.activation(neuron), self.of.mates(neuron)

        def slope(x: Numbers, slip: Message | None = None, f: str = activation) -> float:
            n, a = self._read(x, "net_input", neuron), self._read(x, "output", neuron)
            if slip is SLOPE_AT_OUTPUT:
                n, a = a, _activate(f, a)
            return x.noted(_slope(f, n, n if slip is SLOPE_FROM_SUM else a))

        def delta(x: Numbers, slip: Message | None = None, only: int | None = None) -> float:
            return self._share(x, neuron, slip, only) * slope(x, slip)

        def cancelled(x: Numbers) -> float:
            total = sum(self._read(x, "target", each) for each in mates) if activation == "softmax" else 1
            excess = self._read(x, "output", neuron) * (total - 1) - self._read(x, "miss", neuron)
            return self.notation.delta_sign * excess

        def competing(x: Numbers) -> float:
            mean = sum(self._read(x, "output", each) * self._share(x, each) for each in mates)
            return self._read(x, "output", neuron) * (self._share(x, neuron) - mean)

        if neuron in self.of.outputs and self.settings.loss == "cross_entropy":
            return cancelled, [(NEEDLESS_SLOPE, lambda x: cancelled(x) * slope(x))]
        slips: Slips = [(NO_SLOPE, partial(self._share, neuron=neuron))]
        if activation == "softmax":
            return competing, slips
        kinds = [SLOPE_FROM_SUM, SLOPE_AT_OUTPUT]
        if neuron not in self.of.outputs:
            kinds = [UPDATED_WEIGHT] * (len(self.batch) == 1) + [
                NO_WEIGHT,
                TRANSPOSED,
                MISS_SENT_BACK,
                *kinds,
            ]
        elif self.settings.loss == "squared":
            factor = 2 if self.settings.halved else 0.5
            slips.append((NEEDLESS_TWO if self.settings.halved else NO_TWO, lambda x: factor * delta(x)))
        slips += [(kind, partial(delta, slip=kind)) for kind in kinds]
        slips += [
            (ONE_PATH, partial(delta, only=link.target)) for link in self.of.links if link.source == neuron
        ]
        used = "tansig" if activation == "logsig" else "logsig"
        other = OTHER_SLOPE.format(used=used, activation=activation)
        return delta, [*slips, (other, lambda x: self._share(x, neuron) * slope(x, f=used))]

    # The update

    def _learns(self, link: Link) -> bool:
        reached = self.settings.by_slopes or link.target in self.of.outputs
        return reached and not self.of.wiring.frozen[self.of.wiring.slot(link)]

    def _change(self, x: Numbers, link: Link, slip: Message | None = None) -> float:
        settings, gradient = self.settings, 0.0
        for row in self.batch:
            if settings.by_slopes:
                delta = self.notation.delta_sign * x[_at(row, "delta", link.target)]
            else:
                delta = -x[_at(row, "target" if slip is TARGET_FOR_MISS else "miss", link.target)]
            source = BIAS if slip is NO_INPUT else link.target if slip is WRONG_END else link.source
            carried = self._carried(x, row, source, "net_input" if slip is SUM_PASSED_ON else "output")
            gradient += x.noted(self.of.sign(link) * delta * carried)
        if settings.averaged != (slip in (NOT_AVERAGED, NOT_SUMMED)):
            gradient /= len(self.batch)
        old = x[_weight_at(self.old, link)]
        if settings.by_slopes and link.source != BIAS and slip is not NO_DECAY:
            gradient += settings.decay * old
        change = -gradient * (1 if slip is NO_RATE else settings.rate)
        if settings.by_slopes and settings.momentum and slip is not NO_MOMENTUM:
            change += settings.momentum * (old - x[_weight_at(self.older, link)])
        return change

    def _new_weight(self, x: Numbers, link: Link, slip: Message | None = None) -> float:
        old = x[_weight_at(self.older if slip is STALE_WEIGHTS else self.old, link)]
        if slip is UNCHANGED or not (self._learns(link) or slip is NOT_FROZEN):
            return old
        change = self._change(x, link, slip)
        return change if slip is ONLY_THE_CHANGE else old - change if slip is UPHILL else old + change

    def _new_weight_rules(self, link: Link) -> tuple[Rule, Slips]:
        kinds = [NOT_FROZEN] if self.settings.by_slopes or link.target in self.of.outputs else []
        if self._learns(link):
            kinds = [
                UNCHANGED,
                UPHILL,
                ONLY_THE_CHANGE,
                NO_RATE,
                NOT_AVERAGED if self.settings.averaged else NOT_SUMMED,
            ]
            kinds += [NO_MOMENTUM, NO_DECAY, SUM_PASSED_ON] if self.settings.by_slopes else [TARGET_FOR_MISS]
            kinds += [NO_INPUT, WRONG_END, STALE_WEIGHTS]
        rule = partial(self._new_weight, link=link)
        return rule, [(kind, partial(rule, slip=kind)) for kind in kinds]
