"""`check`, `doctor` and `selftest`."""

import os
import pwd
import shutil
from types import SimpleNamespace

import pytest
from gpiozero.pins.mock import MockFactory

from bunco_hw.checkup import doctor
from bunco_hw.cli.main import main
from bunco_hw.config.wiring import load_wiring
from tests.support.program import THREE_TABLES, bunco


def test_check_prints_the_pin_map(capsys):
    assert main(["check", "--wiring", str(THREE_TABLES)]) == 0
    rows = [" ".join(row.split()) for row in capsys.readouterr().out.splitlines()]
    assert "bell.pin GPIO17 11 o o 12 GPIO18 table.3.bunco" in rows
    assert "GND 39 o o 40 GPIO21 table.1.bell" in rows


def test_check_says_which_tables_are_on_paper(write, capsys):
    party = write("party.toml", "players = 21\npaper_tables = [2, 9]")
    assert main(["check", "--wiring", str(THREE_TABLES), "--party", str(party)]) == 0
    assert capsys.readouterr().out.endswith("  on paper: tables 2, 4 to 6\n")


def test_selftest_names_every_button():
    done = bunco("selftest", "--simulate", "--wiring", THREE_TABLES)
    assert (done.returncode, done.stdout.count("\ntable ")) == (0, 22)


class TestDoctor:
    @pytest.fixture
    def root(self, tmp_path, monkeypatch):
        """A well Pi."""
        monkeypatch.setattr(doctor, "open_factory", lambda backend: MockFactory())
        monkeypatch.setattr(doctor, "SERVICE_USER", pwd.getpwuid(os.geteuid()).pw_name)
        for name in ("dev/gpiochip0", "dev/spidev0.0", "proc/cmdline", "state/x"):
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).touch()
        return tmp_path

    def failures(self, root):
        found = doctor.Doctor(load_wiring(THREE_TABLES), root / "state", root).findings()
        return " | ".join(
            f"{finding.text}: {finding.remedy}" for finding in found if finding.remedy
        )

    def test_a_well_pi(self, root):
        assert self.failures(root) == ""

    @pytest.mark.parametrize(
        ("name", "content", "said"),
        [
            ("dev/i2c-1", "", "I2C has GPIO2, which is table.3.seat1: Put dtparam=i2c_arm=off"),
            ("dev/spidev0.1", "", "SPI has GPIO7"),
            ("proc/cmdline", "quiet console=ttyS0,115200", "the serial console has GPIO14"),
            ("state/journal.sqlite3", "junk" * 99, "the journal is damaged"),
        ],
    )
    def test_what_should_not_be_there(self, root, name, content, said):
        (root / name).write_text(content)
        assert said in self.failures(root)

    def test_it_says_which_tables_are_on_paper(self, root, open_room):
        open_room(20, paper_tables=(2,)).close()
        found = doctor.Doctor(load_wiring(THREE_TABLES), root / "state", root).findings()
        assert doctor.Finding("on paper tonight: tables 2, 4 to 5") in found

    def test_spi_off(self, root):
        (root / "dev/spidev0.0").unlink()
        assert "SPI is off: Put dtoverlay" in self.failures(root)

    def test_a_user_without_permission(self, root, monkeypatch):
        monkeypatch.setattr(doctor, "SERVICE_USER", "daemon")  # who never runs the tests
        assert f"daemon may not use {root}/dev/gpiochip0: Run" in self.failures(root)

    def test_a_full_sd_card(self, root, monkeypatch):
        monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=3_000_000))
        assert "3 MB are free: Make room" in self.failures(root)
