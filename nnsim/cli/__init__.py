"""The command line. The window is the product; subcommands are thin calls of the same code."""

import argparse
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from nnsim import __version__
from nnsim.cli.parser import Parser
from nnsim.cli.recall import recall
from nnsim.documents import files, lessons
from nnsim.documents.document import in_language
from nnsim.engine.messages import Refusal


def list_lessons(arguments: Sequence[str]) -> int:
    """list the lessons, one a line"""
    Parser(prog="nnsim lessons", description=list_lessons.__doc__).parse_args(arguments)
    for name, about in lessons.catalogue().items():
        print(f"{name:<14} {in_language(about.summary, 'en')}")
    return 0


SUBCOMMANDS: dict[str, Callable[[Sequence[str]], int]] = {"lessons": list_lessons, "recall": recall}


def open_window(arguments: Sequence[str]) -> int:
    parser = Parser(
        prog="nnsim",
        description="Draw a neural network, watch it think, and ask any number where it came from.",
        epilog="commands:\n" + "\n".join(f"  {name:<10} {run.__doc__}" for name, run in SUBCOMMANDS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    source = parser.add_mutually_exclusive_group()
    source.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a .nnsim document to open")
    source.add_argument("--lesson", metavar="NAME", help="a lesson to open")
    parser.add_argument("--theme", choices=["light", "dark"])
    parser.add_argument("--version", action="version", version=f"nnsim {__version__}")
    options = parser.parse_args(arguments)
    document = None
    if options.file:
        document = files.load(options.file)
    elif options.lesson:
        document = lessons.load(options.lesson)

    from nnsim.gui.launch import launch

    return launch(document, options.file, options.theme)


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        if arguments and arguments[0] in SUBCOMMANDS:
            return SUBCOMMANDS[arguments[0]](arguments[1:])
        return open_window(arguments)
    except Refusal as refusal:
        print("nnsim:", *str(refusal).splitlines(), file=sys.stderr)
        return 2
