"""Ready-made tables: truth tables, fruit, generated point sets, and curves to fit."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from nnsim.engine.core.arrays import Floats, Indexes
from nnsim.engine.core.messages import Message, Refusal
from nnsim.engine.core.samples import Recipe, Samples

MOST_POINTS = 100_000
MOST_CLASSES = 10

# Given each point's class, its share of the way along that class and the number of classes: (points, 2).
Shape = Callable[[Indexes, Floats, int], Floats]


@dataclass(frozen=True)
class Problem:
    """Only a `generated` one has noise, a size and a test share."""

    caption: Message
    make: Callable[[Recipe], Samples]
    generated: bool = False
    has_classes: bool = False
    usual_count: int = 200


def _table(caption: Message, inputs: list[list[int]], targets: list[int]) -> Problem:
    return Problem(caption, lambda _recipe: Samples.of(inputs, [[target] for target in targets]))


def _polar(radius: Floats | float, turns: Floats) -> Floats:
    return np.column_stack([radius * np.cos(2 * np.pi * turns), radius * np.sin(2 * np.pi * turns)])


def _blobs(classes: Indexes, along: Floats, count: int) -> Floats:
    # The golden angle spreads points evenly through a disc.
    spread = _polar(min(0.4, 1.2 / count) * np.sqrt(along), np.arange(len(along)) // count * 0.381966)
    return _polar(0.6, classes / count + 0.125) + spread


def _circles(classes: Indexes, along: Floats, count: int) -> Floats:
    return _polar((classes + 0.7) / (count - 0.3), along)


def _moons(classes: Indexes, along: Floats, count: int) -> Floats:
    side = 1 - 2 * (classes % 2)
    arcs = _polar(1.0, along / 2) * np.column_stack([np.ones(len(side)), side])
    return (arcs + np.column_stack([classes - (count - 1) / 2, -0.25 * side])) * [2 / (count + 1), 1]


def _spirals(classes: Indexes, along: Floats, count: int) -> Floats:
    outward = np.sqrt(0.02 + 0.98 * along)
    return _polar(outward, outward * 3 / count + classes / count)


def _split(recipe: Recipe, inputs: Floats, targets: Floats, rng: np.random.Generator) -> Samples:
    """Shuffle the rows, and hold out the last for testing."""
    order = rng.permutation(len(inputs))
    held_out = np.arange(len(inputs)) >= max(1, round(len(inputs) * (1 - recipe.test_share)))
    return Samples(inputs[order].round(3) + 0.0, targets[order].round(3) + 0.0, held_out)


def _points(caption: Message, shape: Shape, usual_count: int = 200) -> Problem:
    def make(recipe: Recipe) -> Samples:
        rng = np.random.default_rng(recipe.seed)
        ranks, classes = np.divmod(np.arange(recipe.count), recipe.classes)
        points = shape(classes, (ranks + 0.5) / (ranks[-1] + 1), recipe.classes)
        points += rng.normal(0, 0.3 * recipe.noise, points.shape)
        targets = np.eye(recipe.classes)[classes]
        return _split(recipe, points, targets[:, 1:] if recipe.classes == 2 else targets, rng)

    return Problem(caption, make, generated=True, has_classes=True, usual_count=usual_count)


def _curve(caption: Message, function: Callable[[Floats], Floats]) -> Problem:
    def make(recipe: Recipe) -> Samples:
        rng = np.random.default_rng(recipe.seed)
        x = np.linspace(-2, 2, recipe.count)[:, None]
        return _split(recipe, x, function(x) + rng.normal(0, recipe.noise, x.shape), rng)

    return Problem(caption, make, generated=True, usual_count=40)


_CORNERS = [[0, 0], [0, 1], [1, 0], [1, 1]]

PROBLEMS = {
    "and": _table(Message("Problems", "AND"), _CORNERS, [0, 0, 0, 1]),
    "or": _table(Message("Problems", "OR"), _CORNERS, [0, 1, 1, 1]),
    "xor": _table(Message("Problems", "XOR"), _CORNERS, [0, 1, 1, 0]),
    "apples": _table(Message("Problems", "Apples"), [[1, -1, -1], [1, 1, -1]], [-1, 1]),
    "bananas": _table(Message("Problems", "Bananas"), [[-1, 1, -1], [-1, -1, 1]], [-1, 1]),
    "blobs": _points(Message("Problems", "Blobs"), _blobs),
    "circles": _points(Message("Problems", "Circles"), _circles),
    "moons": _points(Message("Problems", "Moons"), _moons),
    "spirals": _points(Message("Problems", "Spirals"), _spirals, usual_count=360),
    "sine": _curve(Message("Problems", "Sine wave"), lambda x: np.sin(np.pi * x / 2)),
    "ripples": _curve(Message("Problems", "Ripples"), lambda x: np.sin(np.pi * x)),
    "bump": _curve(Message("Problems", "Bump"), lambda x: np.exp(-3 * x**2)),
    "stairs": _curve(Message("Problems", "Stairs"), lambda x: np.round(0.7 * x)),
}


def usual_recipe(problem: str) -> Recipe:
    return Recipe(problem, count=PROBLEMS[problem].usual_count)


def generate(recipe: Recipe) -> Samples:
    if not 2 <= recipe.count <= MOST_POINTS:
        raise Refusal(
            Message("Problems", "A generated set has from 2 to {limit:,} points."),
            limit=MOST_POINTS,
        )
    if not 2 <= recipe.classes <= MOST_CLASSES:
        raise Refusal(
            Message("Problems", "A generated set has from 2 to {limit} classes."),
            limit=MOST_CLASSES,
        )
    return replace(PROBLEMS[recipe.problem].make(recipe), recipe=recipe)


def redraw_targets(samples: Samples, stroke: Floats, spacing: float) -> Samples:
    """Make a one-input table follow a stroke, (points, 2), adding rows wherever they are `spacing` apart."""
    x, y = stroke[np.argsort(stroke[:, 0], kind="stable")].T
    cells, held_out = samples.cells(), samples.held_out
    wanted = np.linspace(x[0], x[-1], int((x[-1] - x[0]) / spacing) + 1)
    trained = np.sort(np.r_[-np.inf, cells[~held_out, 0], np.inf])
    after = np.searchsorted(trained, wanted)
    gaps = np.minimum(trained[after] - wanted, wanted - trained[after - 1]) > 0.6 * spacing
    added = np.zeros((gaps.sum() if len(wanted) > 1 else 1, cells.shape[1]))
    added[:, 0] = wanted[gaps] if len(wanted) > 1 else wanted
    cells = np.vstack([cells, added])
    covered = (cells[:, 0] >= x[0]) & (cells[:, 0] <= x[-1])
    cells[covered, 1] = np.interp(cells[covered, 0], x, y)
    return samples.with_cells(cells, np.pad(held_out, (0, len(added))))
