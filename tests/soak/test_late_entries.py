"""When people answer truthfully, every score equals what was rolled, whatever the links do."""

from collections import Counter
from contextlib import closing
from random import Random

import pytest

from bunco_hw.config.wiring import PhoneWiring, RadioWiring, StationWiring, Wiring
from bunco_hw.game.deciding import late
from bunco_hw.game.events import Answer
from bunco_hw.game.rules import AfterBell
from bunco_hw.sim.virtual_time import VirtualLoop
from tests.soak.rig.size import report, size
from tests.soak.rig.truthful_room import TruthfulRoom

KITS = [
    Wiring(phones=PhoneWiring()),
    Wiring(radio=RadioWiring(last_table=3)),
    Wiring(
        radio=RadioWiring(last_table=1),
        stations=StationWiring(2, ("unused",)),
        phones=PhoneWiring(),
    ),
]
LAST_ROLLS = [AfterBell.FINISH_ROLL, AfterBell.FINISH_TURN, AfterBell.ANY_SEAT]
KINDS_OF_TROUBLE = 13


def play_and_check(seed, folder):
    chance = Random(seed)
    room = TruthfulRoom(KITS[seed % 3], folder / str(seed), chance, chance.choice(LAST_ROLLS))
    with closing(VirtualLoop()) as loop:
        errors = []
        loop.set_exception_handler(lambda _, context: (errors.append(context), loop.stop()))
        playing = loop.create_task(room.play())
        playing.add_done_callback(lambda _: loop.stop())
        loop.run_forever()
        if errors:  # raised in one of the daemon's callbacks
            playing.cancel()
            loop.run_forever()
            raise errors[0]["exception"]
        playing.result()

    tally = room.tally()
    assert not room.night.held_with(Answer.WAITING)
    for played in room.night.rounds:
        for table in played.tables:
            ours, theirs = rolled = tally[played.number, table.number]
            assert list(played.scores(table)) == rolled, "a score is not what was rolled"
            if ours != theirs and not table.named:
                winners = table.players((1, 3) if ours > theirs else (2, 4))
                assert played.winners(table) == sorted(winners)
    return room.happened


@pytest.mark.long
def test_every_score_equals_what_was_rolled(tmp_path):
    happened = Counter()
    for seed in range(size(30, 1000)):
        try:
            happened += play_and_check(seed, tmp_path)
        except AssertionError as error:
            error.add_note(f"The seed was {seed}.")
            raise
    report("Late entries", happened)
    assert len(happened) == KINDS_OF_TROUBLE, happened


def test_it_fails_if_nothing_is_held(tmp_path, monkeypatch):
    monkeypatch.setattr(late.Arrival, "of", lambda night, given: None)
    for seed in range(len(KITS)):
        with pytest.raises(AssertionError, match=r"a roll counts twice|not what was rolled"):
            play_and_check(seed, tmp_path)
