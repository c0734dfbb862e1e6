"""Saving documents, and the questions that keep unsaved work from being lost."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QObject

from nnsim.app import preferences
from nnsim.app.controller import Controller
from nnsim.app.session import OnDisk, Session
from nnsim.app.translation import say
from nnsim.documents import files
from nnsim.engine.core.messages import QT_TRANSLATE_NOOP, Refusal
from nnsim.gui.shell.tabs import Tabs
from nnsim.gui.widgets.file_dialogs import Button, ask, ask_to_save, complain, document_filter


class Saver(QObject):
    """A method that returns a flag says whether the work is now safe."""

    def __init__(self, tabs: Tabs) -> None:
        super().__init__(tabs)
        self._tabs = tabs

    def save(self, session: Session, anew: bool = False) -> None:
        self._tabs.settle()
        if (self._save_as if anew else self._save)(session):
            session.dismiss()

    def close_tab(self, controller: Controller) -> None:
        if self.may_close(controller):
            self._tabs.remove(controller)

    def may_close(self, controller: Controller) -> bool:
        session = controller.session
        controller.player.pause()
        self._tabs.commit_typing()
        session.check_file()
        if session.unfinished or session.modified:
            self._tabs.bring(controller)
        if (
            session.unfinished
            and ask(self._tabs, session.unfinished, Button.Discard | Button.Cancel) != Button.Discard
        ):
            return False
        if not session.modified:
            return True
        question = (
            self.tr("The file of “{title}” is no longer on disk. Save it again before closing it?")
            if session.on_disk is OnDisk.GONE
            else self.tr("Save the changes to “{title}” before closing it?")
        ).format(title=session.title)
        answer = ask(self._tabs, question, Button.Save | Button.Discard | Button.Cancel)
        return answer == Button.Discard or (answer == Button.Save and self._save(session))

    def ask_to_rescue(self, titles: Sequence[str]) -> bool | None:
        """None means that the user has put the question off."""
        question = self.tr(
            "nnsim was not closed properly, but it kept your unsaved work:\n\n{titles}\n\nOpen it again?"
        )
        answer = ask(
            self._tabs,
            question.format(titles="\n".join(titles)),
            Button.Open | Button.Discard | Button.Cancel,
        )
        return None if answer == Button.Cancel else answer == Button.Open

    def _save(self, session: Session) -> bool:
        if session.path is None:
            return self._save_as(session)
        session.check_file()
        if session.on_disk is not OnDisk.CHANGED:
            return self._write(session, session.path)
        question = self.tr(
            "“{name}” has been changed by another window or program. "
            "Replace those changes, or save yours under another name?"
        ).format(name=session.path.name)
        captions = {Button.Yes: self.tr("Replace"), Button.Save: self.tr("Save As…")}
        answer = ask(self._tabs, question, Button.Yes | Button.Save | Button.Cancel, captions)
        if answer == Button.Yes:
            return self._write(session, session.path)
        return answer == Button.Save and self._save_as(session)

    def _save_as(self, session: Session) -> bool:
        session.check_file()
        name = (session.title_of_copy if session.on_disk is OnDisk.CHANGED else session.title) + files.SUFFIX
        path = ask_to_save(self._tabs, self.tr("Save As"), document_filter(), name, session.inputs)
        if path is None:
            return False
        if (holder := self._tabs.holding(path)) and holder.session is not session:
            message = QT_TRANSLATE_NOOP(
                "Saver", "“{name}” is open in another tab. Close that tab first, or choose another name."
            )
            complain(self._tabs, Refusal(message, name=path.name))
            return False
        return self._write(session, path)

    def _write(self, session: Session, path: Path) -> bool:
        try:
            session.save(path.resolve())
        except files.LongHistory as refusal:
            return self._drop_history(session, refusal) and self._write(session, path)
        except Refusal as refusal:
            complain(self._tabs, refusal)
            return False
        preferences.remember_file(path.resolve())
        return True

    def _drop_history(self, session: Session, refusal: files.LongHistory) -> bool:
        question = self.tr(
            "{cause}\n\nSave it without the run’s history? The present weights become the starting ones, "
            "and the curve begins again. Undo brings the history back."
        ).format(cause=say(refusal.message))
        wanted = ask(self._tabs, question, Button.Save | Button.Cancel) == Button.Save
        return wanted and session.edit(self.tr("Start from here"), lambda run: run.start_from_here())
