"""The first kit, from its shipped wiring file, used as docs/maker/build.md says."""

import pytest

from bunco_hw.config.wiring import KITS, load_wiring
from bunco_hw.sim.matrix import BOARDS
from tests.support.matrix import watch


def test_a_round_needs_no_phone(open_room):
    room = open_room(kit="head-table")
    room.wait(5)
    room.press("1 bell, 1 bunco, 1 seat1")
    assert "Tap the bell for table 2" in watch(room, 1, 15)
    room.press("1 bell, 1 seat2, 1 bell, 1 seat1, 1 bell")
    assert [table.winning_seats for table in room.status.tables] == [(1, 3), (2, 4), (1, 3)]
    assert (room.status.phase, room.status.faults) == ("waiting", [])
    assert {"start", "stop", "cheer"} <= {sound.name for sound in room.kit.speaker.played}


def test_a_scrambled_matrix_is_put_right_with_no_terminal(open_room):
    room = open_room(kit="head-table", down=[(1, "undo")])
    room.kit.matrix_board = BOARDS[12]
    assert watch(room, 1, 5) == []
    del room.kit.factory.pin(20).drive_high
    room.move("1 undo", down=False)
    assert [text for text in watch(room, 1, 30) if text.startswith("Use")] == ["Use 12"]
    assert "test" in [sound.name for sound in room.kit.speaker.played]


@pytest.mark.parametrize("section", ["[radio]", '[stations]\nports = ["/dev/ttyACM*"]'])
def test_other_tables_can_be_added_to_it(write, section):
    text = f"{(KITS / 'head-table.toml').read_text()}\n{section}\nlast_table = 3"
    wiring = load_wiring(write("wiring.toml", text))
    assert wiring.radio_tables | wiring.station_tables == {2, 3}
