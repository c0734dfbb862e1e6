"""A lesson's steps, above the stage."""

from PySide6.QtWidgets import QFrame

from nnsim.documents.document import Document
from nnsim.gui.shell.controls import icon_button
from nnsim.gui.shell.layouts import label, row
from nnsim.gui.shell.theme import px
from nnsim.gui.shell.wording import localised


class GuideBar(QFrame):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.setObjectName("guide")
        self._document = document
        self.count = label(tone="accent", bold=True)
        self.text = label(size=15.5, wrap=True)
        self.previous = icon_button("chevron-left", self.tr("Previous guide step"), lambda: self.turn(-1))
        self.next = icon_button("chevron-right", self.tr("Next guide step"), lambda: self.turn(+1))
        arrows = row(self.previous, self.next, spacing=0)
        self.setLayout(row(self.count, (self.text, 1), arrows, spacing=12, margins=(14, 2, 6, 2)))
        self.setMinimumHeight(px(50))
        self.turn(0)

    def turn(self, steps: int) -> None:
        guide, viewing = self._document.about.guide, self._document.viewing
        if not guide:
            self.hide()
            return
        index = viewing.guide_step = max(0, min(viewing.guide_step + steps, len(guide) - 1))
        self.count.setText(self.tr("{step} of {steps}").format(step=index + 1, steps=len(guide)))
        self.text.setText(localised(guide[index].text))
        self.previous.setEnabled(index > 0)
        self.next.setEnabled(index < len(guide) - 1)
