"""The transport for a serial port or a network bridge."""

import asyncio
import os
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

import serial

from bunco_hw.platforms import system

BAUD = 115200


class SerialPort:
    """A `Transport`. Making one opens the device, which may block for seconds.

    pyserial only opens and sets up the device, and its descriptor is then used directly. pyserial's
    writes block or spin when a buffer is full, and after an unplug each call fails in its own way.
    """

    def __init__(self, url: str) -> None:
        try:
            self._device = serial.serial_for_url(url, BAUD, timeout=0, exclusive=True)
        except system.SERIAL_ERRORS as error:  # unplugged while it was being set up
            raise OSError(*error.args) from None
        self._fd: int = self._device.fileno()
        self._on_lost: Callable[[str], None] | None = None  # while it is started
        if url.startswith("socket://"):
            # Send small frames at once, or a poll would wait on the bell's broadcast.
            with socket.socket(fileno=os.dup(self._fd)) as bridge:
                bridge.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        elif sys.platform == "linux":
            # Without this, an FTDI adapter holds each reply back for 16 ms. Other adapters lack the
            # setting, and raise an error.
            with suppress(ValueError, NotImplementedError):
                self._device.set_low_latency_mode(True)

    def start(self, on_data: Callable[[bytes], None], on_lost: Callable[[str], None]) -> None:
        self._on_lost = on_lost
        asyncio.get_running_loop().add_reader(self._fd, self._read, on_data)

    def write(self, line: bytes) -> None:
        try:
            if self._on_lost:
                os.write(self._fd, line)  # if this is cut short, the frame is simply lost
        except OSError as error:  # including a full buffer, which means that nothing is reading
            self._lose(str(error.strerror))

    def stop(self) -> None:
        if self._on_lost:
            asyncio.get_running_loop().remove_reader(self._fd)
            self._on_lost = None

    def close(self) -> None:
        with suppress(OSError, *system.SERIAL_ERRORS):
            # Drop unsent bytes first, or closing would wait 30 s for a dead station to take them.
            self._device.reset_output_buffer()
        with suppress(OSError):
            self._device.close()

    def _read(self, on_data: Callable[[bytes], None]) -> None:
        try:
            data = os.read(self._fd, 1024)
        except BlockingIOError:
            return
        except OSError as error:
            self._lose(str(error.strerror))
            return
        if data:
            on_data(data)
        else:
            self._lose("unplugged")

    def _lose(self, cause: str) -> None:
        if on_lost := self._on_lost:
            self.stop()
            asyncio.get_running_loop().call_soon(on_lost, cause)
