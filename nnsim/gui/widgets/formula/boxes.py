"""Lays notation out as boxes, much as TeX does, and paints them.

Lengths are in ems, so one layout can be painted at any size. y runs down from the baseline.
"""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPainterPathStroker

from nnsim.engine.core.formula import Tone
from nnsim.gui.widgets.formula.markup import (
    Array,
    Fenced,
    Fraction,
    Node,
    Root,
    Row,
    Scripts,
    Summation,
    Tagged,
    Token,
)
from nnsim.gui.widgets.theme import FAMILIES, Theme, font

MATHS_FAMILY = "STIX Two Math"
EM = 50  # pixels of the font that is measured, and that painting scales
AXIS = 0.258  # the height of a minus sign, on which fractions, brackets and matrices are centred
RULE = 0.055
SCRIPT, SMALLEST = 0.72, 0.6
ROW_PITCH = 1.12  # of a matrix
_PADDING = {"operator": 0.2, "relation": 0.3}


@dataclass(slots=True)
class Box:
    """It holds `text` at a `scale`, or a `shape`, or other boxes, each with the place of its origin."""

    width: float
    ascent: float = 0.0
    descent: float = 0.0
    parts: Sequence[tuple[float, float, "Box"]] = ()
    text: str = ""
    scale: float = 1.0
    shape: QPainterPath | None = None
    tag: Tagged | None = None
    note: bool = False
    overhang: float = 0.0  # of an italic letter, which a superscript must clear

    @property
    def height(self) -> float:
        return self.ascent + self.descent

    def tags(self, x: float = 0.0, y: float = 0.0) -> Iterator[tuple[Tagged, QRectF]]:
        """Each term and its area, in reading order."""
        if self.tag:
            ascent, descent = max(self.ascent, 0.72), max(self.descent, 0.16)
            yield self.tag, QRectF(x, y - ascent, self.width, ascent + descent)
        for across, down, part in self.parts:
            if part.parts or part.tag:
                yield from part.tags(x + across, y + down)


def group(parts: Sequence[tuple[float, float, Box]], width: float | None = None) -> Box:
    ascent = descent = right = 0.0
    for x, y, part in parts:
        ascent, descent = max(ascent, part.ascent - y), max(descent, part.descent + y)
        right = max(right, x + part.width)
    return Box(right if width is None else width, ascent, descent, parts)


def beside(boxes: Iterable[Box]) -> Box:
    parts, x = [], 0.0
    for box in boxes:
        parts.append((x, 0.0, box))
        x += box.width
    return group(parts, x)


def box_of(row: Row, scale: float = 1.0) -> Box:
    if len(row) == 1:
        return _box_of(row[0], scale)
    return beside([_box_of(node, scale) for node in row])


def paint(painter: QPainter, box: Box, origin: QPointF, size: float, colours: Theme) -> None:
    """With its baseline starting at `origin`, in type of `size` pixels."""
    runs: dict[tuple[float, bool, str], list[tuple[float, float, str]]] = {}

    def visit(box: Box, x: float, y: float, colour: str) -> None:
        colour = _colour(box.tag, colours) if box.tag else colours.muted if box.note else colour
        if box.text:
            runs.setdefault((box.scale, box.note, colour), []).append((x * EM, y * EM, box.text))
        elif box.shape is not None:
            painter.fillPath(box.shape.translated(x, y), QColor(colour))
        for across, down, part in box.parts:
            visit(part, x + across, y + down, colour)

    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(origin)
    painter.scale(size, size)
    visit(box, 0.0, 0.0, colours.ink)
    painter.scale(1 / EM, 1 / EM)
    for (scale, note, colour), texts in runs.items():  # Changing the font or the pen is the slow part.
        painter.setFont(_font(scale, note))
        painter.setPen(QColor(colour))
        for x, y, text in texts:
            painter.drawText(QPointF(x, y), text)
    painter.restore()


def _colour(tag: Tagged, colours: Theme) -> str:
    """A number has the colour that it has in the diagram. A symbol's would give away a withheld sign."""
    if tag.look == "withheld" or (tag.look == "number" and tag.term.tone is Tone.CHANGE):
        return colours.change
    if tag.look == "number" and tag.term.tone is Tone.SIGNED and tag.body != (Token("number", "0"),):
        return colours.signed_text(tag.term.value)
    return colours.ink


