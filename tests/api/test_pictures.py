"""A picture comes back upright, scaled, in sRGB, and with nothing but its pixels."""

import subprocess
import sys
from contextlib import suppress
from io import BytesIO
from random import Random

import pytest
import pyvips
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ExifTags, Image
from pillow_heif import register_heif_opener

from oddtable import Refusal
from oddtable.host.pictures import FORMATS, MEMORY_LIMIT
from tests.api.wire import picture, refused, tidied, upload

register_heif_opener()
KINDS = [*(name.upper().replace("HEIC", "HEIF") for name in FORMATS), "MPO"]
# A child's peak memory starts from its parent's, so a small process stands between the tests and the reader.
MEASURING = """
import resource, sys
from oddtable import Refusal
from oddtable.host.pictures import tidy

try:
    open(sys.argv[2], "wb").write(tidy(open(sys.argv[1], "rb")))
except Refusal as refusal:
    sys.stderr.write(str(refusal))
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024))
"""


def handed_out(gm, file):
    uploaded = upload(gm, file)
    gm.send("add_handout", title="A map", picture=uploaded)
    response = gm.request("GET", f"/pictures/{uploaded}")
    assert response.headers["content-type"] == "image/webp"
    return response.content


def on_its_side():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "My home address"
    return exif


def colour_of(file):
    return Image.open(BytesIO(tidied(file))).convert("RGBA").getpixel((0, 0))


@pytest.mark.parametrize("kind", ["JPEG", "MPO", "PNG", "WEBP", "HEIF", "AVIF", "TIFF"])
def test_a_phones_photo_is_turned_upright_scaled_and_stripped(gm, kind):
    photo, file = Image.new("RGB", (2000, 500), "blue"), BytesIO()
    photo.paste("red", (0, 0, 1000, 500))
    second = {"save_all": True, "append_images": [Image.new("RGB", (64, 16))]} if kind == "MPO" else {}
    photo.save(file, kind, exif=on_its_side().tobytes(), xmp=b"My home address", **second)
    webp = handed_out(gm, file.getvalue())
    shown = Image.open(BytesIO(webp))
    assert shown.size == (400, 1600)
    assert shown.getpixel((200, 100)) == pytest.approx((255, 0, 0), abs=8)
    assert not shown.getexif()
    assert b"home" not in webp


@pytest.mark.parametrize(
    ("kind", "mode", "grey"),
    [
        *((kind, "I;16", 0x8000) for kind in ("PNG", "TIFF", "HEIF")),
        *((kind, "L", 128) for kind in ("JPEG", "GIF", "BMP", "HEIF", "AVIF")),
        ("PNG", "LA", (128, 255)),
        ("BMP", "P", (128, 128, 128)),
    ],
)
def test_grey_stays_grey_however_it_was_saved(kind, mode, grey):
    assert colour_of(picture((1701, 65), grey, kind, mode)) == pytest.approx((128, 128, 128, 255), abs=4)


@pytest.mark.parametrize("kind", ["JPEG", "TIFF"])
def test_cyan_ink_looks_as_it_prints(kind):
    assert colour_of(picture(colour=(255, 0, 0, 0), kind=kind, mode="CMYK")) == pytest.approx(
        (0, 165, 230, 255), abs=15
    )


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "HEIF", "AVIF", "TIFF"])
def test_what_is_see_through_stays_so(kind):
    assert colour_of(picture((64, 64), (200, 0, 0, 128), kind, "RGBA")) == pytest.approx(
        (200, 0, 0, 128), abs=6
    )


P3 = {
    "icc_profile": pyvips.Image.black(1, 1, bands=3)
    .icc_transform("p3", input_profile="srgb")
    .get("icc-profile-data")
}
P3_BY_NUMBER = {"color_primaries": 12, "transfer_characteristics": 13, "matrix_coefficients": 6}


