"""Menus as tables."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPoint
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

SEPARATOR = None


@dataclass(frozen=True)
class Command:
    """`checked` and `enabled` are asked each time the menu opens."""

    caption: str
    run: Callable[[], object]
    shortcut: str | QKeySequence.StandardKey = ""
    checked: Callable[[], bool] | None = None
    enabled: Callable[[], bool] | None = None


@dataclass(frozen=True)
class Menu:
    caption: str
    entries: Sequence["Entry"]


Entry = Command | Menu | QAction | QMenu | None


def build_menu(menu: Menu, parent: QWidget) -> QMenu:
    made = QMenu(menu.caption, parent)
    for entry in menu.entries:
        if entry is SEPARATOR:
            made.addSeparator()
        elif isinstance(entry, QAction):
            made.addAction(entry)
        elif isinstance(entry, Command):
            _add_command(made, entry)
        else:
            made.addMenu(entry if isinstance(entry, QMenu) else build_menu(entry, made))
    return made


def pop_up(entries: Iterable[Entry], parent: QWidget, place: QPoint) -> None:
    """A context menu, at `place` in the parent's coordinates."""
    made = build_menu(Menu("", list(entries)), parent)
    made.aboutToHide.connect(made.deleteLater)
    made.popup(parent.mapToGlobal(place))


def _add_command(menu: QMenu, command: Command) -> None:
    action = QAction(command.caption, menu, checkable=command.checked is not None)
    if isinstance(command.shortcut, str):
        action.setShortcut(QKeySequence(command.shortcut))
    else:
        action.setShortcuts(command.shortcut)

    def possible() -> bool:
        return command.enabled is None or command.enabled()

    def refresh() -> None:
        action.setEnabled(possible())
        action.setChecked(command.checked is not None and command.checked())

    action.triggered.connect(lambda: possible() and command.run())
    menu.aboutToShow.connect(refresh)
    # A disabled action has no shortcut, and things may change while the menu is closed.
    menu.aboutToHide.connect(lambda: action.setEnabled(True))
    menu.addAction(action)
