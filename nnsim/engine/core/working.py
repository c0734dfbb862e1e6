"""A run set out as a textbook's table, with a row for each step, and the check of a student's own table."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, takewhile
from typing import Any, Generic, NamedTuple, Self

from nnsim.engine.core.formula import Tone
from nnsim.engine.core.marking import CellMark, Givens, Step, mark
from nnsim.engine.core.messages import Message, Refusal
from nnsim.engine.core.numerals import parse_number
from nnsim.engine.core.refs import Blank, ValueRef
from nnsim.engine.core.run import Moment, Run
from nnsim.engine.core.timeline import S, Timeline

MOST_ROWS = 200  # on a page, after the row that states its start
LONGEST_REPLAY = 2_000  # updates, to reach the top of a page. Failing that, the page begins at the present.
ROWS_COMPARED = 20  # under other conventions, which show by then and are slow to try
LONGEST_ENTRY, MOST_ENTRIES = 30, 2_000

_GOES_ON = Message("Working", "The run goes on after step {step:,}.")
_TOO_LONG = Message("Working", "A cell holds up to {limit} characters.")
_TOO_MANY = Message("Working", "Up to {limit:,} numbers can be checked.")


class WorkingColumn(NamedTuple):
    """Neighbours with the same `cluster`, such as one neuron's weights, are best kept on one line."""

    phase: Message
    symbol: str
    cluster: int = 0
    tone: Tone = Tone.PLAIN


class Cell(NamedTuple):
    """At `moment`, `ref` has this value. A cell with no `blank` is given.

    One that is not `asked` only repeats the number in its `blank`, which is further up.
    """

    value: float
    moment: Moment
    ref: ValueRef | None = None
    blank: Blank | None = None
    asked: bool = False


# It has None under a column that does not apply.
Row = Sequence[Cell | None]


