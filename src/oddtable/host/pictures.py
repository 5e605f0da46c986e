"""Makes an uploaded picture safe to show: decoded, upright, scaled, in sRGB, and with no metadata."""

import subprocess
import sys
from contextlib import suppress
from enum import IntEnum
from io import BytesIO
from typing import IO, NamedTuple

from oddtable.core.messages import _, any_of
from oddtable.core.refusal import Refusal, TooLarge
from oddtable.store.atomic_files import cause

BYTE_LIMIT = 100_000_000
PIXEL_LIMIT = 250_000_000
MEMORY_LIMIT = 300_000_000
SECONDS_LIMIT = 60
COUNT_LIMIT = 500
SMALL_SIDE = 1600
LARGE_SIDE = 3200
FORMATS = ("JPEG", "PNG", "HEIC", "WebP", "GIF", "AVIF", "TIFF", "BMP")


class Exit(IntEnum):
    """How the reader's process says that a picture is past a limit."""

    TOO_MANY_PIXELS = 10
    TOO_MUCH_MEMORY = 11


class Sizes(NamedTuple):
    """Pages show the `small` one, and fetch the `large` one only when someone zooms in."""

    small: bytes
    large: bytes | None = None


def in_sizes(upload: IO[bytes], large: bool) -> Sizes:
    from PIL import Image  # Pillow's memory is spent only by a server that is given a picture.

    small = tidy(upload)
    if large and max(Image.open(BytesIO(small)).size) == SMALL_SIDE:
        # A picture that only just fits in memory when small is still worth having.
        with suppress(TooLarge):
            return Sizes(small, tidy(upload, LARGE_SIDE))
    return Sizes(small)


def tidy(upload: IO[bytes], longest_side: int = SMALL_SIDE) -> bytes:
    """The WebP of the picture in a file on disk.

    It is read in a process of its own, which gives all its memory back, and can crash without the server.
    """
    upload.seek(0)
    reader = [sys.executable, "-P", "-m", "oddtable.host.picture_reader", str(longest_side)]
    try:
        result = subprocess.run(reader, stdin=upload, capture_output=True, timeout=SECONDS_LIMIT)
    except subprocess.TimeoutExpired:
        raise TooLarge(
            _(
                "That picture takes over {limit} seconds to read. Save it smaller, or as an ordinary JPEG.",
                limit=SECONDS_LIMIT,
            ),
            "picture",
        ) from None
    except OSError as error:
        raise Refusal(
            _("The host's computer cannot read a picture now ({cause}).", cause=cause(error)), "picture"
        ) from error
    match result.returncode:
        case 0:
            return result.stdout
        case Exit.TOO_MANY_PIXELS:
            raise TooLarge(
                _(
                    "A picture can have at most {limit} million pixels.",
                    limit=PIXEL_LIMIT // 1_000_000,
                ),
                "picture",
            )
        case Exit.TOO_MUCH_MEMORY:
            raise TooLarge(
                _(
                    "That picture cannot be read in {limit} MB of memory. "
                    "Save it smaller, or as an ordinary JPEG.",
                    limit=MEMORY_LIMIT // 1_000_000,
                ),
                "picture",
            )
    raise Refusal(_("That picture cannot be read. Use {formats}.", formats=any_of(FORMATS)), "picture")
