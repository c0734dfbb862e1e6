"""The shelf, and the settings of the network."""

from functools import partial
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from nnsim.app.translation import say
from nnsim.engine.hopfield.settings import RULES
from nnsim.gui.kinds.memory.edits import MemoryEdits
from nnsim.gui.kinds.memory.shelf import ShelfPanel
from nnsim.gui.kinds.memory.sources import Sources
from nnsim.gui.widgets.controls import Choice, NumberField, Tick
from nnsim.gui.widgets.forms import Form, More
from nnsim.gui.widgets.layouts import STRETCH, column, heading

C = TypeVar("C", Choice, NumberField, Tick)

GRIDS = ((1, 2), (1, 3), (1, 4), (1, 6), (3, 3), (7, 5), (8, 8), (16, 16), (32, 32), (64, 64), (180, 130))
OTHER = "other"


class Setup(QWidget):
    def __init__(self, edits: MemoryEdits, sources: Sources, shelf: ShelfPanel) -> None:
        super().__init__()
        self._edits, self._sources, self.shelf = edits, sources, shelf
        self.controls: dict[str, Choice | NumberField | Tick] = {}
        self._main, self._extra = Form(), Form()
        tip = self.tr("One neuron for each pixel. Resizing keeps the patterns.")
        self.grid = self._main.add(self.tr("Grid"), Choice({}), tip)
        self.grid.chosen.connect(self._resize)
        self._add_main()
        self._add_extra()
        self.more = More(self._extra)
        self.setLayout(column(shelf, heading(self.tr("Network")), self._main, self.more, STRETCH, spacing=5))

    def _add_main(self) -> None:
        add = partial(self._add, self._main)
        tip = self.tr(
            "How memories become weights. Hebb adds outer products, and fails on memories that are alike. "
            "Projection makes every memory stable. Storkey lies between them."
        )
        self.rule = add("rule", self.tr("Storage"), Choice({}), tip)
        tip = self.tr(
            "Keep the weight from i to j equal to the weight from j to i, which guarantees settling"
        )
        add("symmetric", "", Tick(self.tr("Symmetric weights")), tip)
        updates = {
            "random": self.tr("Random order"),
            "fixed": self.tr("Fixed order"),
            "block": self.tr("In blocks"),
            "parallel": self.tr("All at once"),
        }
        tip = self.tr(
            "Random and fixed order update one neuron at a time (asynchronous). "
            "Blocks and all at once update several from the same old state (synchronous)."
        )
        add("update", self.tr("Update"), Choice(updates), tip)
        add(
            "block",
            self.tr("Block size"),
            NumberField(whole=True),
            self.tr("How many neurons update together"),
        )

    def _add_extra(self) -> None:
        add = partial(self._add, self._extra)
        states = Choice({False: self.tr("+1 and −1"), True: self.tr("1 and 0")})
        add(
            "binary",
            self.tr("States"),
            states,
            self.tr("The same network either way: the thresholds are converted"),
        )
        tip = self.tr("Gives every neuron this θ, for ±1 states. A positive threshold favours paper.")
        self.threshold = self._extra.add(self.tr("Threshold θ"), NumberField(), tip)
        self.threshold.chosen.connect(self._edits.set_all_thresholds)
        self.threshold.refused.connect(self._edits.session.refused)
        ties = Choice({False: self.tr("Keeps"), True: self.tr("Turns on")})
        add("ties_rise", self.tr("Zero field"), ties, self.tr("What a neuron does when the votes cancel"))
        tip = self.tr("Above 0, neurons sometimes go against their field, which can escape a shallow minimum")
        add("temperature", self.tr("Temperature"), NumberField(), tip)
        tip = self.tr("Each sweep multiplies the temperature by this. 1 never cools.")
        add("cooling", self.tr("Cooling"), NumberField(), tip)
        add("limit", self.tr("Sweep limit"), NumberField(whole=True), self.tr("Give up after so many sweeps"))
        add(
            "seed",
            self.tr("Seed"),
            NumberField(whole=True),
            self.tr("Decides the random order and the noise"),
        )
        add("whole", "", Tick(self.tr("Whole numbers")), self.tr("Do not divide Hebb’s weights by N"))

    def _add(self, form: Form, field: str, caption: str, control: C, tip: str) -> C:
        self.controls[field] = form.add(caption, control, tip)
        name = control.text() if isinstance(control, Tick) else caption
        control.chosen.connect(lambda value: self._edits.configure(name, **{field: value}))
        if isinstance(control, NumberField):
            control.refused.connect(self._edits.session.refused)
        return control

    def refresh(self) -> None:
        design = self._edits.experiment.design
        settings, shape = design.settings, design.shelf.shape
        self.shelf.refresh()
        grids = sorted({*GRIDS, shape}, key=lambda each: each[0] * each[1])
        self.grid.set_options(
            {**{each: f"{each[1]} × {each[0]}" for each in grids}, OTHER: self.tr("Other…")}
        )
        self.grid.show_value(shape)
        rules = {key: say(caption) for key, caption in RULES.items()}
        self.rule.set_options({**rules, "manual": self.tr("Typed")} if design.small else rules)
        for field, control in self.controls.items():
            control.show_value(getattr(settings, field))
        self.threshold.show_value(design.thresholds[0])
        self._main.show_row(self.controls["symmetric"], design.small)
        self._main.show_row(self.controls["block"], settings.update == "block")
        self._extra.show_row(self.threshold, not design.small)
        self._extra.show_row(self.controls["cooling"], settings.temperature > 0)
        self._extra.show_row(self.controls["whole"], settings.rule == "hebb")

    def _resize(self, shape: tuple[int, int] | str) -> None:
        if isinstance(shape, str):
            self.refresh()
            self._sources.ask_for_grid()
        else:
            self._edits.resize(shape)
