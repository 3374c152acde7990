"""What the emulated machine is made from. Each stage stays in .venv/vm until its inputs change."""

import hashlib
import subprocess
import sys
import time
import tomllib
from pathlib import Path

from tests.support.program import ROOT

HERE = Path(__file__).parent
CACHE = ROOT / ".venv/vm"
PIP = Path(sys.executable).with_name("pip")
PYTHONS = {"bookworm": "3.11", "trixie": "3.13"}
EARLIER_COMMIT = "d1f35fe"  # the last release
_PRODUCT = ["systemd", "bunco_hw", "firmware_config", "pyproject.toml"]
_COPY = f'mkdir "$0"; tar -c --exclude=__pycache__ README.md {" ".join(_PRODUCT)} | tar -x -C "$0"'


class Stages:
    """One release's stages. Each method makes its own, if need be, and gives its path."""

    def __init__(self, release, say):
        self.release = release
        self._say = say
        self._fresh = set()

    def root(self):
        return self._by_script("root.tar", "make_root.sh", [self.release])

    def tools(self):
        return self._by_script("tools", "make_tools.sh", [self.release], ["fetch_kernel.sh"])

    def kernel(self):
        sources = [self.tools(), self.root()]
        return self._by_script("kernel", "make_kernel.sh", sources, ["make_modules.sh", "board"])

    def base(self):
        sources = [self.root(), self.kernel(), self._by_script("lgpio.deb", "make_lgpio.sh", [PIP])]
        return self._by_script("base.img", "make_base.sh", sources, ["base", "cloud-init"])

    def card(self):
        clone = self.clone()
        return self._stage("card.img", [clone / "systemd/make-image.sh", self.base()], [clone])

    def clone(self):
        """What the installer reads, copied so that an edit cannot reach it in mid-run."""
        return self._stage("clone", ["sh", "-c", _COPY], [ROOT / it for it in _PRODUCT])

    def earlier_installation(self):
        return self._by_script("earlier.img", "make_earlier.sh", [EARLIER_COMMIT, self.base()])

    def wheels(self):
        """All that the installer's pip asks for, so that the machine needs no network."""
        project = tomllib.loads((ROOT / "pyproject.toml").read_text())
        wanted = [
            *project["build-system"]["requires"],
            *project["project"]["dependencies"],
        ]
        platforms = [f"--platform=manylinux{it}_aarch64" for it in ("2014", "_2_28")]
        options = ["--only-binary=:all:", f"--python-version={PYTHONS[self.release]}", *platforms]
        return self._stage("wheels", [PIP, "download", *options, *wanted, "--dest"], [])

    def _by_script(self, name, script, arguments, reads=()):
        return self._stage(
            name, [HERE / script, *arguments], [HERE / it for it in (script, *reads)]
        )

    def _stage(self, name, command, reads):
        out = CACHE / f"{self.release}-{name}"
        if out not in self._fresh:
            self._make(out, command, reads)
            self._fresh.add(out)
        return out

    def _make(self, out, command, reads):
        stamp, log = _stamp(out), out.with_name(f"{out.name}.log")
        earlier = [_stamp(it) for it in command if isinstance(it, Path) and it.parent == CACHE]
        digest = _digest(command, [*reads, *earlier])
        if out.exists() and stamp.exists() and stamp.read_text() == digest:
            return
        self._say(f"making {out.name}")
        began = time.monotonic()
        stamp.unlink(missing_ok=True)
        # A stage that was cut short may have left the host's /dev mounted inside it.
        subprocess.run(["rm", "-rf", "--one-file-system", out], check=True)
        with log.open("w") as file:
            if subprocess.run([*command, out], cwd=ROOT, stdout=file, stderr=file).returncode:
                raise SystemExit(f"Could not make {out.name}. See {log}.")
        stamp.write_text(digest)
        self._say(f"made {out.name} in {time.monotonic() - began:.0f} s")


def _stamp(path):
    return path.with_name(f"{path.name}.made")


def _digest(command, paths):
    digest = hashlib.sha256(" ".join(map(str, command)).encode())
    for path in paths:
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            if file.is_file() and "__pycache__" not in file.parts:
                digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()
