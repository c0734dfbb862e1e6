"""How runs and states pass between the window's process and the worker's.

Objects that both already have go as keys, so that a table is copied once and comes back as the same object.
"""

import io
import pickle
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from nnsim.engine.core.samples import Samples


def dumps(content: object, shared: Mapping[int, object]) -> bytes:
    stream = io.BytesIO()
    _Pickler(stream, shared).dump(content)
    return stream.getvalue()


def loads(message: bytes, shared: Mapping[int, object]) -> Any:
    return _Unpickler(io.BytesIO(message), shared).load()


class _Pickler(pickle.Pickler):
    def __init__(self, stream: io.BytesIO, shared: Mapping[int, object]) -> None:
        super().__init__(stream, pickle.HIGHEST_PROTOCOL)
        self._keys = {id(each): key for key, each in shared.items()}

    def persistent_id(self, part: object) -> int | None:
        return self._keys.get(id(part))

    def reducer_override(self, part: object) -> Any:
        """A dataclass goes without its cached properties, and samples without the cells they came from."""
        if not is_dataclass(part) or isinstance(part, type):
            return NotImplemented
        kind = Samples if isinstance(part, Samples) else type(part)
        return _rebuild, (kind, {field.name: getattr(part, field.name) for field in fields(kind)})


class _Unpickler(pickle.Unpickler):
    def __init__(self, stream: io.BytesIO, shared: Mapping[int, object]) -> None:
        super().__init__(stream)
        self._shared = shared

    def persistent_load(self, key: int) -> object:
        return self._shared[key]


def _rebuild(kind: type[object], values: dict[str, object]) -> object:
    """Without `__init__`, whose checks the original has passed."""
    rebuilt = object.__new__(kind)
    vars(rebuilt).update(values)
    return rebuilt
