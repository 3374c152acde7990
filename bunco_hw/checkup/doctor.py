"""Checks this computer against a wiring file. It claims no pin, so the daemon may be running."""

import asyncio
import grp
import os
import pwd
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import closing, suppress
from ctypes.util import find_library
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from bunco_hw.checkup.roll_call import roll_call
from bunco_hw.config.wiring import Wiring
from bunco_hw.control.client import ask
from bunco_hw.control.protocol import AskStatus
from bunco_hw.errors import BuncoError
from bunco_hw.game.group import Kit
from bunco_hw.game.next_night import coming_up
from bunco_hw.game.reading.status import WEAK_SIGNAL, Status
from bunco_hw.game.reading.words import plural, spans
from bunco_hw.hal.header.backend import open_factory
from bunco_hw.hal.speaker.cards import choose, sound_cards
from bunco_hw.hal.stations.ports import ports_now
from bunco_hw.journal import photos
from bunco_hw.journal.archive import archive, opened
from bunco_hw.journal.format import named
from bunco_hw.table.faults import SPEAKER_FAILS

assert sys.platform == "linux"

SERVICE_USER = "bunco-hw"
MEGABYTES_NEEDED = 50  # room for the longest night at 100 tables
_WEAK = "Put the dongle higher, and nearer the middle of the room."
_CONFIG = "in /boot/firmware/config.txt, and restart"


class Finding(NamedTuple):
    """The result of one check."""

    text: str
    remedy: str | None = None  # None if all is well


