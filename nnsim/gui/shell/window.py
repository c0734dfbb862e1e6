"""The one window, with a tab for each open document."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QIcon,
    QKeyEvent,
    QKeySequence,
    QResizeEvent,
    QUndoGroup,
)
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLineEdit,
    QMainWindow,
    QMessageBox,
    QToolButton,
)

from nnsim import __version__
from nnsim.app.jobs import cancel_jobs
from nnsim.app.kinds import KINDS
from nnsim.app.session import Session
from nnsim.documents import lessons, rescue
from nnsim.documents.document import Document
from nnsim.documents.locations import RESOURCES
from nnsim.engine.core.messages import QT_TRANSLATE_NOOP, Message, Refusal
from nnsim.gui.shell.appearance import SMALLEST_FRAME, Appearance
from nnsim.gui.shell.autosave import Autosaver
from nnsim.gui.shell.crash_reporter import CrashReporter
from nnsim.gui.shell.menus import Menus
from nnsim.gui.shell.opening import Opener
from nnsim.gui.shell.saving import Saver
from nnsim.gui.shell.tabs import Tabs
from nnsim.gui.widgets.commands import Command, Entry, pop_up
from nnsim.gui.widgets.controls import action_button, icon_button, text_button
from nnsim.gui.widgets.escaping import as_caption
from nnsim.gui.widgets.notices import Notice
from nnsim.gui.widgets.style import apply_theme
from nnsim.gui.widgets.theme import icon, px

if TYPE_CHECKING:
    from nnsim.gui.workbench.workbench import Workbench

RESIZE_PAUSE_MILLISECONDS = 150


class Window(QMainWindow):
    def __init__(self, theme_name: str | None = None, language: str | None = None) -> None:
        super().__init__()
        self.appearance = Appearance(self, theme_name, language)
        self.appearance.changed.connect(self.rebuild)
        self._rebuild_later = QTimer(self, singleShot=True, interval=RESIZE_PAUSE_MILLISECONDS)
        self._rebuild_later.timeout.connect(self.rebuild)
        self.opener, self._saver = Opener(self), Saver(self)
        self.crash_reporter, self.autosaver = CrashReporter(self), Autosaver(self)
        self.autosaver.failed.connect(self._warn)
        self._undo_group = QUndoGroup(self)
        self.undo_action = self._undo_group.createUndoAction(self)
        self.undo_action.setShortcuts(QKeySequence.StandardKey.Undo)
        self.redo_action = self._undo_group.createRedoAction(self)
        self.redo_action.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
        self._undo_group.undoTextChanged.connect(self._name_undo)
        self._undo_group.redoTextChanged.connect(self._name_undo)
        self._menus = Menus(self)
        self.setWindowIcon(QIcon(str(RESOURCES / "icon.svg")))
        self.setAcceptDrops(True)
        self.setMinimumSize(SMALLEST_FRAME)
        self.resize(1280, 720)
        self._build([], 0)

    @property
    def workbench(self) -> Workbench | None:
        return self.tabs.current

    def open_document(self, document: Document, path: Path | None = None) -> None:
        self.opener.open_document(document, path)

    def add_tab(self, session: Session) -> Workbench:
        session.setParent(self)
        self.autosaver.inspection(session)
        session.reshaped.connect(self.rebuild, Qt.ConnectionType.QueuedConnection)
        session.open_requested.connect(self.opener.open_files)
        self._undo_group.addStack(session.undo_stack)
        self.tabs.bring(workbench := self.tabs.add(session))
        return workbench

    def remove_tab(self, workbench: Workbench) -> None:
        cancel_jobs(workbench)
        self.tabs.remove(workbench)
        self.autosaver.release(workbench.session)
        self._undo_group.removeStack(workbench.session.undo_stack)
        workbench.session.undo_stack.blockSignals(True)
        workbench.session.deleteLater()

    def keep_safety_copies(self) -> None:
        """The program is about to be ended, with no time to ask anything."""
        for workbench in self.tabs.workbenches:
            self.settle(workbench)
            workbench.session.check_file()
        self.autosaver.flush_and_wait()

    def offer_rescued_work(self) -> None:
        found = {}
        for place in self.autosaver.orphaned():
            with suppress(Refusal):  # A copy that cannot be read is left where it is.
                found[place] = rescue.fetch(*place)
        wanted = (
            self._saver.ask_to_rescue([Session(*each).title for each in found.values()]) if found else None
        )
        for document, original, digest in found.values() if wanted else ():
            # If that file is open already, this becomes an untitled twin rather than a rival for it.
            is_free = original and not self.tabs.holding(original)
            session = Session(document, original, digest) if is_free else Session(document)
            self.add_tab(session)
            session.mark_unsaved()
        # The old copies stay until there are new ones.
        settled = wanted is False or (wanted and self.autosaver.flush_and_wait())
        self.autosaver.settle_orphans(list(found) if settled else [])

    def open_blank(self, kind: str) -> None:
        self.open_document(Document(KINDS[kind].workbench.blank()))

    def open_lesson(self, name: str) -> None:
        self.open_document(lessons.load(name))

    def open_path(self, path: Path) -> None:
        self.opener.open_files([path])

    def save(self, workbench: Workbench, anew: bool = False) -> None:
        self.settle(workbench)
        if (self._saver.save_as if anew else self._saver.save)(workbench.session):
            workbench.notices.dismiss()

    def settle(self, workbench: Workbench) -> None:
        """Stop the run, and commit a value that is typed but not yet entered."""
        workbench.player.pause()
        if isinstance(field := self.focusWidget(), QLineEdit):
            field.clearFocus()

    def paste(self, workbench: Workbench) -> None:
        content = QApplication.clipboard().mimeData()
        if content is None or not workbench.receive(content):
            workbench.notices.tell(Notice(self.tr("The clipboard holds nothing that can be pasted here.")))

    def close_tab(self, workbench: Workbench) -> None:
        if self._may_close(workbench):
            self.remove_tab(workbench)

    def toggle_setup(self) -> None:
        if self.workbench:
            self.workbench.session.shows_setup = not self.workbench.session.shows_setup
            self.rebuild()

    def rebuild(self) -> None:
        """Every widget is made anew from the open documents. A run that was playing goes on."""
        if QApplication.activeModalWidget():  # Whatever waits for its answer must still be there.
            self._rebuild_later.start()
            return
        self._rebuild_later.stop()
        exporting = any(workbench.export_job.running for workbench in self.tabs.workbenches)
        playing = self.workbench is not None and self.workbench.player.playing
        for workbench in self.tabs.workbenches:
            self.settle(workbench)
        cancel_jobs(self)
        self._build([workbench.session for workbench in self.tabs.workbenches], self.tabs.bar.currentIndex())
        if playing and self.workbench:
            self.workbench.player.play()
        if exporting:
            self._warn(
                QT_TRANSLATE_NOOP(
                    "Window", "The export stopped when the window changed. Please start it again."
                )
            )

    def show_about(self) -> None:
        motto = self.tr("Draw a network, watch it think, and ask any number where it came from.")
        box = QMessageBox(
            QMessageBox.Icon.NoIcon, self.tr("About nnsim"), f"nnsim {__version__}", parent=self
        )
        box.setInformativeText(motto)
        box.setIconPixmap(self.windowIcon().pixmap(64))
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.setModal(False)
        box.show()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Space plays wherever the focus is, so Enter presses a button."""
        focused = self.focusWidget()
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif isinstance(focused, QAbstractButton):
            focused.click()
        elif isinstance(focused, QComboBox):
            focused.showPopup()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.opener.check_file()
        super().changeEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.appearance.overlay.cover()
        if self.appearance.theme() != self._theme:
            self._rebuild_later.start()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(all(self._may_close(workbench) for workbench in self.tabs.workbenches))
        if event.isAccepted():
            cancel_jobs(self)
            self.autosaver.close()
            for workbench in self.tabs.workbenches:
                workbench.session.undo_stack.blockSignals(True)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        content = event.mimeData()
        if content.hasUrls() or (self.workbench and (content.hasImage() or content.hasText())):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        content = event.mimeData()
        if paths := [Path(url.toLocalFile()) for url in content.urls() if url.isLocalFile()]:
            self.opener.open_files(paths)
        elif self.workbench:
            self.workbench.receive(content)

    def _warn(self, message: Message) -> None:
        if self.workbench:
            self.workbench.refuse(message)

    def _may_close(self, workbench: Workbench) -> bool:
        self.settle(workbench)
        workbench.session.check_file()
        question = workbench.unfinished()
        if question or workbench.session.modified:
            self.tabs.bring(workbench)
        if question and not self._saver.may_discard(question):
            return False
        return self._saver.may_close(workbench.session)

    def _build(self, sessions: list[Session], index: int) -> None:
        self._theme = self.appearance.theme()
        apply_theme(self, self._theme)
        self.undo_action.setIcon(icon("undo"))
        self.redo_action.setIcon(icon("redo"))
        self._name_undo()
        self.new_button = self._menu_button("plus", self.tr("New"), self._menus.new_commands)
        self.export_button = self._menu_button("export-variant", self.tr("Export"), self._menus.exports)
        self.teach_button = self._menu_button(
            "school-outline", self.tr("Teach"), lambda: self._menus.teaching().entries
        )
        self.present_button = text_button(
            self.tr("Present"), self.appearance.present, self.tr("Full screen, for a class (F5)")
        )
        self.present_button.setIcon(icon("presentation"))
        self.present_button.setIconSize(QSize(px(18), px(18)))
        self.present_button.setFlat(True)
        tools = [*map(action_button, (self.undo_action, self.redo_action)), self.export_button]
        if old := self.takeCentralWidget():
            # It lingers until the event that asked for this has been handled.
            for session in sessions:
                for signal in (session.changed, session.edited, session.swapped, session.refused):
                    signal.disconnect()
            old.deleteLater()
        presenting = self.appearance.presenting
        self.tabs = Tabs(
            self.new_button, [*tools, *([] if presenting else [self.teach_button, self.present_button])]
        )
        self.tabs.top.setVisible(not presenting)
        # A hidden menu bar would take its shortcuts with it.
        self.menuBar().setMaximumHeight(0 if presenting else px(100))
        for session in sessions:
            self.tabs.add(session)
        self.setCentralWidget(self.tabs)
        self.tabs.bar.setCurrentIndex(index)
        self.tabs.gallery.lesson_chosen.connect(self.open_lesson)
        self.tabs.gallery.kind_chosen.connect(self.open_blank)
        self.tabs.gallery.file_chosen.connect(self.open_path)
        self.tabs.close_asked.connect(self.close_tab)
        self.tabs.retitled.connect(self._retitle)
        self.tabs.switched.connect(self._follow_tab)
        self.tabs.switched.connect(self.opener.check_file)
        self._follow_tab()

    def _menu_button(self, name: str, tip: str, entries: Callable[[], Sequence[Entry]]) -> QToolButton:
        def offer() -> None:
            plain = [replace(each, shortcut="") if isinstance(each, Command) else each for each in entries()]
            pop_up(plain, button, button.rect().bottomLeft())

        button = icon_button(name, tip, offer, 19)
        return button

    def _name_undo(self) -> None:
        group = self._undo_group
        self.undo_action.setText(self.tr("Undo {edit}").format(edit=as_caption(group.undoText())).strip())
        self.redo_action.setText(self.tr("Redo {edit}").format(edit=as_caption(group.redoText())).strip())

    def _follow_tab(self) -> None:
        stack = self.workbench.session.undo_stack if self.workbench else None
        self._undo_group.setActiveStack(stack)  # type: ignore[arg-type]
        self._menus.rebuild()
        if self.appearance.presenting:
            self.tabs.top.setVisible(self.workbench is None)
            corner = self.workbench.corner if self.workbench else self.tabs.top.layout()
            corner.addWidget(self.teach_button)  # type: ignore[union-attr]
        self.appearance.overlay.cover()
        self._retitle()

    def _retitle(self) -> None:
        self.setWindowTitle(f"{self.workbench.session.title} – nnsim" if self.workbench else "nnsim")
