"""What the commands' parsers share. Bad arguments exit 2 with one line."""

import argparse
from pathlib import Path
from typing import NoReturn

from nnsim.documents import files, lessons
from nnsim.documents.document import Document


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\n")


def add_document_options(parser: Parser, required: bool) -> None:
    source = parser.add_mutually_exclusive_group(required=required)
    source.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a .nnsim document")
    source.add_argument("--lesson", metavar="NAME", help="one of `nnsim lessons`")
    parser.add_argument("--lang", choices=["en", "zh"])
    parser.add_argument("--theme", choices=["light", "dark", "projector"])


def chosen_document(options: argparse.Namespace) -> Document | None:
    if options.lesson is not None:
        return lessons.load(options.lesson)
    return files.load(options.file) if options.file else None