def _box_of(node: Node, scale: float) -> Box:
    match node:
        case Token():
            return _token(node, scale)
        case Tagged(_, body):
            inner = box_of(body, scale) if node.look != "symbol" else _symbol(body, scale)
            return Box(inner.width, inner.ascent, inner.descent, ((0.0, 0.0, inner),), tag=node)
        case Scripts(base, lower, upper):
            return _scripts(box_of(base, scale), lower, upper, scale)
        case Summation():
            return _summation(node, scale)
        case Fraction():
            return _fraction(node, scale)
        case Fenced(brackets, body):
            return _fenced(brackets, box_of(body, scale), scale)
        case Root(body):
            return _root(box_of(body, scale))
    assert isinstance(node, Array)
    return _array(node, scale)


_symbol = lru_cache(maxsize=2048)(box_of)


@cache
def _font(scale: float, note: bool) -> QFont:
    made = font()
    made.setFamilies(FAMILIES if note else [MATHS_FAMILY, *FAMILIES])
    made.setPixelSize(round(EM * scale))
    # Hinting and kerning would make widths depend on the size and on the neighbours.
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    made.setKerning(False)
    return made


@cache
def _glyph(character: str, scale: float, note: bool) -> tuple[float, float, float, float]:
    """Its advance, ascent, descent and overhang."""
    metrics = QFontMetricsF(_font(scale, note))
    ink, advance = metrics.tightBoundingRect(character), metrics.horizontalAdvance(character)
    return advance / EM, -ink.top() / EM, ink.bottom() / EM, max(0.0, ink.right() - advance) / EM


def _text(text: str, scale: float, note: bool = False) -> Box:
    advances, ascents, descents, overhangs = zip(*(_glyph(each, scale, note) for each in text), strict=True)
    return Box(sum(advances), max(ascents), max(descents), (), text, scale, note=note, overhang=overhangs[-1])


def _styled(letter: str, weight: str) -> str:
    """Unicode has an alphabet for each style of mathematical letter."""
    name = unicodedata.name(letter).removeprefix("LATIN ").removeprefix("GREEK ").replace("LETTER ", "")
    try:
        return unicodedata.lookup(f"MATHEMATICAL {weight} {name}")
    except KeyError:
        return "ℎ" if letter == "h" else letter


@lru_cache(maxsize=4096)
def _token(token: Token, scale: float) -> Box:
    kind, text = token
    if kind == "space":
        return Box(0.14 * scale)
    if kind == "note":
        return _text(text, SCRIPT * scale, note=True)
    if kind in ("variable", "vector"):
        text = _styled(text, "ITALIC" if kind == "variable" else "BOLD")
    box = _text(text, scale)
    if padding := (0.13 if text == "·" else _PADDING.get(kind, 0.0)) * (scale == 1):
        return group([(padding, 0.0, box)], box.width + 2 * padding)
    return group([(0.06, 0.0, box)]) if text == "′" else box  # clear of an italic f


def _smaller(scale: float) -> float:
    return max(SCRIPT * scale, SMALLEST)


def _scripts(base: Box, lower: Row, upper: Row, scale: float) -> Box:
    low, high = box_of(lower, _smaller(scale)), box_of(upper, _smaller(scale))
    rise = max(0.38 * scale, base.ascent - 0.36 * scale)
    drop = max((0.27 if upper else 0.18) * scale, base.descent - 0.1 * scale)
    parts = [(0.0, 0.0, base)]
    parts += [(base.width, drop, low)] * bool(lower)
    parts += [(base.width + base.overhang + 0.02, -rise, high)] * bool(upper)
    made = group(parts)
    made.width += 0.04 * scale
    return made


def _summation(node: Summation, scale: float) -> Box:
    glyph = _text("∑", scale * (1.16 if node.stacked else 1))
    sign = group([(0.0, (glyph.ascent - glyph.descent) / 2 - AXIS * scale, glyph)])
    if not node.stacked:
        return beside([_scripts(sign, node.lower, node.upper, scale), Box(0.08)])
    low, high = (box_of(row, SMALLEST + 0.04) for row in (node.lower, node.upper))
    width = max(sign.width, low.width, high.width)
    placed = [
        (0.0, sign),
        (sign.descent + 0.06 + low.ascent, low),
        (-sign.ascent - 0.08 - high.descent, high),
    ]
    return group([((width - box.width) / 2, y, box) for y, box in placed if box.width], width + 0.14)


