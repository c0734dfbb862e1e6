"""The menu bar: every command, with its shortcut."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from nnsim.engine.experiment import Moment
from nnsim.gui.shell import preferences
from nnsim.gui.shell.commands import SEPARATOR, Command, Menu, build_menu
from nnsim.gui.shell.kinds import KINDS
from nnsim.gui.shell.wording import as_caption, say
from nnsim.gui.shell.workbench import Workbench

if TYPE_CHECKING:
    from nnsim.gui.shell.window import Window

Keys = QKeySequence.StandardKey


class Menus(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window = window
        self._built: list[QMenu] = []
        self._recent = QMenu(window)
        self._recent.aboutToShow.connect(self._list_recent)

    def rebuild(self) -> None:
        """Each workbench brings its own menus, so the bar is built for the tab in front."""
        bar, workbench = self._window.menuBar(), self._window.workbench
        bar.clear()
        for menu in self._built:
            menu.deleteLater()
        own = [*workbench.menus(), self._run(workbench)] if workbench else []
        tables = [self._file(), self._edit(), *own, self._view(), self._help()]
        self._built = [build_menu(table, bar) for table in tables]
        for menu in self._built:
            bar.addMenu(menu)

    def new_commands(self) -> list[Command]:
        return [
            Command(say(kind.caption), partial(self._window.open_blank, key), kind.shortcut)
            for key, kind in KINDS.items()
        ]

    def _on_tab(self, caption: str, run: Callable[[Workbench], object], shortcut: str | Keys = "") -> Command:
        """A command that needs an open experiment."""
        workbench = self._window.workbench
        return Command(
            caption, lambda: workbench and run(workbench), shortcut, enabled=lambda: bool(workbench)
        )

    def _file(self) -> Menu:
        window = self._window
        self._recent.setTitle(self.tr("Open recent"))
        return Menu(
            self.tr("&File"),
            [
                *self.new_commands(),
                Command(self.tr("Open…"), window.ask_to_open, Keys.Open),
                self._recent,
                SEPARATOR,
                self._on_tab(self.tr("Save"), window.save, Keys.Save),
                self._on_tab(self.tr("Save As…"), partial(window.save, anew=True), "Ctrl+Shift+S"),
                SEPARATOR,
                self._on_tab(self.tr("Close tab"), window.close_tab, "Ctrl+W"),
                Command(self.tr("Quit"), window.close, "Ctrl+Q"),
            ],
        )

    def _edit(self) -> Menu:
        window = self._window
        paste = self._on_tab(self.tr("Paste"), window.paste, Keys.Paste)
        return Menu(self.tr("&Edit"), [window.undo_action, window.redo_action, SEPARATOR, paste])

    def _run(self, workbench: Workbench) -> Menu:
        player, transport, viewing = workbench.player, workbench.transport, workbench.session.document.viewing
        sizes = [
            Command(
                button.text(),
                partial(transport.set_size, str(size)),
                f"Ctrl+{number}",
                checked=partial(lambda size: player.size == size, size),
            )
            for number, (size, button) in enumerate(transport.sizes.buttons.items(), start=1)
        ]
        return Menu(
            self.tr("&Run"),
            [
                Command(self.tr("Play or pause"), player.toggle, "Space"),
                Command(self.tr("Step"), player.step, "Right"),
                Command(self.tr("Step back"), partial(player.step, forward=False), "Left"),
                Command(self.tr("Rewind"), partial(player.seek, Moment(0)), "Home"),
                Command(self.tr("Reset"), transport.reset, "Ctrl+R"),
                SEPARATOR,
                Menu(self.tr("Step size"), sizes),
                Command(self.tr("Faster"), lambda: transport.set_speed(viewing.speed + 10), "]"),
                Command(self.tr("Slower"), lambda: transport.set_speed(viewing.speed - 10), "["),
            ],
        )

    def _view(self) -> Menu:
        window = self._window
        themes = [
            Command(
                caption,
                partial(window.choose_theme, name),
                checked=partial(lambda name: window.theme_name == name, name),
            )
            for name, caption in (("light", self.tr("Light theme")), ("dark", self.tr("Dark theme")))
        ]
        return Menu(
            self.tr("&View"),
            [
                *themes,
                SEPARATOR,
                self._on_tab(
                    self.tr("Enlarge or put back the view"), lambda tab: tab.views.toggle_size(), "Ctrl+E"
                ),
                self._on_tab(self.tr("Next guide step"), lambda tab: tab.guide.turn(+1), "PgDown"),
                self._on_tab(self.tr("Previous guide step"), lambda tab: tab.guide.turn(-1), "PgUp"),
                SEPARATOR,
                Command(self.tr("Next tab"), lambda: window.tabs.turn(+1), Keys.NextChild),
                Command(self.tr("Previous tab"), lambda: window.tabs.turn(-1), Keys.PreviousChild),
            ],
        )

    def _help(self) -> Menu:
        window = self._window
        return Menu(
            self.tr("&Help"),
            [
                Command(self.tr("Lessons"), lambda: window.tabs.bar.setCurrentIndex(0), "Ctrl+L"),
                Command(self.tr("About nnsim"), window.show_about),
            ],
        )

    def _list_recent(self) -> None:
        self._recent.clear()
        for path in preferences.recent_files():
            self._recent.addAction(as_caption(str(path)), partial(self._window.open_path, path))
        if self._recent.isEmpty():
            self._recent.addAction(self.tr("No recent files")).setEnabled(False)
