"""A real systemd in private namespaces, on a throwaway root that looks like a fresh SD card."""

import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from tests.support.installer import PERSON, fake_python, lay_out_sd_card, write_files
from tests.support.program import ROOT, require

PATIENCE = 30
PATH = "/stubs/bin:/usr/local/bin:/usr/sbin:/usr/bin"

# The unit hides home folders, where any of these may be.
LENT = {
    ROOT: "/opt/clone",
    sys.base_prefix: "/opt/python",
    sysconfig.get_path("purelib"): "/opt/packages",
}
PROGRAM = (
    'echo "bunco-hw $1 ${SERVICE_RESULT-}" >&2\n'
    "export LD_LIBRARY_PATH=/opt/python/lib PYTHONHOME=/opt/python\n"
    "export PYTHONPATH=/opt/clone:/opt/packages\n"
    '[ "$1" != run ] || set -- "$@" $RUN_OPTIONS\n'
    f"exec /opt/python/bin/python3.{sys.version_info.minor} -S -m bunco_hw"
)
TARGET = "[Unit]\nDefaultDependencies=no\n"
FILES = {
    "etc/machine-id": "0123456789abcdef0123456789abcdef\n",
    "etc/os-release": "ID=test\n",
    # Through a variable, so that the shipped ExecStart= is the one that runs.
    "etc/systemd/system/bunco-hw.service.d/test.conf": (
        "[Service]\nEnvironment=RUN_OPTIONS=--simulate\nStandardOutput=append:/run/log\n"
        "WatchdogSec=2\nRestartSec=100ms\n"
    ),
    "etc/systemd/system/bunco-hw-web.service.d/test.conf": (
        "[Service]\nStandardOutput=append:/run/log\nRestartSec=100ms\n"
    ),
    "var/lib/.keep": "",
    "stubs/bin/python": fake_python(PROGRAM),
    **{f"stubs/bin/{tool}": "#!/bin/sh\n" for tool in ("apt-get", "udevadm", "sync")},
    **{
        f"stubs/{name}.target": TARGET
        for name in ("sysinit", "basic", "multi-user", "shutdown", "poweroff")
    },
}


def wait_for(condition, explain=lambda: "timed out"):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, explain()
        time.sleep(0.05)
    return result


def _cgroups():
    for line in Path("/proc/mounts").read_text().splitlines():
        _, where, kind, *_ = line.split()
        if kind == "cgroup2" and os.access(where, os.W_OK):
            return Path(where)
    return None


def _remove_cgroup(cgroup):
    wait_for(lambda: "populated 0" in (cgroup / "cgroup.events").read_text())
    for folder, _, _ in os.walk(cgroup, topdown=False):
        Path(folder).rmdir()


class Machine(ExitStack):
    def boot(self, folder):
        require(os.geteuid() == 0, "root")
        require(Path("/lib/systemd/systemd").exists(), "systemd")
        require(all(map(shutil.which, ["unshare", "nsenter", "setpriv"])), "util-linux")
        unshare = ["unshare", "--pid", "--mount", "--net", "--uts", "--ipc", "--kill-child"]
        require(subprocess.run([*unshare, "true"]).returncode == 0, "private namespaces")
        require(_cgroups(), "a writable cgroup2")

        folder.chmod(0o755)
        lay_out_sd_card(folder)
        write_files(folder, FILES)
        cgroup = Path(tempfile.mkdtemp(prefix="bunco-hw-test-", dir=_cgroups()))
        self.callback(_remove_cgroup, cgroup)
        lent = [path for pair in LENT.items() for path in pair]
        boot = [*unshare, Path(__file__).with_name("boot.sh"), folder, cgroup, *lent]
        process = self.enter_context(subprocess.Popen(boot, stdin=subprocess.DEVNULL))
        self.callback(process.kill)

        # Only systemd makes this cgroup, so whoever is in it has left the real root behind.
        init = cgroup / "init.scope/cgroup.procs"

        def started():
            assert process.poll() is None, "systemd did not start"
            return init.exists() and init.read_text().split()

        self._pid = wait_for(started)[0]
        self._root = Path(f"/proc/{self._pid}/root")
        wait_for(lambda: self.run("systemctl", "is-active", "multi-user.target").returncode == 0)

    def path(self, name):
        return self._root / name.lstrip("/")

    def run(self, *command):
        return subprocess.run(
            [shutil.which("nsenter"), f"--target={self._pid}", "--all", "--root", "--wd", *command],
            env={"PATH": PATH, "PYTHON": "/stubs/bin/python", "SUDO_USER": PERSON},
            capture_output=True,
            text=True,
            timeout=2 * PATIENCE,
        )

    def do(self, *command):
        done = self.run(*command)
        assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}{self.log()}"
        return done.stdout

    def python(self, script, *args):
        """On the machine's own network, which is nothing but its loopback."""
        join = [shutil.which("nsenter"), f"--target={self._pid}", "--net"]
        done = subprocess.run(
            [*join, sys.executable, script, *args], capture_output=True, text=True, timeout=PATIENCE
        )
        return done.stdout + done.stderr

    def log(self):
        path = self.path("/run/log")
        return path.read_text() if path.exists() else ""

    def show(self, name, unit="bunco-hw.service"):
        return self.do("systemctl", "show", "--value", f"--property={name}", unit).strip()

    def wait_for(self, name, value, unit="bunco-hw.service"):
        wait_for(
            lambda: self.show(name, unit) == value,
            lambda: f"{unit} has {name}={self.show(name, unit)}\n{self.log()}",
        )
