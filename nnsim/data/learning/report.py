"""Data, settings and results in a few sentences."""

from collections.abc import Iterator, Sequence

import numpy as np

from nnsim.data.learning.dataset import Dataset
from nnsim.data.learning.scores import Score, principal_components_error
from nnsim.data.learning.studies import data_of
from nnsim.data.tables.reading import Remark
from nnsim.data.tables.remarks import listed, remarks_on
from nnsim.engine.feedforward.network import Network
from nnsim.engine.feedforward.state import State
from nnsim.engine.messages import QT_TRANSLATE_NOOP, Message
from nnsim.engine.numerals import significant

MOST_CLASSES_REPORTED = 12


def percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.1%}"


def headline(score: Score) -> Message:
    if score.classes:
        figure = percent(score.figure) + (f" ± {percent(score.spread)}" if score.folds else "")
        return QT_TRANSLATE_NOOP("Report", "Accuracy {figure}").format(figure=figure)
    figure = f"{score.figure:.3f}".replace("-", "−") + (f" ± {score.spread:.3f}" if score.folds else "")
    return QT_TRANSLATE_NOOP("Report", "R² {figure}").format(figure=figure)


def comparison(score: Score) -> Message:
    if score.classes:
        message = QT_TRANSLATE_NOOP("Report", "Always guessing the commonest: {share}")
        return message.format(share=percent(score.baseline))
    message = QT_TRANSLATE_NOOP("Report", "Root mean square error: {error}")
    return message.format(error=significant(score.squared_error**0.5, 3))


def detection(score: Score, positive: int) -> Message:
    return QT_TRANSLATE_NOOP("Report", "“{name}”: sensitivity {found}, specificity {cleared}").format(
        name=score.classes[positive][:40],
        found=percent(score.sensitivity(positive)),
        cleared=percent(score.specificity(positive)),
    )


def basis(score: Score) -> Message:
    rows = len(np.unique(score.rows))
    if score.folds:
        message = QT_TRANSLATE_NOOP("Report", "{folds}-fold cross-validation, on {rows:,} rows")
        return message.format(folds=len(score.folds), rows=rows)
    return QT_TRANSLATE_NOOP("Report", "Test rows, never trained on: {rows:,}").format(rows=rows)


def tally(marked: Score) -> Message:
    if not marked.classes:
        return QT_TRANSLATE_NOOP("Report", "Against the answers: {figure}").format(figure=headline(marked))
    message = QT_TRANSLATE_NOOP("Report", "Against the answers: {right:,} of {count:,} right")
    return message.format(right=int(np.trace(marked.confusion)), count=len(marked.rows))


def rebuilding(network: Network, data: Dataset, code: int) -> Message:
    samples = data.testing if len(data.testing) else data.training
    message = QT_TRANSLATE_NOOP("Report", "Training error {error}; PCA of that size {rival}")
    if len(data.testing):
        message = QT_TRANSLATE_NOOP("Report", "Test error {error}; PCA of that size {rival}")
    return message.format(
        error=significant(Score.of(network, data, samples).squared_error, 2),
        rival=significant(principal_components_error(data, samples, code), 2),
    )


def report(
    state: State, scores: list[Score], marked: Score | None = None, skipped: Sequence[Remark] = ()
) -> Iterator[Message]:
    """A line at a time."""
    yield from _data(data_of(state), skipped)
    yield from _network(state)
    for score in scores:
        yield from (basis(score), headline(score), comparison(score))
        count = len(score.classes)
        yield from (detection(score, each) for each in range(count == 2, min(count, MOST_CLASSES_REPORTED)))
    if marked:
        yield tally(marked)


def _data(data: Dataset, skipped: Sequence[Remark]) -> Iterator[Message]:
    table, preparation = data.table, data.preparation
    yield QT_TRANSLATE_NOOP(
        "Report", "Data: “{name}”. Labelled rows: {rows:,}. Unlabelled: {others:,}."
    ).format(name=table.name, rows=len(data), others=len(table) - len(data))
    if preparation.classes:
        message = QT_TRANSLATE_NOOP("Report", "Target: “{name}”, with the classes {classes}.")
        yield message.format(
            name=preparation.target, classes=listed(preparation.classes, MOST_CLASSES_REPORTED)
        )
    elif preparation.target:
        yield QT_TRANSLATE_NOOP("Report", "Target: “{name}”, a number.").format(name=preparation.target)
    yield QT_TRANSLATE_NOOP("Report", "Inputs, scaled on the training rows: {names}.").format(
        names=listed(dict.fromkeys(feature.group for feature in preparation.features), 12)
    )
    if len(preparation.columns) < len(table.inputs):
        message = QT_TRANSLATE_NOOP("Report", "Columns kept as the most telling: {count:,} of {total:,}.")
        yield message.format(count=len(preparation.columns), total=len(table.inputs))
    yield from (remark.message for remark in (*skipped, *remarks_on(table)))
    yield QT_TRANSLATE_NOOP(
        "Report", "Rows to train: {train:,}, to validate: {validate:,}, to test: {test:,}."
    ).format(train=len(data.training), validate=len(data.validation), test=len(data.testing))


def _network(state: State) -> Iterator[Message]:
    wiring, settings = state.network.wiring, state.settings
    yield QT_TRANSLATE_NOOP("Report", "Network: {sizes} ({activations}).").format(
        sizes="-".join(map(str, wiring.sizes)),
        activations=", ".join(each.activation for each in wiring.layers[1:]),
    )
    yield QT_TRANSLATE_NOOP(
        "Report",
        "Method: {method}, rate {rate:g}, batch {batch:,}, decay {decay:g}, "
        "seed {seed}, epoch limit {limit:,}.",
    ).format(
        method=settings.method,
        rate=settings.rate,
        batch=state.batch_size,
        decay=settings.decay,
        seed=settings.seed,
        limit=settings.epoch_limit,
    )
    if state.stopped_early and state.best:
        message = QT_TRANSLATE_NOOP(
            "Report", "Stopped early at epoch {epoch:,}, with the weights of epoch {best:,}."
        )
        yield message.format(epoch=state.epoch, best=state.best.epoch)
    else:
        yield QT_TRANSLATE_NOOP("Report", "Epochs trained: {epoch:,}.").format(epoch=state.epoch)
