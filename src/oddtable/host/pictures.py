"""Makes an uploaded picture safe to show: decoded, upright, scaled, in sRGB, and with no metadata."""

import subprocess
import sys
from enum import IntEnum
from typing import IO

from oddtable.core.refusal import Refusal, TooLarge
from oddtable.core.wording import series

BYTE_LIMIT = 100_000_000
PIXEL_LIMIT = 250_000_000
MEMORY_LIMIT = 300_000_000
SECONDS_LIMIT = 60
COUNT_LIMIT = 500
LONGEST_SIDE = 1600
FORMATS = ("JPEG", "PNG", "HEIC", "WebP", "GIF", "AVIF", "TIFF", "BMP")
ADVICE = "Save it smaller, or as an ordinary JPEG."


class Exit(IntEnum):
    """How the reader's process says that a picture is past a limit."""

    TOO_MANY_PIXELS = 10
    TOO_MUCH_MEMORY = 11


def tidy(upload: IO[bytes]) -> bytes:
    """The WebP of the picture in a file on disk.

    It is read in a process of its own, which gives all its memory back, and can crash without the server.
    """
    upload.seek(0)
    reader = [sys.executable, "-P", "-m", "oddtable.host.picture_reader"]
    try:
        result = subprocess.run(reader, stdin=upload, capture_output=True, timeout=SECONDS_LIMIT)
    except subprocess.TimeoutExpired:
        raise TooLarge(
            f"That picture takes over {SECONDS_LIMIT} seconds to read. {ADVICE}", "picture"
        ) from None
    except OSError as error:
        raise Refusal(
            f"The host's computer cannot read a picture now ({error.strerror}).", "picture"
        ) from error
    match result.returncode:
        case 0:
            return result.stdout
        case Exit.TOO_MANY_PIXELS:
            raise TooLarge(
                f"A picture can have at most {PIXEL_LIMIT // 1_000_000} million pixels.", "picture"
            )
        case Exit.TOO_MUCH_MEMORY:
            raise TooLarge(
                f"That picture cannot be read in {MEMORY_LIMIT // 1_000_000} MB of memory. {ADVICE}",
                "picture",
            )
    raise Refusal(f"That picture cannot be read. Use {series(FORMATS, 'or')}.", "picture")
