"""What nnsim says to the user in place of a dialog, with buttons that act on it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Offer:
    caption: str
    accept: Callable[[], object] = field(compare=False)


@dataclass(frozen=True)
class Notice:
    text: str
    level: Literal["hint", "info", "good", "warning"] = "info"
    offers: tuple[Offer, ...] = ()
