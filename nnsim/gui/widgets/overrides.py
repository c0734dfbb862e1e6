"""Keeps exceptions from crossing out of the methods that Qt calls, such as `paintEvent`.

When Python called Qt and Qt called back, as in `widget.render()` or a plot's `super().paintEvent()`,
PySide holds such an exception to raise it later, and can crash over it: on Python 3.11 it reads one
that was raised from C as if it were a finished object, and looks up further overrides with one pending.
"""

import sys
from collections.abc import Callable
from functools import cache, partial, wraps
from types import FunctionType
from typing import Any

from PySide6.QtCore import QObject, QRectF, QSize, Qt
from PySide6.QtGui import QUndoCommand
from PySide6.QtWidgets import QGraphicsItem

# What Qt is told after a fault. Handlers named …Event return nothing.
STAND_INS: dict[str, object] = {
    **dict.fromkeys(["paint", "paintSection", "data", "headerData", "createEditor", "setModelData"]),
    **dict.fromkeys(["event", "eventFilter", "viewportEvent", "mergeWith"], False),
    **dict.fromkeys(["undo", "redo"]),
    **dict.fromkeys(["rowCount", "columnCount", "heightForWidth"], 0),
    **dict.fromkeys(["sizeHint", "minimumSizeHint"], QSize()),
    "boundingRect": QRectF(),
    "flags": Qt.ItemFlag.NoItemFlags,
}


@cache
def shield_overrides() -> None:
    """From now on they report to `sys.excepthook`, in our classes and pyqtgraph's, present and to come."""
    for base in (QObject, QGraphicsItem, QUndoCommand):
        _shield(base)
        base.__init_subclass__ = classmethod(partial(_shield_heir, base))  # type: ignore[assignment]


def _shield_heir(base: type, kind: type) -> None:
    super(base, kind).__init_subclass__()  # type: ignore[arg-type]  # Generic has its own.
    _shield(kind)


def _shield(kind: type) -> None:
    qt_bases = [base for base in kind.__mro__ if base.__module__.startswith("PySide6")]
    for name, method in list(vars(kind).items()):
        handles = name in STAND_INS or name.endswith("Event")
        if handles and isinstance(method, FunctionType) and any(name in vars(base) for base in qt_bases):
            setattr(kind, name, _shielded(method, STAND_INS.get(name)))
    children: list[type] = kind.__subclasses__()
    for child in children:
        _shield(child)


def _shielded(method: FunctionType, stand_in: object) -> Callable[..., Any]:
    @wraps(method)
    def shielded(*arguments: Any, **named: Any) -> Any:
        try:
            return method(*arguments, **named)
        except Exception:
            sys.excepthook(*sys.exc_info())
            return stand_in

    # A class with two Qt bases is met twice.
    return method if method.__code__ is shielded.__code__ else shielded  # type: ignore[attr-defined]
