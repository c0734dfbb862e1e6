"""Tables that are written as text."""

import re
from itertools import chain

from nnsim.data.tables import layout, libsvm, weka
from nnsim.data.tables.contents import Contents, first_lines
from nnsim.data.tables.layout import Layout
from nnsim.data.tables.source import NOT_TEXT, Source
from nnsim.engine.core.messages import Message, Refusal

_OTHER_TEXTS = ("<!doctype", "<html", "<?xml", "%pdf", '{"', "[{", "{\n", "[\n")


def open_text(source: Source, chosen: Layout) -> Contents:
    encoding = chosen.encoding or source.guess_encoding()
    stream = source.lines(encoding)
    head = first_lines(stream, len)
    start = "".join(head)[:2000]
    if len(re.findall(r"[\x00-\x08\x0e-\x1a\ue000-\uf8ff]", start)) > max(len(start) / 50, 1):
        raise Refusal(NOT_TEXT, name=source.name)
    if start.lstrip().lower().startswith(_OTHER_TEXTS):
        message = Message("Tables", "“{name}” is a web page, XML, JSON or PDF, not a plain table.")
        raise Refusal(message, name=source.name)
    if weka.is_arff(source.lines(encoding)):
        return weka.open_arff(source, encoding)
    if libsvm.is_libsvm(head):
        return libsvm.open_libsvm(source, encoding)
    separator = chosen.separator or layout.guess_separator(head)
    listing = separator == layout.LISTING
    return Contents(
        layout.split_lines(chain(head, stream), separator),
        Layout(encoding, separator),
        lambda _rows: stream.buffer.tell() / len(source.content),
        least_rows=0 if listing else source.least_rows(),
        names=layout.LISTING_NAMES if listing else None,
    )
