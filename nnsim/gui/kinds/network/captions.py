"""What the settings' values are called."""

from nnsim.engine.core.messages import QT_TRANSLATE_NOOP

METHODS = {
    "descent": QT_TRANSLATE_NOOP("Settings", "Back-prop"),
    "perceptron": QT_TRANSLATE_NOOP("Settings", "Perceptron"),
    "adam": QT_TRANSLATE_NOOP("Settings", "Adam"),
    "levenberg": QT_TRANSLATE_NOOP("Settings", "Levenberg–M."),
    "annealing": QT_TRANSLATE_NOOP("Settings", "Annealing"),
    "genetic": QT_TRANSLATE_NOOP("Settings", "Genetic"),
}
LOSSES = {
    "squared": QT_TRANSLATE_NOOP("Settings", "Squared"),
    "cross_entropy": QT_TRANSLATE_NOOP("Settings", "Cross-entropy"),
    "hinge": QT_TRANSLATE_NOOP("Settings", "Hinge"),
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
    "epoch_limit": QT_TRANSLATE_NOOP("Settings", "Epoch limit"),
    "patience": QT_TRANSLATE_NOOP("Settings", "Patience"),
    "start": QT_TRANSLATE_NOOP("Settings", "Start"),
    "seed": QT_TRANSLATE_NOOP("Settings", "Seed"),
    "weight_range": QT_TRANSLATE_NOOP("Settings", "Range ±"),
    "temperature": QT_TRANSLATE_NOOP("Settings", "Start T"),
    "cooling": QT_TRANSLATE_NOOP("Settings", "Cooling"),
    "population": QT_TRANSLATE_NOOP("Settings", "Population"),
}
CHOICES = {"method": METHODS, "loss": LOSSES, "start": STARTS}
# The settings that the set-up panel offers, in its order.
TIPS = {
    "method": QT_TRANSLATE_NOOP(
        "Settings",
        "Back-propagation with gradient descent, the perceptron rule, a faster way downhill, or a search",
    ),
    "batch": QT_TRANSLATE_NOOP("Settings", "Samples for each update"),
    "rate": QT_TRANSLATE_NOOP("Settings", "The learning rate: how large a step each update takes"),
    "weight_range": QT_TRANSLATE_NOOP("Settings", "The search keeps every weight and bias within this range"),
    "temperature": QT_TRANSLATE_NOOP(
        "Settings", "The starting temperature: how large a rise in error is readily accepted"
    ),
    "population": QT_TRANSLATE_NOOP("Settings", "How many networks compete in each generation"),
    "error_bound": QT_TRANSLATE_NOOP("Settings", "The error bound: stop when the mean error is this low"),
    "epoch_limit": QT_TRANSLATE_NOOP(
        "Settings", "The epoch limit: stop after this many passes through the table"
    ),
    "patience": QT_TRANSLATE_NOOP(
        "Settings",
        "Early stopping: after this many epochs with no lower validation error, stop "
        "and take the best weights. 0 turns it off.",
    ),
    "cooling": QT_TRANSLATE_NOOP("Settings", "The share of the temperature that is left after each trial"),
    "momentum": QT_TRANSLATE_NOOP("Settings", "α: the share of the last change that is added to the next"),
    "decay": QT_TRANSLATE_NOOP("Settings", "Weight decay pulls each weight towards 0, which smooths the fit"),
    "loss": QT_TRANSLATE_NOOP(
        "Settings", "How a miss is scored. Cross-entropy suits classes; hinge seeks a wide margin."
    ),
    "start": QT_TRANSLATE_NOOP("Settings", "How starting weights are drawn. Choosing draws them again."),
    "seed": QT_TRANSLATE_NOOP("Settings", "The same seed gives the same starting weights and order"),
    "shuffled": QT_TRANSLATE_NOOP("Settings", "Take the rows in a new order in each epoch"),
}


def batch_kind(batch: int) -> str:
    return {0: "whole", 1: "sample"}.get(batch, "mini")
