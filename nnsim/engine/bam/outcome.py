"""How a run of a bidirectional memory ended, and why a pair is not held."""

import numpy as np

from nnsim.engine.bam.experiment import SIDES, Pairs, PairsExperiment
from nnsim.engine.core.arrays import cache_last_two
from nnsim.engine.core.messages import Message


def recalled(experiment: PairsExperiment, sign: int = 1) -> int | None:
    """The pair that both sides show exactly, or with `sign` −1 the pair whose inverse they show."""
    return next(iter(np.flatnonzero(experiment.likeness() == sign).tolist()), None)


def verdict(experiment: PairsExperiment) -> Message:
    """How a finished run ended. There must be a pair."""
    pairs, values = experiment.pairs, experiment.state.values
    if (index := recalled(experiment)) is not None:
        message = Message("Pairs", "Recalled “{pair}” exactly. Neither side would change.")
    elif (index := recalled(experiment, -1)) is not None:
        message = Message("Pairs", "Settled on the inverse of “{pair}”, which is stored with it.")
    else:
        index = int(experiment.likeness().argmax())
        message = Message("Pairs", "Settled on no stored pair: Hamming distance {wrong:,} from “{pair}”.")
    wrong = sum(np.count_nonzero(pairs.sides[side].shelf.patterns[index] != values[side]) for side in SIDES)
    return message.format(pair=pairs.caption(index), wrong=wrong)


@cache_last_two
def trouble(pairs: Pairs) -> Message | None:
    """Why some pair is not held."""
    if pairs.held.all():
        return None
    for side in SIDES:
        patterns = pairs.sides[side].shelf.patterns.astype(np.float32)
        twins = np.argwhere(np.triu(abs(patterns @ patterns.T) == patterns.shape[1], 1))
        for first, second in twins[~pairs.held[twins].all(axis=1)][:1]:
            message = Message(
                "Pairs", "“{first}” and “{second}” share a half, or its inverse, and it cannot recall both."
            )
            return message.format(first=pairs.caption(first), second=pairs.caption(second))
    if pairs.rule == "kosko":
        return Message("Pairs", "These pairs are too alike for Kosko’s rule to hold them all.")
    return Message("Pairs", "There are too few neurons to hold all these pairs apart.")
