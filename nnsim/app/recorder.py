"""Writes down what the user does, as the actions of a guide's step."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec

from nnsim.documents.document import Move


class Recorder:
    """While `presses` is a list, each action joins it. The moves of one drag or stroke make one press."""

    def __init__(self) -> None:
        self.presses: list[list[Move]] | None = None
        self._gesture: object = None

    @contextmanager
    def recording(self, experiment_id: str, action: str, value: Any, gesture: object) -> Iterator[None]:
        """The actions that this one performs in turn are left out, since replaying it repeats them."""
        presses, self.presses = self.presses, None
        if presses is not None:
            if not presses or gesture is None or gesture != self._gesture:
                presses.append([])
            plain = msgspec.to_builtins(value, str_keys=True, enc_hook=lambda array: array.tolist())
            presses[-1].append(Move(action, plain, experiment_id))
            self._gesture = gesture
        try:
            yield
        finally:
            self.presses = presses
