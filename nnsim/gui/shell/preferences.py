"""What nnsim remembers between runs."""

from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QGuiApplication

from nnsim.gui.shell.theme import THEMES

MOST_RECENT_FILES = 10


def _store() -> QSettings:
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "nnsim", "nnsim")


def theme_name() -> str:
    chosen = str(_store().value("theme", ""))
    dark_desktop = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    return chosen if chosen in THEMES else "dark" if dark_desktop else "light"


def remember_theme(name: str) -> None:
    _store().setValue("theme", name)


def recent_files() -> list[Path]:
    stored = _store().value("recent", [], list)
    return [Path(path) for path in stored] if isinstance(stored, list) else []


def remember_file(path: Path) -> None:
    paths = [path, *(other for other in recent_files() if other != path)]
    _store().setValue("recent", [str(each) for each in paths[:MOST_RECENT_FILES]])
