"""What Check my working says about the numbers so far."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject

from nnsim.app.notices import Notice, Offer
from nnsim.app.translation import say
from nnsim.app.working_edits import WorkingEdits
from nnsim.engine.core.refs import Blank
from nnsim.engine.core.working import Marking, Working
from nnsim.gui.widgets.typesetting import symbol_text


class Remarks(QObject):
    def __init__(self, parent: QObject, edits: WorkingEdits, explain: Callable[[Blank], None]) -> None:
        super().__init__(parent)
        self._edits, self._explain = edits, explain

    def on(self, working: Working, marking: Marking, current: Blank | None) -> Notice:
        """Of the `current` cell if that is wrong, and otherwise of the first that is."""
        if lost := marking.lost:
            text = self.tr("An edit has left {count} of your numbers with no cell. Undo brings them back.")
            if working.was_reordered:
                text = self.tr(
                    "A click changed the order, which hides {count} of your numbers. Reset restores it."
                )
            offer = Offer(self.tr("Discard"), partial(self._edits.fill_working, lost, [""] * len(lost)))
            return Notice(text.format(count=len(lost)), "warning", (offer,))
        if marking.better:
            names = self.tr(" and ").join(say(working.conventions[name]) for name in marking.better)
            offer = Offer(self.tr("Switch"), partial(self._edits.adopt_conventions, marking.better))
            return Notice(
                self.tr("Your numbers fit {conventions}.").format(conventions=names), "info", (offer,)
            )
        if faults := marking.faults:
            return self._on_fault(working, marking, current if current in faults else faults[0])
        if working.was_edited:
            return Notice(
                self.tr("This checks the run from its start, without the edits that you made later.")
            )
        if marking.marks:
            return Notice(self.tr("Right so far: {count} checked.").format(count=len(marking.marks)), "good")
        prompt = self.tr("Type your numbers, and skip any you like. {rules}")
        return Notice(prompt.format(rules=rules_of(working)))

    def _on_fault(self, working: Working, marking: Marking, blank: Blank) -> Notice:
        mark, found = marking.marks[blank], working.find(blank)
        assert mark.remark is not None and found is not None
        template = (
            self.tr("{symbol} in step {step}: {remark}") if blank.row else self.tr("{symbol}: {remark}")
        )
        symbol = symbol_text(working.symbol(*found))
        text = template.format(symbol=symbol, step=working.number(blank.row), remark=say(mark.remark))
        if marking.slips > 1:
            text += " " + self.tr("({count} slips in all.)").format(count=marking.slips)
        offers = () if working.was_edited else (Offer(self.tr("Explain"), partial(self._explain, blank)),)
        return Notice(text, "warning", offers)


def rules_of(working: Working) -> str:
    """A line may break only between two."""
    return ",  ".join(say(each).replace(" ", "\N{NO-BREAK SPACE}") for each in working.rules())
