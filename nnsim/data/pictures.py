"""Picture files to patterns and back. Dark is ink, and transparent is paper."""

import io
import warnings
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from nnsim.engine.core.messages import UNREADABLE, Message, Refusal
from nnsim.engine.core.pixels import Pixels, Shape, from_ink

Greys = NDArray[np.uint8]  # (rows, columns), 0 being black

FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".bmp": "BMP", ".gif": "GIF", ".webp": "WEBP"}
READABLE = {**FORMATS, ".tif": "TIFF", ".tiff": "TIFF"}
MOST_MEGAPIXELS = 100
LEAST_CONTRAST = 24  # below this a picture is plain, and its grain is not a pattern
WORKING_SIDE = 2048  # four times the largest grid, which leaves room to crop

_TOO_LARGE = Message("Pictures", "“{name}” is over the limit of {limit} megapixels for a picture.")


@dataclass(frozen=True)
class Conversion:
    """`crop` is left, top, right and bottom, as shares. Without a `threshold`, one is chosen."""

    crop: tuple[float, float, float, float] = (0, 0, 1, 1)
    threshold: int | None = None
    dither: bool = False


def read(source: Path | bytes, name: str, longest: int = WORKING_SIDE) -> Greys:
    """Shrunk to no more than `longest` a side. `name` is for the refusal."""
    from PIL import Image, ImageOps, UnidentifiedImageError

    try:
        with warnings.catch_warnings(action="ignore"):
            stream = io.BytesIO(source) if isinstance(source, bytes) else source
            with Image.open(stream, formats=sorted(set(READABLE.values()))) as opened:
                if opened.width * opened.height > MOST_MEGAPIXELS * 10**6:
                    raise Refusal(_TOO_LARGE, name=name, limit=MOST_MEGAPIXELS)
                opened.draft(None, (longest, longest))
                picture = ImageOps.exif_transpose(opened)
            if picture.mode.startswith("I"):  # Pillow would clip 16 bits to 8, not scale them.
                deep = np.asarray(picture)
                clear = deep == picture.info.get("transparency", -1)
                picture = Image.fromarray(np.where(clear, 255, deep >> 8).astype(np.uint8))
            grey = picture.convert("L")
            if picture.has_transparency_data:
                grey = Image.composite(grey, Image.new("L", grey.size, 255), picture.convert("RGBA"))
            grey.thumbnail((longest, longest))
            return np.asarray(grey)
    except Image.DecompressionBombError as error:
        raise Refusal(_TOO_LARGE, name=name, limit=MOST_MEGAPIXELS) from error
    except UnidentifiedImageError as error:
        message = Message("Pictures", "“{name}” is not a PNG, JPEG, BMP, GIF, WebP or TIFF picture.")
        raise Refusal(message, name=name) from error
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise Refusal(UNREADABLE, name=name, cause=getattr(error, "strerror", None) or str(error)) from error


def natural_shape(greys: Greys, longest: int) -> Shape:
    """The picture's own size, shrunk if need be."""
    scale = min(1, longest / max(greys.shape))
    return max(1, round(greys.shape[0] * scale)), max(1, round(greys.shape[1] * scale))


def cropped(greys: Greys, conversion: Conversion) -> Greys:
    left, top, right, bottom = np.rint(np.multiply(conversion.crop, greys.shape[::-1] * 2)).astype(int)
    top, left = min(top, greys.shape[0] - 1), min(left, greys.shape[1] - 1)
    return greys[top : max(bottom, top + 1), left : max(right, left + 1)]


def threshold_for(greys: Greys, conversion: Conversion) -> int:
    """The chosen one, or else Otsu's: the grey that parts dark from light with most variance between them."""
    if conversion.threshold is not None:
        return conversion.threshold
    part = cropped(greys, conversion)
    if np.ptp(part) < LEAST_CONTRAST:
        return 128
    counts = np.bincount(part.ravel(), minlength=256) / part.size
    dark, mass = counts.cumsum(), (counts * np.arange(256)).cumsum()
    between = ((mass[-1] * dark - mass) ** 2 / np.maximum(dark * (1 - dark), 1e-9))[:-1]
    return int(np.flatnonzero(between >= between.max() - 1e-6).mean()) + 1


def to_pattern(greys: Greys, shape: Shape, conversion: Conversion) -> Pixels:
    """The crop keeps its proportions, with paper round it."""
    from PIL import Image

    part, threshold = cropped(greys, conversion), threshold_for(greys, conversion)
    scale = min(shape[0] / part.shape[0], shape[1] / part.shape[1])
    rows, columns = (max(1, round(side * scale)) for side in part.shape)
    fitted = Image.fromarray(part).resize((columns, rows), Image.Resampling.BOX)
    if conversion.dither:
        levels = np.interp(range(256), (0, threshold, 255), (0, 128, 255))
        ink = ~np.asarray(fitted.point(levels.astype(int).tolist()).convert("1"))
    else:
        ink = np.asarray(fitted) < threshold
    spare = (shape[0] - rows, shape[1] - columns)
    return from_ink(np.pad(ink, [(room // 2, room - room // 2) for room in spare]))


def encode(pixels: Pixels, name: str) -> bytes:
    """A file with a pixel for each neuron, in the format that `name` asks for. Unknown is grey."""
    from PIL import Image

    if (kind := FORMATS.get(Path(name).suffix.lower())) is None:
        message = Message("Pictures", "“{name}” must end in .png, .jpg, .bmp, .gif or .webp.")
        raise Refusal(message, name=name)
    content = io.BytesIO()
    picture = Image.fromarray(np.array([255, 160, 0], np.uint8)[pixels + 1])
    picture.save(content, kind, lossless=True, quality=95, optimize=True)
    return content.getvalue()


@dataclass
class PendingPicture:
    """A picture that waits in a preview, with how it is to be converted."""

    name: str
    greys: Greys
    conversion: Conversion = field(default_factory=Conversion)

    def pattern(self, shape: Shape) -> Pixels:
        return to_pattern(self.greys, shape, self.conversion)
