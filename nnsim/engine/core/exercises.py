"""Questions for a class, made from the same formulas as the explanations."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from nnsim.engine.core.formula import Equation, Explanation, Term
from nnsim.engine.core.messages import Message
from nnsim.engine.core.numerals import parse_number, typed_precision
from nnsim.engine.core.run import Moment

RIGHT = Message("Quiz", "Right.")
WRONG = Message("Quiz", "Not yet. Work through the formula again, term by term.")
TOO_ROUGH = Message("Quiz", "Close, but give more digits.")
SIGN_REVERSED = Message("Quiz", "The sign is reversed.")

# Working from rounded numbers costs about this much, relative to the answer.
ROUNDING = 0.002


class Slip(NamedTuple):
    """The value that a common mistake leads to."""

    value: float
    name: Message


class Mark(NamedTuple):
    right: bool
    remark: Message


@dataclass(frozen=True)
class Question:
    """The results in `working` stay hidden until the run reaches `answered_at`.

    `choices` are answers to pick instead of typing, each with whether it is right.
    """

    working: Explanation
    asked: Term
    answered_at: Moment
    slips: tuple[Slip, ...] = ()
    choices: tuple[tuple[Message, bool], ...] = ()

    def mark(self, text: str) -> Mark:
        """A typed number may be rounded, to two digits at the least, so long as it cannot be a slip."""
        value, precision, answer = parse_number(text), typed_precision(text), self.asked.value
        slips = [slip for slip in self.slips if not math.isclose(slip.value, answer, abs_tol=1e-12)]

        def fits(target: float) -> bool:
            return abs(value - target) <= precision + ROUNDING * abs(target) + 1e-12

        if math.isclose(value, answer, abs_tol=1e-12):
            return Mark(True, RIGHT)
        if abs(value - answer) <= precision and any(abs(value - slip.value) <= precision for slip in slips):
            return Mark(False, TOO_ROUGH)
        nearest = min([Slip(answer, RIGHT), *slips], key=lambda each: abs(value - each.value))
        if not fits(nearest.value):
            return Mark(False, WRONG)
        if precision > 0.05 * abs(nearest.value) and not math.isclose(value, nearest.value, abs_tol=1e-12):
            return Mark(False, TOO_ROUGH if nearest.name is RIGHT else WRONG)
        return Mark(nearest.name is RIGHT, nearest.name)


@dataclass(frozen=True)
class Exercise:
    """A worksheet prints the `givens`, and a blank for each result in `working`. Its key prints it all."""

    task: Message
    givens: tuple[Equation, ...]
    working: tuple[Message | Equation, ...]