@pytest.mark.parametrize(
    ("kind", "colours"),
    [*((kind, P3) for kind in ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "TIFF")), ("HEIF", P3_BY_NUMBER)],
)
def test_display_p3_becomes_srgb(kind, colours):
    # By the matrices of CSS Color 4, this is (215, 93, 31) in sRGB.
    assert colour_of(picture((64, 64), (200, 100, 50), kind, **colours))[:3] == pytest.approx(
        (215, 93, 31), abs=5
    )


def measured(tmp_path, name, size, **options):
    """The peak memory of reading a plain picture of that size, and any refusal."""
    (pyvips.Image.black(*size, bands=3) + 100).cast("uchar").write_to_file(tmp_path / name, **options)
    command = [sys.executable, "-c", MEASURING, tmp_path / name, tmp_path / "shown"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    return int(result.stdout), result.stderr


@pytest.mark.parametrize(
    ("name", "size", "options"),
    [
        ("phone.jpg", (9248, 6936), {"interlace": True}),
        ("phone.jpg", (16320, 12240), {}),
        ("map.webp", (8000, 8000), {"effort": 0}),
        ("map.png", (8000, 8000), {"compression": 1}),
    ],
)
def test_a_huge_picture_is_read_in_little_memory(tmp_path, name, size, options):
    peak, refusal = measured(tmp_path, name, size, **options)
    assert (refusal, Image.open(tmp_path / "shown").width) == ("", 1600)
    assert peak < MEMORY_LIMIT


def test_one_that_would_take_more_is_stopped_and_refused_by_name(tmp_path):
    peak, refusal = measured(tmp_path, "phone.jpg", (9248, 6936), interlace=True, subsample_mode="off")
    assert "300 MB of memory" in refusal
    assert peak < 380_000_000  # It takes over 400 MB to the end. A busy machine may be late to stop it.


def test_a_picture_of_over_ten_megabytes_is_taken(gm):
    file = BytesIO()
    Image.frombytes("RGB", (1900, 1900), Random(0).randbytes(3 * 1900**2)).save(file, "PNG", compress_level=0)
    assert file.tell() > 10 * 2**20
    assert Image.open(BytesIO(handed_out(gm, file.getvalue()))).size == (1600, 1600)


@pytest.mark.parametrize("side", [16_000, 65_000])
def test_too_many_pixels_are_refused_from_the_heading_alone(gm, side):
    jpeg, bmp = bytearray(picture(kind="JPEG")), bytearray(picture(kind="BMP"))
    at = jpeg.index(b"\xff\xc0") + 5
    jpeg[at : at + 4], bmp[18:26] = side.to_bytes(2) * 2, side.to_bytes(4, "little") * 2
    for claim in (jpeg, bmp):
        assert "250 million pixels" in refused(gm.request("POST", "/pictures", content=bytes(claim)), 413)


@pytest.mark.parametrize(
    "file",
    [
        b"",
        b"<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'/>",
        picture((99, 99))[:80],
        picture(kind="PPM"),
    ],
    ids=len,
)
def test_what_is_no_picture_is_refused_with_the_formats_that_are(gm, file):
    assert "JPEG, PNG" in refused(gm.request("POST", "/pictures", content=file), 422)


@pytest.mark.parametrize("kind", KINDS)
def test_a_picture_that_is_cut_off_is_refused_and_not_shown_half_grey(kind):
    file = BytesIO()
    Image.frombytes("RGB", (200, 200), Random(0).randbytes(3 * 200**2)).save(file, kind)
    with pytest.raises(Refusal, match="cannot be read"):
        tidied(file.getvalue()[: file.tell() // 2])


@settings(max_examples=30)
@given(st.sampled_from(KINDS), st.dictionaries(st.integers(0, 400), st.integers(0, 255), max_size=4))
def test_a_damaged_picture_is_shown_or_refused(kind, damage):
    file = bytearray(picture(kind=kind, exif=on_its_side().tobytes()))
    for at, byte in damage.items():
        file[at % len(file)] = byte
    with suppress(Refusal):
        assert Image.open(BytesIO(tidied(bytes(file)))).format == "WEBP"
