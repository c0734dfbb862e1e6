"""LIBSVM's sparse text: on each line a label, then number:value for each input that is not 0."""

import re
from collections.abc import Iterator, Sequence

from nnsim.data.tables.contents import Contents
from nnsim.data.tables.layout import Layout, Line
from nnsim.data.tables.source import Source
from nnsim.engine.core.messages import Message, Refusal

LABEL = "label"

_LINE = re.compile(r"\s*([^\s:,;]+)(?:\s+qid:\d+)?((?:\s+(?:0|[1-9]\d{0,8}):[-+.\deE]+)*)\s*")


def is_libsvm(lines: Sequence[str]) -> bool:
    """Some line must have two pairs, since a lone one might be the time of day."""
    found = [_LINE.fullmatch(text) for line in lines if (text := _without_comment(line))]
    numbers = [[int(each) for each in re.findall(r"(\d+):", match[2])] for match in found if match]
    rising = all(each == sorted(set(each)) for each in numbers)
    return all(found) and rising and any(len(each) > 1 and each[0] < 5 for each in numbers)


def open_libsvm(source: Source, encoding: str) -> Contents:
    used = {int(each) for line in source.lines(encoding) for each in re.findall(r"\s(\d{1,9}):", line)}
    numbers = range(min(*used, 1), max(used) + 1)
    source.check_size(0, len(numbers) + 1)
    stream = source.lines(encoding)

    def rows() -> Iterator[Line]:
        for number, line in enumerate(map(_without_comment, stream), start=1):
            if match := _LINE.fullmatch(line):
                values = dict(pair.split(":") for pair in match[2].split())
                yield number, [match[1], *(values.get(str(each), "0") for each in numbers)]
            elif line:
                message = Message("Tables", "Line {line:,} of “{name}” is not in LIBSVM’s format.")
                raise Refusal(message, line=number, name=source.name)

    return Contents(
        rows(),
        Layout(encoding),
        lambda _rows: stream.buffer.tell() / len(source.content),
        least_rows=source.least_rows(),
        names=[LABEL, *(f"x{each}" for each in numbers)],
        typed=True,
        targets=[LABEL],
    )


def _without_comment(line: str) -> str:
    return line.partition("#")[0].strip()
