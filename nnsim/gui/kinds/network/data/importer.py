"""Bringing files into the network workbench, and every later change to the data that came from them."""

from collections.abc import Callable
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import structs
from PySide6.QtCore import QMimeData, QObject, Signal

from nnsim.app.jobs import Job
from nnsim.data import pictures
from nnsim.data.learning.dataset import Dataset
from nnsim.data.learning.plan import Plan
from nnsim.data.learning.split_choice import SplitChoice
from nnsim.data.tables.draft import Draft
from nnsim.data.tables.layout import Layout
from nnsim.data.tables.reading import Reading, read
from nnsim.data.tables.source import SUFFIXES, Source
from nnsim.data.tables.table import Table
from nnsim.documents.document import About
from nnsim.engine.core.messages import Refusal
from nnsim.engine.network.experiment import NetworkExperiment
from nnsim.engine.network.state import State
from nnsim.gui.kinds.network.data.preview import Preview
from nnsim.gui.widgets.notices import Notice
from nnsim.gui.workbench.workbench import Workbench
from nnsim.studies import proposal, second_file
from nnsim.studies.evaluation import data_of

OPENING_CONTROL = "open_data"
BRISK = 50  # about sixty epochs a second


def _with_reading(state: State, reading: Reading | None) -> State:
    return replace(state, samples=replace(data_of(state), reading=reading))


