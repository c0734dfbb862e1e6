"""The line above a previewed table, which asks about whatever could be meant in two ways."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal

from nnsim.app.notices import Notice, Offer
from nnsim.app.translation import say
from nnsim.data.tables.remarks import Remark, Remedy, listed
from nnsim.data.tables.table import Table
from nnsim.gui.widgets.notices import NoticeBar


class QuestionBar(NoticeBar):
    """It asks one question at a time, and last of all whether the guessed target is right."""

    changed = Signal(object)  # the table as it would be
    layout_chosen = Signal(object)  # some fields of Layout, with their values

    def __init__(self, answered: set[str]) -> None:
        super().__init__()
        self._answered = answered

    def ask(self, table: Table, remarks: Sequence[Remark], learning: bool) -> None:
        """Without `learning`, the table's rows are to be predicted, and its target does not matter."""
        self._asked = table, remarks, learning
        waiting = (each for each in remarks if each.remedy and each.remedy.question not in self._answered)
        message, _, remedy = next(waiting, (None, None, None))
        if message and remedy:
            offers = (
                Offer(say(remedy.caption), partial(self._apply, table, remedy)),
                Offer(self.tr("Keep as it is"), partial(self._keep, remedy)),
            )
            self.stand(Notice(say(message), "warning", offers))
        elif learning:
            self.stand(self._about_targets(table))
        else:
            self.stand(Notice(self.tr("Its cells are read in the same way as those of your own table.")))

    def _about_targets(self, table: Table) -> Notice:
        if not table.guessed:
            return Notice(
                self.tr("A column’s ring makes it the target, and its menu can add it as one more.")
            )
        text = self.tr("The target is a guess: {names}. To learn another column, click its ring.")
        confirm = Offer(self.tr("That is right"), lambda: self.changed.emit(replace(table, guessed=False)))
        return Notice(text.format(names=listed((each.name for each in table.targets), 3)), "info", (confirm,))

    def _keep(self, remedy: Remedy) -> None:
        self._answered.add(remedy.question)
        self.ask(*self._asked)

    def _apply(self, table: Table, remedy: Remedy) -> None:
        self._answered.add(remedy.question)
        if remedy.change:
            self.changed.emit(remedy.change(table))
        else:
            self.layout_chosen.emit(dict(remedy.layout))
