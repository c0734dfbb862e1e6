"""Where the cells of a table of working go, on screen and on paper: the whole run, or one step by phase."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple, Self

from nnsim.app.translation import say
from nnsim.engine.core.messages import Message
from nnsim.engine.core.numerals import significant
from nnsim.engine.core.refs import Blank
from nnsim.engine.core.working import Cell, Working

START = Message("Working", "Start")


class GridLine(NamedTuple):
    """Some `columns` of one `row` of the working. A `ruled` line has a rule above it."""

    label: str
    row: int
    columns: Sequence[int]
    ruled: bool = False


@dataclass(frozen=True)
class WorkingGrid:
    """If `paired`, each number has its symbol at its left. If not, the symbols head the columns."""

    working: Working
    lines: Sequence[GridLine]
    paired: bool

    @classmethod
    def of_run(cls, working: Working, columns: Sequence[int] | None = None) -> Self:
        columns = range(len(working.columns)) if columns is None else columns
        lines = [GridLine(say(START), 0, columns)]
        for row in range(1, len(working)):
            first = row == 1 or working.number(row) != working.number(row - 1)
            lines.append(GridLine(str(working.number(row)) * first, row, columns, working.begins_sweep(row)))
        return cls(working, lines, paired=False)

    @classmethod
    def of_step(cls, working: Working, row: int, across: int, with_start: bool = False) -> Self:
        """With `across` numbers to a line. The first step may have the starting weights above it."""
        lines: list[GridLine] = []
        for each in (0, 1) if with_start and row == 1 else (row,):
            columns = [column for column, cell in enumerate(working.row(each)) if cell]
            phases = [
                (phase, list(group)) for phase, group in groupby(columns, lambda k: working.columns[k].phase)
            ]
            for phase, group in phases:
                label = say(START if not each and phase == phases[0][0] else phase)
                for rank, packed in enumerate(_packed(working, group, across)):
                    lines.append(GridLine("" if rank else label, each, packed, bool(lines) and not rank))
        return cls(working, lines, paired=True)

    @property
    def width(self) -> int:
        return max(len(line.columns) for line in self.lines) * (1 + self.paired)

    @property
    def has_last_row(self) -> bool:
        return self.lines[-1].row == len(self.working) - 1

    @property
    def phases(self) -> list[tuple[str, range]]:
        """Each heading of a run's table, and the places that it spans."""
        phases = [self.working.columns[column].phase for column in self.lines[0].columns]
        spans = [list(group) for _, group in groupby(range(len(phases)), phases.__getitem__)]
        return [(say(phases[span[0]]), range(span[0], span[-1] + 1)) for span in spans]

    def column_at(self, line: int, place: int) -> int | None:
        columns, rank = self.lines[line].columns, place // (1 + self.paired)
        return columns[rank] if rank < len(columns) else None

    def symbol_at(self, line: int, place: int) -> str:
        """Of a place that holds a symbol, and otherwise empty."""
        column = self.column_at(line, place)
        return (
            self.working.columns[column].symbol
            if self.paired and column is not None and not place % 2
            else ""
        )

    def cell_at(self, line: int, place: int) -> Cell | None:
        column = self.column_at(line, place)
        if column is None or self.symbol_at(line, place):
            return None
        return self.working.row(self.lines[line].row)[column]

    def text_at(
        self, line: int, place: int, attempt: Mapping[Blank, str] | None, typeable: bool = False
    ) -> str:
        """Of a number. With an `attempt`, only the givens are nnsim's own."""
        if (cell := self.cell_at(line, place)) is None:
            return ""
        if attempt is not None and cell.blank:
            return attempt.get(cell.blank, "").replace("-", "-" if typeable else "−")
        value, digits = cell.value, self.working.digits
        if (
            cell.asked
            and not self.paired
            and 10.0**-digits <= abs(value) < 100
            and round(value, 2) != round(value, 9)
        ):
            return f"{value:.{digits}f}".replace("-", "-" if typeable else "−")  # A column's points line up.
        return significant(value, digits, typeable)

    def locate(self, row: int, column: int) -> tuple[int, int] | None:
        """The line and the place of a cell's number."""
        for index, line in enumerate(self.lines):
            if line.row == row and column in line.columns:
                return index, line.columns.index(column) * (1 + self.paired) + self.paired
        return None


def _packed(working: Working, columns: Sequence[int], across: int) -> list[list[int]]:
    """A cluster is split only if it is longer than a line."""
    lines: list[list[int]] = []
    for _, group in groupby(columns, lambda column: working.columns[column].cluster):
        cluster = list(group)
        if lines and len(lines[-1]) + len(cluster) <= across:
            lines[-1] += cluster
        else:
            lines += [cluster[start : start + across] for start in range(0, len(cluster), across)]
    return lines
