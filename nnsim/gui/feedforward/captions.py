"""What the settings' values are called."""

from collections.abc import Mapping
from typing import TypeVar

from nnsim.engine.messages import QT_TRANSLATE_NOOP, Message
from nnsim.gui.shell.wording import say

K = TypeVar("K")

METHODS = {
    "descent": QT_TRANSLATE_NOOP("Settings", "Back-prop"),
    "perceptron": QT_TRANSLATE_NOOP("Settings", "Perceptron"),
    "adam": QT_TRANSLATE_NOOP("Settings", "Adam"),
    "levenberg": QT_TRANSLATE_NOOP("Settings", "Levenberg–M."),
}
LOSSES = {
    "squared": QT_TRANSLATE_NOOP("Settings", "Squared"),
    "cross_entropy": QT_TRANSLATE_NOOP("Settings", "Cross-entropy"),
}
STARTS = {
    "uniform": QT_TRANSLATE_NOOP("Settings", "Within ±1"),
    "small": QT_TRANSLATE_NOOP("Settings", "Within ±0.1"),
    "scaled": QT_TRANSLATE_NOOP("Settings", "Scaled to fit"),
    "zeros": QT_TRANSLATE_NOOP("Settings", "All zero"),
}
BATCHES = {
    "sample": QT_TRANSLATE_NOOP("Settings", "Each sample"),
    "mini": QT_TRANSLATE_NOOP("Settings", "Mini-batch"),
    "whole": QT_TRANSLATE_NOOP("Settings", "Whole batch"),
}
# By the name of a field of Settings.
FIELDS = {
    "method": QT_TRANSLATE_NOOP("Settings", "Method"),
    "batch": QT_TRANSLATE_NOOP("Settings", "Batch size"),
    "rate": QT_TRANSLATE_NOOP("Settings", "Rate η"),
    "momentum": QT_TRANSLATE_NOOP("Settings", "Momentum"),
    "decay": QT_TRANSLATE_NOOP("Settings", "Decay λ"),
    "loss": QT_TRANSLATE_NOOP("Settings", "Error"),
    "halved": QT_TRANSLATE_NOOP("Settings", "Error halved"),
    "averaged": QT_TRANSLATE_NOOP("Settings", "Batch averaged"),
    "shuffled": QT_TRANSLATE_NOOP("Settings", "Shuffle every epoch"),
    "error_bound": QT_TRANSLATE_NOOP("Settings", "Stop below"),
    "epoch_limit": QT_TRANSLATE_NOOP("Settings", "Or at epoch"),
    "start": QT_TRANSLATE_NOOP("Settings", "Start"),
    "seed": QT_TRANSLATE_NOOP("Settings", "Seed"),
}


def said(captions: Mapping[K, Message]) -> dict[K, str]:
    return {key: say(caption) for key, caption in captions.items()}


def batch_kind(batch: int) -> str:
    return {0: "whole", 1: "sample"}.get(batch, "mini")
