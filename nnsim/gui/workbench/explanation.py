"""One plain sentence, then the formula, then the same formula with this moment's numbers."""

import math
from collections.abc import Sequence

from PySide6.QtCore import Qt, QUrl, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QTextBrowser, QWidget

from nnsim.app.translation import say
from nnsim.engine.core.formula import Equation, Explanation
from nnsim.engine.core.refs import ValueRef
from nnsim.gui.widgets.controls import icon_button
from nnsim.gui.widgets.layouts import column, heading, label, row
from nnsim.gui.widgets.theme import font, px
from nnsim.gui.widgets.typesetting import Typesetter

FORMULA_SIZES = (19, 17, 15, 14)


class TextCard(QTextBrowser):
    """Uses the largest type that fits, and scrolls only below the smallest."""

    link_clicked = Signal(int)  # a link's address is # and this number

    def __init__(self, sizes: Sequence[float]) -> None:
        super().__init__(openLinks=False)
        self.setObjectName("card")
        self.markup, self._sizes = "", sizes
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMinimumHeight(px(60))
        self.document().setDocumentMargin(px(8))
        self.document().setDefaultFont(font(sizes[0]))
        self.anchorClicked.connect(self._report_link)

    def show_html(self, html: str, anchor: str = "") -> None:
        """New text is scrolled to its `anchor`, if it has that."""
        if html != self.markup:
            self.markup = html
            scrolled = self.verticalScrollBar().value()
            self.setHtml(html)
            self._fit()
            self.verticalScrollBar().setValue(scrolled)
            if anchor:
                self.scrollToAnchor(anchor)

    @property
    def overflow(self) -> int:
        """How much taller it would have to be to show everything."""
        return max(0, math.ceil(self.document().size().height()) - self.height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.oldSize().height() != event.size().height():
            self._fit()

    def _fit(self) -> None:
        """Laying out is slow, so sizes are tried only if the text as it stands shows that they might fit."""
        document, margins = self.document(), 2 * self.document().documentMargin()
        per_pixel = (document.size().height() - margins) / document.defaultFont().pixelSize()
        present = document.defaultFont().pixelSize()
        for size in self._sizes:
            larger = (pixels := font(size).pixelSize()) > present
            if larger and size != self._sizes[-1] and 0.95 * per_pixel * pixels + margins > self.height():
                continue
            if document.defaultFont() != font(size):
                document.setDefaultFont(font(size))
            if document.size().height() <= self.height() and document.size().width() <= self.width():
                break

    def _report_link(self, address: QUrl) -> None:
        self.link_clicked.emit(int(address.fragment()))


class FormulaCard(TextCard):
    asked = Signal(ValueRef)  # of a clicked term

    def __init__(self) -> None:
        super().__init__(FORMULA_SIZES)
        self.setAccessibleName(self.tr("Formula"))
        self.refs: list[ValueRef] = []  # as the typesetter numbered them
        self._too_wide = ("", 0)
        self.link_clicked.connect(self._ask)

    def show_equations(self, equations: Sequence[Equation], digits: int) -> None:
        """Sums of matrices that are too wide for the card take a line for each term."""
        typesetter = Typesetter(digits)
        wide = typesetter.equations(equations)
        if (wide, self.width()) != self._too_wide:
            self.refs = typesetter.refs
            self.show_html(wide)
            if self.document().size().width() <= self.width():
                return
            self._too_wide = wide, self.width()
        typesetter = Typesetter(digits, narrow=True)
        self.show_html(typesetter.equations(equations))
        self.refs = typesetter.refs

    def _ask(self, link: int) -> None:
        self.asked.emit(self.refs[link])


class ExplanationPanel(QWidget):
    went_back = Signal()
    spread = Signal(bool)  # whether it wants the whole column
    remembered = ("spread_out",)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(self.tr("Explanation"))
        self.shown: Explanation | None = None
        self.back_button = icon_button("arrow-left", self.tr("Back"), self.went_back.emit, 16)
        self.title = heading()
        self.title.setMinimumHeight(px(24))
        self.title.setWordWrap(True)
        self.sentence = label(size=14.5, wrap=True)
        self.sentence.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.sentence.setMinimumHeight(px(44))
        self.card = FormulaCard()
        self.card.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.spread_button = icon_button(
            "arrow-expand-vertical", self.tr("Give the formula the whole column"), None, 16
        )
        self.spread_button.setCheckable(True)
        self.spread_button.toggled.connect(self.spread)
        self.card.verticalScrollBar().rangeChanged.connect(self._offer_room)
        self.spread_button.toggled.connect(self._offer_room)
        keeps_room = self.spread_button.sizePolicy()
        keeps_room.setRetainSizeWhenHidden(True)
        self.spread_button.setSizePolicy(keeps_room)
        self.spread_button.hide()
        top = row(self.back_button, (self.title, 1), self.spread_button, spacing=2)
        self.setLayout(column(top, self.sentence, (self.card, 1), spacing=3))

    @property
    def spread_out(self) -> bool:
        return self.spread_button.isChecked()

    @spread_out.setter
    def spread_out(self, spread: bool) -> None:
        self.spread_button.setChecked(spread)

    def explain(self, explanation: Explanation, digits: int = 4, can_go_back: bool = False) -> None:
        self.shown = explanation
        self.back_button.setVisible(can_go_back)
        self.title.setText(say(explanation.title))
        self.sentence.setText(say(explanation.sentence))
        self.card.show_equations(explanation.equations, digits)

    def ask(self, working: Explanation, digits: int = 4) -> None:
        """Show it with its results withheld."""
        self.explain(working, digits)
        withheld = {equation.result.symbol for equation in working.equations}
        self.card.show_html(Typesetter(digits, links=False, withheld=withheld).equations(working.equations))

    def _offer_room(self) -> None:
        self.spread_button.setVisible(
            self.spread_button.isChecked() or self.card.verticalScrollBar().maximum() > 0
        )
