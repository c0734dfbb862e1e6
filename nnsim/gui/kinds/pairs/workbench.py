"""Cue either side of a pair, and watch the two pass the signal back and forth."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QSizePolicy, QStackedWidget

from nnsim.data import pictures
from nnsim.data.pictures import PendingPicture
from nnsim.data.spreadsheets import as_csv
from nnsim.engine.bam.bam import LEFT, RIGHT
from nnsim.engine.bam.experiment import Pairs, PairsExperiment, Side
from nnsim.engine.core.arrays import Floats
from nnsim.engine.core.messages import QT_TRANSLATE_NOOP, Refusal
from nnsim.engine.core.pixels import SMALL
from nnsim.engine.core.refs import ValueRef
from nnsim.engine.hopfield.hopfield import ALL
from nnsim.engine.hopfield.patterns import LONGEST_SIDE, Shelf
from nnsim.gui.kinds.pairs.controller import PairsController
from nnsim.gui.kinds.pairs.diagram import LayersView
from nnsim.gui.kinds.pairs.setup import PairSetup
from nnsim.gui.kinds.pairs.stage import PairStage
from nnsim.gui.widgets.action_controls import command_for
from nnsim.gui.widgets.canvas.images import paint_pixels
from nnsim.gui.widgets.canvas.importer import PictureImporter, pasted_picture
from nnsim.gui.widgets.commands import SEPARATOR, Command, Menu
from nnsim.gui.widgets.controls import text_button
from nnsim.gui.widgets.memory_views import MOST_SHOWN_WEIGHTS, RankingView, WeightMatrixView
from nnsim.gui.workbench.workbench import FileExport, Workbench

MOST_EXPORTED = 5_000_000


class PairsWorkbench(Workbench[PairsExperiment]):
    controller: PairsController

    def __init__(self, controller: PairsController) -> None:
        super().__init__(controller)
        self.setup, self.stage = PairSetup(controller), PairStage(controller)
        self.put_buttons = [
            text_button(caption, partial(self._put_picture, side))
            for side, caption in enumerate((self.tr("Put on the left"), self.tr("Put on the right")))
        ]
        self.importer = PictureImporter(self.session.file.pending_pictures, *self.put_buttons)
        self.importer.closed.connect(self.refresh)
        self._pages = QStackedWidget()
        self._pages.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._pages.addWidget(self.stage)
        self._pages.addWidget(self.importer)
        likeness = RankingView(
            self.tr("The overlap of both sides with each pair: 1 is the same"), self._likeness
        )
        weights = WeightMatrixView(
            self.tr("A row for each left neuron, a column for each right."),
            lambda: self.experiment.pairs,
            self._matrix,
            lambda cell: controller.inspection.ask(ValueRef.weight(*cell)),
        )
        views = {
            "likeness": (self.tr("Likeness"), likeness),
            "weights": (self.tr("Weights"), weights),
            "diagram": (self.tr("Diagram"), LayersView(controller)),
        }
        controls = {
            "rule": self.setup.rule,
            "pairs": self.setup.shelf.table,
            "add_pair": self.setup.shelf.add_button,
            "left": self.stage.sides[LEFT].field,
            "right": self.stage.sides[RIGHT].field,
            "noise": self.stage.noise,
        }
        self.assemble(self.setup, self._pages, views, self.setup.shelf, controls)

    @classmethod
    def blank(cls) -> PairsExperiment:
        experiment = PairsExperiment(Pairs((Side(Shelf.empty((16, 16))), Side.of_texts(()))))
        experiment.add_pair()
        return experiment

    @classmethod
    def paint_thumbnail(cls, experiment: PairsExperiment, painter: QPainter, area: QRectF) -> None:
        half = area.height() / 2
        for side, place in enumerate((area.adjusted(0, 0, 0, -half), area.adjusted(0, half, 0, 0))):
            for picture in experiment.pairs.sides[side].shelf.pictures[:1]:
                paint_pixels(painter, picture, place)

    def menus(self) -> list[Menu]:
        commands = [
            command_for(self.controller, "add_pair", "Shift+N"),
            Command(self.tr("Open pictures…"), self._open_pictures),
            SEPARATOR,
            Command(self.tr("Type on the left"), self.stage.sides[LEFT].field.setFocus, "T"),
            Command(self.tr("Type on the right"), self.stage.sides[RIGHT].field.setFocus, "Shift+T"),
        ]
        explain = Command(
            self.tr("Explain one neuron"), partial(self.controller.pen.choose_tool, "point"), "U"
        )
        return [
            Menu(self.tr("&Draw"), [*self.stage.pen.commands()[:-1], explain]),
            Menu(self.tr("&Pairs"), commands),
        ]

    def receive(self, content: QMimeData) -> bool:
        paths = [Path(url.toLocalFile()) for url in content.urls() if url.isLocalFile()]
        if chosen := [path for path in paths if path.suffix.lower() in pictures.READABLE]:
            if all(half.textual for half in self.experiment.pairs.sides):
                return False  # They are left for a new memory.
            self._preview([(path, path.name) for path in chosen])
        elif content.hasImage():
            self._preview([(pasted_picture(content), self.tr("Pasted"))])
        return bool(chosen) or content.hasImage()

    def exports(self) -> list[FileExport]:
        return [FileExport(self.tr("Weights as CSV"), ".csv", lambda: as_csv(self._matrix().tolist()))]

    def refresh_stage(self) -> None:
        sides = self.experiment.pairs.sides
        shapes = [half.shelf.shape for half in sides if not half.textual]
        if self.importer.pending_pictures and shapes:
            for button, half in zip(self.put_buttons, sides, strict=True):
                button.setVisible(not half.textual)
            self.importer.show_for(shapes[0])
            self._pages.setCurrentWidget(self.importer)
        else:
            self._pages.setCurrentWidget(self.stage)
            self.stage.refresh()

    def refresh_details(self) -> None:
        experiment = self.experiment
        self.setup.refresh()
        self.show_explanation()
        self.notices.stand(self.controller.notice())
        left, right = map(len, experiment.state.values)
        applies = {"weights": left * right <= MOST_SHOWN_WEIGHTS, "diagram": max(left, right) <= SMALL}
        self.views.offer([key for key in self.views.captions if applies.get(key, True)])
        passes = self.tr("Pass {number}").format(number=experiment.state.position)
        status = self.energy_status(experiment.measure(experiment.state)[0], passes)
        self.timeline.show_run(self.tr("Energy"), status, experiment.curves["energy"], experiment.time)

    def _likeness(self) -> tuple[list[str], Floats]:
        pairs = self.experiment.pairs
        return list(map(pairs.caption, range(len(pairs)))), self.experiment.likeness()

    def _matrix(self) -> Floats:
        left, right = map(len, self.experiment.state.values)
        if left * right > MOST_EXPORTED:
            message = QT_TRANSLATE_NOOP("Pairs", "The limit is {limit:,} weights, and there are {count:,}.")
            raise Refusal(message, limit=MOST_EXPORTED, count=left * right)
        return self.experiment.pairs.network.block(ALL, ALL)

    def _open_pictures(self) -> None:
        suffixes = " ".join(f"*{each}" for each in pictures.READABLE)
        paths = self.ask_to_import(self.tr("Open pictures"), self.tr("Pictures") + f" ({suffixes})")
        self._preview([(path, path.name) for path in paths])

    def _preview(self, sources: Sequence[tuple[Path | bytes, str]]) -> None:
        if sources and all(half.textual for half in self.experiment.pairs.sides):
            self.session.refused.emit(
                QT_TRANSLATE_NOOP("Pairs", "Both sides hold text. Set one to Pictures first.")
            )
            return
        self.player.pause()
        pending_pictures = []
        for source, name in sources:
            try:
                pending_pictures.append(
                    PendingPicture(Path(name).stem, pictures.read(source, name, LONGEST_SIDE))
                )
            except Refusal as refusal:
                self.session.refused.emit(refusal.message)
        if pending_pictures:
            self.importer.add(pending_pictures)
        self.refresh()

    def _put_picture(self, side: int) -> None:
        """As the cue, or into the pair that is open. Any other pictures wait their turn."""
        arrival = self.importer.current
        picture = arrival.pattern(self.experiment.pairs.sides[side].shelf.shape)
        others = [each for each in self.importer.pending_pictures if each is not arrival]
        self.importer.close_preview()
        self.importer.add(others)
        self.controller.change(self.tr("Put a picture"), lambda each: each.put(side, arrival.name, picture))
