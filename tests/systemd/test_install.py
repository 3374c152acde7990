"""The installer, against a scratch root. test_unit.py runs it on a live system."""

import os
import shlex
import shutil
import subprocess

import pytest

from tests.support.installer import (
    CMDLINE_TXT,
    CONFIG_TXT,
    PERSON,
    fake_python,
    lay_out_sd_card,
    write_files,
)
from tests.support.program import PROGRAM, ROOT, THREE_TABLES, require

ONE_TABLE = ROOT / "firmware_config/one-table.toml"
WIRING = "etc/bunco-hw/wiring.toml"
PARTY = "boot/firmware/bunco-party.toml"
KIT_FILE = "boot/firmware/bunco-kit.toml"
FRAGMENT = "boot/firmware/bunco-hw.txt"
CONFIG = "boot/firmware/config.txt"
CMDLINE = "boot/firmware/cmdline.txt"
JOURNAL = "var/lib/bunco-hw/journal.sqlite3"
WEB_UNIT = "etc/systemd/system/bunco-hw-web.service"
WEB_ENABLED = "etc/systemd/system/multi-user.target.wants/bunco-hw-web.service"


class SdCard:
    def __init__(self, folder):
        self.root = folder / "scratch root"
        self.script = ROOT / "systemd/install.sh"
        self._tools = folder / "tools"
        lay_out_sd_card(self.root)
        program = f"PYTHONPATH={shlex.quote(str(ROOT))} exec {shlex.join(PROGRAM)}"
        write_files(
            self._tools,
            {
                "python": fake_python(program),
                "sync": "#!/bin/sh\n",  # flushing this machine's disk can take seconds
                "apt-get": "#!/bin/sh\nexit 99\n",  # neither may run for a scratch root
                "udevadm": "#!/bin/sh\nexit 99\n",
            },
        )

    def install(self, *args, status=0, **env):
        done = subprocess.run(
            [self.script, "--root", self.root, *args],
            env={
                **os.environ,
                "PATH": f"{self._tools}:{os.environ['PATH']}",
                "PYTHON": self._tools / "python",
                "SUDO_USER": PERSON,
                **env,
            },
            cwd=self._tools,
            umask=0o077,
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    def files(self):
        return {
            str(path.relative_to(self.root)): (
                str(path.readlink()) if path.is_symlink() else path.read_bytes().decode()
            )
            for path in self.root.rglob("*")
            if path.is_symlink() or path.is_file()
        }


@pytest.fixture
def sd_card(tmp_path):
    require(os.geteuid() == 0, "root")
    require(shutil.which("systemd-sysusers"), "systemd")
    return SdCard(tmp_path)


def test_the_scripts_pass_shellcheck():
    require(shutil.which("shellcheck"), "shellcheck")
    scripts = [*ROOT.glob("systemd/*.sh"), *ROOT.glob("tests/support/*.sh")]
    done = subprocess.run(["shellcheck", *scripts], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_fresh_install(sd_card):
    assert "sudo reboot" in sd_card.install("one-table")
    files = sd_card.files()
    assert files[WIRING] == ONE_TABLE.read_text()
    assert files[PARTY] == (ROOT / "firmware_config/party.toml").read_text()
    assert files[FRAGMENT] == (ROOT / "firmware_config/config.txt").read_text()
    assert files[CONFIG] == CONFIG_TXT + "[all]\ninclude bunco-hw.txt\n"
    assert files[CMDLINE] == CMDLINE_TXT.removeprefix("console=serial0,115200 ")
    assert "ID_MM_DEVICE_IGNORE" in files["etc/udev/rules.d/99-bunco-hw.rules"]
    assert "etc/systemd/system/multi-user.target.wants/bunco-hw.service" in files
    assert (sd_card.root / files["usr/local/bin/bunco-hw"].lstrip("/")).is_file()
    members = {line.split(":")[0]: line.split(":")[3] for line in files["etc/group"].splitlines()}
    assert members["bunco-hw"] == PERSON
    assert members["gpio"] == members["spi"] == members["dialout"] == members["audio"] == "bunco-hw"
    assert (sd_card.root / WIRING).stat().st_mode & 0o777 == 0o644


def test_running_it_again_replaces_only_the_venv(sd_card):
    sd_card.install("one-table")
    edits = {
        WIRING: ONE_TABLE.read_text().replace("brightness = 6", "brightness = 9"),
        PARTY: "players = 3\r\n",
        FRAGMENT: "enable_uart=1\n",
        JOURNAL: "nights",
    }
    write_files(sd_card.root, edits)
    before = sd_card.files()
    assert "reboot" not in sd_card.install("one-table")
    after = sd_card.files()
    changed = {name for name, _ in before.items() ^ after.items()}
    assert {name.split("/")[0] for name in changed} == {"opt"}
    assert len(after) == len(before)  # so the old venv has gone


def test_another_kit_replaces_the_wiring_unless_it_was_edited(sd_card):
    sd_card.install("one-table")
    sd_card.install(THREE_TABLES)
    assert sd_card.files()[WIRING] == THREE_TABLES.read_text()

    mine = THREE_TABLES.read_text() + "# mine\n"
    write_files(sd_card.root, {WIRING: mine})
    assert "wiring.toml.new" in sd_card.install("one-table")
    files = sd_card.files()
    assert (files[WIRING], files[f"{WIRING}.new"]) == (mine, ONE_TABLE.read_text())


def test_a_new_kit_or_unit_needs_no_change_to_the_installer(sd_card, tmp_path):
    clone = tmp_path / "my clone"
    for folder in "systemd", "firmware_config":
        shutil.copytree(ROOT / folder, clone / folder)
    for name in "pyproject.toml", "README.md", "bunco_hw":
        (clone / name).symlink_to(ROOT / name)
    optional = "[Service]\nExecStart=true\n[Install]\nWantedBy=multi-user.target\n"
    write_files(
        clone,
        {
            "firmware_config/porch.toml": ONE_TABLE.read_text(),
            "systemd/bunco-hw-x.service": optional,
        },
    )
    sd_card.script = clone / "systemd/install.sh"
    sd_card.install("porch")
    copied_but_not_enabled = ["etc/systemd/system/bunco-hw-x.service"]
    assert [name for name in sd_card.files() if "bunco-hw-x" in name] == copied_but_not_enabled


def web_parts(sd_card):
    return {name for name in sd_card.files() if "bunco-hw-web" in name}


def test_the_web_pages_come_when_asked_for_and_stay_until_removed(sd_card):
    everything = {WEB_UNIT, WEB_ENABLED}
    sd_card.install("one-table")
    assert not web_parts(sd_card)
    assert ":8080/" in sd_card.install("--web")
    assert web_parts(sd_card) == everything
    sd_card.install()
    assert web_parts(sd_card) == everything
    sd_card.install("--no-web", status=1, PIP_STATUS="1")
    assert web_parts(sd_card) == everything
    for args in ["--no-web"], [], ["--no-web"]:
        sd_card.install(*args)
        assert not web_parts(sd_card)


def test_an_upgrade_leaves_disabled_web_pages_disabled(sd_card):
    sd_card.install("--web", "one-table")
    (sd_card.root / WEB_ENABLED).unlink()
    sd_card.install()
    assert web_parts(sd_card) == {WEB_UNIT}


def test_the_hotspot_brings_the_pages_stays_through_upgrades_and_leaves_nothing(sd_card):
    sd_card.install("one-table", "--web")
    without = sd_card.files().keys()
    sd_card.install("--no-web")
    assert "bunco-passwords.txt" in sd_card.install("--hotspot")
    sd_card.install()
    added = {
        name.rsplit("/", 1)[1] for name in sd_card.files().keys() - without if "venv" not in name
    }
    assert added == {
        *("bunco-hw-card.service", "bunco-hw-hotspot.service", "hotspot.sh", "bunco-kit.toml"),
        *("bunco-hw-portal.socket", "bunco-hw-portal@.service", "portal.sh", "bunco-hw.conf"),
    }
    assert 'kit = ""' in sd_card.files()[KIT_FILE]  # or the next start would swap the wiring
    assert "needs --no-hotspot" in sd_card.install("--no-web", status=2)
    sd_card.install("--no-hotspot")
    assert [name for name in sd_card.files().keys() - without if "venv" not in name] == [KIT_FILE]


def test_a_ready_sd_card_is_for_phones_and_has_no_password_yet(sd_card):
    sd_card.install("--card")
    files = sd_card.files()
    assert 'kit = "phones"' in files[KIT_FILE]
    assert WEB_ENABLED in files
    assert "userconf.txt" in files["etc/systemd/system/userconfig.service.d/bunco-hw.conf"]
    assert "chooses the kit, and says phones" in sd_card.install("one-table", status=2)
    assert not [name for name in files if "secrets" in name or "nmconnection" in name]


def test_cloud_init_is_kept_from_holding_up_the_start_until_an_uninstall(sd_card):
    (sd_card.root / "etc/cloud").mkdir()
    sd_card.install("one-table")
    assert "etc/cloud/cloud-init.disabled" in sd_card.files()
    sd_card.install("--uninstall")
    assert "etc/cloud/cloud-init.disabled" not in sd_card.files()


def test_a_32_bit_system_is_told_so_before_anything_is_changed(sd_card):
    before = sd_card.files()
    write_files(sd_card._tools, {"dpkg": "#!/bin/sh\necho armhf\n"})
    assert "32-bit" in sd_card.install("one-table", status=1)
    assert sd_card.files() == before


def test_a_dry_run_changes_nothing(sd_card):
    def dry_run(*args):
        before = sd_card.files(), sorted(sd_card.root.rglob("*"))
        output = sd_card.install("--dry-run", *args)
        assert (sd_card.files(), sorted(sd_card.root.rglob("*"))) == before
        return output

    assert f"would write {sd_card.root / CONFIG}" in dry_run("one-table")
    assert f"would write {sd_card.root / WEB_UNIT}" in dry_run("one-table", "--web")
    sd_card.install("one-table", "--web")
    assert f"would run: rm {sd_card.root / WEB_UNIT}" in dry_run("--no-web")
    assert f"would write {sd_card.root / WIRING}" in dry_run("three-tables-gpio")
    assert "would run: rm" in dry_run("--uninstall")


def test_uninstalling_keeps_the_owners_files_and_restores_the_boot_settings(sd_card):
    sd_card.install("one-table", "--web")
    write_files(sd_card.root, {JOURNAL: "nights"})
    sd_card.install("--uninstall")
    files = sd_card.files()
    assert (files[CONFIG], files[CMDLINE], files[JOURNAL]) == (CONFIG_TXT, CMDLINE_TXT, "nights")
    ours = {name for name in files if "bunco" in name and ".originals" not in name}
    assert ours == {WIRING, PARTY, JOURNAL}
    sd_card.install("--uninstall")
    assert sd_card.files() == files


def test_uninstalling_leaves_a_makers_own_files(sd_card):
    sd_card.install("one-table")
    theirs = {
        "opt/bunco-hw/notes.txt": "mine",
        "etc/systemd/system/bunco-hw-backup.service": "mine",
    }
    write_files(sd_card.root, theirs)
    sd_card.install("--uninstall")
    assert theirs.items() <= sd_card.files().items()


def test_lines_around_the_include_keep_their_meaning(sd_card):
    write_files(sd_card.root, {CONFIG: "[pi4]\r\narm_boost=1"})
    sd_card.install("one-table")
    write_files(sd_card.root, {CONFIG: sd_card.files()[CONFIG] + "disable_splash=1\n"})
    sd_card.install("--uninstall")
    assert sd_card.files()[CONFIG] == "[pi4]\r\narm_boost=1\n[all]\ndisable_splash=1\n"


@pytest.mark.parametrize(
    ("args", "says"),
    [
        ([], "one-table phones three-tables-gpio"),
        (["ten-tables"], "no kit ten-tables"),
        (["party"], "no kit party"),
        ([ROOT / "firmware_config/party.toml"], "bell"),
        (["one-table", "three-tables-gpio"], "one KIT"),
        (["one-table", "--dryrun"], "no option --dryrun"),
        (["one-table", "--uninstall"], "no KIT"),
        (["one-table", "--web", "--no-web"], "not both"),
        (["--web", "--uninstall"], "no --web"),
        (["--dry-run", "one-table", "--root", ""], "--root needs a folder"),
    ],
)
def test_a_bad_command_line_or_kit_changes_nothing(sd_card, args, says):
    before = sd_card.files()
    assert says in sd_card.install(*args, status=2)
    assert sd_card.files() == before


def test_a_failed_upgrade_leaves_the_old_install(sd_card):
    sd_card.install("one-table")
    before = sd_card.files()
    assert "pip failed" in sd_card.install("three-tables-gpio", status=1, PIP_STATUS="1")
    assert sd_card.files() == before


def test_a_folder_in_place_of_the_venvs_link_stops_it(sd_card):
    write_files(sd_card.root, {"opt/bunco-hw/venv/bin/bunco-hw": "somebody else's"})
    before = sd_card.files()
    assert "cannot overwrite directory" in sd_card.install("one-table", status=1, LC_ALL="C")
    assert sd_card.files() == before


def test_it_refuses_a_system_that_is_not_raspberry_pi_os(sd_card):
    (sd_card.root / CONFIG).unlink()
    before = sd_card.files()
    assert "Raspberry Pi OS" in sd_card.install("one-table", status=1)
    assert sd_card.files() == before


def test_the_boot_files_are_flushed_under_their_own_names(sd_card, tmp_path):
    """On FAT, a renamed file is otherwise empty on the SD card, and the Pi would not start."""
    write_files(tmp_path, {"tools/sync": '#!/bin/sh\necho "$1" >>"$0.asked"\n'})
    sd_card.install("one-table")
    flushed = (tmp_path / "tools/sync.asked").read_text().splitlines()
    assert {str(sd_card.root / CONFIG), str(sd_card.root / CMDLINE)} <= set(flushed)
