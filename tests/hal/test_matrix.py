"""A matrix in a kit: what the players read, from the bytes sent to a model of its chips."""

from itertools import pairwise

import pytest

from bunco_hw.cli.main import main
from bunco_hw.config.wiring import KITS
from bunco_hw.game.party import Party
from bunco_hw.hal.few_letters import FEW_LETTERS
from bunco_hw.hal.matrix import font
from bunco_hw.hal.screen.names import legible_table
from bunco_hw.sim.matrix import BOARDS
from bunco_hw.sim.max7219 import ChipChain
from bunco_hw.table import faults
from tests.support.matrix import columns, matrix_kit, read, slides_seen, watch
from tests.support.program import ROOT
from tests.support.room import Room

NAMES = ("Ann", "Bea", "Cleo", "Dot", "José", "Zoë", "Юлия", "Peggy")


@pytest.fixture
def open_room(tmp_path):
    rooms = []

    def open_(boards=(1, 2), kit="three-tables-gpio", names=NAMES, display=None, **rules):
        wiring = matrix_kit(boards, kit, **display or {})
        rooms.append(room := Room(tmp_path, len(names), wiring, **rules))
        room.stop()
        room.guests = Party(names, room.guests.rules)
        room.start()
        room.wait(0.01)
        return room

    yield open_
    for room in rooms:
        room.close()


def text(room, table):
    return read(columns(room.kit.dots(table)))


def test_scores_past_a_hundred_and_the_target_stand_still_on_one_board(open_room):
    room = open_room(targets=(3,))
    room.press("1 bell," + "2 bunco, 2 seat1, 2 bunco, 2 seat2," * 5 + "2 seat2")
    assert len(slides_seen(lambda: room.kit.dots(2), room.wait, 12)) == 1
    assert room.kit.dots(2) == [
        ".#..###.###...........#..###.###",
        "##..#.#.#.....###....##..#.#.#..",
        ".#..#.#.#........#....#..#.#.#..",
        ".#..#.#.###....##.....#..#.#.###",
        ".#..#.#...#......#....#..#.#.#.#",
        ".#..#.#...#...###.....#..#.#.#.#",
        "###.###.###..........###.###.###",
        "................................",
    ]


def test_a_bunco_is_cheered_once_and_a_point_shows_at_once(open_room):
    room = open_room()
    room.press("1 bell, 2 bunco, 2 seat1")
    assert watch(room, 2, 3) == ["BUNCO! José", "21 [1] 0"]
    room.press("2 mini, 2 seat2")
    room.move("2 seat3", down=True)
    assert text(room, 2) == "22 [1] 5"
    room.move("2 seat3", down=False)
    room.press("2 undo")
    assert watch(room, 2, 3) == ["Undone", "21 [1] 5"]


def test_a_round_with_a_table_on_paper(open_room):
    room = open_room((1,), "one-table")
    room.press("1 bell, 1 bunco, 1 seat1")
    assert watch(room, 1, 11.8) == [
        *("Stop!", "BUNCO! Ann", "Ann & Cleo won", "21 [1] 0", "Tap the bell for table 2")
    ]
    room.press("1 bell")
    assert "Table 2: who won?" in watch(room, 1, 5)
    room.press("1 seat1")
    assert watch(room, 1, 3)[0] == "José & Yuliya won?"
    room.press("1 bell")
    assert watch(room, 1, 14)[:5] == [
        *("José & Yuliya to table 1", "Zoë & Peggy to stay", "Ann & Cleo won"),
        *("Bea & Dot to table 2", "Press the bell to roll 2s"),
    ]


def test_the_only_tables_four_scores(open_room):
    room = open_room((1,), "one-table", NAMES[:4])
    room.press("1 bell," + "1 mini, 1 seat1, 1 mini, 1 seat2," * 2 + "1 seat2, 1 seat4")
    assert room.kit.dots(1) == [
        ".#..###...........###...........",
        "##..#.#...........#.#...........",
        ".#..#.#...........#.#...........",
        ".#..#.#..#...#....#.#......#....",
        "###.###.##..##....###.....##....",
        ".........#...#.............#....",
        ".........#...#.............#....",
        "........###.###...........###...",
    ]
    assert watch(room, 1, 4)[1:] == ["Roll 1s"]


