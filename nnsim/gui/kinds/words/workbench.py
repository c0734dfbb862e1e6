"""Type a fragment, and watch its bits and letters settle on a word."""

from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import get_args

from PySide6.QtCore import QMimeData, QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QWidget

from nnsim.app.session import Session
from nnsim.app.translation import say
from nnsim.data.spreadsheets import as_csv
from nnsim.engine.core.arrays import Floats
from nnsim.engine.hopfield import text
from nnsim.engine.hopfield.explain import Field, Pulls, Weight
from nnsim.engine.hopfield.settings import RULES
from nnsim.engine.words.experiment import WordsExperiment, explain, parse_words, verdict
from nnsim.gui.kinds.words.listing import Listing
from nnsim.gui.widgets.canvas.images import paint_pixels
from nnsim.gui.widgets.commands import Command, Menu
from nnsim.gui.widgets.controls import Choice, NumberField
from nnsim.gui.widgets.forms import Form
from nnsim.gui.widgets.layouts import column, heading, label, panel, row
from nnsim.gui.widgets.letters import Letters
from nnsim.gui.widgets.memory_views import MOST_SHOWN_WEIGHTS, RankingView, WeightMatrixView
from nnsim.gui.widgets.notices import Notice, Offer
from nnsim.gui.widgets.text_field import TextField
from nnsim.gui.widgets.theme import font, theme
from nnsim.gui.workbench.bench import Bench
from nnsim.gui.workbench.step_sizes import RECALL_STEP_SIZES
from nnsim.gui.workbench.workbench import FileExport
from nnsim.studies.lists import TEXT_SUFFIXES, read_words


