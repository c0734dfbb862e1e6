"""Copies of unsaved work, kept in case the program is killed. Each running window has its own folder."""

import os
from pathlib import Path
from typing import NamedTuple

from nnsim.documents import files
from nnsim.documents.document import Document


class Rescued(NamedTuple):
    """`original` is the file that the work belongs to, if it had one."""

    document: Document
    original: Path | None


def keep(folder: Path, name: str, document: Document, original: Path | None) -> None:
    """`document` must be a copy, since a history that does not fit is dropped from it."""
    files.write_whole(folder / f"{name}.path", os.fsencode(original or ""))
    path = folder / f"{name}{files.SUFFIX}"
    try:
        files.save(document, path)
    except files.LongHistory:
        document.experiment.start_from_here()
        files.save(document, path)


def forget(folder: Path, name: str) -> None:
    for suffix in (files.SUFFIX, ".path"):
        (folder / f"{name}{suffix}").unlink(missing_ok=True)


def names_in(folder: Path) -> list[str]:
    return sorted(path.stem for path in folder.glob(f"*{files.SUFFIX}"))


def fetch(folder: Path, name: str) -> Rescued:
    document = files.load(folder / f"{name}{files.SUFFIX}")
    try:
        original = os.fsdecode((folder / f"{name}.path").read_bytes())
    except OSError:
        original = ""
    return Rescued(document, Path(original) if original else None)