def _fraction(node: Fraction, scale: float) -> Box:
    inner = _smaller(scale) if node.small else scale
    above, below = box_of(node.numerator, inner), box_of(node.denominator, inner)
    width, axis, gap = max(above.width, below.width) + 0.16, AXIS * scale, 0.13 * inner
    bar = QPainterPath()
    bar.addRect(0, -RULE / 2, width, RULE)
    # The least depth and height keep the parts of neighbouring fractions level.
    rise, drop = gap + max(above.descent, 0.0 if node.small else 0.24), gap + max(below.ascent, 0.8 * inner)
    parts = [
        (0.06 + (width - above.width) / 2, -axis - rise, above),
        (0.06, -axis, Box(width, shape=bar)),
        (0.06 + (width - below.width) / 2, -axis + drop - 0.1 * node.small, below),
    ]
    return group(parts, width + 0.12)


def _fenced(brackets: str, body: Box, scale: float) -> Box:
    reach = max(body.ascent - AXIS, body.descent + AXIS) + 0.04
    if reach < 0.8:
        return beside([_text(brackets[0], scale), body, _text(brackets[1], scale)])
    return _between(brackets, body, reach)


def _between(brackets: str, body: Box, reach: float) -> Box:
    left, right = (_bracket(each, round(reach, 2)) for each in brackets)
    return beside([left, body, right])


@lru_cache(maxsize=256)
def _bracket(bracket: str, reach: float) -> Box:
    """Stretched to `reach` above and below the axis."""
    width, top, bottom = 0.42, -AXIS - reach, -AXIS + reach
    tip, back = (width - 0.06, 0.1) if bracket in "([" else (0.06, width - 0.1)
    if bracket in "()":
        path = QPainterPath(QPointF(tip, top))
        path.quadTo(2 * back - tip, -AXIS, tip, bottom)
        path.lineTo(tip + 0.1 * (tip - back), bottom)
        path.quadTo(2 * back - tip + 0.55 * (tip - back), -AXIS, tip + 0.1 * (tip - back), top)
    else:
        corners = [(tip, top), (back, top), (back, bottom), (tip, bottom)]
        path = _stroked(_through(corners[1:3] if bracket == "|" else corners), RULE)
    return Box(width, 0.1 - top, bottom + 0.05, shape=path)


def _root(body: Box) -> Box:
    top, bottom, right = -max(body.ascent, 0.7) - 0.14, max(body.descent, 0.1), 0.7 + body.width
    hook = [(0.04, bottom - 0.42), (0.16, bottom - 0.5), (0.34, bottom), (0.6, top), (right, top)]
    sign = Box(right + 0.06, RULE - top, bottom, shape=_stroked(_through(hook), RULE))
    return group([(0.0, 0.0, sign), (0.66, 0.0, body)])


def _array(array: Array, scale: float) -> Box:
    cells = [[box_of(cell, scale) for cell in row] for row in array.rows]
    first, parts, x = -ROW_PITCH * (len(cells) - 1) / 2, [], 0.0
    edges = []
    for column in zip(*cells, strict=True):
        width = max(cell.width for cell in column)
        edges.append((x + width, width))
        x += width + 0.7
    for rank, row in enumerate(cells):
        for cell, (right, width) in zip(row, edges, strict=True):
            slack = (width - cell.width) / 2 if cell.text else 0.0  # Dots are centred.
            parts.append((right - cell.width - slack, first + rank * ROW_PITCH, cell))
    return _between("[]", group(parts), ROW_PITCH * len(cells) / 2)


def _through(points: Sequence[tuple[float, float]]) -> QPainterPath:
    path = QPainterPath(QPointF(*points[0]))
    for point in points[1:]:
        path.lineTo(*point)
    return path


def _stroked(path: QPainterPath, width: float) -> QPainterPath:
    stroker = QPainterPathStroker()
    stroker.setWidth(width)
    stroker.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
    return stroker.createStroke(path)
