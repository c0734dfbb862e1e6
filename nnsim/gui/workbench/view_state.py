"""Carries zoom, selection and the like from one workbench of a session to the next.

A widget takes part by naming its attributes in a class attribute `remembered`.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from PySide6.QtWidgets import QWidget

from nnsim.app.session import Session


def family(root: QWidget) -> list[QWidget]:
    return [root, *root.findChildren(QWidget)]


def save(session: Session, part: str, widgets: list[QWidget]) -> None:
    for key, widget in _remembering(part, widgets):
        session.view_state[key] = {name: getattr(widget, name) for name in widget.remembered}


def restore(session: Session, part: str, widgets: list[QWidget]) -> None:
    for key, widget in _remembering(part, widgets):
        for name, value in session.view_state.pop(key, {}).items():
            setattr(widget, name, value)


def _remembering(part: str, widgets: list[QWidget]) -> Iterator[tuple[Any, Any]]:
    """A part is always built the same way, so a widget is known by its class and its rank in that."""
    seen: Counter[type] = Counter()
    for widget in widgets:
        if hasattr(widget, "remembered"):
            seen[type(widget)] += 1
            yield (part, type(widget), seen[type(widget)]), widget
