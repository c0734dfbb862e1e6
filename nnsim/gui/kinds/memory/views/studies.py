"""The two experiments: recall against noise, and recall against the number of patterns."""

import html
from functools import partial

import pyqtgraph as pg
from PySide6.QtCore import Qt

from nnsim.app.translation import say
from nnsim.data.spreadsheets import as_csv
from nnsim.engine.core.messages import QT_TRANSLATE_NOOP
from nnsim.engine.hopfield import studies
from nnsim.engine.hopfield.settings import RULES
from nnsim.engine.hopfield.studies import Study
from nnsim.gui.kinds.memory.controller import MemoryController
from nnsim.gui.widgets.controls import text_button
from nnsim.gui.widgets.job_bar import JobBar
from nnsim.gui.widgets.layouts import STRETCH, column, label, panel, row
from nnsim.gui.widgets.plots.plot import Plot, pen
from nnsim.gui.widgets.theme import font, px, theme
from nnsim.gui.widgets.views import View
from nnsim.gui.workbench.workbench import Workbench

SYMBOLS = ("o", "s", "t1", "d", "t", "p", "star")
GLYPHS = "●■▲◆▼⬟★"


class StudyView(View):
    """Of many series, the plot shows the first few; the export has them all."""

    key = ""

    def __init__(self, workbench: Workbench, controller: MemoryController, about: str, x_name: str) -> None:
        super().__init__()
        self._workbench, self._edits, self._about = workbench, controller.edits, about
        self._shown: Study | None = None
        self.job = controller.studies.jobs[self.key]
        self.job_bar = JobBar(self.job)
        self.run_button = text_button(
            self.tr("Measure"), partial(controller.perform, f"measure_{self.key}"), about
        )
        self.export_button = text_button(self.tr("Export CSV…"), self._export)
        self._buttons = panel(row(self.run_button, self.export_button, STRETCH))
        self.job.changed.connect(self._follow_job)
        self.legend = label(about, "muted", 13.5, wrap=True)
        self.legend.setTextFormat(Qt.TextFormat.RichText)
        self.plot = Plot()
        self.plot.setAccessibleName(self.tr("Recall"))
        self.plot.name_axes(x_name, self.tr("recall, %"))
        self.plot.show_range((0, 50), (0, 100), 0.04)
        self.setLayout(column(self._buttons, self.job_bar, self.legend, (self.plot, 1), spacing=3))
        self._follow_job()

    def draw(self, study: Study) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        study = self._edits.experiment.studies.get(self.key)
        self.export_button.setEnabled(study is not None)
        if study is not self._shown:
            self._shown = study
            self.plot.clear()
            self.legend.setText(self._about)
            if study:
                self.draw(study)

    def draw_series(self, study: Study, x: list[float], names: list[str], note: str) -> None:
        keys = []
        for index, (name, (_, rates), symbol) in enumerate(zip(names, study.series, SYMBOLS, strict=False)):
            colour, y = theme().class_colour(index), [100 * rate for rate in rates]
            self.plot.line(colour).setData(x, y)
            self.plot.dots().setData(x, y, symbol=symbol, size=px(7), pen=None, brush=colour)
            keys.append(f'<span style="color:{colour}">{GLYPHS[index]}</span>&nbsp;{html.escape(name[:16])}')
        self.legend.setText("&nbsp; ".join([*keys, note]))
        self.plot.show_range((0, x[-1]), (0, 100), 0.04)

    def _follow_job(self) -> None:
        self._buttons.setVisible(not self.job.running)

    def _export(self) -> None:
        study = self._edits.experiment.studies[self.key]
        path = self._workbench.ask_to_export(self.tr("Export CSV"), self.key, [".csv"])
        self._workbench.export(
            path, lambda: as_csv(study.rows("noise" if self.key == "noise" else "patterns"))
        )


class NoiseView(StudyView):
    key = "noise"

    def __init__(self, workbench: Workbench, controller: MemoryController) -> None:
        about = say(
            QT_TRANSLATE_NOOP(
                "Studies", "How often each of your memories comes back exactly, as the noise rises."
            )
        )
        super().__init__(workbench, controller, about, say(QT_TRANSLATE_NOOP("Studies", "noise, %")))

    def draw(self, study: Study) -> None:
        note = self.tr("({trials} trials a point)").format(trials=study.trials)
        self.draw_series(study, [100 * share for share in study.x], [name for name, _ in study.series], note)


class CapacityView(StudyView):
    key = "capacity"

    def __init__(self, workbench: Workbench, controller: MemoryController) -> None:
        about = say(
            QT_TRANSLATE_NOOP(
                "Studies", "How often random patterns come back from 10% noise, as more are stored."
            )
        )
        super().__init__(workbench, controller, about, say(QT_TRANSLATE_NOOP("Studies", "patterns stored")))

    def draw(self, study: Study) -> None:
        note = self.tr("(N = {neurons})").format(neurons=study.neurons)
        self.draw_series(study, list(study.x), [say(RULES[rule]) for rule, _ in study.series], note)
        limit = pg.InfiniteLine(studies.HEBB_CAPACITY * study.neurons, pen=pen(theme().muted, dashed=True))
        words = pg.InfLineLabel(
            limit, "0.138 N", position=0.1, color=theme().ink, anchors=[(1, 0.5), (1, 0.5)]
        )
        words.setFont(font(12))
        self.plot.addItem(limit)
