"""Photos: what is kept of one, and its limits. And the date that a phone gives."""

import datetime
import io
import shutil
from random import Random

import pytest
from PIL import ExifTags, Image

from bunco_hw.control.protocol import AskAddPhoto, AskToday
from bunco_hw.errors import BadInputError
from bunco_hw.journal import photos
from bunco_hw.web.photo_upload import small_jpeg
from tests.support.asking import ask


def saved(picture, kind="JPEG", **options):
    picture.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


@pytest.fixture
def played(room):
    room.press("1 bell")
    return room


def test_it_is_turned_upright_and_loses_its_location():
    sideways, tags = Image.new("RGB", (4000, 2000), "blue"), Image.Exif()
    sideways.paste("red", (0, 0, 2000, 2000))
    tags[ExifTags.Base.Orientation] = 6
    tags[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitudeRef: "N"}
    jpeg = small_jpeg(saved(sideways, exif=tags, comment="at Ann's", xmp=b"at Ann's"))
    kept = Image.open(io.BytesIO(jpeg))
    assert (kept.size, dict(kept.getexif()), b"at Ann's" in jpeg) == ((800, 1600), {}, False)
    assert kept.getpixel((400, 100))[0] > 200 > kept.getpixel((400, 1500))[0]


def test_even_noise_is_made_small_enough():
    noise = Image.frombytes("RGB", (1600, 1600), Random(1).randbytes(3 * 1600**2))
    assert len(small_jpeg(saved(noise, "PNG", compress_level=0))) <= photos.MAX_BYTES


@pytest.mark.parametrize(
    ("kind", "side", "cut", "said"),
    [
        ("JPEG", 8100, 0, "over 64 megapixels"),
        ("PNG", 3700, 0, "over 13 megapixels"),
        ("JPEG", 900, 999, "not a whole"),
        ("GIF", 9, 0, "not a whole"),
    ],
)
def test_what_is_refused(kind, side, cut, said):
    with pytest.raises(BadInputError, match=said):
        small_jpeg(saved(Image.new("L", (side, side)), kind)[: -cut or None])


def test_the_same_photo_twice_is_kept_once_and_a_night_has_only_so_many(played):
    for number in [0, *range(photos.MAX_A_NIGHT)]:
        assert ask(played, AskAddPhoto(1, bytes([number]))).refusal is None
    assert "at most 40" in ask(played, AskAddPhoto(1, b"more")).refusal
    assert "has not been played" in ask(played, AskAddPhoto(2, b"more")).refusal


def test_the_last_of_the_sd_card_is_kept_for_the_journal(played, monkeypatch):
    usage = shutil.disk_usage(played.state_dir)._replace(free=photos.KEPT_FREE_MB * 10**6)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    assert "kept for the scores" in ask(played, AskAddPhoto(1, b"photo")).refusal
    assert photos.by_night(played.state_dir) == {}


@pytest.mark.parametrize("before_the_bell", [True, False])
def test_a_night_has_the_phones_date_at_its_first_bell(room, command, before_the_bell):
    evening = datetime.datetime(2031, 3, 7, 23, 50)
    if before_the_bell:
        ask(room, AskToday(evening))
    room.press("1 bell")
    room.wait(1200)
    ask(room, AskToday(evening + datetime.timedelta(seconds=1200)))
    room.wait(1)
    assert "2031-03-07" in command("report")


def test_a_trial_of_the_bell_does_not_date_the_night(room, command):
    for day, presses in (1, "1 bell, 1 undo"), (7, "1 bell"):
        ask(room, AskToday(datetime.datetime(2031, 3, day)))
        room.press(presses)
    assert "2031-03-07" in command("report")
