"""What a box's screen says, read back from the memory of its chip."""

import itertools
import re
import unicodedata
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bunco_hw.game.deciding.ruling import Refusal
from bunco_hw.game.inputs import Button
from bunco_hw.game.party import Party
from bunco_hw.hal.screen import layout, words
from bunco_hw.hal.screen.names import FONT, fitted
from bunco_hw.sim import reading
from bunco_hw.sim.players import Players
from bunco_hw.sim.st7789 import ScreenChip
from bunco_hw.table import views
from bunco_hw.table.faults import Fault, FaultKind
from firmware_config.station import link, own_words, radio_codec
from firmware_config.station.font import HEIGHTS, SMALL
from firmware_config.station.screen import Screen
from firmware_config.station.st7789 import HEIGHT, MOST_PIXELS, WIDTH, St7789
from tests.support.room import Room

NAMES = (
    "Ann",
    "Bea",
    "Cat",
    "Dee",
    "Zo\u00eb",
    "Nguy\u1ec5n",
    "\u0141ucja",
    "\u042e\u043b\u0438\u044f",
)
AWKWARD = (
    "Mary-Elizabeth Worthington-Smythe",
    "Mary-Elizabeth Worthington-Smith",
    "W" * 40,
    "\u674e\u5a1c",
    "\u674e\u7eb3",
    "\U0001f3b2",
    "\u1ecb" * 40,
    "LiNa (2)",
)


@pytest.fixture
def open_room(tmp_path):
    rooms = []

    def open_(names=NAMES, **rules):
        rooms.append(room := Room(tmp_path, len(names), "three-tables-radio", **rules))
        room.stop()
        room.guests = Party(names, room.guests.rules)
        room.start()
        room.wait(5)
        return room

    yield open_
    for room in rooms:
        room.close()


def drawn(*screens):
    """A chip on which the firmware has drawn each of these lists of lines in turn."""
    chip = ScreenChip()
    driver = St7789(chip.write, chip.select, chip.is_data)
    driver.start(lambda ms: None)
    screen = Screen(driver, FONT)
    for lines in screens:
        screen.show(list(filter(None, lines)))
        while screen.step():
            pass
    return chip


def corners(line):
    """Its left, top, right and bottom as seat 1 sees it."""
    turn, size, x, y, width = line[:5]
    right, bottom = x + width, y + HEIGHTS[size]
    return [
        (x, y, right, bottom),
        (WIDTH - bottom, x, WIDTH - y, right),
        (WIDTH - right, HEIGHT - bottom, WIDTH - x, HEIGHT - y),
        (y, HEIGHT - right, bottom, HEIGHT - x),
    ][turn]


def check_fit(slots):
    lines = list(filter(None, slots))
    for line in lines:
        left, top, right, bottom = corners(line)
        assert min(left, top, WIDTH - right, HEIGHT - bottom) >= 0, line
        assert FONT.width(line[1], line[7]) <= line[4], line
        assert all(FONT.has(line[1], char) for char in line[7]), line
        assert len(radio_codec.pack_line(0, line)) <= radio_codec.ROOM_FOR_LINES, line
    for a, b in itertools.combinations(map(corners, lines), 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1], lines


def middle(shown):
    return " ".join(reading.read(drawn(layout.slots(words.pages(shown)[0].text))).middle)


def test_a_round_from_seating_to_seating(open_room):
    room = open_room()
    assert room.screen(1).middle == ["Table 1", "Press the bell to roll 1s"]
    assert room.screen(2).seats == {n: [NAMES[3 + n], "Sit here"] for n in (1, 2, 3, 4)}
    assert room.screen(3).middle[0] == "Not in use"

    room.press("1 bell")
    assert room.screen(2).middle == ["Roll 1s!"]
    room.press("2 seat2, 2 bunco")
    assert room.screen(2).middle == ["Bunco!", "Who rolled it?", "Tap that player's button."]
    room.press("2 seat1")
    assert room.screen(2).middle == ["Roll 1s", "21 1", "Bunco! Zo\u00eb"]
    assert room.screen(2).seats[2] == [NAMES[5], "We 1, they 21"]

    room.press("1 bunco, 1 seat1")
    room.wait(2)
    assert room.screen(2).middle[0] == "Last roll"
    assert room.screen(1).middle[-1] == "Waiting for table 2"
    room.wait(10)
    assert room.screen(1).middle[0] == "Ann and Cat won"
    assert room.screen(1).seats[2] == ["Bea", "Go to table 2, seat 1"]
    room.wait(4)
    leaving = room.screen(1)
    room.press("1 seat2")  # its next player's record would be taken for Bea's
    assert room.screen(1) == leaving

    room.wait(8)
    assert room.screen(1).middle[1:3] == ["Bea: table 2", "Dee: table 2"]
    coming = [room.night.name(player) for player in room.night.next_seating[0]]
    assert [lines[0] for lines in room.screen(1).seats.values()] == coming
    still = room.kit.boxes[1].chip.memory[:]
    for _ in range(20):
        room.wait(3)
        assert room.kit.boxes[1].chip.memory == still


