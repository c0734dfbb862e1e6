"""What the data form and the data views share: the studies, the rows in focus, and taking results away."""

from collections.abc import Hashable
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication

from nnsim.app.translation import say
from nnsim.data.learning.dataset import Dataset
from nnsim.data.learning.scores import Score, scores_of
from nnsim.data.tables.remarks import remarks_on
from nnsim.data.tables.table import Table
from nnsim.data.tables.targets import Target
from nnsim.engine.core.arrays import Floats, Indexes
from nnsim.engine.network.experiment import NetworkExperiment
from nnsim.engine.network.state import State
from nnsim.gui.kinds.network.data.importer import TableImporter
from nnsim.gui.kinds.network.data.rows import RowField
from nnsim.gui.kinds.network.data.study import BackgroundStudy
from nnsim.gui.kinds.network.inspection import NetworkInspection
from nnsim.gui.widgets.commands import SEPARATOR, Command, Menu
from nnsim.gui.widgets.notices import Notice
from nnsim.gui.workbench.workbench import Workbench
from nnsim.studies import evaluation, prediction_files, report, second_file
from nnsim.studies.evaluation import Predictions, data_of

OUTSIDE_MARK = "↗"


def _design(state: State) -> Hashable:
    data = data_of(state)
    return data.table, data.plan, state.settings, state.network.wiring


def _design_and_questions(state: State) -> Hashable:
    return _design(state), data_of(state).second


