"""What every kind of file is opened as: numbered lines of cells, and whatever else it says of them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from nnsim.data.tables.layout import Layout, Line
from nnsim.data.tables.remarks import Remark
from nnsim.engine.core.work import T

FIRST_LINES = 100
FIRST_CHARACTERS = 2_000_000


@dataclass(frozen=True)
class Contents:
    """`layout` has the choices that were made in opening it. `progress` takes the number of rows read.

    With `names`, every line is data. In a `typed` file, numbers were stored as numbers and not as text.
    """

    lines: Iterator[Line]
    layout: Layout
    progress: Callable[[int], float]
    least_rows: int = 0
    names: list[str] | None = None
    typed: bool = False
    categories: Sequence[str] = ()
    targets: Sequence[str] = ()
    sheets: Sequence[str] = ()
    remarks: Sequence[Remark] = ()


def written(cell: object) -> str:
    """Whole numbers arrive as floats, and are written back as they were typed."""
    return f"{cell:.15g}" if isinstance(cell, float) else "" if cell is None else str(cell).strip()


def first_lines(lines: Iterable[T], length: Callable[[T], int]) -> list[T]:
    """Enough lines to guess from, but fewer if they are very long."""
    head, total = [], 0
    for line in islice(lines, FIRST_LINES):
        head.append(line)
        total += length(line)
        if total > FIRST_CHARACTERS and len(head) > 10:
            break
    return head
