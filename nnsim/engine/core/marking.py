"""Marks a student's own numbers, each by what follows from the numbers that they wrote before it."""

import copy
import math
from collections import ChainMap
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from statistics import median_low
from typing import Literal, NamedTuple

import numpy as np

from nnsim.engine.core.exercises import SIGN_REVERSED, TOO_ROUGH
from nnsim.engine.core.messages import Message, Refusal
from nnsim.engine.core.numerals import parse_number, typed_precision
from nnsim.engine.core.refs import Blank

UNEXPLAINED = Message("Working", "It does not follow from the numbers before it.")

FEWEST_PLACES, MOST_PLACES = 2, 12
MOST_MIXED = (
    60  # numbers in one formula. Beyond that, those that were not typed are taken to be rounded alike.
)
MOST_DIAGNOSED = 20  # wrong numbers whose slip is looked for


class Numbers:
    """The earlier numbers, as a rule reads them. It notes which ones are `used`."""

    def __init__(self, values: Mapping[Blank, float], places: int | None = None) -> None:
        self._values, self._places = values, places
        self.used: set[Blank] = set()

    def __getitem__(self, blank: Blank) -> float:
        self.used.add(blank)
        return self._values[blank]

    def noted(self, value: float) -> float:
        """A part of a formula that has no cell, but that a student may have rounded on paper."""
        return value if self._places is None else rounded(value, self._places)


Rule = Callable[[Numbers], float]


class Step(NamedTuple):
    """How one number follows from earlier ones, and what each common slip makes of it."""

    blank: Blank
    rule: Rule
    slips: Sequence[tuple[Message, Rule]] = ()
    discrete: bool = False  # a decision, such as a step function's, which has nothing to round


class Givens(NamedTuple):
    """Numbers that the exercise states, to so many significant digits."""

    values: Mapping[Blank, float]
    digits: int


# "follows" is right but for an earlier slip, and "repeats" makes an earlier slip again. Neither is counted.
Verdict = Literal["right", "follows", "wrong", "repeats", "unreadable"]


@dataclass(frozen=True)
class CellMark:
    verdict: Verdict
    remark: Message | None = None

    @property
    def faulty(self) -> bool:
        return self.verdict not in ("right", "follows")


def rounded(value: float, places: int) -> float:
    """As by hand, where a half goes up."""
    if not abs(value) < 1e15:
        return value
    return float(Decimal(f"{value:.13g}").quantize(Decimal(10) ** -places, ROUND_HALF_UP, Context(prec=40)))


class _Typed(NamedTuple):
    value: float
    places: int

    @classmethod
    def of(cls, text: str) -> "_Typed":
        """A lone digit, as in 2 or 0.5, stands for 2.00 or 0.50."""
        value, precision = parse_number(text), typed_precision(text)
        places = min(round(-math.log10(2 * precision)), MOST_PLACES) if precision else MOST_PLACES
        return cls(value, max(places, FEWEST_PLACES) if abs(value) * 10**places < 10 else places)

    @property
    def unit(self) -> float:
        return 10.0**-self.places


class _Sheet:
    """Each number in the three ways that a student may have carried it.

    They are at a calculator's full precision, as written, and with the empty cells rounded too.
    """

    def __init__(self, places: int) -> None:
        self._places = places
        self._tracks: list[dict[Blank, float]] = [{}, {}, {}]
        self._doubts: dict[
            Blank, float
        ] = {}  # how far a written number may be from the one on the calculator

    def trial(self) -> "_Sheet":
        twin = copy.copy(self)
        twin._tracks = [track.copy() for track in self._tracks]
        return twin

    def give(self, givens: Givens) -> None:
        for blank, value in givens.values.items():
            shown = float(f"{value:.{givens.digits}g}")
            self._put(blank, value, shown, rounded(shown, self._places))

    def work(self, blank: Blank, rule: Rule, same_as: "_Sheet | None" = None) -> None:
        """For a cell that was left empty. Another sheet with the same numbers may have worked it out."""
        if same_as:
            self._put(blank, *(track[blank] for track in same_as._tracks))
            return
        exact, written, rough = (rule(Numbers(track)) for track in self._tracks)
        self._put(blank, exact, written, rounded(rough, self._places))

    def take(self, step: Step, typed: _Typed, rule: Rule | None) -> None:
        """Carry the student's number forward. `rule` is how they came by it, if that is known."""
        value = typed.value
        if step.discrete:
            self._put(step.blank, value, value, value)
            return
        self._put(step.blank, rule(Numbers(self._tracks[0])) if rule else value, value, value)
        whole = math.isclose(rule(Numbers(self._tracks[1])), value, abs_tol=1e-12) if rule else not value % 1
        self._doubts[step.blank] = 0 if whole else typed.unit / 2

    def read_by(self, rule: Rule) -> set[Blank]:
        rule(numbers := Numbers(self._tracks[1]))
        return numbers.used

    def accepts(self, rule: Rule, typed: _Typed) -> bool:
        """Whether some mixture of the three ways gives this number, rounded or cut short."""
        exact, written, rough = self._tracks
        numbers = Numbers(written)
        low = high = centre = rule(numbers)
        slack = 0.999 * typed.unit + 1e-11 * abs(typed.value)
        if abs(typed.value - centre) <= slack:
            return True
        for blank in numbers.used & self._doubts.keys() if len(numbers.used) > MOST_MIXED else numbers.used:
            value, doubt = written[blank], self._doubts.get(blank, 0)
            ways = exact[blank], rough[blank], value - doubt, value + doubt
            others = {min(ways), max(ways)} - {value}
            shifts = [0.0, *(rule(Numbers(ChainMap({blank: each}, written))) - centre for each in others)]
            low, high = low + min(shifts), high + max(shifts)
        places = max(typed.places, FEWEST_PLACES)
        ends = [low, high, rule(Numbers(exact)), rule(Numbers(rough)), rule(Numbers(written, places))]
        return min(ends) - slack <= typed.value <= max(ends) + slack

    def _put(self, blank: Blank, *values: float) -> None:
        for track, value in zip(self._tracks, values, strict=True):
            track[blank] = value


