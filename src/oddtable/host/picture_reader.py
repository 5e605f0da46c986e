"""The process that `pictures.tidy` runs: a picture's file on standard input, and its WebP on standard output.
Its argument is the longest side that the WebP may have.

libvips scales most formats as it decodes them, so it never holds the whole picture. Its wheels lack HEIC and
BMP, and Pillow reads AVIF in half the memory.
"""

import os
import sys
import threading
import time
from io import BytesIO
from typing import BinaryIO

import psutil
import pyvips

from oddtable.host.pictures import MEMORY_LIMIT, PIXEL_LIMIT, Exit

VIPS_LOADERS = ("Jpeg", "Png", "Webp", "Nsgif", "Tiff")
FITTING = {"size": "down", "output_profile": "srgb"}
# How much a decoder can allocate between two checks of its memory.
MEMORY_MARGIN = 8_000_000
WATCH_SECONDS = 0.001
# The number of Display P3's primaries in ITU-T H.273, by which a HEIC may name its colours.
DISPLAY_P3 = 12
HEIC_MODES = {
    "L": (1, "uchar", "b-w"),
    "I;16": (1, "ushort", "grey16"),
    "RGB": (3, "uchar", "srgb"),
    "RGBA": (4, "uchar", "srgb"),
    "RGBa": (4, "uchar", "srgb"),
}


def main() -> None:
    threading.Thread(target=_watch_memory, daemon=True).start()
    pyvips.concurrency_set(1)  # Each thread holds rows of its own.
    pyvips.operation_block_set("VipsForeignLoad", True)
    for loader in VIPS_LOADERS:
        pyvips.operation_block_set(f"VipsForeignLoad{loader}", False)
    picture = _fitted(sys.stdin.buffer, int(sys.argv[1]))
    sys.stdout.buffer.write(picture.webpsave_buffer(Q=82, effort=2, keep="none"))


def _watch_memory() -> None:
    """No header says what a picture will take: that depends on how it was interlaced, tiled or compressed."""
    process = psutil.Process()
    while process.memory_info().rss < MEMORY_LIMIT - MEMORY_MARGIN:
        time.sleep(WATCH_SECONDS)
    os._exit(Exit.TOO_MUCH_MEMORY)


def _check_size(width: int, height: int) -> None:
    if width * height > PIXEL_LIMIT:
        sys.exit(Exit.TOO_MANY_PIXELS)


def _fitted(file: BinaryIO, side: int) -> pyvips.Image:
    source = pyvips.Source.new_from_descriptor(file.fileno())
    try:
        header = pyvips.Image.new_from_source(source, "")
    except pyvips.Error:
        return _other_format(file, side)
    _check_size(header.width, header.height)
    return pyvips.Image.thumbnail_source(source, side, height=side, option_string="fail_on=error", **FITTING)


def _other_format(file: BinaryIO, side: int) -> pyvips.Image:
    import pillow_heif  # Most pictures do not need it.

    file.seek(0)
    is_heic = pillow_heif.get_file_mimetype(file).startswith("image/hei")
    return _heic(file, side) if is_heic else _avif_or_bmp(file, side)


def _avif_or_bmp(file: BinaryIO, side: int) -> pyvips.Image:
    from PIL import Image

    Image.MAX_IMAGE_PIXELS = None
    picture = Image.open(file, formats=["AVIF", "BMP"])
    _check_size(*picture.size)
    # Pillow cannot scale a palette smoothly.
    small = picture.convert("RGB") if picture.mode in ("1", "P") else picture
    small.thumbnail((side, side))
    png = BytesIO()
    small.save(png, "PNG", compress_level=0, exif=picture.getexif())
    return pyvips.Image.thumbnail_buffer(png.getvalue(), side, height=side, **FITTING)


def _heic(file: BinaryIO, side: int) -> pyvips.Image:
    """libvips scales the decoder's own pixels, which Pillow would copy. They are already upright."""
    import pillow_heif

    pillow_heif.options.DECODE_THREADS = 1
    heif = pillow_heif.open_heif(file)
    _check_size(*heif.size)
    pixels = heif.data
    bands, depth, interpretation = HEIC_MODES[heif.mode]
    whole = pyvips.Image.new_from_memory(pixels, *heif.size, bands, depth).copy(interpretation=interpretation)
    if heif.premultiplied_alpha:
        whole = whole.unpremultiply().cast(depth)
    if profile := heif.info.get("icc_profile"):
        whole.set_type(pyvips.GValue.blob_type, "icc-profile-data", profile)
    wide = heif.info.get("nclx_profile", {}).get("color_primaries") == DISPLAY_P3
    small = whole.thumbnail_image(side, height=side, input_profile="p3" if wide else "srgb", **FITTING)
    return small.copy_memory()  # While the decoder's pixels are still there.


if __name__ == "__main__":
    main()
