"""The dialogs about files and unsaved work, which are the only modal ones."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QFileDialog, QInputDialog, QMessageBox, QToolButton, QWidget

from nnsim.documents import files
from nnsim.documents.writing import write_whole
from nnsim.engine.messages import QT_TRANSLATE_NOOP, Refusal
from nnsim.gui.shell import preferences
from nnsim.gui.shell.session import Session
from nnsim.gui.shell.theme import icon, px
from nnsim.gui.shell.wording import say


def ask_to_open(parent: QWidget, title: str, name_filter: str) -> list[Path]:
    dialog = _file_dialog(parent, title, name_filter)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    return _chosen(dialog)


def ask_to_save(parent: QWidget, title: str, name_filter: str, name: str) -> Path | None:
    """`name` is the suggested one. Its suffix is added to a name typed without one."""
    return next(iter(_chosen(_save_dialog(parent, title, name_filter, name, Path(name).suffix))), None)


def ask_to_export(parent: QWidget, title: str, stem: str, suffixes: Sequence[str]) -> Path | None:
    """The path ends in one of `suffixes`: the one that was typed, or else that of the chosen file type."""
    filters = {f"{suffix[1:].upper()} (*{suffix})": suffix for suffix in suffixes}
    dialog = _save_dialog(parent, title, ";;".join(filters), stem.replace(".", "-"), suffixes[0])
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(filters[chosen]))
    path = next(iter(_chosen(dialog)), None)
    if path and path.suffix.lower() not in suffixes:
        message = QT_TRANSLATE_NOOP("Filing", "“{name}” must end in {suffixes}.")
        complain(parent, Refusal(message, name=path.name, suffixes=" / ".join(suffixes)))
        return None
    return path


def ask_for_count(parent: QWidget, title: str, prompt: str, most: int) -> int | None:
    count, accepted = QInputDialog.getInt(parent, title, prompt, 1, 1, most)
    return count if accepted else None


def _file_dialog(parent: QWidget, title: str, name_filter: str) -> QFileDialog:
    """Where the desktop has no dialog, Qt's own has black arrows and two labels that it leaves in English."""
    dialog = QFileDialog(parent, title, str(_last_folder()), name_filter)
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, say(QT_TRANSLATE_NOOP("Filing", "Look in:")))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, say(QT_TRANSLATE_NOOP("Filing", "Files of type:")))
    dialog.resize(px(760), px(460))
    for name, way in (("backButton", "left"), ("forwardButton", "right"), ("toParentButton", "up")):
        if button := dialog.findChild(QToolButton, name):
            button.setIcon(icon(f"arrow-{way}"))
    return dialog


def _save_dialog(parent: QWidget, title: str, name_filter: str, name: str, suffix: str) -> QFileDialog:
    dialog = _file_dialog(parent, title, name_filter)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(re.sub(r'[\\/:*?"<>|]', "-", name))
    return dialog


def complain(parent: QWidget, refusal: Refusal) -> None:
    _ask(parent, say(refusal.message), QMessageBox.StandardButton.Ok)


def export(parent: QWidget, path: Path | None, make: Callable[[Path], bytes]) -> bool:
    """Whether the file was written. With no `path`, the user has cancelled. `make` may raise a Refusal."""
    try:
        if path:
            write_whole(path, make(path))
    except Refusal as refusal:
        complain(parent, refusal)
        return False
    return path is not None


def _ask(parent: QWidget, text: str, buttons: QMessageBox.StandardButton) -> int:
    box = QMessageBox(QMessageBox.Icon.Warning, "nnsim", text, buttons, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    answer = box.exec()
    box.deleteLater()
    return answer


def _chosen(dialog: QFileDialog) -> list[Path]:
    paths = [Path(name) for name in dialog.selectedFiles()] if dialog.exec() else []
    dialog.deleteLater()
    return paths


def _last_folder() -> Path:
    return next((path.parent for path in preferences.recent_files()), Path.home())


class Filing(QObject):
    """Saving sessions. Each method says whether the work is now safe."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window

    @property
    def name_filter(self) -> str:
        return self.tr("nnsim documents") + f" (*{files.SUFFIX})"

    def save(self, session: Session) -> bool:
        return self._write(session, session.path) if session.path else self.save_as(session)

    def save_as(self, session: Session) -> bool:
        path = ask_to_save(self._window, self.tr("Save As"), self.name_filter, session.title + files.SUFFIX)
        return path is not None and self._write(session, path)

    def may_close(self, session: Session) -> bool:
        if not session.modified:
            return True
        buttons = QMessageBox.StandardButton
        question = self.tr("Save the changes to “{title}” before closing it?").format(title=session.title)
        answer = _ask(self._window, question, buttons.Save | buttons.Discard | buttons.Cancel)
        return answer == buttons.Discard or (answer == buttons.Save and self.save(session))

    def may_discard(self, question: str) -> bool:
        buttons = QMessageBox.StandardButton
        return _ask(self._window, question, buttons.Discard | buttons.Cancel) == buttons.Discard

    def ask_to_rescue(self, titles: Sequence[str]) -> bool | None:
        """None means that the user has put the question off."""
        buttons = QMessageBox.StandardButton
        question = self.tr(
            "nnsim was not closed properly, but it kept your unsaved work:\n\n{titles}\n\nOpen it again?"
        )
        answer = _ask(
            self._window,
            question.format(titles="\n".join(titles)),
            buttons.Open | buttons.Discard | buttons.Cancel,
        )
        return None if answer == buttons.Cancel else answer == buttons.Open

    def _write(self, session: Session, path: Path) -> bool:
        try:
            session.save(path.resolve())
        except files.LongHistory as refusal:
            return self._drop_history(session, refusal) and self._write(session, path)
        except Refusal as refusal:
            complain(self._window, refusal)
            return False
        preferences.remember_file(path.resolve())
        return True

    def _drop_history(self, session: Session, refusal: files.LongHistory) -> bool:
        buttons = QMessageBox.StandardButton
        question = self.tr(
            "{cause}\n\nSave it without the run’s history? The present weights become the starting ones, "
            "and the curve begins again. Undo brings the history back."
        ).format(cause=say(refusal.message))
        wanted = _ask(self._window, question, buttons.Save | buttons.Cancel) == buttons.Save
        return wanted and session.edit(self.tr("Start from here"), lambda run: run.start_from_here())
