"""A sound card under the real libasound, and sysfs entries for it. See fake_sound_card.c."""

import shutil
import subprocess
from pathlib import Path

import numpy as np

from bunco_hw.hal.speaker.mixing import samples_of
from tests.support.program import require

ON_USB = "platform/soc/3f980000.usb/usb1/1-1/1-1:1.0"
_CONFIG = """
pcm_type.fake.lib "{plugin}"
ctl_type.fake.lib "{plugin}"
pcm.plughw {{ @args [CARD] @args.CARD.type string type plug slave.pcm {{ type fake }} }}
ctl.hw {{ @args [CARD] @args.CARD.type string type fake }}
"""


def build_plugin(folder):
    require(shutil.which("cc"), "a C compiler")
    require(Path("/usr/include/alsa/asoundlib.h").exists(), "ALSA's headers, from libasound2-dev")
    plugin, source = folder / "fake_sound_card.so", Path(__file__).with_name("fake_sound_card.c")
    subprocess.run(
        ["cc", "-shared", "-fPIC", "-DPIC", "-o", plugin, source, "-lasound"], check=True
    )
    return plugin


def list_card(root, number, name, bus=ON_USB, plays=True):
    """Add a card to the sysfs under `root`, as the kernel lays it out."""
    card, listing = root / f"sys/devices/{bus}/sound/card{number}", root / "sys/class/sound"
    device = card / f"pcmC{number}D0{'p' if plays else 'c'}"
    device.mkdir(parents=True)
    (card / "id").write_text(f"{name}\n")
    listing.mkdir(parents=True, exist_ok=True)
    for target in device, card:
        (listing / target.name).symlink_to(target)


class FakeCard:
    """Unplugged at first. A player needs `environment`, and `cards.ROOT` must be `folder`."""

    def __init__(self, folder, plugin):
        self.folder = folder
        folder.mkdir()
        (folder / "alsa.conf").write_text(_CONFIG.format(plugin=plugin))
        self.environment = {"ALSA_CONFIG_PATH": f"{folder}/alsa.conf", "FAKE_CARD": str(folder)}
        for name in "frames", "onsets", "dry", "controls", "unplugged":
            (folder / name).touch()

    def set(self, state, on=True):
        (self.folder / state).touch() if on else (self.folder / state).unlink()

    def plug_in(self):
        self.set("unplugged", False)
        list_card(self.folder, 1, "Device")

    def unplug(self):
        self.set("unplugged")
        shutil.rmtree(self.folder / "sys")

    def noted(self, name):
        lines = (self.folder / name).read_text().splitlines()
        return [(what, float(value)) for what, value in (line.split("=") for line in lines)]

    def frames(self):
        whole = (self.folder / "frames").read_bytes()
        return np.frombuffer(whole[: len(whole) // 4 * 4], "<i2").reshape(-1, 2)

    def heard(self, names):
        return heard_in(self.frames(), names)


def heard_in(frames, names):
    """(name, gain) for each time that one of these sounds began, in order.

    A sound is known by its first 0.1 s, where its strikes differ from every other sound's.
    """
    played, found = frames[1::2, 0].astype(float), []
    for name in names:
        opening = np.array(samples_of(name)[:2400], float)
        size = 1 << (len(played) + len(opening)).bit_length()
        product = np.fft.rfft(played, size) * np.fft.rfft(opening, size).conj()
        gains = np.fft.irfft(product)[: len(played) - len(opening)] / (opening @ opening)
        sums = np.cumsum(np.append(0, played**2))
        energy = (sums[len(opening) :] - sums[: -len(opening)])[: len(gains)]
        likeness = gains * np.sqrt((opening @ opening) / (energy + 1))
        while likeness.size and likeness.max() > 0.97:
            at = int(likeness.argmax())
            found.append((at, str(name), round(gains[at], 1)))
            likeness[max(at - 240, 0) : at + 240] = 0  # the same start, a few cycles off
    return [(name, gain) for _, name, gain in sorted(found)]
