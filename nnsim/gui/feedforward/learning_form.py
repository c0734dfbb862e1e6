"""The set-up panel's Learning section."""

from functools import partial
from typing import Any, TypeVar

from PySide6.QtWidgets import QWidget

from nnsim.engine.feedforward import editing
from nnsim.engine.feedforward.settings import WHOLE_TABLE
from nnsim.gui.feedforward.captions import BATCHES, FIELDS, LOSSES, METHODS, STARTS, batch_kind, said
from nnsim.gui.feedforward.edits import Edits
from nnsim.gui.shell.controls import Choice, NumberField, Tick
from nnsim.gui.shell.forms import Form
from nnsim.gui.shell.layouts import column, heading
from nnsim.gui.shell.wording import say

C = TypeVar("C", Choice, NumberField, Tick)
USUAL_BATCH = 10


class LearningForm(QWidget):
    """`controls` are keyed by their field of Settings. `extras` holds the rows that belong under More."""

    def __init__(self, edits: Edits) -> None:
        super().__init__()
        self._edits = edits
        self.controls: dict[str, Any] = {}
        self._forms: dict[str, Form] = {}
        main, self.extras = Form(), Form()
        self._add(
            main,
            "method",
            Choice(said(METHODS)),
            self.tr(
                "Back-propagation with gradient descent, the perceptron rule, Adam or Levenberg–Marquardt"
            ),
        )
        self.update_choice = main.add(
            self.tr("Update"),
            Choice(said(BATCHES)),
            self.tr("How many samples are seen before the weights change"),
        )
        self.update_choice.chosen.connect(self._choose_batch)
        self._main = main
        self._add(main, "batch", NumberField(whole=True), self.tr("Samples for each update"))
        self._add(
            main, "rate", NumberField(), self.tr("The learning rate: how large a step each update takes")
        )
        self._add(
            main,
            "error_bound",
            NumberField(),
            self.tr("The error bound: stop when the mean error is this low"),
        )
        self._add(
            main,
            "epoch_limit",
            NumberField(whole=True),
            self.tr("The epoch limit: stop after this many passes through the table"),
        )
        more = self.extras
        self._add(
            more,
            "momentum",
            NumberField(),
            self.tr("α: the share of the last change that is added to the next"),
        )
        self._add(
            more,
            "decay",
            NumberField(),
            self.tr("Weight decay pulls each weight towards 0, which smooths the fit"),
        )
        self._add(
            more, "loss", Choice(said(LOSSES)), self.tr("How a miss is scored. Cross-entropy suits classes.")
        )
        self._add(
            more,
            "start",
            Choice(said(STARTS)),
            self.tr("How starting weights are drawn. Choosing draws them again."),
        )
        self._add(
            more,
            "seed",
            NumberField(whole=True),
            self.tr("The same seed gives the same starting weights and order"),
        )
        self._add(
            more,
            "shuffled",
            Tick(say(FIELDS["shuffled"])),
            self.tr("Take the rows in a new order in each epoch"),
        )
        self.setLayout(column(heading(self.tr("Learning")), main, spacing=4))

    def refresh(self) -> None:
        settings = self._edits.state.settings
        method, kind = settings.method, batch_kind(settings.batch)
        applies = {
            "batch": method != "levenberg" and kind == "mini",
            "rate": method != "levenberg",
            "momentum": method == "descent",
            "decay": method != "perceptron",
            "loss": method in ("descent", "adam"),
            "shuffled": method != "levenberg" and kind != "whole",
        }
        for field, control in self.controls.items():
            control.show_value(getattr(settings, field))
            self._forms[field].show_row(control, applies.get(field, True))
        self.update_choice.show_value(kind)
        self._main.show_row(self.update_choice, method != "levenberg")

    def _add(self, form: Form, field: str, control: C, tip: str) -> None:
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
