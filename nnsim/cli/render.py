"""`nnsim render`: a document or lesson as a picture or a recording."""

import os
from collections.abc import Sequence
from pathlib import Path

from nnsim.cli.parser import Parser, add_document_options, chosen_document
from nnsim.documents.outputs import check_output
from nnsim.documents.writing import write_atomically


def render(arguments: Sequence[str]) -> int:
    """draw a document or lesson as PNG, SVG, PDF or GIF"""
    parser = Parser(prog="nnsim render", description=render.__doc__)
    add_document_options(parser, required=True)
    parser.add_argument("--out", type=Path, required=True, metavar="X.png|svg|pdf|gif")
    parser.add_argument(
        "--part", choices=["all", "stage", "view", "curve"], default="all", help="what a picture shows"
    )
    parser.add_argument("--play", action="store_true", help="run to the end first")
    parser.add_argument("--steps", action="store_true", help="record the next steps, not the whole run")
    options = parser.parse_args(arguments)
    suffix = options.out.suffix.lower()
    check_output(options.out, (".png", ".svg", ".pdf", ".gif"), [options.file] if options.file else [])
    document = chosen_document(options)
    assert document is not None
    os.environ["QT_QPA_PLATFORM"] = "offscreen"

    from nnsim.gui.launch import render_document

    part = ("steps" if options.steps else "run") if suffix == ".gif" else options.part
    write_atomically(
        options.out, render_document(document, suffix, part, options.play, options.theme, options.lang)
    )
    return 0