class Doctor:
    """Runs the checks. Permissions are checked for the service's user, where there is one."""

    def __init__(self, wiring: Wiring, state_dir: Path, root: Path = Path("/")) -> None:
        self._wiring = wiring
        self._state_dir = state_dir
        self._root = root
        self._user = pwd.getpwuid(os.geteuid())
        with suppress(KeyError):
            self._user = pwd.getpwnam(SERVICE_USER)

    def findings(self) -> Iterator[Finding]:
        header = (self._chip, self._spi, self._free_pins) if self._wiring.uses_header else ()
        others = self._speaker, self._stations, self._paper, self._disk, self._journal
        for check in (*header, *others):
            yield from check()

    def _chip(self) -> Iterator[Finding]:
        try:
            with closing(open_factory(self._wiring.backend)) as factory:
                yield Finding(f"{self._wiring.backend} finds a Pi {factory.board_info.model}")
        except BuncoError as error:
            yield Finding("there is no GPIO", str(error))
        for chip in sorted(self._root.glob("dev/gpiochip*"))[:1]:
            yield self._access(chip)

    def _spi(self) -> Iterator[Finding]:
        device = self._root / "dev/spidev0.0"
        if self._wiring.uses_spi and device.exists():
            yield self._access(device)
        elif self._wiring.uses_spi:
            yield Finding("SPI is off", f"Put dtoverlay=spi0-1cs,no_miso {_CONFIG}.")

    def _free_pins(self) -> Iterator[Finding]:
        cmdline = self._root / "proc/cmdline"
        arguments = cmdline.read_text() if cmdline.exists() else ""
        console = any(f"console={port}" in arguments for port in ("serial0", "ttyS0", "ttyAMA0"))
        rivals = [
            ("I2C", {2, 3}, (self._root / "dev/i2c-1").exists(), "dtparam=i2c_arm=off"),
            (
                "SPI",
                {7, 9},
                (self._root / "dev/spidev0.1").exists(),
                "dtoverlay=spi0-1cs,no_miso in place of dtparam=spi=on",
            ),
            ("the serial console", {14, 15}, console, "enable_uart=0"),
        ]
        clashes = [
            Finding(f"{rival} has GPIO{pin}, which is {owner}", f"Put {line} {_CONFIG}.")
            for rival, pins, active, line in rivals
            for pin, owner in self._wiring.pin_owners()
            if active and pin in pins
        ]
        yield from clashes or [Finding("I2C, SPI and the serial console leave the pins free")]

    def _speaker(self) -> Iterator[Finding]:
        """Check the speaker that the wiring file asks for, or else any that is on USB."""
        choice = choose(self._wiring.speaker, sound_cards(self._root))
        if choice.trouble and self._wiring.speaker:
            remedy = "Plug one in, or set bell.speaker to a name that `bunco-hw check` lists."
            yield Finding(choice.trouble, remedy)
        if not choice.device:
            return
        if not find_library("asound"):
            yield Finding("ALSA is not installed", "Run `sudo apt install alsa-utils`.")
        if choice.card and (device := self._root / choice.card.file).exists():
            yield self._access(device)
        with suppress(BuncoError):  # only a running daemon knows whether the speaker plays
            for warning in ask(self._state_dir, AskStatus(), Status).faults:
                if warning.startswith(SPEAKER_FAILS):
                    yield Finding("the daemon warns", warning)
        yield Finding(f"the speaker is {choice.device}")

    def _stations(self) -> Iterator[Finding]:
        sections = [section for section in (self._wiring.stations, self._wiring.radio) if section]
        found = [ports_now(section.ports) for section in sections]
        for section, ports in zip(sections, found, strict=True):
            if not ports:
                wanted = "dongle" if section is self._wiring.radio else " or ".join(section.ports)
                yield Finding(f"there is no {wanted}", "Plug it in, with a lead that carries data.")
            yield from (self._access(Path(port)) for port in ports if "://" not in port)
        if not any(found):
            return
        try:  # a running daemon holds the ports, so ask it which stations answer
            status = ask(self._state_dir, AskStatus(), Status)
        except BuncoError:
            faults, _, links = asyncio.run(roll_call(self._wiring, self._paper_tables))
            problems = [Finding(fault.trouble, fault.remedy) for fault in faults]
        else:
            links = status.stations
            problems = [Finding("the daemon warns", fault) for fault in status.faults]
        for link in links:
            if link.signal is not None:
                remedy = _WEAK if link.signal < WEAK_SIGNAL else None
                yield Finding(f"table {link.table} has a {link.strength}", remedy)
        yield from problems or [Finding("every station that is needed answers")]

    def _paper(self) -> Iterator[Finding]:
        if tables := self._paper_tables:
            yield Finding(f"on paper tonight: {plural('table', len(tables))} {spans(tables)}")

    @cached_property
    def _paper_tables(self) -> tuple[int, ...]:
        """Of the night that is being played or got ready, on this wiring."""
        try:
            with archive(self._state_dir) as stored:
                night = coming_up(stored.latest().night)
        except BuncoError:  # there is no night yet, or `_journal` says what is wrong
            return ()
        kit = Kit(self._wiring.table_count, self._wiring.phone_tables)
        return replace(night, group=replace(night.group, kit=kit)).next_paper_tables

    def _disk(self) -> Iterator[Finding]:
        folder = self._state_dir.absolute()
        folder = next(path for path in (folder, *folder.parents) if path.exists())
        if os.statvfs(folder).f_flag & os.ST_RDONLY:
            yield Finding(f"{folder} is read-only", "Restart. If it stays so, replace the SD card.")
        else:
            yield self._access(folder)
        free = shutil.disk_usage(folder).free // 1_000_000
        remedy = "Make room: `sudo journalctl --vacuum-size=20M` and `sudo apt clean` may do."
        yield Finding(f"{free} MB are free", remedy if free < MEGABYTES_NEEDED else None)

    def _journal(self) -> Iterator[Finding]:
        try:
            with opened(self._state_dir) as stored:
                damaged = stored.damaged()
                hurt = [number for number in damaged if None in stored.source.commits(number)]
        except BuncoError as error:
            yield Finding("the journal cannot be read", str(error))
            return
        if hurt:
            remedy = "Restore a backup that has it, and replace the SD card."
            yield Finding(f"the journal is damaged: some or all of {named(hurt)} is lost", remedy)
        if mendable := [number for number in damaged if number not in hurt]:
            remedy = "Nothing is lost, and the daemon repairs it. The SD card may be failing."
            yield Finding(f"the journal is damaged, in one copy of {named(mendable)}", remedy)
        if not damaged:
            yield Finding("the journal is sound")
        for photo in photos.whole_and_damaged(self._state_dir)[1]:
            remedy = "Add the same photo to that night again, or restore a backup that has it."
            yield Finding(f"{photos.named([photo])} is damaged", remedy)

    def _access(self, path: Path) -> Finding:
        user, found = self._user, path.stat()
        if user.pw_uid in (0, found.st_uid):
            needed = stat.S_IWUSR
        elif found.st_gid in os.getgrouplist(user.pw_name, user.pw_gid):
            needed = stat.S_IWGRP
        else:
            needed = stat.S_IWOTH
        if found.st_mode & needed:
            return Finding(f"{user.pw_name} may use {path}")
        remedy = "Run `sudo systemd/install.sh` again."
        if found.st_mode & stat.S_IWGRP and found.st_gid:
            group = grp.getgrgid(found.st_gid).gr_name
            remedy = f"Run `sudo adduser {user.pw_name} {group}`, and restart."
        return Finding(f"{user.pw_name} may not use {path}", remedy)
