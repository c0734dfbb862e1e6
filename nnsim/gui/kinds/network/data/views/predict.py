"""Predictions for the unlabelled rows or for a second file."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from nnsim.app.translation import say
from nnsim.data.learning.scores import Score
from nnsim.engine.core.numerals import significant
from nnsim.gui.kinds.network.data.controller import OUTSIDE_MARK, DatasetController
from nnsim.gui.kinds.network.data.rows import RowField, RowTable
from nnsim.gui.widgets.controls import icon_button, text_button
from nnsim.gui.widgets.escaping import as_tooltip
from nnsim.gui.widgets.job_bar import JobBar
from nnsim.gui.widgets.layouts import STRETCH, column, label, panel, row
from nnsim.gui.widgets.views import View
from nnsim.studies import report
from nnsim.studies.evaluation import Predictions, TargetPredictions


class PredictView(View):
    def __init__(self, controller: DatasetController, seeds_button: QWidget) -> None:
        super().__init__()
        self._controller = controller
        self._shown: tuple[object, ...] = ()
        self._fields: list[RowField] = []
        self.headline = label(size=14.5, bold=True, wrap=True)
        self.caution = label(tone="muted", size=13.5, wrap=True)
        self.table = RowTable(self.tr("Predictions"))
        self.table.verticalHeader().hide()
        self.table.picked.connect(lambda row: controller.send(row, controller.data.questions[0]))
        self._invitation = label(tone="muted", size=14, wrap=True)
        self._invitation.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.predict_button = text_button(self.tr("Predict"), controller.predicting.start)
        self._waiting = panel(
            column(STRETCH, self._invitation, row(STRETCH, self.predict_button, STRETCH), STRETCH)
        )
        self.seeds_button = seeds_button
        self.answers_button = text_button(
            self.tr("Answers…"),
            controller.answers_wanted.emit,
            self.tr("Score the predictions against a file of answers"),
        )
        self.export_button = text_button(
            self.tr("Export…"),
            controller.export_wanted.emit,
            self.tr("Save the predictions as CSV or as an Excel workbook"),
        )
        self.file_button = icon_button(
            "folder-open-outline", self.tr("Predict another file…"), controller.file_wanted.emit, 18
        )
        buttons = row(self.seeds_button, self.answers_button, self.export_button, STRETCH, spacing=4)
        jobs = (JobBar(study.job) for study in (controller.predicting, controller.seeding))
        top = row((self.headline, 1), self.file_button, spacing=2)
        self.setLayout(
            column(top, (self.table, 1), (self._waiting, 1), self.caution, *jobs, buttons, spacing=2)
        )

    def refresh(self) -> None:
        controller, (table, rows) = self._controller, self._controller.data.questions
        if len(rows) and controller.rested:
            controller.predicting.start_once()
        predictions = controller.predictions
        self.table.setVisible(predictions is not None)
        self._waiting.setVisible(predictions is None)
        self.predict_button.setVisible(len(rows) > 0)
        self.answers_button.setEnabled(predictions is not None)
        self.export_button.setEnabled(predictions is not None)
        self.seeds_button.setEnabled(predictions is not None and controller.seeding.result is None)
        refit = self.tr(
            "A new network like this one learns from every labelled row, and then predicts these."
        )
        self.headline.setToolTip(as_tooltip(f"{table.name}\n{refit}"))
        self._invitation.setText(
            refit
            if len(rows)
            else self.tr(
                "Every row has a label. Open or drop a file with the same columns to predict its rows."
            )
        )
        if predictions is None or (predictions, controller.data.answers) != self._shown:
            self._shown, marked = (predictions, controller.data.answers), controller.marked()
            count = self.tr("Rows to predict: {count:,}").format(count=len(rows))
            tallies = [
                say(report.tally(each)) + f" ({each.target[:20]})" * (len(marked) > 1) for each in marked[:3]
            ]
            self.headline.setText("\n".join(tallies) or count)
            outside = int(predictions.outside.any(axis=1).sum()) if predictions else 0
            caution = self.tr("{mark} Rows outside the training range, and so less sure: {count:,}")
            self.caution.setText(caution.format(mark=OUTSIDE_MARK, count=outside))
            self.caution.setVisible(outside > 0)
            self._fields = self._fields_of(predictions, marked) if predictions else []
        self.table.show_rows(rows, self._fields, controller.current_row(table))

    def _fields_of(self, predictions: Predictions, marked: list[Score]) -> list[RowField]:
        table, answers = predictions.table, self._controller.data.answers
        name = table.ids[0].name if table.ids else self.tr("row")
        fields = [RowField(name, table.row_name, lambda _row: "muted")]
        for rank, predicted in enumerate(predictions.answers):
            score = next((each for each in marked if each.target == predicted.target.name), None)
            fields += self._target_fields(predictions, predicted, answers[rank] if answers else (), score)
        if predictions.outside.any():
            causes = _by_row(
                predictions,
                range(len(predictions.rows)),
                lambda rank: ", ".join(predictions.columns_outside(rank)),
            )
            tip = self.tr("The inputs that lie outside the range of the training rows")
            fields.append(RowField(self.tr("outside"), causes, lambda _row: "muted", tip=tip))
        return fields

    def _target_fields(
        self,
        predictions: Predictions,
        predicted: TargetPredictions,
        answers: tuple[str, ...],
        marked: Score | None,
    ) -> list[RowField]:
        target, by_row = predicted.target, partial(_by_row, predictions)
        wrong = (
            set(marked.rows[marked.actual != marked.predicted].tolist())
            if marked and target.classes
            else set()
        )
        value = by_row(predicted.values, target.written)
        mark = by_row(predictions.outside.any(axis=1), lambda outside: f" {OUTSIDE_MARK}" * outside)

        def tone(row: int) -> str:
            return "negative_text" if row in wrong else "positive_text"

        title = target.name if len(predictions.answers) > 1 else self.tr("prediction")
        fields = [RowField(title, lambda row: value(row) + mark(row), tone)]
        if answers:
            truth = by_row(answers, str)
            fields.append(RowField(self.tr("answer"), lambda row: truth(row) + " ✗" * (row in wrong), tone))
        if (agreement := predicted.agreement) is not None and target.classes:
            tip = self.tr("The share of the networks from other seeds that say the same")
            fields.append(RowField(self.tr("agree"), by_row(agreement, "{:.0%}".format), tip=tip))
        elif agreement is not None:
            tip = self.tr("The standard deviation of the predictions from other seeds")
            fields.append(
                RowField(self.tr("spread"), by_row(agreement, lambda value: significant(value, 2)), tip=tip)
            )
        if predicted.confidence is not None:
            tip = self.tr("The network's output for the class that it chose")
            fields.append(RowField(self.tr("sure"), by_row(predicted.confidence, "{:.0%}".format), tip=tip))
        return fields


def _by_row(predictions: Predictions, values: object, write: Callable[..., str]) -> Callable[[int], str]:
    """`values` has an entry for each predicted row. The result takes a row of the table."""
    entries = np.asarray(values, dtype=object)
    return lambda row: write(entries[np.searchsorted(predictions.rows, row)])
