"""Turns one contact's raw edges into clean changes, going by the edges' own timestamps."""

from bunco_hw.table.gestures import SETTLE


class Debouncer:
    """One contact's state. A level counts once it has stood for SETTLE.

    Because a later edge also settles the level before it, a whole tap that is delivered late,
    in one batch, still counts.
    """

    def __init__(self, down: bool, at: float) -> None:
        self.down = down
        self.raw = down
        self._raw_since = at

    @property
    def due(self) -> float | None:
        """When to call `settle`, if a change is pending."""
        return None if self.raw == self.down else self._raw_since + SETTLE

    def edge(self, down: bool, at: float) -> float | None:
        """Take a raw edge.

        If the level before this edge had stood long enough to change `self.down`, return the time
        of that change. Otherwise return None.
        """
        # Two edges in the same direction mean that one was missed. The level between them is
        # unknown, so it cannot be said to have settled.
        changed_at = self.settle(at) if down != self.raw else None
        self.correct(down, at)
        return changed_at

    def correct(self, down: bool, at: float) -> None:
        """Set the raw level, as when the pin is read and found to differ from its last edge."""
        self.raw, self._raw_since = down, at

    def settle(self, now: float) -> float | None:
        """Note that no edge came up to `now`. If `self.down` changes, return the edge's time."""
        if self.due is None or now < self.due:
            return None
        self.down = self.raw
        return self._raw_since