def test_boards_in_a_row_make_one_display_and_tables_share_a_chain(open_room):
    room = open_room((2, 1, 1))
    room.press("1 bell, 1 seat1, 2 seat2, 2 seat2")
    assert [len(room.kit.dots(table)[0]) for table in (1, 2)] == [64, 32]
    assert [text(room, table) for table in (1, 2)] == ["1 [1] 0", "0 [1] 2"]


def test_a_refusal_goes_on_to_say_why_unless_the_game_moves_on(open_room):
    room = open_room()
    room.press("2 mini")
    assert watch(room, 2, 8)[:2] == ["No", "The head table has not started a round"]
    room.press("1 bell, 2 undo")
    room.wait(2)
    room.press("2 seat1")
    assert text(room, 2) == "1 [1] 0"


def test_a_warning_is_a_dot_and_then_words_at_the_head_table(open_room):
    room = open_room()
    room.press("1 bell, 1 seat1")
    room.wait(2)
    room.controller.faults.add(faults.not_saving("full"))
    room.wait(0.01)
    assert [room.kit.dots(table)[7][-1] for table in (1, 2)] == ["#", "#"]
    seen = slides_seen(lambda: [*room.kit.dots(1)[:7], "." * 32], room.wait, 16)
    words = bytes(
        column & 0x7F for column in font.written("Not saving! Play on, and tell the host")
    )
    assert (read(seen[0]), seen[1]) == ("1 [1] 0", words)


def test_a_warning_waits_as_long_at_the_only_table(open_room):
    room = open_room((1,), "one-table", NAMES[:4])
    room.press("1 bell")
    room.controller.faults.add(faults.not_saving("full"))
    room.wait(2)
    room.press("1 seat1")
    seen = slides_seen(lambda: [*room.kit.dots(1)[:7], "." * 32], room.wait, 9.5)
    assert len(set(seen[:-1])) == 2, "the scores and the target, in turn"


@pytest.mark.parametrize(
    ("first", "second", "shown"),
    [
        ("Émilie", "Emilie", "Emilie (2) & Emilie"),
        ("Yuliya", "Юлия", "Yuliya & Yuliya (2)"),
        ("Łucja", "Lućja", "Lucja & Lucja (2)"),
        ("Zoe", "Zoë", "Zoe & Zoë"),
    ],
)
def test_two_guests_never_read_the_same(open_room, first, second, shown):
    room = open_room(names=(first, "Bea", second, *NAMES[3:5], "Flo", "Gail", "Peggy"))
    room.press("1 bell, 1 bunco, 1 seat1")
    assert f"{shown} won" in watch(room, 1, 14)


@pytest.mark.parametrize("number", [1, 7, 12, 16])
def test_the_self_test_shows_only_the_right_orientation_readably(open_room, number):
    room = open_room((1,), "one-table", display={"orientation": 5})
    room.kit.matrix_board = BOARDS[number]
    test = room.loop.create_task(room.controller.self_test(lambda line: None))
    seen = set()
    for _ in range(33):
        room.wait(1.001)
        seen.add(text(room, 1) or "")
    assert {words for words in seen if words.startswith("Use")} == {f"Use {number}"}
    room.wait(30)
    assert test.done()


def test_the_self_test_lights_every_dot(open_room):
    room = open_room((1, 1), "one-table")
    test, lit = room.loop.create_task(room.controller.self_test(lambda line: None)), 0
    for _ in range(16):
        room.wait(0.199)
        lit |= int.from_bytes(columns(room.kit.dots(1)))
    assert lit.bit_count() == 64 * 8
    room.press("1 bell", seconds=2.5)
    assert test.done()


@pytest.mark.parametrize("boards", range(1, 9))
def test_the_current_is_capped_as_the_manual_says(open_room, boards):
    chips = open_room((1,) * boards, display={"brightness": 15}).kit.chain.chips
    (intensity,) = {chip.registers[0x0A] for chip in chips}
    milliamps = len(chips) * (8 + 8 * 50 * (2 * intensity + 1) / 32)
    assert milliamps <= 700
    manual = (ROOT / "docs/reference/configuration.md").read_text().splitlines()
    rows = (row for row in manual if row.startswith(("| Highest brightness", "| mA with")))
    assert [int(row.split("|")[boards + 1]) for row in rows] == [intensity, milliamps]


