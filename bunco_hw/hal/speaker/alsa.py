"""The few calls on libasound that the player needs. Each raises OSError if ALSA refuses.

They are made through ctypes, so nothing is compiled or installed for Python, on any processor.
pyalsaaudio would need a compiler, and PortAudio would hide which card is which.
"""

import ctypes
import errno
import os
from ctypes import byref, c_char_p, c_long, c_ulong, c_void_p

# Every USB speaker takes this format, and many take no other.
RATE, CHANNELS = 48_000, 2
FRAME_BYTES = 2 * CHANNELS
BUFFER_SECONDS = 0.016  # ALSA divides it into four periods
STALLED_AFTER_MS = 1000

# From alsa/pcm.h, where each has the prefix SND_PCM.
_STREAM_PLAYBACK = 0
_NONBLOCK = 1
_FORMAT_S16_LE = 2
_ACCESS_RW_INTERLEAVED = 3
_STATE_PREPARED = 2

# A card's other controls are left alone: raising "Mic" would send a microphone to the speaker.
_OUTPUT_CONTROLS = (b"Master", b"PCM", b"Speaker", b"Headphone", b"Headset")


def _library() -> ctypes.CDLL:
    try:
        alsa = ctypes.CDLL("libasound.so.2")
    except OSError:
        raise OSError(errno.ENOENT, "ALSA is not installed: install alsa-utils") from None
    alsa.snd_pcm_writei.restype = c_long
    alsa.snd_mixer_first_elem.restype = alsa.snd_mixer_elem_next.restype = c_void_p
    alsa.snd_mixer_selem_get_name.restype = c_char_p
    return alsa


def _checked(result: int) -> int:
    if result < 0:
        raise OSError(-result, os.strerror(-result))
    return result


class Playback:
    """An open stream to a sound card. It lasts until the process ends."""

    def __init__(self, device: str) -> None:
        self._alsa, self._pcm = alsa, pcm = _library(), c_void_p()
        # Without NONBLOCK, opening a card that another program has would wait for that program.
        _checked(alsa.snd_pcm_open(byref(pcm), device.encode(), _STREAM_PLAYBACK, _NONBLOCK))
        may_resample, microseconds = 1, round(BUFFER_SECONDS * 1e6)
        _checked(
            alsa.snd_pcm_set_params(
                pcm,
                _FORMAT_S16_LE,
                _ACCESS_RW_INTERLEAVED,
                CHANNELS,
                RATE,
                may_resample,
                microseconds,
            )
        )
        buffer, period = c_ulong(), c_ulong()
        _checked(alsa.snd_pcm_get_params(pcm, byref(buffer), byref(period)))
        self.period_frames = period.value  # a card may insist on more than was asked for

    def wait_for_room(self) -> None:
        """Wait until the card can take a period."""
        # A stream starts only once its buffer is full, so until then no room would ever come.
        if self._alsa.snd_pcm_state(self._pcm) != _STATE_PREPARED:
            self._wait()

    def _wait(self) -> None:
        ready = self._alsa.snd_pcm_wait(self._pcm, STALLED_AFTER_MS)
        if ready == 0:
            raise OSError(errno.ETIMEDOUT, "it has stopped taking sound")
        self._recover(ready)

    def write(self, frames: bytes) -> None:
        while frames:
            taken = self._alsa.snd_pcm_writei(
                self._pcm, frames, c_ulong(len(frames) // FRAME_BYTES)
            )
            if taken > 0:
                frames = frames[taken * FRAME_BYTES :]
            elif taken in (0, -errno.EAGAIN):
                self._wait()
            else:
                self._recover(taken)

    def _recover(self, result: int) -> None:
        """Start the stream again if it ran dry, as it may on a busy Pi. Raise any other error."""
        if result < 0:
            silently = 1
            _checked(self._alsa.snd_pcm_recover(self._pcm, result, silently))


def turn_up(card: str) -> None:
    """Unmute a card and set it to full volume, since many come up muted or nearly so.

    The host's volume is applied to the samples instead, which works alike on every card.
    """
    alsa, mixer = _library(), c_void_p()
    _checked(alsa.snd_mixer_open(byref(mixer), 0))
    try:
        _checked(alsa.snd_mixer_attach(mixer, f"hw:CARD={card}".encode()))
        _checked(alsa.snd_mixer_selem_register(mixer, None, None))
        _checked(alsa.snd_mixer_load(mixer))
        control = c_void_p(alsa.snd_mixer_first_elem(mixer))
        while control:
            if alsa.snd_mixer_selem_get_name(control) in _OUTPUT_CONTROLS:
                _turn_up_control(alsa, control)
            control = c_void_p(alsa.snd_mixer_elem_next(control))
    finally:
        alsa.snd_mixer_close(mixer)


def _turn_up_control(alsa: ctypes.CDLL, control: c_void_p) -> None:
    """A control may lack a switch, a volume or a scale in decibels, so a refusal is no error."""
    alsa.snd_mixer_selem_set_playback_switch_all(control, 1)
    least, most = c_long(), c_long()
    if alsa.snd_mixer_selem_get_playback_volume_range(control, byref(least), byref(most)) == 0:
        alsa.snd_mixer_selem_set_playback_volume_all(control, most)
    # Above 0 dB a card distorts. One whose whole scale is above 0 dB is merely mislabelled.
    has_scale = alsa.snd_mixer_selem_get_playback_dB_range(control, byref(least), byref(most)) == 0
    if has_scale and least.value < 0 < most.value:
        round_down = -1
        alsa.snd_mixer_selem_set_playback_dB_all(control, c_long(0), round_down)
