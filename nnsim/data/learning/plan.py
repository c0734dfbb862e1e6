"""How a table is to be used."""

from dataclasses import dataclass
from typing import Literal

from nnsim.data.tables.sequences import LONGEST_WORD
from nnsim.engine.core.messages import Message, Refusal

LARGEST_SHARE = 0.45
MOST_FOLDS = 100

SplitKind = Literal["random", "groups", "time"]


@dataclass(frozen=True)
class Plan:
    test_share: float = 0.0
    validation_share: float = 0.0
    folds: int = 5
    word: int = 1  # sequences become the frequencies of words this long
    keep: int = 0  # how many of the most telling inputs are kept, or 0 for all
    picture: int = 0  # the side of the square picture that the inputs are, or 0
    best: tuple[str, ...] = ()  # if any, the only inputs that are used, chosen for their importance
    seed: int = 1
    split: SplitKind = "random"
    split_by: tuple[str, ...] = ()  # the column of ids, or those of the time with the coarsest first

    def __post_init__(self) -> None:
        if not 2 <= self.folds <= MOST_FOLDS:
            raise Refusal(
                Message("Learning", "Cross-validation needs from 2 to {limit} folds."),
                limit=MOST_FOLDS,
            )
        if min(self.keep, self.seed, self.picture) < 0:
            raise Refusal(Message("Learning", "A count or a seed cannot be negative."))
        shares = (self.test_share, self.validation_share)
        if not all(0 <= share <= LARGEST_SHARE for share in shares) or not 1 <= self.word <= LONGEST_WORD:
            raise Refusal(Message("Learning", "A share or a word length is out of range."))