class TableImporter(QObject):
    view_wanted = Signal(str)

    def __init__(self, workbench: Workbench[NetworkExperiment]) -> None:
        super().__init__(workbench)
        self._workbench, self._session = workbench, workbench.session
        self.preview: Preview | None = None
        self.job = Job(self)
        self.job.refused.connect(self._session.refused)
        self._session.edited.connect(self.job.cancel)

    @property
    def data(self) -> Dataset | None:
        samples = self._session.experiment.state.samples
        return samples if isinstance(samples, Dataset) else None

    @property
    def at_stake(self) -> str:
        """What to ask before closing, if the preview holds work."""
        if not self.preview or not self.preview.draft.has_work:
            return ""
        question = self.tr("Your changes to “{name}” have not been imported yet. Discard them?")
        return question.format(name=self.preview.title.text())

    def resume(self) -> None:
        if draft := self._session.document.draft:
            self._show(draft)

    def receive(self, content: QMimeData) -> bool:
        """A file is left for a new tab if this one is about something else, or has work in its preview."""
        if not content.hasUrls():
            is_table = content.text().strip().count("\n") > 0
            if is_table:
                self._open(lambda: Source(self.tr("Pasted data"), content.text().encode(errors="replace")))
            return is_table
        paths = [Path(url.toLocalFile()) for url in content.urls() if url.isLocalFile()]
        tables = [path for path in paths if path.suffix.lower() in (*SUFFIXES, "")]
        session = self._session
        occupied = session.path is not None or session.modified or bool(session.document.about.guide)
        if not tables or self.at_stake or (occupied and self.data is None):
            return False
        self._open(partial(Source.at, tables[0]))
        if len(paths) > 1 and self.preview:
            self.preview.notices.tell(Notice(self.tr("One file is read at a time: this is the first.")))
        return True

    def ask_for_file(self) -> None:
        path = self._ask(self.tr("Open data")) if self._is_free() else None
        if path and path.suffix.lower() in pictures.READABLE:
            self._session.open_requested.emit([path])
        elif path:
            self._open(partial(Source.at, path))

    def ask_for_answers(self) -> None:
        def take(reading: Reading) -> None:
            assert self.data is not None
            self._swap(self.tr("Add answers"), second_file.with_answers(self.data, reading.table))

        if path := self._ask(self.tr("Open the answers")):
            self._attempt(
                lambda: self.job.start(
                    read(Source.at(path), Layout()), lambda found: self._attempt(partial(take, found))
                )
            )

    def forget_second(self) -> None:
        assert self.data is not None
        self._swap(self.tr("Forget the second file"), self.data.asking(None))

    def show_columns(self) -> None:
        if (data := self.data) is not None:
            wishes = {**asdict(data.plan), "best": ()}
            if SplitChoice.of(data.plan) == data.fitting_splits[0]:  # It then follows any change of columns.
                del wishes["split"], wishes["split_by"]
            self._show(Draft.revisiting(data.table, data.reading, wishes))

    def revise(self, name: str, table: Table | None = None, gesture: object = None, **changes: Any) -> None:
        """Inputs that were chosen by their importance are forgotten, since new test rows had a say in it."""
        data, state = self.data, self._session.experiment.state
        assert data is not None

        def begin() -> None:
            plan = replace(data.plan, **{"best": (), **changes})
            work = proposal.revise(state, data.table if table is None else table, plan)
            self.job.start(work, partial(self._adopt, name, gesture))

        self._workbench.player.pause()
        self._attempt(begin)

    def set_folds(self, folds: int) -> None:
        data = self.data
        assert data is not None
        name = self.tr("Change folds")
        self._attempt(lambda: self._swap(name, replace(data, plan=replace(data.plan, folds=folds))))

    def _ask(self, title: str) -> Path | None:
        tables = (
            self.tr("Tables and sequences") + f" (*{' *'.join(SUFFIXES)});;" + self.tr("All files") + " (*)"
        )
        return next(iter(self._workbench.ask_to_import(title, tables)), None)

    def _attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except Refusal as refusal:
            (self.preview.refuse if self.preview else self._session.refused.emit)(refusal.message)

    def _open(self, fetch: Callable[[], Source]) -> None:
        if self._is_free():
            self._attempt(lambda: self._show(Draft(fetch())))

    def _is_free(self) -> bool:
        if self.preview and self.at_stake:
            text = self.tr("Import or cancel this table first, so that your changes are not lost.")
            self.preview.notices.tell(Notice(text))
        return not self.at_stake

    def _show(self, draft: Draft) -> None:
        self._workbench.player.pause()
        self._close_preview()
        self._session.document.draft = draft
        self.preview = Preview(self._workbench, self.data, draft)
        self.preview.accepted.connect(self._import)
        self.preview.asked.connect(self._predict)
        self.preview.closed.connect(self._forget_preview)
        self.preview.touched.connect(self._touch)

    def _forget_preview(self) -> None:
        self.preview = self._session.document.draft = None
        self._touch()

    def _touch(self) -> None:
        self._session.touched.emit(self._session)

    def _import(self, table: Table, plan: Plan) -> None:
        preview = self.preview
        assert preview is not None
        if preview.draft.revising and self.data is not None:
            work = proposal.revise(self._session.experiment.state, table, plan)
            take = partial(self._adopt, self.tr("Change columns"), None)
        else:
            work, take = proposal.propose(table, plan), partial(self._begin)
        preview.job.start(work, lambda state: take(_with_reading(state, preview.draft.reading)))

    def _begin(self, state: State) -> None:
        document = self._session.document
        assert isinstance(state.samples, Dataset)
        document.viewing.step_size, document.viewing.speed = "epoch", BRISK
        document.viewing.view = "score" if state.samples.preparation.targets else "code"
        name, about = self.tr("Import data"), self._about(Path(state.samples.table.name).stem)
        self._session.undo_stack.beginMacro(name)
        self._session.edit_about(name, about)
        self._adopt(name, None, state)
        self._session.undo_stack.endMacro()

    def _about(self, title: str) -> About:
        """A shipped lesson gives way to the data, unless its guide leads to opening a file."""
        session, about = self._session, self._session.document.about
        if not about.guide:
            return structs.replace(about, title={"en": title})
        leads_here = any(step.control == OPENING_CONTROL for step in about.guide)
        return about if leads_here or session.path or session.authoring else About({"en": title})

    def _adopt(self, name: str, gesture: object, state: State) -> None:
        self._close_preview()
        adopted = self._session.edit(name, partial(proposal.adopt, state=state), gesture)
        if adopted and self.data is not None and self.data.plan.best:
            self._workbench.player.play()

    def _predict(self, data: Dataset) -> None:
        self._close_preview()
        if self.data is not None and self.data.inputs is data.inputs:  # Undo may have changed it meanwhile.
            self._swap(self.tr("Add rows to predict"), data)
            self.view_wanted.emit("predict")

    def _swap(self, name: str, data: Dataset) -> None:
        self._session.edit(name, lambda experiment: experiment.swap_samples(data))

    def _close_preview(self) -> None:
        if self.preview:
            self.preview.dismiss()