class WordsWorkbench(Bench[WordsExperiment]):
    def __init__(self, session: Session[WordsExperiment]) -> None:
        super().__init__(session, {key: RECALL_STEP_SIZES[key] for key in ("flip", "neuron", "sweep")})
        self.listing = Listing(session)
        self.field = TextField(self.tr("Cue"), 19)
        self.field.setPlaceholderText(self.tr("Type a part of a word"))
        self.field.setToolTip(self.tr("What you leave out is unknown, and so is a ?. Enter plays."))
        self.field.textEdited.connect(lambda typed: self._type(typed, self.field.gesture))
        self.field.entered.connect(self.player.play)
        self.cue, self.state = Letters(self.tr("Bits of the cue"), pickable=False), Letters(self.tr("State"))
        self.state.picked.connect(lambda neuron: self.ask(Field(neuron)))
        self.reading = label(size=19, bold=True)
        self.reading.setMinimumWidth(1)
        stage = column(
            row(heading(self.tr("Cue")), (self.field, 1)),
            (self.cue, 2),
            row(heading(self.tr("State")), (self.reading, 1)),
            (self.state, 3),
            spacing=3,
        )
        likeness = RankingView(
            self.tr("The state’s overlap with each word: 1 is the same, −1 is its inverse"),
            lambda: (self.experiment.words, self.experiment.shelf.likeness(self.experiment.state.values)),
        )
        weights = WeightMatrixView(
            self.tr("A row and a column for each bit of each letter."),
            lambda: self.experiment.design,
            self._matrix,
            lambda cell: self.ask(Weight(*cell)),
        )
        self.assemble(
            self._build_setup(),
            panel(stage),
            {"likeness": (self.tr("Likeness"), likeness), "weights": (self.tr("Weights"), weights)},
            self.listing,
            {**self.settings, "cue": self.field, "words": self.listing.editor, "state": self.state},
        )

    @classmethod
    def blank(cls) -> WordsExperiment:
        return WordsExperiment()

    @classmethod
    def paint_thumbnail(cls, experiment: WordsExperiment, painter: QPainter, area: QRectF) -> None:
        painter.setFont(font(17, bold=True))
        painter.setPen(QColor(theme().ink))
        painter.drawText(area, Qt.AlignmentFlag.AlignHCenter, f"{experiment.typed[:4]}…")
        paint_pixels(painter, experiment.cue.picture[:, :12], area.adjusted(0, area.height() * 0.38, 0, 0))

    def menus(self) -> list[Menu]:
        commands = [
            Command(self.tr("Type a cue"), self._focus_cue, "T"),
            Command(self.tr("Edit the words"), self.listing.editor.setFocus, "W"),
            Command(
                self.tr("Open a list…"),
                partial(self.ask_for_list, self.tr("Open a list"), TEXT_SUFFIXES, self._open),
            ),
        ]
        return [Menu(self.tr("&Words"), commands)]

    def receive(self, content: QMimeData) -> bool:
        """Words that are pasted or dropped join the list."""
        if content.hasUrls():
            return self.receive_list(content, TEXT_SUFFIXES, self._open)
        if words := parse_words(content.text()):
            self._join(self.tr("Paste words"), words)
        return bool(words)

    def exports(self) -> list[FileExport]:
        return [FileExport(self.tr("Weights as CSV"), ".csv", lambda: as_csv(self._matrix().tolist()))]

    def refresh_stage(self) -> None:
        experiment, subject = self.experiment, self.subject
        cue, letters = experiment.cue.picture, experiment.letters
        self.field.show_value(experiment.typed)
        self.cue.show_text(cue, text.read(cue, experiment.shelf, experiment.typed))
        updated = [] if experiment.finished else experiment.state.updated().tolist()
        marked = [subject.neuron] if isinstance(subject, Field | Pulls) else updated
        self.state.show_text(experiment.picture, letters, marked)
        self.reading.setText(text.joined(letters))

    def refresh_details(self) -> None:
        experiment = self.experiment
        self.listing.refresh()
        self.show_settings({**asdict(experiment.design.settings), "bits": experiment.bits})
        self.show_explanation(explain)
        self.notices.stand(self._notice())
        self.views.offer(["likeness", *["weights"] * (experiment.design.size**2 <= MOST_SHOWN_WEIGHTS)])
        state = experiment.state
        sweep = self.tr("Sweep {sweep}").format(
            sweep=(state.position - 1) // experiment.updates_per_sweep + 1
        )
        now = state.position / experiment.updates_per_sweep
        self.timeline.show_run(self.tr("Energy"), self.status(state.energy, sweep), experiment.curve, now)

    def _build_setup(self) -> QWidget:
        form = Form()
        add = partial(self.add_setting, form)
        tip = self.tr("How words become weights. Hebb fails on words that are alike; projection holds them.")
        add("rule", self.tr("Storage"), Choice({key: say(name) for key, name in RULES.items()}), tip)
        tip = self.tr("The length of each character’s code. Short codes resemble one another by chance.")
        add("bits", self.tr("Bits"), Choice({bits: str(bits) for bits in get_args(text.Bits)}), tip)
        add("seed", self.tr("Seed"), NumberField(whole=True), self.tr("Decides the order of the updates"))
        return panel(column((self.listing, 1), heading(self.tr("Network")), form, spacing=5))

    def _open(self, path: Path) -> None:
        self._join(self.tr("Open a list"), read_words(path))

    def _join(self, name: str, more: list[str]) -> None:
        words = parse_words("\n".join([*self.experiment.words, *more]))
        self.session.edit(name, lambda each: each.set_words(words))

    def _matrix(self) -> Floats:
        return self.experiment.design.network.matrix()

    def _focus_cue(self) -> None:
        self.field.setFocus()
        self.field.selectAll()

    def _type(self, typed: str, gesture: object = None) -> None:
        self.player.pause()
        self.session.edit(self.tr("Type a cue"), lambda each: each.type_cue(typed), gesture)

    def _notice(self) -> Notice:
        experiment = self.experiment
        outcome, length = experiment.outcome, experiment.shelf.shape[0]
        if not experiment.words:
            return Notice(self.tr("Type or paste some words into the list, one to a line."), "hint")
        if len(experiment.words) >= experiment.design.size:
            message = self.tr("{size} neurons are too few to tell {count} words from every other state.")
            message = message.format(size=experiment.design.size, count=len(experiment.words))
            return Notice(message, "warning", self._remedies())
        if outcome and experiment.cue.picture.any():
            fitting, ending = experiment.fitting, say(verdict(experiment))
            if outcome.kind != "memory" or outcome.name(experiment.shelf) not in fitting:
                return Notice(ending, "warning", self._realignment() or self._remedies() * bool(fitting))
            return Notice(ending, "good" if len(fitting) == 1 else "info", self._realignment())
        if lost := experiment.unstable:
            message = self.tr("Not stable: {words}").format(words=", ".join(lost[:3]) + "…" * (len(lost) > 3))
            return Notice(message, "warning", self._remedies())
        if len(experiment.typed.rstrip()) > length:
            message = self.tr("No word is that long, so the network gets only “{cue}”.")
            return Notice(message.format(cue=experiment.typed[:length]))
        return Notice(
            self.tr("Type a fragment or a misspelling and press Enter. Grey bits are unknown."), "hint"
        )

    def _realignment(self) -> tuple[Offer, ...]:
        """The network knows letters only by their places, so a shifted cue is mended in the open."""
        if better := text.realigned(self.experiment.typed, self.experiment.words):
            return (self.offer_to(self.tr("Try “{cue}”").format(cue=better), partial(self._type, better)),)
        return ()

    def _remedies(self) -> tuple[Offer, ...]:
        if self.experiment.design.settings.rule != "projection":
            return (self.offer(self.tr("Use projection"), rule="projection"),)
        bits = 2 * self.experiment.bits
        more = self.offer(self.tr("Use {bits} bits").format(bits=bits), bits=bits)
        return (more,) if bits in get_args(text.Bits) else ()
