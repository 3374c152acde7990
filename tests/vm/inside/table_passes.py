"""Prints the pass that is on each table's card."""

from pathlib import Path

from bunco_hw.control.client import ask
from bunco_hw.control.protocol import AskPasses

print(*ask(Path("/var/lib/bunco-hw"), AskPasses(), list[str]))
