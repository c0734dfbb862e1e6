"""The workbench for a Hopfield memory."""

from PySide6.QtCore import QMimeData, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QSizePolicy, QStackedWidget

from nnsim.engine.feedback.design import Design
from nnsim.engine.feedback.experiment import MemoryExperiment
from nnsim.engine.feedback.explain import explain
from nnsim.engine.feedback.patterns import Shelf
from nnsim.engine.messages import QT_TRANSLATE_NOOP
from nnsim.engine.numerals import significant
from nnsim.gui.canvas.images import paint_pixels
from nnsim.gui.diagram.painting import paint_figure
from nnsim.gui.feedback.advice import Adviser
from nnsim.gui.feedback.easel import Easel
from nnsim.gui.feedback.edits import Edits
from nnsim.gui.feedback.focus import Focus, MemorySession
from nnsim.gui.feedback.menus import Commands
from nnsim.gui.feedback.setup import Setup
from nnsim.gui.feedback.shelf import ShelfPanel
from nnsim.gui.feedback.small.diagram import thumbnail
from nnsim.gui.feedback.small.stage import SmallBar, SmallStage
from nnsim.gui.feedback.sources import Sources
from nnsim.gui.feedback.views.likeness import LikenessView, LookupView
from nnsim.gui.feedback.views.matrix import MatrixView
from nnsim.gui.feedback.views.studies import CapacityView, NoiseView
from nnsim.gui.feedback.views.weights import StoringView, WeightsView
from nnsim.gui.feedback.views.why import RulesView, WhyView
from nnsim.gui.shell.commands import SEPARATOR, Menu
from nnsim.gui.shell.layouts import column, panel
from nnsim.gui.shell.notices import Notice
from nnsim.gui.shell.wording import say
from nnsim.gui.shell.workbench import StepSize, Workbench

SIZES = {
    "neuron": QT_TRANSLATE_NOOP("MemoryWorkbench", "Neuron"),
    "flip": QT_TRANSLATE_NOOP("MemoryWorkbench", "Flip"),
    "sweep": QT_TRANSLATE_NOOP("MemoryWorkbench", "Sweep"),
}


