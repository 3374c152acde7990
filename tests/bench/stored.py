"""Fills a state folder with nights."""

import random
from contextlib import closing

from msgspec.structs import replace

from bunco_hw.game.applying.fold import fold
from bunco_hw.game.deciding.decide import decide, first_night
from bunco_hw.game.inputs import SEAT_BUTTONS, Button, Gesture, Press
from bunco_hw.game.party import Party
from bunco_hw.game.rules import Rules
from bunco_hw.journal.store import Journal

ENTRIES = 33  # at each table in each round; odd, so that none is tied


def store(state_dir, players, rounds, nights=1):
    """Each night is left with its last round in play."""
    names = tuple(f"Guest {number}" for number in range(players))
    begun = first_night(Party(names, Rules(sets=max(rounds // 6, 1))))
    night, rulings, chance = fold(begun, ()), [], random.Random(1)

    def press(table, button, gesture=Gesture.TAP):
        nonlocal night
        ruling = decide(night, Press(night.clock + 0.5, table, button, gesture))
        night = ruling.night
        rulings.append(ruling.events)

    for number in range(1, rounds + 1):
        press(1, Button.BELL)
        for entry in range(ENTRIES):
            for table in range(1, night.table_count + 1):
                press(table, SEAT_BUTTONS[entry % 2 + chance.choice((1, 3))])
        for _ in range(2 * (number < rounds)):
            press(1, Button.BELL, Gesture.HOLD)

    with closing(Journal(state_dir)) as journal:
        for number in range(1, nights + 1):
            journal.add(number, [replace(begun, number=number)])
            for events in rulings:
                journal.add(number, events)
            journal.write()
            journal.write_twins()
    return state_dir
