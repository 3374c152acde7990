"""Debounces the buttons by their edges' times, as the Pi does its own."""

from .board import Board

SETTLE_MS = 7  # ticks are whole milliseconds, so a difference of 7 means at least 6 ms


class Keys:
    """The state of the buttons."""

    def __init__(self, board: Board) -> None:
        self.down = [board.is_down(button) for button in range(board.buttons)]
        self._board = board
        self._raw = self.down.copy()
        self._since = [0] * board.buttons

    @property
    def settling(self) -> bool:
        return self._raw != self.down

    @property
    def at_rest(self) -> bool:
        """Whether `changes` would find nothing. Ask this first, since it allocates no memory."""
        for button in range(len(self._raw)):
            if self._board.is_down(button) != self._raw[button]:
                return False
        return not (self._board.edges or self.settling)

    def changes(self, now: int, ticks: int) -> list[tuple[int, int, bool]]:
        """The debounced changes since the last call, as (when, button, down), oldest first.

        `now` and `ticks` are the same moment: `ticks` wraps, and `now` does not.
        """
        board = self._board
        found: list[tuple[int, int, bool]] = []
        # Take only the edges that are there now. A loose wire could keep adding more for ever.
        for _ in range(len(board.edges)):
            button, down, edge_ticks = board.edges.pop(0)
            at = now - board.ticks_diff(ticks, edge_ticks)
            # Two edges in the same direction mean that one was missed. The level between them is
            # unknown, so it cannot be said to have settled.
            if down != self._raw[button]:
                self._settle(button, at, found)
            self._raw[button], self._since[button] = down, at
        for button, raw in enumerate(self._raw):
            down = board.is_down(button)
            if button in [edge[0] for edge in board.edges]:
                continue  # a new edge has just come, and the next call will take it
            if down == raw:
                self._settle(button, now, found)
            else:  # the pin changed with no edge, so an interrupt was lost
                self._raw[button], self._since[button] = down, now
        return sorted(found)

    def _settle(self, button: int, now: int, found: list[tuple[int, int, bool]]) -> None:
        raw, since = self._raw[button], self._since[button]
        if raw != self.down[button] and now - since >= SETTLE_MS:
            self.down[button] = raw
            found.append((since, button, raw))