def mark(
    steps: Iterable[Step | Givens], attempt: Mapping[Blank, str], diagnosing: bool = True
) -> Iterator[tuple[Blank, CellMark]]:
    """A mark for each number in `attempt`, in the order of working. Any cell may be left empty.

    Unless `diagnosing`, no slip is looked for in the empty cells, which is slow.
    """
    read = {blank: _read(text) for blank, text in attempt.items()}
    places = [each.places for each in read.values() if isinstance(each, _Typed) and each.value % 1]
    usual = max(median_low(places or [MOST_PLACES]), FEWEST_PLACES)
    # One sheet carries their slips forward. The other mends them, since a slip may be only in the copying.
    theirs, mended = _Sheet(usual), _Sheet(usual)
    empty: list[Step] = []  # in the present row
    named: list[Message] = []
    for step in steps:
        if not read:
            return
        if isinstance(step, Givens):
            theirs.give(step)
            mended.give(step)
            continue
        empty = [] if empty and empty[0].blank.row != step.blank.row else empty
        typed, found = read.pop(step.blank, None), None
        with np.errstate(all="ignore"):
            if isinstance(typed, _Typed):
                found = _mark_step(step, typed, theirs, mended, empty if diagnosing else [], named)
            else:
                found = typed
                theirs.work(step.blank, step.rule)
                mended.work(step.blank, step.rule, same_as=None if named else theirs)
                empty.append(step)
        if found:
            yield step.blank, found


def _read(text: str) -> _Typed | CellMark:
    try:
        return _Typed.of(text)
    except Refusal as refusal:
        return CellMark("unreadable", refusal.message)


def _mark_step(
    step: Step, typed: _Typed, theirs: _Sheet, mended: _Sheet, empty: list[Step], named: list[Message]
) -> CellMark:
    """`named` has the slips so far, and gains this one."""
    follows = theirs.accepts(step.rule, typed)
    if mended.accepts(step.rule, typed) if named else follows:
        theirs.take(step, typed, step.rule if follows else None)
        mended.take(step, typed, step.rule)
        return CellMark("right")
    mended.work(step.blank, step.rule)
    if follows:
        theirs.take(step, typed, step.rule)
        return CellMark("follows")
    slip, rule = _diagnose(step, typed, theirs, empty) if len(named) < MOST_DIAGNOSED else (UNEXPLAINED, None)
    theirs.take(step, typed, rule)
    repeats = slip in named and slip is not UNEXPLAINED
    named.append(slip)
    return CellMark("repeats" if repeats else "wrong", slip)


def _diagnose(step: Step, typed: _Typed, sheet: _Sheet, empty: list[Step]) -> tuple[Message, Rule | None]:
    """The slip may be in this cell, or in one of its row that was left empty."""
    for name, rule in step.slips:
        if sheet.accepts(rule, typed):
            return name, rule
    needed, causes = sheet.read_by(step.rule), []
    for each in reversed(empty):
        if each.blank in needed:
            needed |= sheet.read_by(each.rule)
            causes.append(each)
    empty = causes[::-1]
    for name in {name.template: name for each in empty for name, _ in each.slips}.values():
        trial = sheet.trial()
        for each in empty:
            trial.work(each.blank, next((rule for slip, rule in each.slips if slip == name), each.rule))
        if trial.accepts(step.rule, typed):
            return name, None

    def reversed_sign(numbers: Numbers) -> float:
        return -step.rule(numbers)

    if sheet.accepts(reversed_sign, typed):
        return SIGN_REVERSED, reversed_sign
    one_place = typed.value % 1 and typed.value == round(typed.value, 1)
    close = one_place and typed.places == FEWEST_PLACES and sheet.accepts(step.rule, _Typed(typed.value, 1))
    return TOO_ROUGH if close else UNEXPLAINED, None