class Working(Generic[S]):
    """One page of a run. Row 0 states its start, and the others are worked out when they are asked for.

    A model's subclass raises a Refusal if its run is too large for a table.
    """

    # What each of a textbook's conventions is called once it has been switched, by `adopt`.
    conventions: Mapping[str, Message]
    columns: Sequence[WorkingColumn]
    digits = 4

    def __init__(self, run: Run[S], log: Sequence[S], start: S, stop: int) -> None:
        """The page goes from `start` to the position `stop` at the most, by way of the edits in `log`."""
        self.run, self.start, self._stop = run.without_past(), start, stop
        self._timeline = Timeline(
            [start, *(entry for entry in log if start.position < entry.position <= stop)]
        )
        self._rows: dict[int, Row] = {}
        self._log = run.timeline.log

    # What a model must supply

    @classmethod
    def page_length(cls, run: Any, entry: S) -> int:
        """In updates, from this start or edit. Raises a Refusal if there can be no table."""
        raise NotImplementedError

    @classmethod
    def breaks_table(cls, entry: S) -> bool:
        """Whether a new table begins at this edit."""
        return True

    @classmethod
    def adopt(cls, run: Any, conventions: Sequence[str]) -> None:
        """Switch each of these conventions, and begin the run again."""
        raise NotImplementedError

    @classmethod
    def advance(cls, run: Any, state: S, count: int, halting: bool = False) -> S:
        """Like the run's own, but it adds nothing to the curves."""
        raise NotImplementedError

    @property
    def row_ends(self) -> Sequence[Moment]:
        """The moment at which each row is complete."""
        raise NotImplementedError

    def make_row(self, index: int) -> Row:
        raise NotImplementedError

    def rules(self) -> Sequence[Message]:
        """The formulas and conventions in force, which a reader needs beside the table."""
        raise NotImplementedError

    def steps(self, typed: Collection[int]) -> Iterator[Step | Givens]:
        """How the numbers in the `typed` rows follow by hand. Raises a Refusal if they do not."""
        raise NotImplementedError

    def ending(self) -> Message | None:
        """How the run ended, if it did so on this page."""
        raise NotImplementedError

    # Pages

    @classmethod
    def of_start(cls, run: Run[S], updates: int = MOST_ROWS) -> Self:
        """The exercise that a student works. An edit that would break the table is passed over."""
        start, *edits = run.timeline.log
        log = list(takewhile(lambda entry: not cls.breaks_table(entry), edits))
        return cls(run, log, start, min(updates, cls.page_length(run, start)))

    @classmethod
    def of_present(cls, run: Run[S]) -> Self:
        (position, substep), (start, *edits) = run.moment, run.timeline.log
        breaks = [entry for entry in edits if cls.breaks_table(entry)]
        entry = next((each for each in reversed(breaks) if each.position <= position), start)
        length = cls.page_length(run, entry)
        first = entry.position + max(position - entry.position - (not substep), 0) // length * length
        replay = Timeline(run.timeline.log, run.timeline.checkpoints, run.state)
        replay.jump(first)
        if first - replay.state.position > LONGEST_REPLAY:
            replay.state, first = run.state, position
        replay.run(first, lambda state, count: cls.advance(run, state, count))
        stop = min([first + length, *(each.position for each in breaks if each.position > first)])
        page = cls(run, [each for each in edits if not cls.breaks_table(each)], replay.state, stop)
        page.reach(run)
        return page

    def reach(self, run: Run[S]) -> None:
        """Steps by hand may have gone past the point where playing stops."""
        if self.end < (needed := run.state.position + bool(run.substep)):
            self.end = max(needed, self._halt(run.state))

    @cached_property
    def end(self) -> int:
        """The position after the last row. Rows that only confirm a final state do not move it."""
        return self._halt(self._timeline.log[-1])

    @property
    def goes_on(self) -> bool:
        """Whether the run has more after this page."""
        return self._log[-1].position >= self._stop or self._ending is None

    @property
    def closing(self) -> Message:
        """Why the table stops where it does."""
        return self._ending or _GOES_ON.format(step=self.number(len(self) - 1))

    @cached_property
    def _ending(self) -> Message | None:
        return self.ending()

    @property
    def was_reordered(self) -> bool:
        """Whether some of its rows were put in by hand."""
        return len(self._timeline.log) > 1

    @property
    def was_edited(self) -> bool:
        """Whether the run leaves the course of its first page."""
        return any(map(self.breaks_table, self._log[1:]))

    def describes(self, run: Any) -> bool:
        """Whether no edit has changed the run since."""
        return run.timeline.log is self._log

    def holds(self, moment: Moment) -> bool:
        if moment == Moment(self.end) != Moment(self.start.position):  # An edit there begins another table.
            return not any(each.position == self.end and self.breaks_table(each) for each in self._log)
        return Moment(self.start.position) <= moment <= Moment(self.end)

    def state_at(self, position: int) -> S:
        self._timeline.jump(position)
        self._timeline.run(position, lambda state, count: self.advance(self.run, state, count))
        return self._timeline.state

    def __len__(self) -> int:
        return len(self.row_ends)

    def row(self, index: int) -> Row:
        if index not in self._rows:
            self._rows[index] = self.make_row(index)
        return self._rows[index]

    def row_at(self, moment: Moment) -> int:
        """The row that is being worked, or between two updates the one that has just been."""
        return (
            bisect_left(self.row_ends, moment) if moment.substep else bisect_right(self.row_ends, moment) - 1
        )

    def moment_of(self, row: int) -> Moment:
        """Where the run shows this row complete."""
        return min(self.row_ends[row], Moment(self.end))

    def symbol(self, row: int, column: int) -> str:
        """Of one cell, to be read without the rest of its row."""
        return self.columns[column].symbol

    def number(self, row: int) -> int:
        """Of the update that the row is part of, counting from 1."""
        position, substep = self.row_ends[row]
        return position + bool(substep)

    def begins_sweep(self, row: int) -> bool:
        """Whether the row is the first of an epoch or a sweep."""
        length = self.run.sweep_length(self.start)
        done = round(self.run.time_of(self.start) * length) + self.number(row) - self.start.position - 1
        first = row > 0 and self.number(row) != self.number(row - 1)
        return first and done % length == 0

    def asked(self, first: int = 0, backward: bool = False) -> Iterator[tuple[int, int]]:
        """The row and the column of each cell to fill in, from the row `first` on."""
        for row in range(first, -1, -1) if backward else range(first, len(self)):
            columns = [column for column, cell in enumerate(self.row(row)) if cell and cell.asked]
            yield from ((row, column) for column in (columns[::-1] if backward else columns))

    def find(self, blank: Blank) -> tuple[int, int] | None:
        cells = self.row(blank.row) if 0 <= blank.row < len(self) else ()
        columns = (column for column, cell in enumerate(cells) if cell and cell.asked and cell.blank == blank)
        return next(((blank.row, column) for column in columns), None)

    def _halt(self, state: S) -> int:
        return self.advance(self.run, state, self._stop - state.position, halting=True).position


