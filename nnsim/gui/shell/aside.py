"""The right-hand column: the explanation, over the views or the quiz."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QWidget

from nnsim.gui.shell.explanation import ExplanationPanel
from nnsim.gui.shell.theme import px

# What the view keeps while a run is stepped, and while the user reads about a number that they clicked.
VIEW_BESIDE_STEP, VIEW_BESIDE_ANSWER = 250, 130


class Aside(QSplitter):
    """A long formula borrows height from the view, until the user drags the divider."""

    def __init__(self, explanation: ExplanationPanel, quiz: QWidget) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=px(8))
        self._explanation, self._quiz = explanation, quiz
        self._borrowed_for: object = None
        self._dragged = False
        self.addWidget(explanation)
        self.addWidget(quiz)
        self.splitterMoved.connect(self._note_drag)

    def share_out(self) -> None:
        self._borrowed_for, self._dragged = None, False
        self.setSizes([4600, 0, 5400] if self._quiz.isHidden() else [6000, 4000, 0])

    def fit_formula(self, hurrying: bool) -> None:
        """In a hurry the view matters more, and must not jump."""
        explanation = self._explanation
        wanted_for = None if hurrying else (explanation.card.markup, self.height())
        if self._dragged or wanted_for == self._borrowed_for or not self.isVisible():
            return
        if self._borrowed_for:
            self.share_out()
        if hurrying or self.count() < 3 or not explanation.card.overflow:
            return
        own, quiz, view = self.sizes()
        kept = px(VIEW_BESIDE_STEP if explanation.back_button.isHidden() else VIEW_BESIDE_ANSWER)
        if (loan := min(explanation.card.overflow + px(4), view - kept)) > 0:
            self._borrowed_for = wanted_for
            self.setSizes([own + loan, quiz, view - loan])

    def _note_drag(self) -> None:
        self._dragged = True
