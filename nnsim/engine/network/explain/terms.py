"""The named numbers of one showing, in the textbook's notation. Neurons are given by index."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from nnsim.engine.core.arrays import Indexes
from nnsim.engine.core.formula import Term, Tone
from nnsim.engine.core.messages import QT_TRANSLATE_NOOP, Message
from nnsim.engine.core.numerals import subscript, superscript
from nnsim.engine.network.activations import activation_named
from nnsim.engine.network.layers.layer import NeuronTerms
from nnsim.engine.network.snapshot import StepSnapshot
from nnsim.engine.network.wiring import BIAS, Link, LinkIndexes, Wiring


@dataclass(frozen=True)
class Subject:
    """What the user has asked about, by neuron id. A layer is known by any of its neurons."""

    kind: Literal["value", "layer", "error", "delta", "weight"]
    neuron: int
    source: int = BIAS
    row: int | None = None  # of the table, if not the one on show

    @property
    def link(self) -> Link:
        return Link(self.source, self.neuron)

    def exists(self, snapshot: StepSnapshot) -> bool:
        wiring = snapshot.wiring
        if self.row is not None and self.row >= len(snapshot.update.state.samples):
            return False
        if self.kind == "weight":
            return wiring.slot(self.link) is not None
        return self.neuron in wiring.index and (self.kind in ("value", "layer") or snapshot.has_target)


def value_symbol(wiring: Wiring, index: int) -> str:
    """p₁ or a²₁, in plain text."""
    depth, rank = wiring.place(wiring.ids[index])
    return (f"a{superscript(depth)}" if depth else "p") + subscript(rank + 1)


def weight_symbol(wiring: Wiring, slot: int, bias_letter: str) -> str:
    """w¹₂,₁ leads to neuron 2 of layer 1 from neuron 1 before it. A skipping link names its source."""
    link = wiring.link(slot)
    depth, rank = wiring.place(link.target)
    if link.source == BIAS:
        return f"{bias_letter}^{{{depth}}}_{{{rank + 1}}}"
    source_depth, source_rank = wiring.place(link.source)
    source = source_rank + 1 if source_depth == depth - 1 else value_symbol(wiring, wiring.index[link.source])
    return f"w^{{{depth}}}_{{{rank + 1},{source}}}"


def neuron_name(snapshot: StepSnapshot, index: int) -> Message:
    wiring = snapshot.wiring
    depth, rank = wiring.place(wiring.ids[index])
    if name := snapshot.names.get(wiring.ids[index]):
        return QT_TRANSLATE_NOOP("Explain", "“{name}”").format(name=name)
    if depth == 0:
        return QT_TRANSLATE_NOOP("Explain", "input {rank}").format(rank=rank + 1)
    if depth == len(wiring.layers) - 1:
        return QT_TRANSLATE_NOOP("Explain", "output {rank}").format(rank=rank + 1)
    if len(wiring.layers) == 3:
        return QT_TRANSLATE_NOOP("Explain", "hidden neuron {rank}").format(rank=rank + 1)
    return QT_TRANSLATE_NOOP("Explain", "neuron {rank} of layer {depth}").format(rank=rank + 1, depth=depth)


class Terms:
    def __init__(self, snapshot: StepSnapshot, row: int | None = None) -> None:
        """With `row`, clicking a term leads to that row of the table."""
        self.snapshot = snapshot
        self.wiring = snapshot.wiring
        self._row = row

    def about(self, kind: Literal["value", "layer", "error", "delta"], index: int) -> Subject:
        return Subject(kind, self.wiring.ids[index], row=self._row)

    def marks(self, index: int) -> str:
        depth, rank = self.wiring.place(self.wiring.ids[index])
        return f"^{{{depth}}}_{{{rank + 1}}}" if depth else f"_{{{rank + 1}}}"

    def activation(self, index: int) -> str:
        return self.wiring.layers[self.wiring.depths[index]].activation_of(self.wiring.ids[index])

    def layer_mates(self, index: int) -> Sequence[int]:
        neurons = self.wiring.blocks[self.wiring.depths[index] - 1].neurons
        return range(neurons.start, neurons.stop)

    def incoming(self, index: int) -> Indexes:
        """The slots of a neuron's weights, and last of its bias."""
        return self.wiring.links.slots[self.wiring.links.targets == index]

    def outgoing(self, index: int) -> LinkIndexes:
        return self.wiring.links.only(self.wiring.links.sources == index)

    def of_neuron(self, index: int) -> NeuronTerms:
        sources, _, slots = self.wiring.links.only(self.wiring.links.targets == index)
        return NeuronTerms(
            self.snapshot.before[slots[:-1]],
            self.snapshot.a[sources[:-1]],
            lambda k: self.weight(slots[k]),
            lambda k: self.a(sources[k]),
            self.weight(slots[-1]),
            self.snapshot.notation.threshold,
        )

    def a(self, index: int) -> Term:
        letter = "a" if self.wiring.depths[index] else "p"
        return Term(
            letter + self.marks(index), self.snapshot.a[index], Tone.SIGNED, self.about("value", index)
        )

    def n(self, index: int) -> Term:
        return Term("n" + self.marks(index), self.snapshot.n[index], Tone.PLAIN, self.about("value", index))

    def weighted_sum(self, index: int) -> Term:
        neuron = self.of_neuron(index)
        return Term("Wp", float((neuron.weights * neuron.p).sum()))

    def target(self, index: int) -> Term:
        rank = index - self.wiring.outputs.start
        return Term(f"t{self._output_mark(rank)}", self.snapshot.targets[rank])

    def miss(self, index: int) -> Term:
        rank = index - self.wiring.outputs.start
        symbol = f"e{self._output_mark(rank)}"
        return Term(symbol, self.snapshot.misses[rank], Tone.CHANGE, self.about("error", index))

    def error(self, symbol: str = "E") -> Term:
        value = self.snapshot.update.errors[self.snapshot.column]
        return Term(symbol, value, Tone.CHANGE, self.about("error", self.wiring.outputs.start))

    def delta(self, index: int) -> Term:
        return Term(
            "δ" + self.marks(index), self.snapshot.deltas[index], Tone.CHANGE, self.about("delta", index)
        )

    def slope(self, index: int, symbol: str = "") -> Term:
        value = activation_named(self.activation(index)).slope(
            self.snapshot.n[[index]], self.snapshot.a[[index]]
        )[0]
        return Term(symbol or f"f′(n{self.marks(index)})", value, Tone.PLAIN, self.about("delta", index))

    def sign(self, slot: int) -> int:
        """−1 for a bias that is written as a threshold."""
        return self.snapshot.notation.bias_sign if self.wiring.ends[0][slot] == BIAS else 1

    def weight(self, slot: int) -> Term:
        link = self.wiring.link(slot)
        symbol = weight_symbol(self.wiring, slot, self.snapshot.notation.bias_letter)
        subject = Subject("weight", link.target, link.source, self._row)
        return Term(symbol, self.sign(slot) * self.snapshot.before[slot] + 0.0, Tone.SIGNED, subject)

    def _output_mark(self, rank: int) -> str:
        return f"_{{{rank + 1}}}" if self.wiring.sizes[-1] > 1 else ""