def filled(attempt: Mapping[Blank, str], entries: Mapping[Blank, str]) -> dict[Blank, str]:
    """The attempt with these entries typed in. An empty one clears its cell."""
    merged = {blank: text.strip() for blank, text in {**attempt, **entries}.items() if text.strip()}
    if any(len(text) > LONGEST_ENTRY for text in merged.values()):
        raise Refusal(_TOO_LONG, limit=LONGEST_ENTRY)
    if len(merged) > MOST_ENTRIES:
        raise Refusal(_TOO_MANY, limit=MOST_ENTRIES)
    return merged


@dataclass(frozen=True)
class Marking:
    """`marks` are in the order of working. `better` names conventions that would fit the numbers better."""

    marks: Mapping[Blank, CellMark]
    better: tuple[str, ...] = ()
    lost: tuple[Blank, ...] = ()  # numbers that an edit has left with no cell

    @property
    def faults(self) -> list[Blank]:
        return [blank for blank, each in self.marks.items() if each.faulty]

    @property
    def slips(self) -> int:
        return sum(each.verdict == "wrong" for each in self.marks.values())


def check(
    kind: type[Working], run: Run, attempt: Mapping[Blank, str], page: Working | None = None
) -> Marking:
    """Mark an attempt at the start of `run`, whose `page` may be at hand.

    Marking stops at a row that has lost a number, since the rest was written for another exercise.
    If any is wrong, the other conventions are tried, and in pairs too if it is in the first update.
    """
    page = page or kind.of_start(run)
    lost = tuple(blank for blank in attempt if not page.find(blank))
    stop = min((blank.row for blank in lost), default=len(page))
    attempt = {blank: text for blank, text in attempt.items() if blank.row < stop}
    marks = dict(mark(page.steps({blank.row for blank in attempt}), attempt))
    early = Marking({blank: each for blank, each in marks.items() if blank.row <= ROWS_COMPARED})
    return Marking(marks, _better(page, run, {blank: attempt[blank] for blank in early.marks}, early), lost)


def _better(page: Working, run: Run, attempt: Mapping[Blank, str], best: Marking) -> tuple[str, ...]:
    """The conventions under which the first slip is none, and the fewest numbers are wrong."""
    first = next((blank for blank, each in best.marks.items() if each.verdict == "wrong"), None)
    if first is None:
        return ()
    rows, at_once = {blank.row for blank in attempt}, page.number(first.row) <= 1
    for names in (
        names for count in range(1, 2 + at_once) for names in combinations(page.conventions, count)
    ):
        if not best.faults:
            break
        page.adopt(twin := run.copy(), names)
        other = page.of_start(twin, page.number(max(rows)))
        if not at_once and not _is_near(other, first, attempt[first]):
            continue
        marks: dict[Blank, CellMark] = {}
        for blank, each in mark(other.steps(rows), attempt, diagnosing=False):
            if each.verdict == "wrong" and first not in marks:
                break
            marks[blank] = each
        if first in marks and len((candidate := Marking(marks, names)).faults) < len(best.faults):
            best = candidate
    return best.better


def _is_near(page: Working, blank: Blank, text: str) -> bool:
    """Whether rounding alone could have taken the run's own number to this one. It is a quick first test."""
    cell = (found := page.find(blank)) and page.row(found[0])[found[1]]
    return bool(cell and math.isclose(cell.value, parse_number(text), rel_tol=0.05, abs_tol=0.03))
