"""Keeps a copy of each tab's unsaved work, and offers it back after a kill."""

import copy
import shutil
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from nnsim.documents import rescue
from nnsim.documents.document import Document
from nnsim.engine.messages import QT_TRANSLATE_NOOP, Refusal
from nnsim.gui.shell import preferences
from nnsim.gui.shell.session import Session

DELAY_MILLISECONDS = 2_000
# A large document is copied less often, so that copying takes no more than this share of the time.
TIME_SHARE = 0.05


def _lock(folder: Path) -> QLockFile | None:
    """None while the program that owns `folder` is still running."""
    lock = QLockFile(str(folder / "lock"))
    lock.setStaleLockTime(0)
    return lock if lock.tryLock(0) else None


class Autosaver(QObject):
    failed = Signal(object)  # a Message

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._root = preferences.data_folder() / "unsaved"
        self._folder = self._root / uuid4().hex
        self._own_lock: QLockFile | None = None
        self._names: dict[Session, str] = {}
        self._stale: set[Session] = set()
        self._writer = ThreadPoolExecutor(max_workers=1)
        self._writing: Future[None] | None = None
        self._seconds = 0.0
        self._complained = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.flush)
        # Folders of windows that were killed. Holding their locks keeps a second copy from offering them too.
        self._orphans = {folder: lock for folder in sorted(self._root.glob("*/")) if (lock := _lock(folder))}

    def watch(self, session: Session) -> None:
        self._names[session] = f"{time.time_ns()}"
        session.touched.connect(self._note_change)

    def release(self, session: Session) -> None:
        self._stale.discard(session)
        self._writer.submit(rescue.forget, self._folder, self._names.pop(session))

    def flush(self, wait: bool = False) -> None:
        """Experiments are cheap to copy, so the slow part is done in a thread."""
        if self._writing and not self._writing.done() and not wait:
            self._timer.start(DELAY_MILLISECONDS)
            return
        work = [
            (self._names[each], _snapshot(each) if each.modified else None, each.path) for each in self._stale
        ]
        self._stale.clear()
        self._writing = self._writer.submit(self._write, work)
        if wait:
            self._writing.result()

    def close(self) -> None:
        """The window is closing properly, with every tab saved or knowingly discarded."""
        self._timer.stop()
        self._stale.clear()
        self._writer.submit(self._remove_own).result()

    def orphaned(self) -> list[tuple[Path, str]]:
        return [(folder, name) for folder in self._orphans for name in rescue.names_in(folder)]

    def settle_orphans(self, dealt_with: list[tuple[Path, str]]) -> None:
        """Delete those copies. Any others will be offered again next time."""
        for folder, name in dealt_with:
            rescue.forget(folder, name)
        for folder, lock in self._orphans.items():
            lock.unlock()
            if not rescue.names_in(folder):
                shutil.rmtree(folder, ignore_errors=True)
        self._orphans = {}

    def _note_change(self, session: Session) -> None:
        self._stale.add(session)
        if not self._timer.isActive():
            self._timer.start(max(DELAY_MILLISECONDS, round(1000 * self._seconds / TIME_SHARE)))

    def _write(self, work: list[tuple[str, Document | None, Path | None]]) -> None:
        began = time.perf_counter()
        for name, document, original in work:
            try:
                if document is None:
                    rescue.forget(self._folder, name)
                    continue
                self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._own_lock = self._own_lock or _lock(self._folder)
                rescue.keep(self._folder, name, document, original)
            except (OSError, Refusal) as error:
                self._complain(error)
        self._seconds = time.perf_counter() - began

    def _complain(self, error: OSError | Refusal) -> None:
        if not self._complained:
            self._complained = True
            message = QT_TRANSLATE_NOOP(
                "Autosave", "No safety copy could be kept, so save your work soon. {cause}"
            )
            with suppress(RuntimeError):  # The window may have gone meanwhile.
                self.failed.emit(
                    message.format(cause=error.message if isinstance(error, Refusal) else error.strerror)
                )

    def _remove_own(self) -> None:
        for name in rescue.names_in(self._folder):
            rescue.forget(self._folder, name)
        if self._own_lock:
            self._own_lock.unlock()
        shutil.rmtree(self._folder, ignore_errors=True)


def _snapshot(session: Session) -> Document:
    document = session.document
    return Document(document.experiment.copy(), document.about, copy.copy(document.viewing))