def test_a_refusals_reason_stays_until_it_is_read_or_the_table_scores(open_room):
    room = open_room()
    room.press("1 bell")
    room.wait(2)
    room.press("2 undo")
    room.wait(3)
    assert " ".join(room.screen(2).middle) == f"Not counted {Refusal.NOTHING_TO_UNDO.capitalize()}."
    room.wait(1)
    assert room.screen(2).middle == ["Roll 1s", "0 0", "Round 1", "Tap once for each point."]
    room.press("2 undo, 2 seat1")
    assert room.screen(2).middle == ["Roll 1s", "1 0"]


def test_the_hold_that_leaves_the_self_test_is_no_stuck_button(open_room):
    room = open_room()
    found = room.loop.create_task(room.controller.self_test(lambda line: None))
    room.wait(1)
    room.press(", ".join(f"{t} {b}" for t, b in room.kit.wiring.buttons if (t, b) != (3, "mini")))
    room.press("1 bell", seconds=2.5)
    room.wait(0.2)
    assert len(found.result()) == 1
    assert room.screen(1).middle == ["Table 3: Mini", "Never pressed"]


def test_good_night_stays_when_the_pi_has_gone(open_room):
    room = open_room()
    room.press("1 bunco", seconds=2.5)
    room.press("1 bell")
    room.wait(0.3)
    room.stop()
    room.wait(60)
    assert [room.screen(table).middle[0] for table in (1, 2)] == ["Good night"] * 2
    room.press("2 seat1")
    assert room.screen(2).middle[1] == "Out of range"


def test_a_table_is_asked_about_its_own_presses_that_came_after_it_closed(open_room):
    room = open_room()
    room.press("1 bell")
    room.kit.boxes[2].aerial.in_range = False
    room.press("2 seat1, 1 bunco, 1 seat1")
    room.press("1 bell", seconds=2.5)
    room.kit.boxes[2].aerial.in_range = True
    room.wait(8)
    assert room.screen(2).middle[:3] == [
        "Late. Count it?",
        "Zo\u00eb: 1 point",
        "Any seat: count it.",
    ]


def test_a_head_table_with_no_link_is_told_to_call_the_goal_out(open_room):
    room = open_room()
    room.press("1 bell")
    for table in 1, 2:
        room.kit.boxes[table].aerial.in_range = False
    room.wait(8)
    assert ["call out Stop!" in " ".join(room.screen(n).middle) for n in (1, 2)] == [True, False]


def test_an_electronic_roll_stays_with_its_rollers_name(open_room):
    room = open_room(dice="electronic")
    room.press("1 bell, 2 seat1")
    room.wait(10)
    assert room.screen(2).middle[-1] == "Zo\u00eb: {}, {}, {}".format(*room.status.tables[1].dice)


def test_the_menu_and_the_prizes_are_in_words(open_room):
    room = open_room()
    room.press("1 bunco", seconds=2.5)
    assert room.screen(1).middle[:2] == ["Power off?", "Bell: yes"]
    room.press("1 undo, 1 bell, 2 seat1, 1 bunco, 1 seat2")
    room.wait(15)
    room.press("1 bell", seconds=7)
    pages = []
    for _ in range(40):
        room.wait(1)
        pages.append(" ".join(room.screen(2).middle))
    assert "Most Buncos Bea" in pages


