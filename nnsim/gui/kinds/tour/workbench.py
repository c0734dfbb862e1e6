"""Place cities, and watch a grid of neurons sharpen into a route."""

import secrets
from dataclasses import asdict
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QMimeData, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from nnsim.app.session import Session
from nnsim.app.translation import say
from nnsim.data.matrices import parse_matrix
from nnsim.data.spreadsheets import as_csv
from nnsim.engine.core.messages import QT_TRANSLATE_NOOP
from nnsim.engine.core.numerals import significant
from nnsim.engine.tour import explain as explained
from nnsim.engine.tour.cities import FEWEST_CITIES, MOST_SOLVED, NAMES, TEN_CITIES, Cities
from nnsim.engine.tour.experiment import TourExperiment
from nnsim.engine.tour.salesman import Annealing
from nnsim.gui.kinds.tour.grid import StopGrid
from nnsim.gui.kinds.tour.map import CityMap, thumbnail
from nnsim.gui.kinds.tour.views import CitiesView, SeedsView, TermsView
from nnsim.gui.widgets.commands import SEPARATOR, Command, Menu
from nnsim.gui.widgets.controls import Choice, NumberField, Tick, text_button
from nnsim.gui.widgets.diagram.painting import paint_figure
from nnsim.gui.widgets.forms import Form, More
from nnsim.gui.widgets.layouts import STRETCH, column, heading, panel, row
from nnsim.gui.widgets.notices import Notice
from nnsim.gui.workbench.bench import Bench
from nnsim.gui.workbench.workbench import FileExport
from nnsim.studies.lists import PLACE_SUFFIXES, read_places

SIZES = {
    "sweep": QT_TRANSLATE_NOOP("TourWorkbench", "Sweep"),
    "update": QT_TRANSLATE_NOOP("TourWorkbench", "Update"),
}


