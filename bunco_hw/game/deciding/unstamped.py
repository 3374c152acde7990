"""Works out what a box or station knew when it made a press, if the press does not say.

A press normally carries a stamp: the time of the latest event that its panel had been told of. A
panel that has had no link since it was switched on has no stamp to give. Usually the whole kit lost
power, and the panel was up before the Pi. But the panel may also have played unheard for some time
before the Pi restarted, and its presses must then be held, in the round that they were made in.
"""

from bunco_hw.game.night import Night

PI_START_SECONDS = 60.0  # the longest that a Pi is expected to take to start


def guess_what_it_knew(
    night: Night, table: int, sender: int, by_its_age: float, daemon_started_at: float
) -> float:
    """The `knew_of` for a press with no stamp. All of the times are the night's."""
    # It cannot have heard that its earlier presses were held. If it were taken to have, a restart
    # between a held Bunco and its seat would turn the Bunco into a point.
    limits = [daemon_started_at, *(it.at for it in night.held if it.sender == sender)]
    tables = night.round.tables if night.round else ()
    is_closed = any(it.number == table and it.closed for it in tables)
    if is_closed or by_its_age < daemon_started_at - PI_START_SECONDS:
        limits.append(max(by_its_age, night.began_at))
    return min(limits)
