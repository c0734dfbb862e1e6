"""Finds room for tags and link labels, so that none overlaps another, a node or a note.

Each part of the work is cached by the shapes that it depends on, so changing numbers repeat none of it.
"""

from collections.abc import Collection, Hashable, Iterator
from functools import lru_cache
from itertools import combinations, starmap
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetricsF

from nnsim.gui.widgets.diagram.figure import Figure, Hit, Side, Tag, nearest_share, on_curve
from nnsim.gui.widgets.theme import font, px, theme

TAG_SIZE = 14
LABEL_SIZE = 13
SLIDER_WIDTH = 56
LOCK_WIDTH = 12
MOST_LABELS_IN_GROUP = 12
MOST_LABELS = 80
SHARES = np.linspace(0.14, 0.86, 19)  # of the way along a link, where its label may go
CLEARANCE = 13  # from a label's middle to any other link
MOST_TRIALS = 40  # of a box, for each group
_TO_ZEROS = str.maketrans("123456789", "000000000")

Box = tuple[float, float, float, float]
Point = tuple[float, float]
Spots = tuple[Point, ...]
# A tag's text (None for a slider), side and group, and whether it is bold and locked.
_TagShape = tuple[str | None, Side, Hashable, bool, bool]
_Sizes = tuple[float, float]  # the theme's scale and least text, on which every length depends
_OPPOSITE = {"above": "below", "below": "above", "left": "right", "right": "left"}
_NOWHERE = QRectF()


class Label(NamedTuple):
    """A tag, or else the label of the link with index `link`."""

    hit: Hit
    text: str
    area: QRectF
    tag: Tag | None = None
    link: int = -1


class _Wish(NamedTuple):
    width: float
    height: float
    centres: Spots  # best first
    group: Hashable  # None stands or falls alone
    lit: bool = False  # tries again alone if its group falls


def place_labels(figure: Figure, diagram: QRectF, wanted: Collection[int] = ()) -> list[Label]:
    """Tags come first, then the `wanted` links' labels, then the lit links', then the rest by group."""
    sizes = theme().scale, theme().least_text
    entries = [*_tag_wishes(figure, sizes), *_link_wishes(figure, diagram, wanted, sizes)]
    circles = np.column_stack([figure.centres, figure.radii])[list(figure.nodes)].tolist()
    discs = tuple((x - radius - 3, y - radius, x + radius + 3, y + radius) for x, y, radius in circles)
    discs += tuple(_box(note.area) for note in figure.notes)
    boxes = _grant(tuple(wish for _, wish in entries), discs, _box(diagram))
    return [
        label._replace(area=QRectF(box[0], box[1], box[2] - box[0], box[3] - box[1]))
        for (label, _), box in zip(entries, boxes, strict=True)
        if box
    ]


def _box(area: QRectF) -> Box:
    return area.left(), area.top(), area.right(), area.bottom()


def _steady(text: str) -> str:
    """The same for all digits, so that a changing number does not shift its neighbours."""
    return text.translate(_TO_ZEROS)


@lru_cache(maxsize=4096)
def _width(text: str, size: int, bold: bool, _sizes: _Sizes) -> float:
    return QFontMetricsF(font(size, bold)).horizontalAdvance(text)


def _tag_wishes(figure: Figure, sizes: _Sizes) -> list[tuple[Label, _Wish]]:
    entries: list[tuple[Label, _Wish]] = []
    for index, node in figure.nodes.items():
        if not node.tags:
            continue
        shapes = tuple(
            (_steady(tag.text) if tag.slider is None else None, tag.side, tag.group, tag.bold, tag.locked)
            for tag in node.tags
        )
        labels = (Label(Hit("tag", tag.key), tag.text, _NOWHERE, tag) for tag in node.tags)
        wishes = _wishes_round(
            tuple(figure.centres[index].tolist()), node.radius, shapes, node.by_hand, sizes
        )
        entries += zip(labels, wishes, strict=True)
    return entries


@lru_cache(maxsize=1024)
def _wishes_round(
    node: Point, radius: float, tags: tuple[_TagShape, ...], free: bool, sizes: _Sizes
) -> list[_Wish]:
    (x, y), gap, height = node, radius + px(3), px(17)
    sides, wishes = [side for _, side, *_ in tags], []
    for index, (text, side, group, bold, locked) in enumerate(tags):
        rank = sides[:index].count(side)
        width = px(SLIDER_WIDTH) if text is None else _width(text, TAG_SIZE, bold, sizes) + 4
        width += px(LOCK_WIDTH) * locked
        beside = y + (rank - (sides.count(side) - 1) / 2) * height
        centres = {
            "above": (x, y - gap - (rank + 0.5) * height),
            "below": (x, y + gap + (rank + 0.5) * height),
            "left": (x - gap - px(6) - width / 2, beside),
            "right": (x + gap + px(6) + width / 2, beside),
        }
        own = (centres[side], centres[_OPPOSITE[side]]) if free else (centres[side],)
        wishes.append(_Wish(width, height, own, None if free else group))
    return wishes


