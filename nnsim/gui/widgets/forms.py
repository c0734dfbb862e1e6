"""The labelled rows of a set-up panel."""

from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QToolButton, QWidget

from nnsim.gui.widgets.escaping import as_tooltip
from nnsim.gui.widgets.layouts import column, label
from nnsim.gui.widgets.theme import icon, px

W = TypeVar("W", bound=QWidget)


class Form(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._hidden: list[QWidget] = []
        self._rows = QFormLayout(self)
        self._rows.setContentsMargins(0, 0, 0, 0)
        self._rows.setHorizontalSpacing(px(4))
        self._rows.setVerticalSpacing(px(5))
        self._rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)

    def add(self, caption: str, control: W, tip: str = "") -> W:
        """Without a caption the control takes the whole row. `tip` explains the term."""
        if tip:
            control.setToolTip(as_tooltip(tip))
        if caption:
            name = label(caption, "muted")
            name.setMinimumSize(px(76), px(28))
            name.setToolTip(control.toolTip())
            control.setAccessibleName(caption)
            self._rows.addRow(name, control)
        else:
            self._rows.addRow(control)
        return control

    def set_caption(self, control: QWidget, caption: str) -> None:
        self._rows.labelForField(control).setProperty("text", caption)

    def hide_for_good(self, control: QWidget) -> None:
        self._hidden.append(control)
        self.show_row(control, False)

    def show_row(self, control: QWidget, visible: bool) -> None:
        visible = visible and control not in self._hidden
        if self._rows.isRowVisible(control) != visible:
            self._rows.setRowVisible(control, visible)


class More(QWidget):
    """Keeps the settings that few people need out of the way."""

    remembered = ("opened",)

    def __init__(self, content: QWidget) -> None:
        super().__init__()
        self._content = content
        self.button = QToolButton()
        self.button.setText(self.tr("More"))
        self.button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.button.clicked.connect(lambda: setattr(self, "opened", not self.opened))
        self.setLayout(column(self.button, content, spacing=4))
        self.opened = False

    @property
    def opened(self) -> bool:
        return not self._content.isHidden()

    @opened.setter
    def opened(self, opened: bool) -> None:
        self._content.setVisible(opened)
        self.button.setIcon(icon("chevron-down" if opened else "chevron-right"))
