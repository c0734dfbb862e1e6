"""Words, pairs and tours in the file format. docs/association.md describes the fields."""

from dataclasses import replace
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from nnsim.documents.arrays import Numbers, pack_flags, pack_numbers, unpack_flags, unpack_numbers
from nnsim.documents.checks import require
from nnsim.documents.document import Record
from nnsim.documents.memory import (
    LARGEST_NUMBER,
    PatternRecord,
    PixelsRecord,
    StateRecord,
    Whole,
    pack_shelf,
    unpack_shelf,
)
from nnsim.documents.runs import CurveRecord
from nnsim.engine.bam.experiment import MOST_PAIRS, Pairs, PairsExperiment, Rule, Side
from nnsim.engine.core.run import Run
from nnsim.engine.core.timeline import S
from nnsim.engine.hopfield import text
from nnsim.engine.hopfield.patterns import Cue
from nnsim.engine.hopfield.settings import RecallSettings
from nnsim.engine.tour import salesman
from nnsim.engine.tour.cities import Cities
from nnsim.engine.tour.experiment import TourExperiment, TourState
from nnsim.engine.words.experiment import WordsExperiment

Typed = Annotated[str, Meta(max_length=text.LONGEST_TEXT)]
Coordinate = Annotated[float, Meta(ge=-1e10, le=1e10)]


def _curves_of(run: Run) -> dict[str, CurveRecord]:
    return {name: CurveRecord.of(curve) for name, curve in run.curves.items()}


def _resume(run: Run[S], state: S, curves: dict[str, CurveRecord]) -> None:
    run.timeline.state, run.curves = state, {name: curve.restore() for name, curve in curves.items()}
    require(set(curves) == set(run.measures) and all(map(len, run.curves.values())), "curves")


class WordsRecord(Record, kw_only=True, tag="words", tag_field="kind"):
    words: list[str]
    cue: Typed
    bits: text.Bits
    rule: Literal["projection", "hebb", "storkey"]
    seed: int
    current: StateRecord
    curve: CurveRecord

    @classmethod
    def of(cls, experiment: WordsExperiment) -> "WordsRecord":
        return cls(
            words=list(experiment.words),
            cue=experiment.typed,
            bits=experiment.bits,  # type: ignore[arg-type]
            rule=experiment.design.settings.rule,  # type: ignore[arg-type]
            seed=experiment.design.settings.seed,
            current=StateRecord.of(experiment.state),
            curve=CurveRecord.of(experiment.curve),
        )

    def restore(self) -> WordsExperiment:
        experiment = WordsExperiment(
            self.words, self.cue, self.bits, RecallSettings(self.rule, seed=self.seed)
        )
        experiment.timeline.state = self.current.restore(experiment.design)
        experiment.curve = self.curve.restore()
        require(len(experiment.curve), "curve")
        return experiment


class TextsRecord(Record, tag="text", tag_field="holds"):
    texts: Annotated[list[str], Meta(max_length=MOST_PAIRS)]

    def restore(self) -> Side:
        return Side.of_texts(tuple(self.texts))


class PicturesRecord(Record, tag="pictures", tag_field="holds"):
    rows: int
    columns: int
    pictures: Annotated[list[PatternRecord], Meta(max_length=MOST_PAIRS)]

    def restore(self) -> Side:
        return Side(unpack_shelf(self.pictures, "pictures", (self.rows, self.columns)))


def _side_record(side: Side) -> TextsRecord | PicturesRecord:
    shelf = side.shelf
    if side.textual:
        return TextsRecord(list(shelf.names))
    return PicturesRecord(*shelf.shape, pack_shelf(shelf))


class PairsRecord(Record, kw_only=True, tag="pairs", tag_field="kind"):
    left: TextsRecord | PicturesRecord
    right: TextsRecord | PicturesRecord
    rule: Rule
    source: Literal[0, 1]
    typed: Typed = ""
    cue: PixelsRecord
    flipped: bytes
    noise: Annotated[float, Meta(ge=0, le=1)] = 0.0
    editing: Whole | None = None
    position: Whole
    values: tuple[PixelsRecord, PixelsRecord]
    was: PixelsRecord | None = None
    curves: dict[str, CurveRecord]

    @classmethod
    def of(cls, experiment: PairsExperiment) -> "PairsRecord":
        pairs, state, cue = experiment.pairs, experiment.state, experiment.cue
        return cls(
            left=_side_record(pairs.sides[0]),
            right=_side_record(pairs.sides[1]),
            rule=pairs.rule,
            source=1 if experiment.source else 0,
            typed=experiment.typed,
            cue=PixelsRecord.of(cue.drawing),
            flipped=pack_flags(cue.flipped),
            noise=cue.noise,
            editing=experiment.editing,
            position=state.position,
            values=(PixelsRecord.of(state.values[0]), PixelsRecord.of(state.values[1])),
            was=None if state.was is None else PixelsRecord.of(state.was),
            curves=_curves_of(experiment),
        )

    def restore(self) -> PairsExperiment:
        sides = self.left.restore(), self.right.restore()
        require(len(sides[0].shelf) == len(sides[1].shelf), "right")
        require(self.editing is None or self.editing < len(sides[0].shelf), "editing")
        require((self.was is None) == (self.position == 0), "was")
        experiment, shape = PairsExperiment(Pairs(sides, self.rule)), sides[self.source].shelf.shape
        experiment.source, experiment.typed = self.source, self.typed
        experiment.cue = Cue(
            self.cue.restore(shape), unpack_flags(self.flipped, "flipped", shape), self.noise
        )
        experiment.open_pair(self.editing)
        shapes = [values.shape for values in experiment.state.values]
        left, right = map(PixelsRecord.restore, self.values, shapes)
        was = self.was.restore(shapes[experiment.receiver(self.position)]) if self.was else None
        _resume(experiment, experiment.state_of(left, right, self.position, was), self.curves)
        return experiment


class TourRecord(Record, kw_only=True, tag="tour", tag_field="kind"):
    cities: list[tuple[float, float]]
    corner: tuple[Coordinate, Coordinate] = (0.0, 0.0)
    side: Annotated[float, Meta(ge=1e-9, le=1e10)] = 1.0
    settings: salesman.TourSettings
    shows_shortest: bool = False
    position: Whole
    cells: Numbers
    before: Numbers | None = None
    curves: dict[str, CurveRecord]

    @classmethod
    def of(cls, experiment: TourExperiment) -> "TourRecord":
        cities, state = experiment.cities, experiment.state
        return cls(
            cities=cities.places.tolist(),
            corner=cities.corner,
            side=cities.side,
            settings=experiment.settings,
            shows_shortest=experiment.shows_shortest,
            position=state.position,
            cells=pack_numbers(state.cells),
            before=None if state.before is None else pack_numbers(state.before),
            curves=_curves_of(experiment),
        )

    def restore(self) -> TourExperiment:
        cities = Cities(np.array(self.cities).reshape(-1, 2), self.corner, self.side)
        require((abs(cities.shares - 0.5) < 0.51).all(), "side")
        experiment, shape = TourExperiment(cities, self.settings), (len(cities), len(cities))
        experiment.shows_shortest = self.shows_shortest
        require(self.position == 0 or not experiment.finished, "position")
        state = TourState(unpack_numbers(self.cells, "cells", shape), self.position)
        if self.before is not None:
            state = replace(state, before=unpack_numbers(self.before, "before", shape))
        require((self.before is None) == (self.position == 0), "before")
        for cells in (state.cells, state.before):
            require(cells is None or (abs(cells) < LARGEST_NUMBER).all(), "cells")
        _resume(experiment, state, self.curves)
        return experiment