class DatasetController(QObject):
    folds_wanted = Signal()

    def __init__(self, workbench: Workbench[NetworkExperiment], inspection: NetworkInspection) -> None:
        super().__init__(workbench)
        self.workbench, self.session, self.inspection = workbench, workbench.session, inspection
        self.importer = TableImporter(workbench)
        self.folding = BackgroundStudy(workbench, evaluation.cross_validate, _design)
        self.predicting = BackgroundStudy(workbench, evaluation.predict, _design_and_questions)
        self.seeding = BackgroundStudy(
            workbench, partial(evaluation.predict, other_seeds=evaluation.OTHER_SEEDS), _design_and_questions
        )
        self.ranking = BackgroundStudy(
            workbench, evaluation.rank_inputs, lambda state: (data_of(state).table, state.network)
        )
        self.rival = BackgroundStudy(
            workbench, evaluation.linear_rival, lambda state: (data_of(state).table, data_of(state).plan)
        )
        self._target_rank = 0
        self.focus: tuple[str, Indexes] | None = None  # what a few rows have in common, and the rows
        self._sent: tuple[Table, int, object] | None = None
        self.importer.view_wanted.connect(self.bring)
        self.session.edited.connect(self._unfocus)
        self.session.changed.connect(self._drop_stale_work)
        workbench.player.started.connect(self._unfocus)

    @property
    def state(self) -> State:
        return self.session.experiment.state

    @property
    def data(self) -> Dataset:
        return data_of(self.state)

    @property
    def rested(self) -> bool:
        """Whether a run has come to its end, which is when its results are wanted."""
        return self.session.experiment.finished and not self.workbench.player.busy

    @property
    def predictions(self) -> Predictions | None:
        return self.seeding.result or self.predicting.result

    @property
    def target_rank(self) -> int:
        """Of several targets, the one whose score and outputs are on show."""
        return self._target_rank if self._target_rank < len(self.data.table.targets) else 0

    @property
    def target(self) -> Target:
        return self.data.table.targets[self.target_rank]

    def show_target(self, rank: int) -> None:
        self._target_rank, self.focus = rank, None
        self.workbench.refresh(at_once=True)

    def test_scores(self) -> list[Score]:
        """One for each target, or none without test rows."""
        data, network = self.data, self.inspection.snapshot.network
        return scores_of(network, data, data.testing, self.rival.result) if len(data.testing) else []

    def marked(self) -> list[Score]:
        predictions = self.predictions
        return second_file.mark(self.data, predictions) if predictions else []

    # Rows

    @property
    def rows(self) -> Indexes:
        return self.focus[1] if self.focus else np.arange(len(self.data.table))

    def focus_on(self, caption: str, rows: Indexes) -> None:
        self.workbench.player.pause()
        self.focus = caption, rows
        if len(rows):
            self.send(int(rows[0]))
        self.workbench.refresh(at_once=True)

    def show_all_rows(self) -> None:
        self._unfocus()
        self.workbench.refresh(at_once=True)

    def send(self, row: int, table: Table | None = None) -> None:
        """Through the animated diagram."""
        data = self.data
        table = data.table if table is None else table
        if table is data.table and (sample := data.sample_of(row)) is not None:
            self.inspection.look_at(sample, send=True)
        else:
            inputs = data.inputs_of(table, row)
            self._sent = table, row, inputs
            self.inspection.look_at(inputs=inputs, send=True)

    def send_next(self) -> None:
        """Test rows, if there are any, since they show what the network has really learnt."""
        samples, now = self.state.samples, self.inspection.row
        choice = samples.testing if len(samples.testing) else samples.training
        if len(choice):
            following = 0 if now is None else np.searchsorted(choice, now, side="right") % len(choice)
            self.inspection.look_at(int(choice[following]), send=True)

    def current_row(self, table: Table) -> int | None:
        """The row of `table` that is in the diagram."""
        sample = self.inspection.snapshot.row
        if sample is not None:
            return int(self.data.rows[sample]) if table is self.data.table else None
        sent = self._sent
        return sent[1] if sent and sent[0] is table and sent[2] is self.inspection.inputs else None

    def output_field(self, rank: int | None = None) -> RowField:
        """For the target of this rank, or else the one on show."""
        targets, title = self.data.table.targets, self.tr("output")
        if rank is not None and len(targets) > 1:
            title = self.tr("output: {name}").format(name=targets[rank].name)
        rank = self.target_rank if rank is None else rank
        tip = self.tr(
            "What the network in the diagram says now. {mark} marks a row outside the training range."
        )
        return RowField(
            title,
            partial(self._output, rank),
            partial(self._output_tone, rank),
            tip=tip.format(mark=OUTSIDE_MARK),
        )

    def use_field(self) -> RowField:
        return RowField(self.tr("use"), self._use, lambda _row: "muted")

    def _answer(self, rank: int, inputs: Floats) -> float:
        return self.data.preparation.answers(self.inspection.snapshot.network.predict(inputs[:, None]))[rank][
            0
        ]

    def _output(self, rank: int, row: int) -> str:
        if not self._holds(row, rank):
            return ""
        data = self.data
        inputs = data.inputs_of(data.table, row)
        text = data.preparation.targets[rank].written(self._answer(rank, inputs), 4)
        return f"{text} {OUTSIDE_MARK}" if data.outside(inputs).any() else text

    def _output_tone(self, rank: int, row: int) -> str:
        if not self._holds(row, rank):
            return "ink"
        table = self.data.table
        known = table.targets[rank].classes and table.labelled[row]
        wrong = (
            known and self._answer(rank, self.data.inputs_of(table, row)) != table.targets[rank].values[row]
        )
        return "negative_text" if wrong else "ink"

    def _use(self, row: int) -> str:
        if not self._holds(row):
            return ""
        data = self.data
        if (sample := data.sample_of(row)) is None:
            return self.tr("predict")
        if data.validating is not None and data.validating[sample]:
            return self.tr("validate")
        return self.tr("test") if data.held_out[sample] else self.tr("train")

    def _holds(self, row: int, rank: int = -1) -> bool:
        """A hidden table may still ask about data that has been replaced."""
        return (
            self.state.samples.imported and row < len(self.data.table) and rank < len(self.data.table.targets)
        )

    # Commands

    def bring(self, view: str) -> None:
        self.workbench.views.bring(view)
        if view == "score":
            self.folds_wanted.emit()
        elif view == "predict":
            self.predicting.start()
        self.workbench.refresh(at_once=True)

    def copy_report(self) -> None:
        data = self.data
        scores = [*self.test_scores(), *(self.folding.result or ())]
        remarks = [
            each.message
            for each in (*(data.reading.remarks if data.reading else ()), *remarks_on(data.table))
        ]
        remarks += filter(None, [self.predictions and report.outside_range(self.predictions)])
        QApplication.clipboard().setText(
            "\n".join(map(say, report.report(self.state, scores, self.marked(), remarks)))
        )
        self.workbench.notices.tell(Notice(self.tr("The report is on the clipboard."), "good"))

    def export_predictions(self) -> None:
        predictions = self.predictions
        assert predictions is not None
        answers, name = (
            self.data.answers,
            self.tr("{name} predictions").format(name=Path(predictions.table.name).stem),
        )
        path = self.workbench.ask_to_export(
            self.tr("Export predictions"), name, list(prediction_files.WRITERS)
        )
        if path:
            self.workbench.export(
                path, lambda: prediction_files.predictions_file(predictions, answers, path.suffix)
            )

    def menu(self) -> Menu:
        importer = self.importer

        def imported() -> bool:
            return self.state.samples.imported and not importer.preview

        def targeted() -> bool:
            return imported() and bool(self.data.preparation.targets)

        def asked() -> bool:
            return targeted() and len(self.data.questions[1]) > 0

        return Menu(
            self.tr("&Data"),
            [
                Command(self.tr("Open data…"), importer.ask_for_file, "Ctrl+I"),
                Command(self.tr("Columns…"), importer.show_columns, enabled=imported),
                SEPARATOR,
                Command(self.tr("Cross-validate"), partial(self.bring, "score"), enabled=targeted),
                Command(self.tr("Rank the inputs"), partial(self.bring, "inputs"), enabled=targeted),
                SEPARATOR,
                Command(self.tr("Predict"), partial(self.bring, "predict"), enabled=asked),
                Command(self.tr("Predict another file…"), importer.ask_for_file, enabled=targeted),
                Command(
                    self.tr("Forget the second file"),
                    importer.forget_second,
                    enabled=lambda: imported() and self.data.second is not None,
                ),
                Command(self.tr("Score against answers…"), importer.ask_for_answers, enabled=asked),
                Command(
                    self.tr("Export predictions…"),
                    self.export_predictions,
                    enabled=lambda: bool(self.predictions),
                ),
                SEPARATOR,
                Command(self.tr("Copy a report"), self.copy_report, enabled=targeted),
            ],
        )

    def _unfocus(self) -> None:
        self.focus = None

    def _drop_stale_work(self) -> None:
        for study in (self.folding, self.predicting, self.seeding, self.ranking, self.rival):
            study.drop_if_stale()
