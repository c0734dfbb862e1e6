"""The Export menu."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from nnsim.app.notices import Notice
from nnsim.app.translation import language
from nnsim.data.spreadsheets import as_csv
from nnsim.engine.core.work import Work
from nnsim.gui.widgets import file_dialogs
from nnsim.gui.widgets.canvas.grid import Grid
from nnsim.gui.widgets.commands import SEPARATOR, Command, Entry, LiveMenu
from nnsim.gui.widgets.diagram.view import DiagramView
from nnsim.gui.widgets.escaping import as_caption
from nnsim.gui.widgets.plots.plot import Plot
from nnsim.gui.widgets.theme import theme
from nnsim.gui.workbench.export import pictures, recording
from nnsim.gui.workbench.export.worksheet import MOST_VARIANTS, Worksheet
from nnsim.gui.workbench.workbench import FileExport, Workbench


class Exporter(QObject):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self._workbench = workbench

    def entries(self) -> list[Entry]:
        workbench = self._workbench
        curve = FileExport(self.tr("Curve as CSV"), ".csv", lambda: as_csv(workbench.timeline.rows()))
        listed = {export.caption: export for export in (curve, *workbench.exports())}
        return [
            LiveMenu(self.tr("Copy a picture of"), partial(self._for_each_figure, self.copy)),
            LiveMenu(self.tr("Save a picture of"), partial(self._for_each_figure, self.save)),
            SEPARATOR,
            Command(self.tr("Record the next steps as a GIF…"), partial(self.record, whole_run=False)),
            Command(self.tr("Record the whole run as a GIF…"), partial(self.record, whole_run=True)),
            SEPARATOR,
            *(Command(f"{caption}…", partial(self.write, export)) for caption, export in listed.items()),
            *(
                [SEPARATOR, Command(self.tr("Worksheet with a key…"), self.worksheet)]
                if workbench.examines
                else []
            ),
        ]

    def figures(self) -> dict[str, QWidget]:
        """Each diagram, plot and canvas in sight, and the larger parts that hold them."""
        workbench, views = self._workbench, self._workbench.views
        found: dict[str, QWidget] = {}
        for widget in workbench.stage_area.findChildren(QWidget):
            if (
                isinstance(widget, DiagramView | Grid | Plot)
                and widget.isVisible()
                and widget.accessibleName()
            ):
                found.setdefault(widget.accessibleName(), widget)
        if views.isVisible():
            view = views.view(views.current)
            plots = [plot for plot in view.findChildren(Plot) if plot.isVisible()]
            found[self.tr("The {name} view").format(name=views.captions[views.current])] = (
                plots[0] if len(plots) == 1 and views.current != "neuron" else view
            )
        return {
            **found,
            self.tr("The curve"): workbench.timeline.plot,
            self.tr("The explanation"): workbench.explanation,
            self.tr("The stage"): workbench.stage_area,
            self.tr("Everything"): workbench,
        }

    def copy(self, widget: QWidget) -> None:
        pictures.copy(widget)
        self._workbench.session.tell(Notice(self.tr("The picture is on the clipboard."), "good"))

    def save(self, widget: QWidget) -> None:
        if path := self._ask(pictures.SUFFIXES):
            self._workbench.export(path, lambda: pictures.encode(widget, path.suffix.lower()))

    def write(self, export: FileExport) -> None:
        with self._workbench.session.showing_refusal():
            content = export.make()
            # A tab has several tables to export, and its title is often that of a table that it imported.
            if path := self._ask((export.suffix,), export.caption if export.suffix == ".csv" else ""):
                self._workbench.export(path, lambda: content)

    def record(self, whole_run: bool) -> None:
        workbench = self._workbench
        if path := self._ask((".gif",)):
            document = workbench.session.document.copy()
            make_twin = partial(recording.unseen_twin, document, workbench.size(), workbench.window())
            self._start(path, lambda: recording.record(make_twin(), whole_run))

    def worksheet(self) -> None:
        workbench = self._workbench
        title, pages = workbench.session.file.title, partial(workbench.exercise, workbench.experiment.copy())
        prompt = self.tr("How many variants? The first is as it stands; the rest have other numbers.")
        with workbench.session.showing_refusal():
            pages(0)
            variants = file_dialogs.ask_for_count(workbench, self.tr("Worksheet"), prompt, MOST_VARIANTS)
            if variants and (path := self._ask((".pdf",))):
                self._start(path, lambda: Worksheet(title, pages).write(variants))

    def _for_each_figure(self, act: Callable[[QWidget], None]) -> list[Entry]:
        return [
            Command(as_caption(caption), partial(act, widget)) for caption, widget in self.figures().items()
        ]

    def _ask(self, suffixes: tuple[str, ...], subject: str = "") -> Path | None:
        self._workbench.player.pause()
        stem = " - ".join(filter(None, (self._workbench.session.file.title, subject)))
        return self._workbench.ask_to_export(self.tr("Export"), stem, suffixes)

    def _start(self, path: Path, begin: Callable[[], Work[bytes]]) -> None:
        self._workbench.controller.export_in_background(path, _in_one_style(begin))


def _in_one_style(begin: Callable[[], Work[bytes]]) -> Work[bytes]:
    """The work begins again if the theme or the language changes, so that no file comes out in two."""
    while True:
        style = theme(), language()
        with closing(begin()) as work:
            try:
                while style == (theme(), language()):
                    yield next(work)
            except StopIteration as stop:
                return stop.value