def _link_wishes(
    figure: Figure, diagram: QRectF, wanted: Collection[int], sizes: _Sizes
) -> list[tuple[Label, _Wish]]:
    links = figure.links
    if not len(links) or links.text is None:
        return []
    groups = np.zeros(len(links), dtype=int) if links.groups is None else links.groups
    along = np.full(len(links), 0.5) if links.along is None else links.along
    start, control, end = figure.curves
    x, y = (start + (end - start) * along[:, None]).T
    on_sheet = (x > diagram.left()) & (x < diagram.right()) & (y > diagram.top()) & (y < diagram.bottom())
    sparse = on_sheet & (np.bincount(groups, on_sheet) <= MOST_LABELS_IN_GROUP)[groups]
    lit = np.flatnonzero(links.lit & on_sheet) if links.lit is not None else np.zeros(0, dtype=int)
    # Lit labels go first only where they are wider or would otherwise be missing; the rest keep their places.
    urgent = lit[~sparse[lit] | (links.changing is not None)] if len(lit) <= MOST_LABELS_IN_GROUP else lit[:0]
    first = [*(index for index in wanted if not sparse[index]), *urgent.tolist()]
    chosen = list(dict.fromkeys([*first, *np.flatnonzero(sparse).tolist()]))[:MOST_LABELS]
    if not chosen:
        return []
    ordered = sorted(chosen)
    shapes = np.column_stack([start[ordered], control[ordered], end[ordered], along[ordered]])
    spots = dict(zip(ordered, _spots(shapes.tobytes(), px(CLEARANCE)), strict=True))
    entries = []
    for index in chosen:
        text = links.text(index)
        width = max(_width(each, LABEL_SIZE, False, sizes) for each in (_steady(text), "−0.00")) + px(8)
        width += px(LOCK_WIDTH) * (links.frozen is not None and bool(links.frozen[index]))
        group = ("links", groups[index]) if sparse[index] else None
        wish = _Wish(width, px(18), spots[index], group, index in lit or links.changing is not None)
        entries.append((Label(Hit("link", links.key(index)), text, _NOWHERE, link=index), wish))
    return entries


@lru_cache(maxsize=8)
def _spots(shapes: bytes, clearance: float) -> list[Spots]:
    """Where each link's label may go, best first: clear of the other links, and near the share it asks for.

    `shapes` has a row for each link: its start, control point and end, and that share.
    """
    table = np.frombuffer(shapes).reshape(-1, 7)
    start, control, end = (table[:, None, axis : axis + 2] for axis in (0, 2, 4))
    points = on_curve(start, control, end, SHARES[:, None])
    found = []
    for index, own in enumerate(points):
        others = np.arange(len(table)) != index
        nearest = start + nearest_share(own, start, end) * (end - start)
        crowding = np.maximum(1 - np.linalg.norm(nearest - own, axis=2)[others] / clearance, 0)
        costs = np.abs(SHARES - table[index, 6]) + crowding.sum(axis=0)
        found.append(tuple(map(tuple, own[costs.argsort()].round(1).tolist())))
    return found


@lru_cache(maxsize=32)
def _grant(wishes: tuple[_Wish, ...], discs: tuple[Box, ...], bounds: Box) -> list[Box | None]:
    taken = list(discs)
    granted: list[Box | None] = [None] * len(wishes)
    batches: dict[Hashable, list[int]] = {}
    for index, wish in enumerate(wishes):
        batches.setdefault(index if wish.group is None else (wish.group,), []).append(index)
    for batch in [*batches.values(), *([index] for index, wish in enumerate(wishes) if wish.lit)]:
        if granted[batch[0]] is None:
            for index, box in _seat({index: wishes[index] for index in batch}, taken, bounds).items():
                granted[index] = box
                taken.append(box)
    return granted


def _seat(wishes: dict[int, _Wish], taken: list[Box], bounds: Box) -> dict[int, Box]:
    """A box for all of them, or for none. One that is off the sheet does not take its group with it."""
    options = {}
    for index, wish in wishes.items():
        if boxes := [box for box in _boxes(wish) if _within(box, bounds)]:
            options[index] = [box for box in boxes if not any(_overlap(box, other) for other in taken)]
            if not options[index]:
                return {}
    return _search(options, iter(range(MOST_TRIALS))) or {}


def _search(options: dict[int, list[Box]], trials: Iterator[int]) -> dict[int, Box] | None:
    """The one with the fewest boxes left chooses first, and again if that leaves another with none."""
    settled = {index: boxes[0] for index, boxes in options.items()}
    if not any(starmap(_overlap, combinations(settled.values(), 2))):
        return settled
    index = min(options, key=lambda each: len(options[each]))
    for box, _ in zip(options[index], trials, strict=False):
        rest = {
            other: [each for each in boxes if not _overlap(box, each)]
            for other, boxes in options.items()
            if other != index
        }
        if all(rest.values()) and (found := _search(rest, trials)) is not None:
            return {index: box, **found}
    return None


def _boxes(wish: _Wish) -> list[Box]:
    across, down = wish.width / 2, wish.height / 2
    return [(x - across, y - down, x + across, y + down) for x, y in wish.centres]


def _within(box: Box, bounds: Box) -> bool:
    return box[0] >= bounds[0] and box[1] >= bounds[1] and box[2] <= bounds[2] and box[3] <= bounds[3]


def _overlap(one: Box, other: Box) -> bool:
    """Boxes that only touch do not."""
    return (
        one[0] + 0.01 < other[2]
        and one[2] - 0.01 > other[0]
        and one[1] + 0.01 < other[3]
        and one[3] - 0.01 > other[1]
    )
