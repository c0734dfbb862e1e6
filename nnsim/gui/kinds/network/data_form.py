"""The set-up panel's Data section: a problem, its recipe, and the table."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from nnsim.app.translation import say
from nnsim.data.learning.dataset import Dataset
from nnsim.data.problems import PROBLEMS, usual_recipe
from nnsim.engine.core.samples import Recipe
from nnsim.gui.kinds.network.data.controller import DatasetController
from nnsim.gui.kinds.network.data.form import DatasetForm
from nnsim.gui.kinds.network.edits import NetworkEdits
from nnsim.gui.kinds.network.inspection import NetworkInspection
from nnsim.gui.kinds.network.table import SampleTable
from nnsim.gui.widgets.controls import Choice, NumberField, Slider, icon_button
from nnsim.gui.widgets.forms import Form
from nnsim.gui.widgets.layouts import STRETCH, column, heading, panel, row
from nnsim.gui.widgets.tables import ROW_HEIGHT
from nnsim.gui.widgets.theme import font, px

EMPTY = "empty"
VISIBLE_ROWS = 4


class DataForm(QWidget):
    """`extras` holds the rows that belong under More."""

    def __init__(
        self, edits: NetworkEdits, inspection: NetworkInspection, controller: DatasetController
    ) -> None:
        super().__init__()
        self._edits = edits
        self._form, self.extras = Form(), Form()
        options = {
            **{key: say(problem.caption) for key, problem in PROBLEMS.items()},
            EMPTY: self.tr("Empty table"),
        }
        self.problem = self._form.add(
            self.tr("Problem"),
            Choice(options, self.tr("Your own")),
            self.tr("A ready-made table to learn. You can also type or paste your own."),
        )
        self.problem.chosen.connect(self._pose)
        self.noise = self._form.add(
            self.tr("Noise"), Slider(0, 50), self.tr("How far the generated points stray")
        )
        self.noise.chosen.connect(lambda value: self._vary(self.noise.gesture, noise=value / 100))
        self.test_share = self._form.add(
            self.tr("Test share"),
            Slider(0, 90),
            self.tr("The share of rows that are never trained on, and only scored"),
        )
        self.test_share.chosen.connect(
            lambda value: self._vary(self.test_share.gesture, test_share=value / 100)
        )
        self.count = self.extras.add(
            self.tr("Points"), NumberField(whole=True), self.tr("How many rows to generate")
        )
        self.count.chosen.connect(lambda value: self._vary(None, count=value))
        self.classes = self.extras.add(
            self.tr("Classes"), NumberField(whole=True), self.tr("More than two classes get an output each")
        )
        self.classes.chosen.connect(lambda value: self._vary(None, classes=value))
        for field in (self.count, self.classes):
            field.refused.connect(edits.session.refused)
        self.table = SampleTable(edits, inspection, numbered=False)
        self.table.table.setFixedHeight(px(ROW_HEIGHT) * (VISIBLE_ROWS + 1))
        self.imported = DatasetForm(controller)
        self.extras.add("", self.imported.extras)
        self.open_button = icon_button(
            "folder-open-outline",
            self.tr("Open your own table or sequences"),
            controller.importer.ask_for_file,
            18,
        )
        self.columns_button = icon_button(
            "table-cog",
            self.tr("Columns: choose the inputs and the target"),
            controller.importer.show_columns,
            18,
        )
        for button, caption in (
            (self.open_button, self.tr("Open")),
            (self.columns_button, self.tr("Columns")),
        ):
            button.setText(caption)
            button.setFont(font(14))
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
            button.setMaximumWidth(px(120))
        top = row(heading(self.tr("Data")), STRETCH, self.columns_button, self.open_button, spacing=0)
        self.rows = panel(column(self.table, self.imported.listing, spacing=0))
        self.setLayout(column(top, self._form, self.imported, self.rows, spacing=2))

    def refresh(self) -> None:
        recipe = self._recipe()
        problem = PROBLEMS[recipe.problem] if recipe else None
        self.problem.show_value(recipe and recipe.problem)
        for form, control in (
            (self._form, self.noise),
            (self._form, self.test_share),
            (self.extras, self.count),
        ):
            form.show_row(control, bool(problem and problem.generated))
        self.extras.show_row(self.classes, bool(problem and problem.has_classes))
        if recipe:
            self._form.set_caption(self.noise, self.tr("Noise {noise:.2f}").format(noise=recipe.noise))
            self._form.set_caption(
                self.test_share, self.tr("Test {share:.0%}").format(share=recipe.test_share)
            )
            self.noise.show_value(round(100 * min(abs(recipe.noise), 1)))
            self.test_share.show_value(round(100 * min(abs(recipe.test_share), 1)))
            self.count.show_value(recipe.count)
            self.classes.show_value(recipe.classes)
        samples = self._edits.state.samples
        name = samples.table.name if isinstance(samples, Dataset) else self.tr("Your own")
        self.problem.setPlaceholderText(
            self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, px(92))
        )
        self.table.setVisible(not samples.imported)
        for part in (self.imported, self.imported.listing, self.columns_button):
            part.setVisible(samples.imported)
        self.extras.show_row(self.imported.extras, samples.imported)
        (self.imported if samples.imported else self.table).refresh()

    def _recipe(self) -> Recipe | None:
        recipe = self._edits.state.samples.recipe
        return recipe if recipe and recipe.problem in PROBLEMS else None

    def _pose(self, problem: str) -> None:
        samples = self._edits.state.samples
        if problem == EMPTY:
            empty = samples.without_rows(range(len(samples)))
            self._edits.restart(self.tr("Empty the table"), lambda state: replace(state, samples=empty))
        else:
            self._edits.generate(usual_recipe(problem))

    def _vary(self, gesture: object, **changes: Any) -> None:
        if recipe := self._recipe():
            self._edits.generate(replace(recipe, **changes), gesture)