@pytest.mark.parametrize(
    ("players", "rules"),
    [
        (
            7,
            {
                "table_names": ("W" * 16, "\u9ad8 \U0001f3b2"),
                "pair_points": 5,
                "stop_at_goal": True,
            },
        ),
        (3, {}),
        (8, {"dice": "electronic"}),
        (8, {"count": "results"}),
    ],
)
@pytest.mark.long
def test_every_screen_of_a_night_fits_and_is_drawn_as_it_was_sent(
    open_room, monkeypatch, players, rules
):
    made, slots = {}, layout.slots
    monkeypatch.setattr(layout, "slots", lambda said: made.setdefault(said, slots(said)))
    room = open_room(AWKWARD[:players], sets=1, **rules)
    room.run(Players(room.kit, lambda: room.night, Random(1)).play_night())
    room.wait(40)

    assert len(made) > 50
    for each in made.values():
        check_fit(each)
    told = room.kit.boxes[1].firmware.link._told
    assert told in [list(filter(None, each)) for each in made.values()]
    assert room.kit.boxes[1].chip.memory == drawn(told).memory  # nothing is left of earlier ones


@pytest.mark.parametrize("reason", Refusal)
def test_every_refusal_is_shown_whole(reason):
    shown = views.Shown(views.Refused(reason), 0, ())
    assert middle(shown) == f"Not counted {words.pages(shown)[0].text.details[0]}"


@pytest.mark.parametrize("kind", FaultKind)
def test_every_warning_is_shown_whole(kind):
    shown = views.Shown(
        views.Unused(),
        0,
        (
            Fault(
                kind,
                "",
                "",
                (97, 98, 99)[: 1 if kind is FaultKind.STUCK_BUTTON else 3],
                Button.SEAT4,
            ),
        ),
    )
    assert middle(shown).endswith(words.pages(shown)[0].text.warning)


@pytest.mark.parametrize("saying", range(link.NUMBERING, link.UNPAIRED + 1))
def test_a_boxs_own_screens_fit(saying):
    for table in 1, 100:
        check_fit(own_words.own_lines(saying, table, 128))


def all_fitted(names, width):
    return [fitted(views.Player(*each, tuple(names)), width) for each in enumerate(names, 1)]


@pytest.mark.parametrize(
    ("names", "endings"),
    [
        (AWKWARD[:2], ["\u2026Smythe", "\u2026Smith"]),
        (["Anastasia Konstantinopoulos", "Anastasia Lee"], ["Konsta", "Anastasia Lee"]),
        (["Mary-Elizabeth Worthington Jr", "Mary-Elizabeth Worthington Sr"], ["Jr", "Sr"]),
        (AWKWARD[3:5], ["LiNa", "LiNa (2)"]),
    ],
)
def test_a_cut_name_keeps_the_part_that_tells_it_apart(names, endings):
    for shown, ending in zip(all_fitted(names, layout.TEXT_WIDTH), endings, strict=True):
        assert ending in shown
        assert "#" not in shown


def test_the_boxes_tell_two_long_names_apart_at_different_tables(open_room):
    room = open_room((AWKWARD[0], *NAMES[:3], AWKWARD[1], *NAMES[3:6]))

    first, second = (reading.read(room.kit.cordless.boxes[table].chip) for table in (1, 2))
    assert first.seats[1][0].endswith("Smythe")
    assert second.seats[1][0].endswith("Smith")


@given(st.lists(st.text(min_size=1, max_size=40) | st.sampled_from(AWKWARD), unique=True))
def test_no_two_guests_read_the_same(names):
    names = list({re.sub(r"\s", " ", unicodedata.normalize("NFC", name)) for name in names})
    for width in 100, layout.TEXT_WIDTH:
        shown = all_fitted(names, width)
        assert len(set(shown)) == len(names)
        assert all(name and FONT.width(SMALL, name) <= width for name in shown)


def test_every_character_fits_the_drivers_buffer():
    for size, height in enumerate(HEIGHTS):
        assert max(FONT.width(size, char) for char in FONT.characters(size)) * height <= MOST_PIXELS


def test_an_accent_that_was_typed_apart_is_one_letter():
    assert fitted(views.Player(1, "Zoe\u0308"), 200) == "Zo\u00eb"
