"""Reading and writing .nnsim files."""

import os
import secrets
import shutil
from codecs import BOM_UTF8
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from nnsim.documents.association import PairsRecord, TourRecord, WordsRecord
from nnsim.documents.document import About, Document, Record, Scene, Viewing
from nnsim.documents.memory import MemoryRecord
from nnsim.documents.network import NetworkRecord
from nnsim.engine.experiment import Experiment
from nnsim.engine.messages import QT_TRANSLATE_NOOP, Refusal

SUFFIX = ".nnsim"
VERSION = 1
LARGEST_FILE = 200_000_000

# Each kind of experiment has a record, tagged with its kind, with `of(experiment)` and `restore()`.
AnyRecord = NetworkRecord | MemoryRecord | WordsRecord | PairsRecord | TourRecord
RECORDS: dict[str, Any] = {
    "network": NetworkRecord,
    "memory": MemoryRecord,
    "words": WordsRecord,
    "pairs": PairsRecord,
    "tour": TourRecord,
}

_DAMAGED = QT_TRANSLATE_NOOP("Documents", "“{name}” is damaged or is not an nnsim document: {cause}")
_TOO_LARGE = QT_TRANSLATE_NOOP("Documents", "“{name}” is over the limit of {limit} MB for a document.")
_PROTECTED = QT_TRANSLATE_NOOP("Documents", "“{name}” is read-only. Save under another name.")


class _Header(msgspec.Struct):
    """What every version of the format starts with."""

    format: str
    version: int


class _File(Record, kw_only=True):
    format: str
    version: int
    about: About = msgspec.field(default_factory=About)
    viewing: Viewing = msgspec.field(default_factory=Viewing)
    experiment: AnyRecord


def scene_of(experiment: Experiment) -> Scene:
    return msgspec.json.decode(msgspec.json.encode(RECORDS[experiment.kind].of(experiment)))


def restore_scene(scene: Scene) -> Experiment:
    return msgspec.json.decode(msgspec.json.encode(scene), type=AnyRecord).restore()


def encode(document: Document) -> bytes:
    record = RECORDS[document.experiment.kind].of(document.experiment)
    file = _File(
        format="nnsim", version=VERSION, about=document.about, viewing=document.viewing, experiment=record
    )
    return msgspec.json.format(msgspec.json.encode(file), indent=1) + b"\n"


def decode(content: bytes, name: str) -> Document:
    """`name` is the file's, for the refusal."""
    content = content.removeprefix(BOM_UTF8)
    try:
        header = msgspec.json.decode(content, type=_Header)
        if header.format != "nnsim" or header.version < 1:
            raise Refusal(QT_TRANSLATE_NOOP("Documents", "its `format` or `version` is wrong."))
        if header.version <= VERSION:
            file = msgspec.json.decode(content, type=_File)
            experiment = file.experiment.restore()
            moves = [move for step in file.about.guide for action in step.actions for move in action]
            scenes = filter(None, [step.scene for step in file.about.guide] + [move.scene for move in moves])
            if any(restore_scene(scene).kind != experiment.kind for scene in scenes):
                raise Refusal(QT_TRANSLATE_NOOP("Documents", "a guide step's scene is of another kind."))
            return Document(experiment, file.about, file.viewing)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Refusal(_DAMAGED, name=name, cause=str(error)) from error
    except Refusal as refusal:
        raise Refusal(_DAMAGED, name=name, cause=refusal.message) from refusal
    raise Refusal(
        QT_TRANSLATE_NOOP(
            "Documents",
            "“{name}” was saved by a newer nnsim (format {found}; this one reads up to {known}). "
            "Update nnsim to open it.",
        ),
        name=name,
        found=header.version,
        known=VERSION,
    )


def load(path: Path) -> Document:
    try:
        size = path.stat().st_size
        if size > LARGEST_FILE:
            raise Refusal(_TOO_LARGE, name=path.name, limit=LARGEST_FILE // 10**6)
        # A pipe or a device has no size, and reading it might never end.
        return decode(path.read_bytes() if size else b"", path.name)
    except OSError as error:
        raise Refusal(
            QT_TRANSLATE_NOOP("Documents", "“{name}” could not be read: {cause}."),
            name=path.name,
            cause=error.strerror,
        ) from error


def save(document: Document, path: Path) -> None:
    content = encode(document)
    if len(content) > LARGEST_FILE:
        message = QT_TRANSLATE_NOOP(
            "Documents",
            "“{name}” would be over the limit of {limit} MB for a document. "
            "Reset or “Start from here” makes it smaller, by dropping the run’s history.",
        )
        raise Refusal(message, name=path.name, limit=LARGEST_FILE // 10**6)
    write_whole(path, content)


def write_whole(path: Path, content: bytes) -> None:
    """Write beside `path` and rename, so that a failure at any point leaves the old file whole."""
    path = Path(os.path.realpath(path))
    draft = path.parent / f".nnsim-{secrets.token_hex(6)}"
    try:
        # Renaming would replace even a file that its owner has protected.
        if path.exists() and not (
            path.is_file() and path.stat().st_mode & 0o222 and os.access(path, os.W_OK)
        ):
            raise Refusal(_PROTECTED, name=path.name)
        with draft.open("xb") as stream:
            if path.exists():
                with suppress(OSError):  # Some drives keep no permissions.
                    shutil.copymode(path, draft)
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise Refusal(
            QT_TRANSLATE_NOOP("Documents", "“{name}” could not be saved: {cause}."),
            name=path.name,
            cause=error.strerror,
        ) from error
