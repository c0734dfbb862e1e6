"""Weka's ARFF files, which declare their columns above their rows."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from nnsim.data.tables.contents import Contents, written
from nnsim.data.tables.layout import Layout, Line
from nnsim.data.tables.source import Source
from nnsim.engine.core.messages import Message, Refusal

# The library knows no dates, and takes only spaces after a keyword.
_DATE_TYPE = re.compile(r"(?i)^(@attribute\s+(?:'[^']*'|\"[^\"]*\"|\S+))\s+date\b.*")
_KEYWORD = re.compile(r"^\s*(@\w+)\s+(?=\S)")


def is_arff(lines: Iterable[str]) -> bool:
    said = (line for line in map(str.strip, lines) if line and not line.startswith("%"))
    return next(said, "").lower().startswith("@relation")


def open_arff(source: Source, encoding: str) -> Contents:
    import arff

    stream = source.lines(encoding)
    with _refusing(source):
        mended = (_DATE_TYPE.sub(r"\1 string", _KEYWORD.sub(r"\1 ", line)) for line in stream)
        found = arff.load(mended, return_type=arff.DENSE_GEN)

    def rows() -> Iterator[Line]:
        with _refusing(source):
            yield from enumerate((list(map(written, row)) for row in found["data"]), start=1)

    return Contents(
        rows(),
        Layout(encoding),
        lambda _rows: stream.buffer.tell() / len(source.content),
        names=[name for name, _ in found["attributes"]],
        typed=True,
        categories=[name for name, kind in found["attributes"] if isinstance(kind, list)],
    )


@contextmanager
def _refusing(source: Source) -> Iterator[None]:
    import arff

    try:
        yield
    except UnicodeError:
        raise
    except (arff.ArffException, ValueError, IndexError, OverflowError) as error:
        message = Message("Tables", "“{name}” is not sound ARFF: {cause}")
        cause = getattr(error, "message", str(error)).replace(" at line %d", "").replace(" in line %d", "")
        raise Refusal(message, name=source.name, cause=cause.replace(",.", ".")[:200]) from error
