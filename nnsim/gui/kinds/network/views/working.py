"""Every number of one update, ready to copy."""

from itertools import islice

from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import QApplication

from nnsim.engine.core.messages import Message
from nnsim.engine.network.explain.answers import Result, result_of, results_of_step, working
from nnsim.gui.kinds.network.inspection import NetworkInspection
from nnsim.gui.widgets.controls import text_button
from nnsim.gui.widgets.layouts import column, label, row
from nnsim.gui.widgets.text_card import TextCard
from nnsim.gui.widgets.theme import theme
from nnsim.gui.widgets.typesetting import Typesetter, bold
from nnsim.gui.widgets.views import View

MOST_SHOWN = 120
MOST_COPIED = 10_000
_NOW = "now"
_LINE = '<div style="margin-left:16px; text-indent:-16px; background-color:{tint}">{line}</div>'


class WorkingView(View):
    def __init__(self, inspection: NetworkInspection) -> None:
        super().__init__()
        self._inspection = inspection
        self.card = TextCard((19, 17, 15, 14))
        self._refs: list = []
        self.card.link_clicked.connect(lambda link: inspection.follow(self._refs[link]))
        self.copy_button = text_button(self.tr("Copy"), self.copy, self.tr("Copy the working as text"))
        self._caption = label(tone="muted", size=13.5, wrap=True)
        self.setLayout(column((self.card, 1), row((self._caption, 1), self.copy_button), spacing=4))

    def refresh(self) -> None:
        snapshot = self._inspection.snapshot
        typesetter = Typesetter(snapshot.notation.digits)
        current = results_of_step(snapshot)
        blocks = [
            _LINE.format(tint=theme().tint, line=f'<a name="{_NOW}"></a>{line}')
            if result in current
            else _LINE.format(tint="transparent", line=line)
            for line, result in self._lines(typesetter, MOST_SHOWN)
        ]
        self._refs = typesetter.refs
        self.card.show_html("".join(blocks), anchor=_NOW)
        caption = (
            self.tr("Update {number:,}, in full.") if snapshot.in_run else self.tr("This sample on its own.")
        )
        self._caption.setText(caption.format(number=snapshot.update.state.position + 1))

    def copy(self) -> None:
        lines = self._lines(Typesetter(self._inspection.snapshot.notation.digits, flat=True), MOST_COPIED)
        text = QTextDocumentFragment.fromHtml("<br>".join(line for line, _ in lines)).toPlainText()
        QApplication.clipboard().setText(text.replace("\u202f", " ").replace("\u2009", " "))

    def _lines(self, typesetter: Typesetter, most: int) -> list[tuple[str, Result | None]]:
        """Each with the number that it works out."""
        items = list(islice(working(self._inspection.snapshot), most + 1))
        lines = [
            (bold(item), None)
            if isinstance(item, Message)
            else (typesetter.line(item), result_of(item.result))
            for item in items[:most]
        ]
        if len(items) > most:
            more = self.tr("… and more. Up to {count:,} lines can be copied.")
            lines.append((more.format(count=MOST_COPIED), None))
        return lines
