"""A Hopfield memory whose patterns are words."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, ClassVar

import numpy as np

from nnsim.engine.core.formula import Explanation
from nnsim.engine.core.messages import Message, Refusal
from nnsim.engine.core.refs import ValueRef
from nnsim.engine.hopfield import text
from nnsim.engine.hopfield.design import Design
from nnsim.engine.hopfield.experiment import MemoryExperiment
from nnsim.engine.hopfield.explain import neuron_of
from nnsim.engine.hopfield.outcome import describe
from nnsim.engine.hopfield.patterns import Cue
from nnsim.engine.hopfield.settings import RecallSettings

MOST_WORDS = 500


def parse_words(listing: str) -> list[str]:
    """One to a line, or parted by commas, semicolons or tabs. Each is kept once, whatever its capitals."""
    found: dict[str, str] = {}
    for part in re.split(r"[\n\r\t,;，；、]", listing):
        word = text.tidied(part).strip()
        found.setdefault(word.casefold(), word)
    return list(filter(None, found.values()))


class WordsExperiment(MemoryExperiment):
    """The shelf has a row of bits for each letter, and the words as its names."""

    kind: ClassVar[str] = "words"

    def __init__(
        self,
        words: Sequence[str] = (),
        typed: str = "",
        bits: int = text.USUAL_BITS,
        settings: RecallSettings | None = None,
    ) -> None:
        super().__init__(_design(words, bits, settings or RecallSettings()))
        self.type_cue(typed)

    @property
    def words(self) -> tuple[str, ...]:
        return self.shelf.names

    @property
    def bits(self) -> int:
        return self.shelf.shape[1]

    @property
    def letters(self) -> list[text.Letter]:
        return text.read(self.picture, self.shelf, self.typed)

    @property
    def unstable(self) -> list[str]:
        return [self.words[index] for index in np.flatnonzero(self.design.unstable_counts)]

    @property
    def fitting(self) -> list[str]:
        """The words with the most typed letters in their places."""
        typed = [(place, each.casefold()) for place, each in enumerate(self.typed) if each != text.WILD]
        scores = [
            sum(word.ljust(place + 1)[place].casefold() == each for place, each in typed)
            for word in self.words
        ]
        best = max([1, *scores])
        return [word for word, score in zip(self.words, scores, strict=True) if score == best]

    def explain(self, ref: ValueRef | None = None) -> Explanation:
        """The memory's own formulas, told of letters and bits instead of pixels."""
        told, last = super().explain(ref), self.state.last
        neuron = int(last.neurons[0]) if last and ref is None else neuron_of(ref)
        if neuron is None:
            return told
        letter, bit = divmod(neuron, self.bits)
        name = Message("Words", "Letter {letter}, bit {bit}").format(letter=letter + 1, bit=bit + 1)
        told = replace(told, title=told.title.format(neuron=name))
        if told.equations[-1].result.symbol != "ΔE":
            return told
        sentence = Message(
            "Words", "It follows the weighted vote of all the known bits, which always lowers the energy."
        )
        return replace(told, sentence=sentence)

    def title(self) -> Message:
        return Message("Titles", "Words {held}").format(held=self.shelf.listed())

    def type_cue(self, typed: str) -> None:
        self.typed = text.tidied(typed)[: text.LONGEST_TEXT]
        self.set_cue(Cue.of(text.as_cue(self.typed, *self.shelf.shape)))

    def set_words(self, words: Sequence[str]) -> None:
        self.design = _design(words, self.bits, self.design.settings)
        self.type_cue(self.typed)

    def configure(self, **changes: Any) -> None:
        bits = changes.pop("bits", self.bits)
        self.design = _design(self.words, bits, replace(self.design.settings, **changes))
        self.type_cue(self.typed)


def _design(words: Sequence[str], bits: int, settings: RecallSettings) -> Design:
    if len(words) > MOST_WORDS:
        message = Message("Words", "The limit is {limit} words, and this list has {count:,}.")
        raise Refusal(message, limit=MOST_WORDS, count=len(words))
    return Design(text.shelved(words, bits), settings)


def verdict(experiment: WordsExperiment) -> Message:
    """How a finished run ended."""
    outcome, fitting = experiment.outcome, experiment.fitting
    assert outcome is not None
    name = outcome.name(experiment.shelf)
    if outcome.kind == "memory" and not fitting:
        message = Message("Words", "Settled on “{name}” by chance: no word has those letters there.")
    elif outcome.kind == "memory" and name not in fitting:
        message = Message("Words", "Settled on “{name}”, although the cue is nearer to “{other}”.")
    elif outcome.kind == "memory" and len(fitting) > 1:
        message = Message("Words", "Recalled “{name}”, but the cue fits “{other}” just as well.")
    elif outcome.kind in ("spurious", "mixture", "undecided"):
        message = Message("Words", "Settled on no stored word: Hamming distance {hamming:,} from “{name}”.")
    else:
        return describe(outcome, experiment.shelf, experiment.state)
    other = next((word for word in fitting if word != name), "")
    return message.format(name=name, other=other, hamming=outcome.hamming)
