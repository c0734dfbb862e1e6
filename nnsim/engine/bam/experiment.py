"""Pairs of pictures or texts, a cue on one side, and the signal passing back and forth."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Literal, Self

import numpy as np

from nnsim.engine.bam.bam import LEFT, RIGHT, Bam, decorrelated, kosko
from nnsim.engine.bam.explain import explain_field, explain_pass, explain_weight
from nnsim.engine.core.arrays import Flags, Floats, cache_last_two
from nnsim.engine.core.formula import Explanation
from nnsim.engine.core.messages import Message, Refusal
from nnsim.engine.core.pixels import Pixels, Shape, blank, resized
from nnsim.engine.core.refs import ValueRef
from nnsim.engine.core.run import Run
from nnsim.engine.hopfield import text
from nnsim.engine.hopfield.patterns import Cue, Shelf

Rule = Literal["decorrelated", "kosko"]

MOST_PAIRS = 100
MOST_STORED = 3_000_000  # neurons times pairs
SIDES = (LEFT, RIGHT)


@dataclass(frozen=True, eq=False)
class Side:
    """One half of every pair. The shelf's names are the texts; a picture's name may be empty."""

    shelf: Shelf
    textual: bool = False

    @classmethod
    def of_texts(cls, texts: tuple[str, ...]) -> Self:
        return cls(text.shelved(texts, text.USUAL_BITS), textual=True)

    def holding(self, index: int, name: str, picture: Pixels | None = None) -> Self:
        """With this at `index`, which may be just past the end. Text needs no picture."""
        shelf = self.shelf
        if self.textual:
            return self.of_texts((*shelf.names[:index], name, *shelf.names[index + 1 :]))
        picture = blank(shelf.shape) if picture is None else picture
        shelf = shelf.adding([picture], [name]) if index == len(shelf) else shelf.redrawn(index, picture)
        return replace(self, shelf=shelf.renamed(index, name))

    def without(self, index: int) -> Self:
        shelf = self.shelf.without(index)
        return self.of_texts(shelf.names) if self.textual else replace(self, shelf=shelf)


@dataclass(frozen=True, eq=False)
class Pairs:
    sides: tuple[Side, Side]
    rule: Rule = "decorrelated"

    def __post_init__(self) -> None:
        neurons = sum(side.shelf.patterns.shape[1] for side in self.sides)
        if len(self) > (most := min(MOST_PAIRS, MOST_STORED // neurons)):
            message = Message("Pairs", "The limit for {neurons:,} neurons is {most} pairs.")
            raise Refusal(message, neurons=neurons, most=most)

    def __len__(self) -> int:
        return len(self.sides[LEFT].shelf)

    @property
    @cache_last_two
    def network(self) -> Bam:
        x, y = (side.shelf.patterns.astype(float) for side in self.sides)
        return (kosko if self.rule == "kosko" else decorrelated)(x, y)

    @cached_property
    def held(self) -> Flags:
        """For each pair, whether each half recalls the other exactly."""
        (x, y), answer = (side.shelf.patterns for side in self.sides), self.network.answer
        return (answer(RIGHT, x, 0 * y) == y).all(axis=1) & (answer(LEFT, y, 0 * x) == x).all(axis=1)

    def with_side(self, side: int, new: Side) -> Self:
        return replace(self, sides=(new, self.sides[RIGHT]) if side == LEFT else (self.sides[LEFT], new))

    def caption(self, index: int) -> str:
        left, right = (side.shelf.names[index] or f"#{index + 1}" for side in self.sides)
        return f"{left} ↔ {right}"


@dataclass(frozen=True, eq=False)
class PairState:
    """`was` is what the side that has just answered held before."""

    values: tuple[Pixels, Pixels]
    settled: bool
    position: int = 0
    was: Pixels | None = None

    @property
    def nbytes(self) -> int:
        return 2 * sum(values.nbytes for values in self.values)


class PairsExperiment(Run[PairState]):
    """The cue is on side `source`, and the other side starts unknown.

    While `editing` names a pair, drawing and typing change that pair instead of the cue.
    """

    kind: ClassVar[str] = "pairs"

    def __init__(self, pairs: Pairs) -> None:
        self.pairs = pairs
        self.source, self.typed = LEFT, ""
        self.editing: int | None = None
        self.cue = Cue.of(np.zeros(pairs.sides[LEFT].shelf.shape, np.int8))
        self.reset()

    def picture(self, side: int) -> Pixels:
        """What this side shows."""
        shelf = self.pairs.sides[side].shelf
        if self.editing is not None:
            return shelf.pictures[self.editing]
        return self.state.values[side].reshape(shelf.shape)

    def receiver(self, position: int) -> int:
        """The side that answers in the pass which ends at `position`."""
        return (self.source + position) % 2

    def likeness(self) -> Floats:
        """The overlap of both sides with each pair, the two weighing the same."""
        left, right = (self.pairs.sides[side].shelf.likeness(self.state.values[side]) for side in SIDES)
        return (left + right) / 2

    # The run

    def state_of(
        self, left: Pixels, right: Pixels, position: int = 0, was: Pixels | None = None
    ) -> PairState:
        values, answer = (left, right), self.pairs.network.answer
        settled = all(
            np.array_equal(answer(side, values[1 - side], values[side]), values[side]) for side in SIDES
        )
        return PairState(values, settled, position, was)

    def title(self) -> Message:
        return Message("Titles", "Pairs {held}").format(held=self.pairs.sides[RIGHT].shelf.listed())

    def begin(self) -> PairState:
        values = [np.zeros(side.shelf.patterns.shape[1], np.int8) for side in self.pairs.sides]
        values[self.source] = self.cue.picture.ravel()
        return self.state_of(values[LEFT], values[RIGHT])

    def sweep_length(self, state: PairState) -> int:
        return 2

    def next_state(self, state: PairState) -> PairState:
        side, values = self.receiver(state.position + 1), list(state.values)
        values[side] = self.pairs.network.answer(side, values[1 - side], values[side])
        return self.state_of(values[LEFT], values[RIGHT], state.position + 1, state.values[side])

    def has_ended(self, state: PairState) -> bool:
        return state.settled

    def measure(self, state: PairState) -> tuple[float, ...]:
        return (self.pairs.network.energy(*state.values),)

    def explain(self, ref: ValueRef | None = None) -> Explanation:
        network, state = self.pairs.network, self.state
        if ref is None or ref.quantity == "energy":
            return explain_pass(network, state.values, self.receiver(state.position), state.was)
        if ref.quantity == "weight":
            return explain_weight(network, self.pairs.rule, *ref.link)
        return explain_field(network, state.values, ref.owner, ref.index or 0)

    def prepare_to_advance(self) -> None:
        if not self.finished:
            self.editing = None

    def prepare_to_show(self) -> None:
        _ = self.pairs.network, self.pairs.held

    def constants(self) -> list[object]:
        return [*super().constants(), self.pairs]

    # Edits of the cue

    def start_from(self, side: int, drawing: Pixels, typed: str = "") -> None:
        self.source, self.cue, self.typed, self.editing = side, Cue.of(drawing), typed, None
        self.reset()

    def cue_with(self, side: int, index: int) -> None:
        half = self.pairs.sides[side]
        name = half.shelf.names[index].ljust(half.shelf.shape[0] if half.textual else 0)
        self.start_from(side, half.shelf.pictures[index], name[: text.LONGEST_TEXT])

    def set_noise(self, share: float) -> None:
        self.cue, self.editing = self.cue.noisy(share, seed=0), None
        self.reset()

    # Edits of the cue, or of the pair that is open

    def put(self, side: int, typed: str, picture: Pixels | None = None) -> None:
        """Give a side this text, or this picture and its name. Without one a picture is blank."""
        half, typed = self.pairs.sides[side], text.tidied(typed)[: text.LONGEST_TEXT]
        if self.editing is not None:
            self.redesign(self.pairs.with_side(side, half.holding(self.editing, typed, picture)))
        elif half.textual:
            self.start_from(side, text.as_cue(typed, *half.shelf.shape), typed)
        else:
            self.start_from(side, blank(half.shelf.shape) if picture is None else picture, typed)

    def paint(self, side: int, area: Flags, value: int) -> None:
        """Drawing on an answer makes it the cue."""
        shown, names = self.picture(side), self.pairs.sides[side].shelf.names
        if self.editing is not None:
            self.put(side, names[self.editing], np.where(area, np.int8(value), shown))
            return
        if not shown.any():
            self.put(side, "")
        elif side != self.source or self.state.position:
            self.put(side, "", shown)
        self.cue = self.cue.painted(area, value)
        self.reset()

    # Edits of the pairs

    def open_pair(self, index: int | None) -> None:
        self.editing = index
        self.reset()

    def add_pair(self) -> None:
        left, right = (side.holding(len(self.pairs), "") for side in self.pairs.sides)
        self.redesign(replace(self.pairs, sides=(left, right)))
        self.editing = len(self.pairs) - 1

    def remove_pair(self, index: int) -> None:
        left, right = (side.without(index) for side in self.pairs.sides)
        self.editing = None
        self.redesign(replace(self.pairs, sides=(left, right)))

    def set_side(self, side: int, new: Side) -> None:
        if side == self.source and new.textual != self.pairs.sides[side].textual:
            self.cue, self.typed = Cue.of(np.zeros(new.shelf.shape, np.int8)), ""
        self.redesign(self.pairs.with_side(side, new))

    def resize(self, side: int, shape: Shape) -> None:
        self.set_side(side, Side(self.pairs.sides[side].shelf.resized(shape)))

    def configure(self, **changes: Any) -> None:
        self.redesign(replace(self.pairs, **changes))

    def redesign(self, pairs: Pairs) -> None:
        self.pairs, half = pairs, pairs.sides[self.source]
        if (shape := half.shelf.shape) != self.cue.drawing.shape:
            drawing = text.as_cue(self.typed, *shape) if half.textual else resized(self.cue.drawing, shape)
            self.cue = Cue.of(drawing).noisy(self.cue.noise, seed=0)
        self.reset()
