"""The inputs, ranked by how much the network leans on them."""

from nnsim.engine.core.numerals import fixed
from nnsim.gui.kinds.network.data.controller import DatasetController
from nnsim.gui.kinds.network.data.views.bars import BarList
from nnsim.gui.widgets.controls import NumberField, text_button
from nnsim.gui.widgets.job_bar import JobBar
from nnsim.gui.widgets.layouts import STRETCH, column, label, row
from nnsim.gui.widgets.theme import px
from nnsim.gui.widgets.views import View

USUAL_FEW = 5


class ImportanceView(View):
    def __init__(self, controller: DatasetController) -> None:
        super().__init__()
        self._controller = controller
        self._wanted = USUAL_FEW
        self._few = 0
        self.caption = label(tone="muted", size=13.5, wrap=True)
        self.bars = BarList(self.tr("Importance"), lambda rise: fixed(rise, 3))
        self.retrain_button = text_button(
            self.tr("Retrain on the best"),
            self._retrain,
            self.tr("Start again with only the inputs at the top"),
        )
        self.count = NumberField(whole=True)
        self.count.setAccessibleName(self.tr("How many inputs to keep"))
        self.retrain_button.setEnabled(False)
        self.count.setFixedWidth(px(44))
        self.count.chosen.connect(self._choose_count)
        self.count.refused.connect(controller.session.refused)
        self.all_button = text_button(
            self.tr("Use all"),
            lambda: controller.importer.revise(self.tr("Use all inputs")),
            self.tr("Start again with every input"),
        )
        buttons = row(self.retrain_button, self.count, STRETCH, self.all_button, spacing=4)
        self.setLayout(
            column(self.caption, (self.bars, 1), JobBar(controller.ranking.job), buttons, spacing=2)
        )

    def refresh(self) -> None:
        controller = self._controller
        if controller.state.epoch and not controller.workbench.player.playing:
            controller.ranking.start_once()
        rises = controller.ranking.result or {}
        self.caption.setText(
            self.tr("How far the error rises when an input is shuffled")
            if rises
            else self.tr("Train the network. When it stops, its inputs are ranked here.")
        )
        self._few = max(1, min(self._wanted, len(rises) - 1)) if rises else self._wanted
        self.bars.show_amounts(
            list(rises), list(rises.values()), max(rises.values(), default=1), range(self._few)
        )
        self.count.show_value(self._few)
        self.retrain_button.setEnabled(len(rises) > 1 and not controller.data.plan.picture)
        self.all_button.setVisible(bool(controller.data.plan.best))

    def _choose_count(self, count: int) -> None:
        self._wanted = max(count, 1)
        self._controller.workbench.refresh(at_once=True)

    def _retrain(self) -> None:
        if rises := self._controller.ranking.result:
            self._controller.importer.revise(self.tr("Keep the best inputs"), best=tuple(rises)[: self._few])
