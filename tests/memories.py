"""Small memories for tests to start from."""

import numpy as np

from nnsim.engine.core.pixels import from_ink
from nnsim.engine.hopfield.design import Design
from nnsim.engine.hopfield.experiment import MemoryExperiment
from nnsim.engine.hopfield.patterns import Cue, Shelf
from nnsim.engine.hopfield.settings import RecallSettings


def drawn(text):
    """Rows parted by /, with # for ink and ? for unknown."""
    return np.array([[{"#": 1, ".": -1, "?": 0}[mark] for mark in row] for row in text.split("/")], np.int8)


E = drawn("#####/#..../####./#..../#####")
F = drawn("#####/#..../####./#..../#....")
P = drawn("####./#...#/####./#..../#....")


def random_patterns(count, size, seed=0):
    return from_ink(np.random.default_rng(seed).random((count, size)) < 0.5)


def design_of(pictures, **settings):
    pictures = np.array(pictures, np.int8)
    pictures = pictures[:, None] if pictures.ndim == 2 else pictures
    return Design(
        Shelf(pictures, tuple(f"m{index}" for index in range(len(pictures)))), RecallSettings(**settings)
    )


def typed_design(weights, thresholds=(0.0,), **settings):
    shelf = Shelf.empty((1, len(weights)))
    return Design(
        shelf, RecallSettings(rule="manual", **settings), np.array(thresholds), np.array(weights, float)
    )


def started(design, cue):
    return MemoryExperiment(design, Cue.of(np.array(cue, np.int8).reshape(design.shelf.shape)))


def ended(design, cue):
    experiment = started(design, cue)
    experiment.fast_forward("sweep", 10**6)
    return experiment


def finish(work):
    while True:
        try:
            next(work)
        except StopIteration as stop:
            return stop.value
