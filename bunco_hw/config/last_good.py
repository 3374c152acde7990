"""A host with no screen cannot read an error, so a wrong party file must not stop the night."""

from contextlib import suppress
from pathlib import Path

from bunco_hw.config.party import load_party
from bunco_hw.config.text import read_text
from bunco_hw.config.wiring import Wiring
from bunco_hw.errors import BadFileError
from bunco_hw.files import write_whole
from bunco_hw.game.party import Party

KEPT_NAME = "last-good-party.toml"


def load_party_or_last_good(
    path: Path, wiring: Wiring, state_dir: Path
) -> tuple[Party, BadFileError | None]:
    kept = state_dir / KEPT_NAME
    try:
        party = load_party(path, wiring)
    except BadFileError as error:
        if error.key:  # a display has room for a line's number, and little else
            keys = (line.partition("=")[0].strip() for line in read_text(path).split("\n"))
            error.line = next((n for n, key in enumerate(keys, 1) if key == error.key), None)
        with suppress(BadFileError):
            return load_party(kept, wiring), error
        return load_party(None, wiring), error
    with suppress(OSError):  # the journal reports a disk that cannot be written
        write_whole(kept, read_text(path).encode())
    return party, None