def test_a_scroll_sends_one_register_in_each_turn_of_the_loop(open_room):
    room, log = open_room(), []

    def write(data):
        log.append("write")
        room.loop.call_soon(log.append, "next turn")

    room.kit.chain.write = write
    room.wait(6)  # which includes a refresh
    assert log.count("write") > 500
    assert ("write", "write") not in pairwise(log)


def test_garbled_chips_mend_and_a_stopped_daemon_goes_dark(open_room):
    room = open_room()
    room.press("1 bell")
    for chip in room.kit.chain.chips:
        chip.registers = [0xFF] * 16
    room.wait(5)
    assert text(room, 2) == "0 [1] 0"
    assert {chip.registers[0x0A] for chip in room.kit.chain.chips} == {2}
    room.close()
    assert text(room, 2) == ""


# What luma.led_matrix 1.9.0 sends for three dots along the top left and one under the first, with
# each `block_orientation` and `blocks_arranged_in_reverse_order`. Blank registers are left out.
@pytest.mark.parametrize(
    ("number", "transfers"),
    [
        (15, "0100010001000103 0200020002000201 0300030003000301"),  # 0
        (7, "0103010001000100 0201020002000200 0301030003000300"),  # 0, reversed
        (9, "01000100010001e0 0200020002000280"),  # 90
        (1, "01e0010001000100 0280020002000200"),  # 90, reversed
        (12, "0700070007000701 0800080008000807"),  # -90
        (4, "0701070007000700 0807080008000800"),  # -90, reversed
        (14, "0600060006000680 0700070007000780 08000800080008c0"),  # 180
        (6, "0680060006000600 0780070007000700 08c0080008000800"),  # 180, reversed
    ],
)
def test_the_model_has_each_board_that_luma_drives(number, transfers):
    chain = ChipChain(4)
    for transfer in ("0b07" * 4, "0c01" * 4, *transfers.split()):
        chain.write(bytes.fromhex(transfer))
    corner = [row.ljust(32, ".") for row in ("###", "#", *[""] * 6)]
    assert [n for n, board in BOARDS.items() if board.dots(chain.chips) == corner] == [number]


@pytest.mark.parametrize(
    ("name", "shown"),
    [("Zoe\u0308", "Zoë"), ("Émilie", "Emilie"), ("Łucja", "Lucja"), ("Nguyễn", "Nguyen")],
)
def test_a_name_keeps_the_accents_that_there_is_room_for(name, shown):
    assert read(font.written(name)) == shown


def test_the_font_has_all_of_ascii_and_no_two_characters_alike():
    assert set(map(chr, range(32, 127))) < font.LETTERS.keys() == FEW_LETTERS
    assert len(set(font.LETTERS.values())) == len(font.LETTERS)


def test_a_matrix_needs_no_player_numbers_but_a_station_beside_it_does():
    assert not matrix_kit().has_seven_segments
    assert matrix_kit((1,), "three-tables-usb").has_seven_segments


@pytest.mark.parametrize(
    ("keys", "status", "said"),
    [
        ('kind = "matrix"', 0, "matrix at brightness 1 (lowered to spare the supply): at most 546"),
        ('kind = "matrix"\norientation = 17', 2, "the number from 1 to 16"),
        ("orientation = 2", 2, "display.orientation: is only for a matrix"),
    ],
)
def test_check_explains_the_display_section(write, capsys, keys, status, said):
    kit = (KITS / "three-tables-gpio.toml").read_text().replace("[display]", f"[display]\n{keys}")
    assert main(["check", "--wiring", str(write("wiring.toml", kit))]) == status
    assert said in "".join(capsys.readouterr())


def test_two_tables_that_would_read_the_same_go_by_their_numbers():
    names = "Étoile", "Etoile", "Rosé"
    assert [legible_table(names, n) for n in (1, 2, 3)] == ["table 1", "table 2", "Rosé"]
