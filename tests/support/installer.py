"""What the installer finds on a fresh SD card, and a Python whose venvs need no network."""

from pathlib import Path

# The last section is for one model, as it can be on a real SD card.
CONFIG_TXT = "dtparam=audio=on\n\n[cm5]\ndtoverlay=dwc2,dr_mode=host\n"
CMDLINE_TXT = "console=serial0,115200 console=tty1 root=PARTUUID=0a1b2c3d-02 rootwait\n"
PERSON = "ann"


def lay_out_sd_card(root: Path):
    write_files(
        root,
        {
            "boot/firmware/config.txt": CONFIG_TXT,
            "boot/firmware/cmdline.txt": CMDLINE_TXT,
            "etc/passwd": f"root:x:0:0::/root:/bin/sh\n{PERSON}:x:1000:1000::/:/bin/sh\n",
            "etc/group": f"root:x:0:\n{PERSON}:x:1000:\n",
        },
    )


def write_files(root: Path, files):
    for name, text in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        if text.startswith("#!"):
            path.chmod(0o755)


def fake_python(program):
    """A script for `-m venv ... DIR`. Its bunco-hw runs `program`; its pip exits $PIP_STATUS."""
    return f"""#!/bin/bash
set -e
bin=${{!#}}/bin
mkdir -p "$bin"
printf '#!/bin/sh\\nexit ${{PIP_STATUS:-0}}\\n' >"$bin/pip"
cat >"$bin/bunco-hw" <<'END'
#!/bin/sh
{program} "$@"
END
chmod +x "$bin"/*
"""
