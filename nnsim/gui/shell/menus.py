"""The menu bar: every command, with its shortcut."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMenu

from nnsim.app import preferences
from nnsim.app.kinds import KINDS
from nnsim.app.translation import say
from nnsim.engine.core.run import Moment
from nnsim.gui.shell.appearance import LANGUAGES
from nnsim.gui.shell.shortcuts import ShortcutSheet
from nnsim.gui.widgets.commands import SEPARATOR, Command, Entry, LiveMenu, Menu, build_menu
from nnsim.gui.widgets.escaping import as_caption
from nnsim.gui.widgets.theme import theme

if TYPE_CHECKING:
    from nnsim.gui.shell.window import Window
    from nnsim.gui.workbench.workbench import Workbench

Keys = QKeySequence.StandardKey


class Menus(QObject):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window
        self._built: list[QMenu] = []

    def rebuild(self) -> None:
        """Each workbench brings its own menus, so the bar is built for the tab in front."""
        bar, workbench = self._window.menuBar(), self._window.workbench
        bar.clear()
        for menu in self._built:
            menu.deleteLater()
        own = [*workbench.menus(), self._run(workbench)] if workbench else []
        tables = [self._file(), self._edit(), *own, self.teaching(), self._view(), self._help()]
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

    def _clicker(self, caption: str, run: Callable[[Workbench], object], shortcut: str) -> Command:
        """On a blank screen it only brings the picture back, so that no step goes by unseen."""
        appearance = self._window.appearance
        return self._on_tab(
            caption, lambda tab: appearance.toggle_blank() if appearance.overlay.blank else run(tab), shortcut
        )

    def _file(self) -> Menu:
        window = self._window
        return Menu(
            self.tr("&File"),
            [
                *self.new_commands(),
                Command(self.tr("Open…"), window.opener.ask, Keys.Open),
                LiveMenu(self.tr("Open recent"), self._recent),
                SEPARATOR,
                self._on_tab(self.tr("Save"), window.save, Keys.Save),
                self._on_tab(self.tr("Save As…"), partial(window.save, anew=True), "Ctrl+Shift+S"),
                LiveMenu(self.tr("Export"), self.exports),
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
                caption,
                partial(transport.set_size, str(size)),
                f"Ctrl+{number}",
                checked=partial(lambda size: player.size == size, size),
            )
            for number, (size, caption) in enumerate(transport.sizes.options.items(), start=1)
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
        window, appearance = self._window, self._window.appearance
        themes = {
            "light": self.tr("Light theme"),
            "dark": self.tr("Dark theme"),
            "projector": self.tr("Projector theme"),
        }
        return Menu(
            self.tr("&View"),
            [
                *(
                    Command(
                        caption,
                        partial(appearance.choose_theme, name),
                        checked=partial(appearance.theme_name.__eq__, name),
                    )
                    for name, caption in themes.items()
                ),
                # Readable whichever language the window is in.
                Menu(
                    "Language 语言",
                    [
                        Command(
                            caption,
                            partial(appearance.choose_language, name),
                            checked=partial(appearance.language.__eq__, name),
                        )
                        for name, caption in LANGUAGES.items()
                    ],
                ),
                Command(
                    self.tr("Reduce motion"), appearance.toggle_motion, checked=preferences.reduces_motion
                ),
                SEPARATOR,
                Command(self.tr("Larger"), partial(appearance.scale_by, +1), "Ctrl++; Ctrl+="),
                Command(self.tr("Smaller"), partial(appearance.scale_by, -1), "Ctrl+-"),
                Command(self.tr("Usual size"), partial(appearance.scale_by, 0), "Ctrl+0"),
                self._on_tab(
                    self.tr("Enlarge or put back the view"), lambda tab: tab.views.toggle_size(), "Ctrl+E"
                ),
                SEPARATOR,
                Command(self.tr("Next tab"), lambda: window.tabs.turn(+1), Keys.NextChild),
                Command(self.tr("Previous tab"), lambda: window.tabs.turn(-1), Keys.PreviousChild),
            ],
        )

    def teaching(self) -> Menu:
        window, appearance, workbench = self._window, self._window.appearance, self._window.workbench
        session = workbench.session if workbench else None
        presenting = (
            [Command(self.tr("Stop presenting"), appearance.stop_presenting, "Esc; F5")]
            if appearance.presenting
            else [Command(self.tr("Present"), appearance.present, "F5; Shift+F5")]
        )
        return Menu(
            self.tr("Te&ach"),
            [
                *presenting,
                LiveMenu(self.tr("Present on"), self._screens),
                Command(
                    self.tr("Blank the screen"),
                    appearance.toggle_blank,
                    "B; ." if appearance.presenting else "Ctrl+B",
                ),
                Command(
                    self.tr("Spotlight"),
                    appearance.toggle_spotlight,
                    "S" if appearance.presenting else "Ctrl+Shift+L",
                    lambda: appearance.overlay.spotlight,
                ),
                Command(
                    self.tr("Show the whole set-up"),
                    window.toggle_setup,
                    "Ctrl+U",
                    lambda: bool(session and session.shows_setup),
                    lambda: bool(session) and theme().compact,
                ),
                SEPARATOR,
                self._clicker(
                    self.tr("Do the guide's next action"), lambda tab: tab.lesson_player.press_on(), "PgDown"
                ),
                self._clicker(self.tr("Take it back"), lambda tab: tab.lesson_player.press_back(), "PgUp"),
                self._on_tab(self.tr("Next guide step"), lambda tab: tab.guide.turn(+1), "Shift+PgDown"),
                self._on_tab(self.tr("Previous guide step"), lambda tab: tab.guide.turn(-1), "Shift+PgUp"),
                Command(
                    self.tr("Continue from where it was saved"),
                    lambda: workbench.lesson_player.resume() if workbench else None,
                    enabled=lambda: bool(session and session.saved_place),
                ),
                SEPARATOR,
                Command(
                    self.tr("Ask the class"),
                    lambda: workbench.toggle_quiz() if workbench else None,
                    "Ctrl+Shift+A",
                    lambda: bool(session and session.quizzing),
                    lambda: bool(workbench and workbench.examines),
                ),
                Command(
                    self.tr("Write the lesson"),
                    lambda: workbench.toggle_authoring() if workbench else None,
                    "Ctrl+Shift+W",
                    lambda: bool(session and session.authoring),
                    lambda: bool(session),
                ),
            ],
        )

    def exports(self) -> list[Entry]:
        from nnsim.gui.workbench.export.commands import Exporter

        workbench = self._window.workbench
        if workbench is None:
            return [Command(self.tr("Open an experiment first"), lambda: None, enabled=lambda: False)]
        return (workbench.findChild(Exporter) or Exporter(workbench)).entries()

    def _screens(self) -> list[Entry]:
        return [
            Command(
                f"{number}: {as_caption(screen.name())} ({screen.size().width()} × {screen.size().height()})",
                partial(self._window.appearance.present, screen),
            )
            for number, screen in enumerate(QGuiApplication.screens(), start=1)
        ]

    def _help(self) -> Menu:
        window = self._window
        return Menu(
            self.tr("&Help"),
            [
                Command(self.tr("Lessons"), lambda: window.tabs.bar.setCurrentIndex(0), "Ctrl+L"),
                Command(self.tr("Keyboard shortcuts"), lambda: ShortcutSheet(window).show(), "F1"),
                Command(self.tr("About nnsim"), window.show_about),
            ],
        )

    def _recent(self) -> list[Entry]:
        opening: list[Entry] = [
            Command(as_caption(str(path)), partial(self._window.open_path, path))
            for path in preferences.recent_files()
        ]
        return opening or [Command(self.tr("No recent files"), lambda: None, enabled=lambda: False)]
