"""Turning cells into a network's inputs and targets, and its outputs back into answers.

A Preparation is plain data. It is fitted on training rows only, and then applied unchanged to any rows.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

import numpy as np

from nnsim.data.learning.plan import Plan
from nnsim.data.tables import sequences
from nnsim.data.tables.cells import GAP, match_spellings, spelling
from nnsim.data.tables.columns import MOST_CATEGORIES, Column, Kind
from nnsim.data.tables.table import Table
from nnsim.data.tables.targets import Target
from nnsim.engine.core.arrays import Floats, Indexes
from nnsim.engine.core.messages import Message, Refusal
from nnsim.engine.core.work import Work

MOST_VALUES = 25_000_000
FURTHEST = 1e6  # from the centre, in scales: a wild cell must not overflow the network


@dataclass(frozen=True)
class Feature:
    """One input: p = (x − centre) / scale, with x = `fill` in a gap.

    For a number, x is the cell, and for a date its day in the calendar.
    For a category, x is 1 if the cell is `token` and else 0.
    For a sequence, x is the share of its overlapping words that are `token`.
    """

    column: str
    kind: Kind = "number"
    token: str = ""
    fill: float = 0.0
    centre: float = 0.0
    scale: float = 1.0
    exact: bool = False  # another category differs from `token` by its case alone, as AA does from Aa

    @property
    def group(self) -> str:
        """What is ranked by importance: a whole column, or one word of a sequence."""
        return f"{self.column}: {self.token}" if self.kind == "sequence" else self.column

    @property
    def name(self) -> str:
        """Short, for the diagram."""
        return f"{self.token} ({self.column})" if self.kind == "category" else self.token or self.column

    def measure(self, column: Column, rows: Indexes) -> Floats:
        """x for each row, and NaN in a gap."""
        cells = column.cells
        if self.kind == "number":
            return cells.numbers[rows]
        if self.kind == "date":
            return cells.days[rows]
        if self.kind == "sequence":
            return cells.frequencies(len(self.token))[
                rows, sequences.words(len(self.token)).index(self.token)
            ]
        codes, names = cells.categories.codes[rows], cells.categories.names
        code = GAP if self.exact and self.token not in names else match_spellings([self.token], names)[0]
        return np.where(codes == GAP, np.nan, codes == code)


@dataclass(frozen=True)
class TargetCoding:
    """How one target is written as outputs.

    With two `classes`, one output says how likely the second is; with more, each has an output.
    With none, the answer is output × scale + centre.
    """

    name: str
    classes: tuple[str, ...] = ()
    centre: float = 0.0
    scale: float = 1.0

    @property
    def output_names(self) -> Sequence[str]:
        return self.classes[1:] if len(self.classes) == 2 else self.classes or [self.name]

    def encode(self, values: Floats) -> Floats:
        """(rows, outputs), from each row's index of a class or its amount."""
        if self.classes:
            return np.eye(len(self.classes))[values.astype(np.intp), len(self.classes) == 2 :]
        return ((values[:, None] - self.centre) / self.scale).clip(-FURTHEST, FURTHEST)

    def decode(self, outputs: Floats) -> np.ndarray:
        """For each row, the index of its class, or its amount in the table's own units."""
        if not self.classes:
            return outputs[0] * self.scale + self.centre
        return outputs.argmax(axis=0) if len(outputs) > 1 else (outputs[0] >= 0.5).astype(np.intp)

    def chances(self, outputs: Floats) -> Floats:
        """(classes, rows), from outputs that are (outputs, rows)."""
        return np.clip(np.vstack([1 - outputs, outputs]) if len(outputs) == 1 else outputs, 0, 1)

    def written(self, answer: float, digits: int = 6) -> str:
        if self.classes:
            return self.classes[int(answer)]
        return f"{answer:.0f}" if 10**digits <= abs(answer) < 1e15 else f"{answer:.{digits}g}"


