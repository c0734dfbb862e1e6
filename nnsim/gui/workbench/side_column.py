"""The right-hand column: the explanation, over the views or the quiz."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QWidget

from nnsim.gui.widgets.theme import px, theme
from nnsim.gui.widgets.views import ViewSwitcher
from nnsim.gui.workbench.explanation import ExplanationPanel

# What the view keeps while a class watches a step, and while the user reads about a number that they clicked.
VIEW_BESIDE_STEP, VIEW_BESIDE_ANSWER = 250, 130


class SideColumn(QSplitter):
    """A long formula borrows height from the view, until the user drags the divider."""

    def __init__(self, explanation: ExplanationPanel, quiz: QWidget) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=px(8))
        self._explanation, self._quiz = explanation, quiz
        self._borrowed_for: object = None
        self._dragged = self._tall = False
        self.addWidget(explanation)
        self.addWidget(quiz)
        self.splitterMoved.connect(self._note_drag)

    def share_out(self) -> None:
        self._borrowed_for, self._dragged = None, False
        views = 6800 if self._tall else 5400
        self.setSizes([10_000 - views, 0, views] if self._quiz.isHidden() else [6000, 4000, 0])

    def fit_formula(self, fast_forwarding: bool) -> None:
        """For a number that was clicked, and for a class, which cannot scroll."""
        explanation, answering = self._explanation, not self._explanation.back_button.isHidden()
        views = self.widget(2) if self.count() == 3 else None
        if isinstance(views, ViewSwitcher) and views.tall != self._tall:
            self._tall = views.tall
            self.share_out()
        wanted = (answering or theme().compact) and not fast_forwarding and views is not None
        wanted_for = (explanation.card.markup, self.height()) if wanted else None
        in_use = views is not None and views.underMouse()  # They must not move under the pointer.
        if self._dragged or in_use or wanted_for == self._borrowed_for or not self.isVisible():
            return
        if self._borrowed_for:
            self.share_out()
        if wanted and explanation.card.overflow:
            own, quiz, view = self.sizes()
            spare = max(0, view - px(VIEW_BESIDE_ANSWER if answering else VIEW_BESIDE_STEP))
            loan, self._borrowed_for = min(explanation.card.overflow + px(4), spare), wanted_for
            self.setSizes([own + loan, quiz, view - loan])

    def _note_drag(self) -> None:
        self._dragged = True
