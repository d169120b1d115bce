"""Reads a user's image. Pillow, unlike OpenCV, tells the size before it decodes, and prints nothing of its own."""

import warnings
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from ..robot_config.errors import BadInput
from ..robot_config.inputs import read_bytes

MAX_IMAGE_BYTES, MAX_IMAGE_PIXELS = 300_000_000, 80_000_000
_FORMATS = ("JPEG", "PNG", "PPM", "BMP", "TIFF", "WEBP")


def read_rgb(path: Path) -> np.ndarray:
    """(height, width, 3) bytes, the way up that a viewer shows it."""
    image = _read_8_bit(path)
    image.info.pop("transparency", None)
    return np.array(image.convert("RGB"))


def read_channels(path: Path) -> np.ndarray:
    """As `read_rgb`, but with opacity as a fourth channel if any pixel is transparent."""
    pixels = np.array(_read_8_bit(path).convert("RGBA"))
    return pixels[..., :3] if pixels[..., 3].min() == 255 else pixels


def read_depth(path: Path) -> np.ndarray:
    """(height, width) 16-bit values."""
    if not _is_deep_grey(image := _read(path)):
        raise BadInput(f"{path} is not a 16-bit grey image, as depth must be")
    return np.asarray(image, np.uint16)


def _read_8_bit(path: Path) -> Image.Image:
    image = _read(path)
    # Pillow's own conversion would clip everything above 255 to white.
    return Image.fromarray((np.asarray(image) >> 8).astype(np.uint8)) if _is_deep_grey(image) else image


def _read(path: Path) -> Image.Image:
    too_large = BadInput(f"{path} is larger than the limit of {MAX_IMAGE_PIXELS // 10**6} megapixels for an image")
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(BytesIO(read_bytes(path, MAX_IMAGE_BYTES)), formats=_FORMATS)
            if image.width * image.height > MAX_IMAGE_PIXELS:
                raise too_large
            ImageOps.exif_transpose(image, in_place=True)
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, SyntaxError, ValueError) as error:
        raise BadInput(f"{path} is not a whole JPEG, PNG, PGM, BMP, TIFF or WebP image") from error
    return image


def _is_deep_grey(image: Image.Image) -> bool:
    return image.mode.startswith("I")
