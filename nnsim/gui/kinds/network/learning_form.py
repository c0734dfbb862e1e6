"""The set-up panel's Learning section."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from nnsim.app.translation import say
from nnsim.engine.network import editing
from nnsim.engine.network.settings import WHOLE_TABLE, Settings
from nnsim.gui.kinds.network.captions import BATCHES, CHOICES, FIELDS, TIPS, batch_kind, said
from nnsim.gui.kinds.network.edits import NetworkEdits
from nnsim.gui.widgets.controls import Choice, NumberField, Tick
from nnsim.gui.widgets.forms import Form
from nnsim.gui.widgets.layouts import column, heading

USUAL_BATCH = 10
MAIN_FIELDS = (
    "method",
    "batch",
    "rate",
    "weight_range",
    "temperature",
    "population",
    "error_bound",
    "epoch_limit",
)


class LearningForm(QWidget):
    """`controls` are keyed by their field of Settings. `extras` holds the rows that belong under More."""

    def __init__(self, edits: NetworkEdits) -> None:
        super().__init__()
        self._edits = edits
        self.controls: dict[str, Any] = {}
        self._forms: dict[str, Form] = {}
        main, self.extras = Form(), Form()
        self.update_choice = Choice(said(BATCHES))
        self.update_choice.chosen.connect(self._choose_batch)
        for field, tip in TIPS.items():
            self._add(main if field in MAIN_FIELDS else self.extras, field, say(tip))
            if field == "method":
                main.add(
                    self.tr("Update"),
                    self.update_choice,
                    self.tr("How many samples are seen before the weights change"),
                )
        self._main = main
        self.setLayout(column(heading(self.tr("Learning")), main, spacing=4))

    def refresh(self) -> None:
        settings = self._edits.state.settings
        method, kind = settings.method, batch_kind(settings.batch)
        in_batches = not settings.needs_whole_table
        applies = {
            "batch": in_batches and kind == "mini",
            "rate": in_batches,
            "weight_range": settings.searches,
            "temperature": method == "annealing",
            "cooling": method == "annealing",
            "population": method == "genetic",
            "error_bound": settings.stops_at_bound,
            "patience": len(self._edits.state.samples.validation) > 0,
            "momentum": method == "descent",
            "decay": settings.by_slopes,
            "loss": method not in ("perceptron", "levenberg"),
            "shuffled": in_batches and kind != "whole",
        }
        for field, control in self.controls.items():
            control.show_value(getattr(settings, field))
            self._forms[field].show_row(control, applies.get(field, True))
        self.update_choice.show_value(kind)
        self._main.show_row(self.update_choice, in_batches)

    def _add(self, form: Form, field: str, tip: str) -> None:
        usual = getattr(Settings(), field)
        control: Choice | Tick | NumberField
        if isinstance(usual, str):
            control = Choice(said(CHOICES[field]))
        else:
            control = (
                Tick(say(FIELDS[field]))
                if isinstance(usual, bool)
                else NumberField(whole=isinstance(usual, int))
            )
        self.controls[field], self._forms[field] = control, form
        form.add("" if isinstance(control, Tick) else say(FIELDS[field]), control, tip)
        control.chosen.connect(partial(self._set, field))
        if isinstance(control, NumberField):
            control.refused.connect(self._edits.session.refused)

    def _set(self, field: str, value: Any) -> None:
        if field == "method":
            self._edits.change(self.tr("Change method"), partial(editing.set_method, method=value))
        elif field == "loss":
            self._edits.change(self.tr("Change error"), partial(editing.set_loss, loss=value))
        elif field in ("start", "seed"):
            self._edits.set_start(**{field: value})
        else:
            self._edits.configure(**{field: value})

    def _choose_batch(self, kind: str) -> None:
        mini = max(2, min(USUAL_BATCH, len(self._edits.state.samples.training) // 2))
        self._edits.configure(batch={"sample": 1, "mini": mini, "whole": WHOLE_TABLE}[kind])