class TourWorkbench(Bench[TourExperiment]):
    def __init__(self, session: Session[TourExperiment]) -> None:
        super().__init__(session, SIZES)
        self.map, self.grid = CityMap(self), StopGrid()
        self.grid.picked.connect(lambda cell: self.ask(explained.Neuron(*cell)))
        self.shortest = Tick("")
        self.shortest.setToolTip(
            self.tr("Draw the true optimum, dashed. It is found for up to {limit} cities.").format(
                limit=MOST_SOLVED
            )
        )
        self.shortest.chosen.connect(self._show_shortest)
        self.setup = self._build_setup()
        self.seeds = SeedsView(self)
        left = column(row(heading(self.tr("Map")), STRETCH, self.shortest), (self.map, 1), spacing=2)
        right = column(heading(self.tr("Cities by stops")), (self.grid, 1), spacing=2)
        stage = row((left, 6), (right, 5), spacing=12)
        views = {
            "terms": (self.tr("Terms"), TermsView(self)),
            "seeds": (self.tr("Seeds"), self.seeds),
            "cities": (self.tr("Cities"), CitiesView(self)),
        }
        controls = {
            **self.settings,
            "map": self.map,
            "grid": self.grid,
            "count": self.count,
            "scatter": self.scatter_button,
            "shortest": self.shortest,
            "try_seeds": self.seeds.button,
            "add_city": self.offstage(self.tr("Add a city"), self._add_city),
        }
        self.assemble(self.setup, panel(stage), views, controls=controls)

    @classmethod
    def blank(cls) -> TourExperiment:
        return TourExperiment(Cities(np.zeros((0, 2))))

    @classmethod
    def paint_thumbnail(cls, experiment: TourExperiment, painter: QPainter, area: QRectF) -> None:
        paint_figure(painter, thumbnail(experiment, area), thickness=0.5)

    def menus(self) -> list[Menu]:
        commands = [
            Command(self.tr("Add a city"), self._add_city, "N"),
            Command(
                self.tr("Delete the selected cities"),
                self.map.remove_selected,
                "Del; Backspace",
                enabled=lambda: bool(self.map.selected()),
            ),
            SEPARATOR,
            Command(self.tr("Scatter at random"), self.scatter_button.click),
            Command(
                self.tr("Hopfield and Tank’s ten cities"), partial(self._set_cities, np.array(TEN_CITIES))
            ),
            Command(
                self.tr("Open coordinates…"),
                partial(self.ask_for_list, self.tr("Open coordinates"), PLACE_SUFFIXES, self._open),
            ),
            Command(self.tr("Clear the map"), self._clear),
            SEPARATOR,
            Command(self.tr("Explain the energy"), partial(self.ask, "energy"), "E"),
        ]
        return [Menu(self.tr("&Cities"), commands)]

    def receive(self, content: QMimeData) -> bool:
        """Coordinates that are pasted or dropped replace the map."""
        if content.hasUrls():
            return self.receive_list(content, PLACE_SUFFIXES, self._open)
        if not content.text().strip():
            return False
        self.session.edit(self.tr("Paste cities"), lambda each: each.paste(parse_matrix(content.text(), 2)))
        return True

    def shape(self) -> object:
        return len(self.experiment.cities)

    def cancel_interaction(self) -> None:
        super().cancel_interaction()
        self.map.cancel_interaction()

    def exports(self) -> list[FileExport]:
        return [
            FileExport(self.tr("Cities and their stops as CSV"), ".csv", self._cities_csv),
            FileExport(self.tr("Neurons as CSV"), ".csv", lambda: as_csv(self.experiment.outputs.tolist())),
        ]

    def refresh_stage(self) -> None:
        experiment, subject = self.experiment, self.subject
        outputs, city = experiment.outputs, experiment.updated
        self.map.refresh()
        if isinstance(subject, explained.Neuron | explained.Travel):
            self.grid.marked = [(subject.city, subject.stop)]
        else:
            self.grid.marked = [] if city is None else [(city, int(outputs[city].argmax()))]
        self.grid.flagged = explained.clashes(outputs) if experiment.finished else None
        self.grid.setEnabled(bool(outputs.size))
        self.grid.show_outputs(outputs if outputs.size else np.zeros((1, 1)))

    def refresh_details(self) -> None:
        experiment = self.experiment
        cities, network, state = experiment.cities, experiment.network, experiment.state
        self.show_settings(asdict(experiment.settings))
        self.count.show_value(len(cities))
        for field in ("temperature", "cooling"):
            self._extra.show_row(self.settings[field], isinstance(network, Annealing))
        self._extra.show_row(self.settings["softness"], not isinstance(network, Annealing))
        self.shortest.setVisible(bool(cities.shortest))
        if cities.shortest:
            self.shortest.setText(
                self.tr("Shortest: {length:.5g}").format(length=cities.length(cities.shortest))
            )
        self.shortest.show_value(experiment.shows_shortest)
        self.show_explanation(explained.explain)
        self.notices.stand(self._notice())
        self.views.offer(["terms", "cities", *["seeds"] * (len(cities) >= FEWEST_CITIES)])
        sweep = max(state.position - 1, 0) // experiment.updates_per_sweep
        parts = [self.tr("Sweep {sweep}").format(sweep=sweep + 1)]
        if isinstance(network, Annealing):
            parts.append(f"T = {significant(network.heat(sweep), 2)}")
        status = self.status(experiment.measure(state)[0], *parts)
        self.timeline.show_run(self.tr("Energy"), status, experiment.curves["energy"], experiment.time)

    def _build_setup(self) -> QWidget:
        cities, main, self._extra = Form(), Form(), Form()
        self.count = cities.add(
            self.tr("Number"), NumberField(whole=True), self.tr("Scatter this many cities")
        )
        self.count.chosen.connect(self._scatter)
        self.count.refused.connect(self.refuse)
        self.scatter_button = text_button(
            self.tr("Scatter"), lambda: self._scatter(len(self.experiment.cities) or 10)
        )
        buttons = row(self.scatter_button, text_button(self.tr("Clear"), self._clear), spacing=6)
        add = partial(self.add_setting, main)
        methods = Choice({"annealing": self.tr("Annealing"), "hopfield-tank": self.tr("Hopfield–Tank")})
        tip = self.tr(
            "Mean-field annealing shares each city among the stops by softmax, and cools. "
            "Hopfield–Tank lets every neuron slide down the energy, as in an analogue circuit."
        )
        add("method", self.tr("Method"), methods, tip)
        tip = self.tr(
            "What breaking a rule costs; 1 is usual. Too little gives invalid tours, too much long ones."
        )
        add("penalty", self.tr("Penalty"), NumberField(), tip)
        add(
            "seed",
            self.tr("Seed"),
            NumberField(whole=True),
            self.tr("Decides the noise that the run starts from"),
        )
        add = partial(self.add_setting, self._extra)
        tip = self.tr(
            "The first temperature, relative to the map’s size. Heat keeps a city spread over many stops."
        )
        add("temperature", self.tr("Temperature"), NumberField(), tip)
        add(
            "cooling",
            self.tr("Cooling"),
            NumberField(),
            self.tr("Each sweep multiplies the temperature by this"),
        )
        tip = self.tr(
            "u₀, relative to the map’s size. The smaller it is, the more a neuron acts like a switch."
        )
        add("softness", self.tr("Softness"), NumberField(), tip)
        self.more = More(self._extra)
        parts = heading(self.tr("Cities")), cities, buttons, heading(self.tr("Network")), main, self.more
        return panel(column(*parts, STRETCH, spacing=6))

    def _notice(self) -> Notice:
        experiment = self.experiment
        if len(experiment.cities) < FEWEST_CITIES:
            return Notice(self.tr("Click the map to place cities: a tour needs at least three."))
        if not experiment.finished:
            return Notice(
                self.tr("Click to place a city, or drag one. Click a neuron to see its sum."), "hint"
            )
        settings, verdict = experiment.settings, say(explained.verdict(experiment))
        again = self.offer(self.tr("Next seed"), seed=settings.seed + 1)
        if experiment.route:
            return Notice(verdict, "good", () if experiment.is_shortest else (again,))
        penalty = min(max(1.0, round(settings.penalty * 1.25, 2)), 100.0)
        return Notice(verdict, "warning", (self.offer(self.tr("Raise the penalty"), penalty=penalty),))

    def _cities_csv(self) -> bytes:
        """The stops are left empty unless the tour is valid."""
        route = self.experiment.route
        rows = [
            (NAMES[city], x, y, route.index(city) + 1 if route else "")
            for city, (x, y) in enumerate(self.experiment.cities.places.tolist())
        ]
        return as_csv([(self.tr("city"), "x", "y", self.tr("stop")), *rows])

    def _open(self, path: Path) -> None:
        places = read_places(path)
        self.session.edit(self.tr("Open coordinates"), lambda each: each.paste(places))

    def _add_city(self) -> None:
        self.map.add(self.experiment.cities.roomiest())
        self.map.setFocus()

    def _scatter(self, count: int) -> None:
        self.session.edit(self.tr("Scatter cities"), lambda each: each.scatter(count, secrets.randbits(32)))

    def _set_cities(self, places: np.ndarray) -> None:
        self.session.edit(self.tr("Replace the cities"), lambda each: each.set_cities(Cities(places)))

    def _clear(self) -> None:
        self._set_cities(np.zeros((0, 2)))

    def _show_shortest(self, shown: bool) -> None:
        self.session.edit(
            self.tr("Show the shortest tour"), lambda each: setattr(each, "shows_shortest", shown)
        )