@dataclass(frozen=True)
class Preparation:
    """The outputs go target by target. With no `targets`, they rebuild the inputs."""

    features: tuple[Feature, ...]
    targets: tuple[TargetCoding, ...] = ()

    @property
    def task(self) -> str:
        kinds = {"classification" if each.classes else "regression" for each in self.targets}
        return "mixed" if len(kinds) > 1 else next(iter(kinds), "reconstruction")

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(feature.column for feature in self.features))

    @property
    def output_names(self) -> Sequence[str]:
        if len(self.targets) == 1:
            return self.targets[0].output_names
        names = [
            f"{name} ({target.name})" if target.classes else name
            for target in self.targets
            for name in target.output_names
        ]
        return names or [feature.name for feature in self.features]

    @property
    def spans(self) -> list[slice]:
        """Where each target's outputs are."""
        ends = [0, *accumulate(len(each.output_names) for each in self.targets)]
        return [slice(*pair) for pair in pairwise(ends)]

    def inputs(self, table: Table, rows: Indexes) -> Work[Floats]:
        """(rows, features)."""
        _check_size(len(rows), len(self.features) + len(self.output_names))
        made = np.empty((len(self.features), len(rows)))
        for rank, feature in enumerate(self.features):
            x = feature.measure(table.by_name[feature.column], rows)
            made[rank] = (np.where(np.isnan(x), feature.fill, x) - feature.centre) / feature.scale
            yield rank / len(self.features)
        return np.ascontiguousarray(made.clip(-FURTHEST, FURTHEST, out=made).T)

    def wanted_outputs(self, table: Table, rows: Indexes, inputs: Floats) -> Floats:
        """(rows, outputs)."""
        pairs = zip(self.targets, table.targets, strict=True)
        return np.hstack([coding.encode(target.values[rows]) for coding, target in pairs] or [inputs])

    def answers(self, outputs: Floats) -> list[np.ndarray]:
        """For each target, the answer for each row. `outputs` is (outputs, rows)."""
        return [each.decode(outputs[span]) for each, span in zip(self.targets, self.spans, strict=True)]


def fit(table: Table, plan: Plan, rows: Indexes) -> Work[Preparation]:
    """From these training rows, and nothing else."""
    preparation = Preparation((), tuple(_coding(each, rows) for each in table.targets))
    targets = preparation.wanted_outputs(table, rows, np.zeros((len(rows), 0)))
    targets = targets - targets.mean(axis=0)
    features, merits, highest = [], [], 0.0
    for rank, column in enumerate(table.inputs):
        for feature in _features_of(column, plan, rows):
            if plan.best and feature.group not in plan.best:
                continue
            x = feature.measure(column, rows)
            known = x[~np.isnan(x)]
            typical = np.median if column.kind in ("number", "date") else np.mean
            fill = float(typical(known)) if len(known) else 0.0
            x = np.where(np.isnan(x), fill, x)
            if column.kind != "category":
                feature = replace(feature, centre=float(x.mean()), scale=_spread(x))
            features.append(replace(feature, fill=fill))
            # The squared correlation with the targets, but for a factor that all features share.
            merits.append(np.square((x - x.mean()) / _spread(x) @ targets).sum() if plan.keep else 0.0)
            highest = max(highest, float(np.abs(x).max()))
            _check_size(len(rows), min(len(features), plan.keep or len(features)))
            yield rank / len(table.inputs)
    if not features:
        raise Refusal(Message("Learning", "No input column has any values in the training rows."))
    if plan.picture:
        # Pixels share one scale, so that a picture stays a picture.
        features = [replace(feature, centre=0.0, scale=highest or 1.0) for feature in features]
    elif plan.keep:
        kept = np.sort(np.argsort(np.negative(merits), kind="stable")[: plan.keep])
        features = [features[rank] for rank in kept]
    return replace(preparation, features=tuple(features))


def count_features(table: Table, word: int) -> int:
    """A column with too many categories adds none. It is refused when the table is prepared."""
    rows, count = np.flatnonzero(table.labelled), 0
    for column in table.inputs:
        with suppress(Refusal):
            count += len(list(_features_of(column, Plan(word=word), rows)))
    return count


def _spread(x: Floats) -> float:
    """The standard deviation, or 1 where the values differ by no more than rounding."""
    spread = float(x.std())
    return spread if spread > max(1e-13 * abs(float(x[0])), 1e-150) else 1.0


def _coding(target: Target, rows: Indexes) -> TargetCoding:
    if target.classes:
        return TargetCoding(target.name, target.classes)
    return TargetCoding(
        target.name, centre=float(target.values[rows].mean()), scale=_spread(target.values[rows])
    )


def _features_of(column: Column, plan: Plan, rows: Indexes) -> Iterator[Feature]:
    if column.kind in ("number", "date"):
        yield Feature(column.name, column.kind)
    elif column.kind == "sequence":
        yield from (Feature(column.name, "sequence", word) for word in sequences.words(plan.word))
    else:
        found = column.cells.categories
        seen = [found.names[code] for code in np.unique(found.codes[rows]) if code != GAP]
        check_categories(column.name, len(seen))
        alike = Counter(map(spelling, seen))
        # Of two categories, one says all that there is to say.
        for name in seen[len(seen) == 2 :]:
            yield Feature(column.name, "category", name, exact=alike[spelling(name)] > 1)


def check_categories(column: str, count: int) -> None:
    if count > MOST_CATEGORIES:
        message = Message(
            "Learning", "Column “{column}” has {count:,} different categories, and the limit is {limit}."
        )
        raise Refusal(message, column=column, count=count, limit=MOST_CATEGORIES)


def _check_size(rows: int, width: int) -> None:
    if rows * width > MOST_VALUES:
        message = Message(
            "Learning",
            "Encoded, the table would pass the limit of {limit:,} numbers. "
            "Leave out a column of categories, or use shorter words.",
        )
        raise Refusal(message, limit=MOST_VALUES)
