"""The workbench for layered networks."""

from functools import partial

import numpy as np
from PySide6.QtCore import QMimeData, QRectF
from PySide6.QtGui import QPainter

from nnsim.data import problems
from nnsim.engine.feedforward import rewiring
from nnsim.engine.feedforward.experiment import NetworkExperiment
from nnsim.engine.feedforward.explain.answers import explain_step, explain_subject
from nnsim.engine.feedforward.settings import Settings
from nnsim.engine.feedforward.training import State
from nnsim.engine.messages import QT_TRANSLATE_NOOP
from nnsim.gui.feedforward.data_form import DataForm
from nnsim.gui.feedforward.edits import Edits
from nnsim.gui.feedforward.learning_form import LearningForm
from nnsim.gui.feedforward.menus import NetworkMenus
from nnsim.gui.feedforward.reporting import Reporter
from nnsim.gui.feedforward.stage import NetworkStage
from nnsim.gui.feedforward.table import SampleTable
from nnsim.gui.feedforward.thumbnail import paint_thumbnail
from nnsim.gui.feedforward.views.cell import CellView
from nnsim.gui.feedforward.views.cube import CubeView
from nnsim.gui.feedforward.views.curves import CurvesView
from nnsim.gui.feedforward.views.decision import MapView
from nnsim.gui.feedforward.views.fit import FitView
from nnsim.gui.feedforward.views.neuron import NeuronView
from nnsim.gui.feedforward.views.surface import SurfaceView
from nnsim.gui.feedforward.views.weights import WeightsView
from nnsim.gui.feedforward.views.working import WorkingView
from nnsim.gui.feedforward.watch import Watch
from nnsim.gui.shell.commands import Menu
from nnsim.gui.shell.forms import More
from nnsim.gui.shell.layouts import STRETCH, column, panel
from nnsim.gui.shell.session import Session
from nnsim.gui.shell.wording import say
from nnsim.gui.shell.workbench import StepSize, Workbench


class NetworkWorkbench(Workbench[NetworkExperiment]):
    def __init__(self, session: Session[NetworkExperiment]) -> None:
        sizes = {
            "neuron": StepSize(say(QT_TRANSLATE_NOOP("Steps", "Neuron"))),
            "layer": StepSize(say(QT_TRANSLATE_NOOP("Steps", "Layer"))),
            "sample": StepSize(say(QT_TRANSLATE_NOOP("Steps", "Sample")), 4.0),
            "epoch": StepSize(say(QT_TRANSLATE_NOOP("Steps", "Epoch")), 0.5),
        }
        super().__init__(session, sizes)
        self.edits = edits = Edits(session, self)
        self.watch = watch = Watch(session, self.player)
        self.stage = NetworkStage(edits, watch, self.player)
        self.data = DataForm(edits, watch)
        self.learning = LearningForm(edits)
        self.more = More(panel(column(self.learning.extras, self.data.extras, spacing=5)))
        self._reporter = Reporter(edits, watch, self.player)
        self._menus = NetworkMenus(edits, self.stage)
        self._weights = WeightsView(edits, watch)
        self._kept = len(session.experiment.kept)
        views = {
            "map": (self.tr("Map"), MapView(edits, watch, self.player)),
            "fit": (self.tr("Fit"), FitView(edits, watch)),
            "cube": (self.tr("Cube"), CubeView(edits, watch)),
            "neuron": (self.tr("Neuron"), NeuronView(watch)),
            "weights": (self.tr("Weights"), self._weights),
            "cell": (self.tr("Cell"), CellView(watch)),
            "working": (self.tr("Working"), WorkingView(watch)),
            "surface": (self.tr("Surface"), SurfaceView(edits, watch)),
            "curves": (self.tr("Curves"), CurvesView(edits)),
            "table": (self.tr("Table"), SampleTable(edits, watch, numbered=True)),
        }
        self.assemble(
            panel(column(self.data, self.learning, self.more, STRETCH, spacing=4)), self.stage, views
        )
        watch.changed.connect(partial(self.refresh, at_once=True))
        watch.animated.connect(self.refresh_stage)
        self.explanation.card.asked.connect(watch.follow)
        self.explanation.went_back.connect(watch.back)

    @classmethod
    def blank(cls) -> NetworkExperiment:
        settings = Settings()
        network = rewiring.fully_connected([2, 1], ["logsig"], settings)
        return NetworkExperiment(State(network, problems.generate(problems.usual_recipe("and")), settings))

    @classmethod
    def paint_thumbnail(cls, experiment: NetworkExperiment, painter: QPainter, area: QRectF) -> None:
        paint_thumbnail(experiment, painter, area)

    def menus(self) -> list[Menu]:
        return [self._menus.network(), self._menus.textbook()]

    def receive(self, content: QMimeData) -> bool:
        if content.hasUrls() or not content.hasText() or self.views.current != "weights":
            return False
        self._weights.table.paste(content.text())
        return True

    def refresh_stage(self) -> None:
        self.stage.refresh()

    def refresh_details(self) -> None:
        experiment, showing, subject = self.session.experiment, self.watch.showing, self.watch.subject
        self.data.refresh()
        self.learning.refresh()
        explanation = explain_subject(showing, subject) if subject else explain_step(showing)
        self.explanation.explain(explanation, experiment.notation.digits, can_go_back=subject is not None)
        self.notices.stand(self._reporter.notice())
        edits = tuple(entry.time for entry in experiment.timeline.log[1:])
        self.timeline.show_run(
            self.tr("Error"), self._reporter.status(), experiment.curve, experiment.state.time, edits, floor=0
        )
        self.views.offer(self._applicable_views())
        if len(experiment.kept) > self._kept:
            self.views.bring("curves")
        self._kept = len(experiment.kept)

    def _applicable_views(self) -> set[str]:
        state = self.edits.state
        sizes = state.network.wiring.sizes
        applies = {
            "fit": sizes[0] == 1,
            "map": sizes[0] == 2,
            "cube": sizes[0] == 3,
            "cell": sizes[1:] == (1,) and sizes[0] <= 6,
            "surface": len(state.samples.training) > 0 and np.count_nonzero(state.network.wiring.present) > 1,
        }
        return {key for key in self.views.views if applies.get(key, True)}
