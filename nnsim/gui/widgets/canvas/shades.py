"""Pictures in shades between paper and ink."""

from PySide6.QtGui import QImage

from nnsim.engine.core.arrays import Floats
from nnsim.engine.core.pixels import INK, PAPER
from nnsim.gui.widgets.canvas.images import pixel_colours
from nnsim.gui.widgets.plots.pictures import as_image, channels, mix


def shade_image(shades: Floats) -> QImage:
    """0 is paper and 1 is ink."""
    paper, ink = channels([pixel_colours()[each].name() for each in (PAPER, INK)])
    return as_image(mix(paper, ink, shades.clip(0, 1)))
