"""Arrays in JSON: short ones as readable numbers, long ones as base64, flags as packed bits."""

import math
from base64 import b64encode
from collections.abc import Iterator
from uuid import uuid4

import numpy as np
from msgspec import Struct, json, to_builtins

from nnsim.documents.document import require
from nnsim.engine.core.arrays import Flags, Floats, Indexes
from nnsim.engine.core.messages import Message, Refusal

LONGEST_READABLE = 64
PIECE_BYTES = 600_000  # a multiple of 3, so that pieces of base64 can be joined

# msgspec writes a view as base64. It holds the bytes of little-endian float64, and copies none.
Numbers = list[float] | memoryview

_WRONG_LENGTH = Message("Documents", "`{name}` has the wrong number of values.")


def pack_numbers(values: Floats | Indexes) -> Numbers:
    flat = np.asarray(values, dtype="<f8").ravel()
    return flat.tolist() if flat.size <= LONGEST_READABLE else flat.data.cast("B")


def unpack_numbers(packed: Numbers, name: str, shape: tuple[int, ...] | None = None) -> Floats:
    """`name` says which field a refusal is about. Without a shape, any length will do."""
    if isinstance(packed, memoryview) and len(packed) % 8:
        raise Refusal(_WRONG_LENGTH, name=name)
    values = np.frombuffer(packed, dtype="<f8") if isinstance(packed, memoryview) else np.array(packed)
    if shape is not None and values.size != math.prod(shape):
        raise Refusal(_WRONG_LENGTH, name=name)
    if not np.isfinite(values).all():
        raise Refusal(Message("Documents", "`{name}` holds a value that is not finite."), name=name)
    return values.astype(np.float64).reshape(-1 if shape is None else shape)


def unpack_indexes(packed: Numbers, name: str, size: int) -> Indexes:
    """Places in an array of `size`."""
    places = unpack_numbers(packed, name)
    require(((places >= 0) & (places < size) & (places % 1 == 0)).all(), name)
    return places.astype(np.intp)


def pack_flags(flags: Flags) -> bytes:
    return np.packbits(flags.ravel()).tobytes()


def unpack_flags(packed: bytes, name: str, shape: tuple[int, ...]) -> Flags:
    count = math.prod(shape)
    if len(packed) != (count + 7) // 8:
        raise Refusal(_WRONG_LENGTH, name=name)
    return np.unpackbits(np.frombuffer(packed, dtype=np.uint8), count=count).astype(bool).reshape(shape)


def json_pieces(record: Struct) -> Iterator[bytes]:
    """Its indented JSON. Encoding a large array in one call would hold the GIL, and with it the window."""
    arrays: list[memoryview] = []
    mark = uuid4().hex

    def marked(part: object) -> object:
        if isinstance(part, memoryview):
            arrays.append(part)
            return mark
        if isinstance(part, dict):
            return {key: marked(each) for key, each in part.items()}
        return list(map(marked, part)) if isinstance(part, list | tuple) else part

    text = json.format(json.encode(marked(to_builtins(record, builtin_types=[memoryview]))), indent=1)
    for before, array in zip(text.split(mark.encode()), [*arrays, memoryview(b"")], strict=True):
        yield before
        yield from (b64encode(array[at : at + PIECE_BYTES]) for at in range(0, len(array), PIECE_BYTES))
    yield b"\n"
