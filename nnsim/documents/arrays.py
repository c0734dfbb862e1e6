"""Arrays in JSON: short ones as readable numbers, long ones as base64, flags as packed bits."""

import math

import numpy as np
from msgspec import Struct, structs

from nnsim.documents.document import require
from nnsim.engine.core.arrays import Flags, Floats, Indexes
from nnsim.engine.core.messages import QT_TRANSLATE_NOOP, Refusal

LONGEST_READABLE = 64

# msgspec writes a view as base64. It holds the bytes of little-endian float64, and copies none.
Numbers = list[float] | memoryview

_WRONG_LENGTH = QT_TRANSLATE_NOOP("Documents", "`{name}` has the wrong number of values.")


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
        raise Refusal(QT_TRANSLATE_NOOP("Documents", "`{name}` holds a value that is not finite."), name=name)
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


def packed_size(part: object) -> int:
    """How many characters the long arrays in a record will take."""
    if isinstance(part, bytes | memoryview):
        return len(part) * 4 // 3
    if isinstance(part, Struct):
        part = structs.astuple(part)
    return sum(map(packed_size, part)) if isinstance(part, list | tuple) else 0
