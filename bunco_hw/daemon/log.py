"""The log: one line for each event or refusal."""

import logging
import os

import msgspec

from bunco_hw.game.deciding.ruling import Ruling
from bunco_hw.game.events import Event
from bunco_hw.game.inputs import Press, Tap
from bunco_hw.platforms import system

log = logging.getLogger(__name__)

_SYSLOG_PRIORITIES = {logging.CRITICAL: 2, logging.ERROR: 3, logging.WARNING: 4, logging.INFO: 6}


class _JournaldFormatter(logging.Formatter):
    """journald adds the time itself, and reads a priority from the start of each line."""

    def format(self, record: logging.LogRecord) -> str:
        prefix = f"<{_SYSLOG_PRIORITIES.get(record.levelno, 7)}>"
        return "\n".join(prefix + line for line in super().format(record).splitlines())


def log_to_stderr(level: int = logging.INFO) -> None:
    handler = logging.StreamHandler()
    if "JOURNAL_STREAM" in os.environ:
        handler.setFormatter(_JournaldFormatter())
    else:
        handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s", "%X"))
    # A stalled journald or terminal must not stall the game.
    logging.basicConfig(
        level=level, format="%(message)s", handlers=[system.never_blocking(handler)]
    )


def log_ruling(ruling: Ruling) -> None:
    for event in ruling.events:
        log.info("%s", describe(event))
    if ruling.refusal and isinstance(press := ruling.given, Press):
        log.info(
            "refused table=%d button=%s gesture=%s: %s",
            *(press.table, press.button, press.gesture, ruling.refusal),
        )
    elif ruling.refusal and isinstance(tap := ruling.given, Tap):
        log.info("refused table=%d tap=%r: %s", tap.table, tap.means, ruling.refusal)


def _says_something(value: object) -> bool:
    return value is not None and value is not False and value != ()


def describe(event: Event) -> str:
    fields = msgspec.to_builtins(event)
    del fields["at"]
    # Keep these out of the system's log: guests' names, and the order drawn for door prizes.
    if party := fields.pop("party", None):
        fields |= {"players": len(party["names"]), **party["rules"]}
    fields |= fields.pop("guests", {})
    if "names" in fields:
        fields["players"] = len(fields.pop("names"))
    if "nights" in fields:
        fields["nights"] = len(fields["nights"])
    for private in ("name", "old", "new", "person", "into", "tickets", "before_draws", "lots"):
        fields.pop(private, None)
    kind = fields.pop("event")
    told = {key: value for key, value in fields.items() if _says_something(value)}
    return " ".join((kind, *(f"{key}={value}".replace(" ", "") for key, value in told.items())))
