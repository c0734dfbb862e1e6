"""One address for every number: what a click selects, a term points to and a quiz asks for."""

from dataclasses import dataclass
from typing import Literal, Self

# Files may hold these names, so a change to one needs a migration.
Quantity = Literal[
    # Of a link
    "weight",
    "gradient",
    "change",
    "last_change",
    "new_weight",
    # Of a neuron in a layered network
    "net_input",
    "output",
    "log_output",
    "log_complement",  # ln(1 − a)
    "target",
    "miss",
    "slope",
    "grad_output",
    "error_share",  # ∂E/∂a, with δ's sign
    "delta",
    # Of a layer
    "layer",  # the owner's output, worked out with its whole layer at once
    "error",
    # Of a neuron with feedback. "last" is as the last update saw it, and the rest are as the next would.
    "field",
    "vote",
    "last_vote",
    "travel",
    "last_travel",
    "next_output",
    # Of a whole network with feedback
    "energy",
    "distance",
    "penalty",
]


@dataclass(frozen=True)
class ValueRef:
    """Names a number by stable ids, so it outlasts edits, and is read at whatever moment the run is at.

    `owner` is the id of a neuron, of a link's target, or of a layer. A layered network's layer is known
    by any of its neurons. A side of a pair and a city of a tour are layers, and `index` counts their neurons.
    """

    quantity: Quantity
    owner: int = 0
    source: int | None = None  # the id at the other end, if the number is a link's
    index: int | None = None  # within the owner; a memory's weight then counts only so many memories
    sample: int | None = None  # a row of the table, if not the one on show
    step: int | None = None  # of a sequence

    @classmethod
    def weight(cls, source: int, target: int, index: int | None = None) -> Self:
        return cls("weight", target, source, index)

    @property
    def link(self) -> tuple[int, int]:
        """The ids of the source and the target."""
        assert self.source is not None
        return self.source, self.owner