class MemoryWorkbench(Workbench[MemoryExperiment]):
    def __init__(self, session: MemorySession) -> None:
        super().__init__(session, {key: StepSize(say(caption)) for key, caption in SIZES.items()})
        self.focus = Focus(session, self)
        self.edits = edits = Edits(session, self.player, self.focus)
        self.adviser = Adviser(edits)
        self.sources = Sources(edits, self)
        self.commands = Commands(edits, self.sources)
        self.setup = Setup(edits, self.sources, ShelfPanel(edits, self.adviser, self.commands))
        self.easel = Easel(edits, self.sources, self.commands)
        self.small_bar, self.small = SmallBar(edits), SmallStage(edits)
        self._pages = QStackedWidget()
        self._pages.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        for page in (self.easel, self.small, self.sources.importer):
            self._pages.addWidget(page)
        views = {
            "matrix": (self.tr("Matrix"), MatrixView(edits)),
            "likeness": (self.tr("Likeness"), LikenessView(edits)),
            "weights": (self.tr("Weights"), WeightsView(edits)),
            "why": (self.tr("Why"), WhyView(edits, self.adviser)),
            "storing": (self.tr("Storing"), StoringView(edits)),
            "rules": (self.tr("Rules"), RulesView(edits)),
            "lookup": (self.tr("Lookup"), LookupView(edits)),
            "noise": (self.tr("Noise"), NoiseView(edits)),
            "capacity": (self.tr("Capacity"), CapacityView(edits)),
        }
        self.assemble(
            self.setup,
            panel(column(self.sources.prompt, self.small_bar, (self._pages, 1), spacing=4)),
            views,
            self.setup.shelf,
        )
        self.sources.prompt.toggled.connect(self._make_way_for_prompt)
        self.session.edited.connect(self.sources.prompt.dismiss)
        self.focus.changed.connect(self.refresh)
        self.focus.inspecting.connect(lambda: self.views.bring("why"))
        self.focus.pointed.connect(self._follow_pointer)
        self.adviser.changed.connect(self.refresh)
        self.explanation.card.asked.connect(self.focus.dig)
        self.explanation.went_back.connect(self.focus.back)

    @classmethod
    def blank(cls) -> MemoryExperiment:
        return MemoryExperiment(Design(Shelf.empty((16, 16))))

    @classmethod
    def paint_thumbnail(cls, experiment: MemoryExperiment, painter: QPainter, area: QRectF) -> None:
        if experiment.design.small:
            paint_figure(painter, thumbnail(experiment, area))
        else:
            paint_pixels(painter, experiment.cue.picture, area)

    def menus(self) -> list[Menu]:
        commands = self.commands
        drawing = [*self.easel.pen.commands(), SEPARATOR, *commands.for_drawing(), SEPARATOR]
        return [
            Menu(self.tr("&Draw"), [*drawing, *self.easel.zoom_commands()]),
            Menu(self.tr("&Memory"), [*commands.for_shelf(), SEPARATOR, *commands.for_state()]),
        ]

    def receive(self, content: QMimeData) -> bool:
        return self.sources.receive(content)

    def refresh_stage(self) -> None:
        experiment = self.session.experiment
        self.focus.catch_up()
        self.small_bar.setVisible(experiment.design.small and self.sources.prompt.isHidden())
        if experiment.design.small:
            self.small_bar.refresh()
        if self.sources.importer.arrivals:
            self._bring_stage()
            self._pages.setCurrentWidget(self.sources.importer)
            self.sources.importer.show_for(experiment.shelf.shape)
        elif experiment.design.small and experiment.look != "pixels" and self.focus.editing is None:
            self._pages.setCurrentWidget(self.small)
            self.small.refresh()
        else:
            self._pages.setCurrentWidget(self.easel)
            self.easel.refresh()

    def refresh_details(self) -> None:
        experiment = self.session.experiment
        self.adviser.catch_up(self.easel.cue.drawing)
        self.setup.refresh()
        self.easel.refresh_details()
        self.explanation.explain(
            explain(experiment, self.focus.subject), can_go_back=bool(self.focus.questions)
        )
        if self.sources.importer.arrivals:
            self.notices.stand(
                Notice(self.tr("The right side shows what the network will get. Dark is ink."), "hint")
            )
        elif not self.easel.cue.drawing:
            self.notices.stand(self.adviser.notice())
        self._offer_views()
        edits = tuple(entry.position / experiment.turns for entry in experiment.timeline.log[1:])
        now = experiment.state.position / experiment.turns
        self.timeline.show_run(self.tr("Energy"), self._status(), experiment.curve, now, edits)

    def _offer_views(self) -> None:
        design = self.session.experiment.design
        stored = bool(len(design.shelf))
        applies = {
            "likeness": stored or not design.small,
            "matrix": design.small,
            "weights": stored and not design.small,
            "storing": stored and design.typed is None,
            "capacity": not design.small,
        }
        self.views.offer([key for key in self.views.views if applies.get(key, stored)])

    def _status(self) -> str:
        experiment = self.session.experiment
        design, state = experiment.design, experiment.state
        sweep, turn = divmod(state.position - 1, experiment.turns)
        if not state.position:
            parts = [self.tr("Start")]
        else:
            parts = [self.tr("Sweep {sweep}").format(sweep=sweep + 1)]
            if experiment.turns > 1:
                parts.append(
                    self.tr("update {turn:,} of {turns:,}").format(turn=turn + 1, turns=experiment.turns)
                )
        if design.settings.temperature:
            parts.append(f"T = {significant(design.settings.heat(max(sweep, 0)), 2)}")
        parts.append(
            self.tr("energy {energy}").format(energy=significant(round(design.shown_energy(state.energy), 9)))
        )
        return "  ·  ".join(parts)

    def _follow_pointer(self) -> None:
        if self.views.current == "weights":
            self.views.refresh()

    def _make_way_for_prompt(self, asking: bool) -> None:
        self.easel.tools.setVisible(not asking)
        if asking:
            self._bring_stage()
        self.refresh_stage()

    def _bring_stage(self) -> None:
        if self.session.document.viewing.enlarged:
            self.views.toggle_size()
