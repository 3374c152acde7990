"""What the players read, decoded from the chips."""

import re
from random import Random

import pytest
from msgspec.structs import replace

from bunco_hw.cli.main import main
from bunco_hw.config.wiring import KITS
from bunco_hw.game.dice import Roll
from bunco_hw.game.inputs import Button, Press
from bunco_hw.hal import displays
from bunco_hw.hal.seven_segment import words
from bunco_hw.hal.seven_segment.font import encode
from bunco_hw.table import notices, views
from bunco_hw.table.delays import Delay
from bunco_hw.table.faults import FaultKind
from bunco_hw.table.gestures import Hold
from bunco_hw.table.night_views import NightViews
from bunco_hw.table.sounds import rings
from bunco_hw.table.views import Shown
from tests.support.game import TO_THE_BELL, Game
from tests.support.program import ROOT
from tests.support.room import looks


def test_before_the_first_round(open_room):
    seen = open_room(11).watch(3, 10)
    assert seen == looks("SEAt1. P9", "SEAt2.P10", "SEAt3.P11", "SEAt4. --")


def test_the_start_is_visible_at_every_table(room):
    room.press("1 bell")
    assert room.watch(3, 3) == looks("roLL 1", "0 r1 0")


def test_a_point_shows_at_once_even_over_a_notice(room):
    room.press("1 bell")
    room.move("2 seat2", down=True)
    assert room.text(2) == "0 r1 1"


def test_scores_past_a_hundred(room):
    room.press("1 bell," + "2 bunco, 2 seat1, 2 bunco, 2 seat2," * 5 + "2 seat2")
    assert room.text(2) == "105r1.106"


def test_a_single_table_shows_every_player(open_room):
    room = open_room(3, kit="one-table")
    room.press("1 bell, 1 mini, 1 seat1, 1 mini, 1 seat1, 1 seat3")
    assert room.watch(1, 5) == ["10. 0. 1.", "roLL 1"]


def test_a_claim_asks_who_for_as_long_as_it_takes(room):
    room.press("1 bell, 2 bunco")
    room.wait(600)
    assert sorted(room.watch(2, 3)) == looks("bunco ?", "tAP SEAt")


def test_a_refusal_is_one_word(room):
    room.press("2 mini")
    assert room.watch(2, 0.7) == ["no"]


def test_the_head_table_names_those_that_the_room_waits_for(room):
    room.press("1 bell, 2 mini, 1 bunco, 1 seat1")
    assert room.watch(3, 5) == looks("StOP", "0 r1 0", "FInISH")
    room.wait(6)
    assert set(room.watch(3, 4)) == set(looks("0 r1 0", "tIE"))
    assert set(room.watch(1, 7)) == set(looks("21 r1 0", "1-3 StAy", "2-4 to 2", "t2 ?", "t3 tIE"))
    room.press("3 undo")
    assert "EdIt" in room.watch(3, 1)
    assert "t3 EdIt" in room.watch(1, 7)


def test_between_rounds_they_are_told_where_to_go_and_then_only_who_sits_here(room):
    room.press(TO_THE_BELL)
    room.wait(10.1)
    assert room.watch(2, 11.5) == looks("2-4 to 1", "1-3 to 3", "0 r1 1")
    room.wait(0.5)
    seats = set(looks("SEAt1. P2", "SEAt2. P4", "SEAt3. P9", "SEAt4.P11"))
    assert set(room.watch(2, 6)) == seats
    assert "tAP bELL" in room.watch(1, 6)
    room.press("2 mini")
    room.press("3 undo", seconds=2.2)  # neither a notice nor a recount sends them off again
    assert set(room.watch(2, 30)) == seats


def test_between_rounds_undo_must_be_held(room):
    room.press(TO_THE_BELL)
    room.wait(11)
    room.move("2 undo", down=True)
    assert (room.watch(2, 3), room.night.phase) == (looks("HOLd.undo", "EdIt"), "waiting")
    room.move("2 undo", down=False)
    assert room.status.tables[1].unlocked


def test_a_slow_undo_that_takes_a_chair_back_does_not_unlock_too(room):
    room.press(TO_THE_BELL)
    room.wait(11)
    before = room.status
    room.press("2 seat1, 2 undo", seconds=2.5)
    assert room.status == before


def test_the_players_guide_explains_every_word_that_a_guest_can_meet():
    def words_in(texts):
        return {
            word for text in texts for word in re.findall(r"(?<![A-Za-z1-9])[A-Za-z]{2,}", text)
        }

    guide = (ROOT / "docs/print/players-guide.html").read_text()
    met, chance = set(), Random(1)
    house_rules = {"wipeout": True}, {"count": "results"}, {"dice": "electronic"}
    for rules in ({}, *house_rules, {"paper_tables": (2,)}) * 12:
        game = Game(chance.choice([3, 7]), sets=1, targets=(2, 3), **rules)
        for _ in range(120):
            how = chance.choice(["1-2-2", "3-3-3", "2-2-2"] * 3 + ["hold"] * 3 + ["long-hold"])
            phrase = f"{chance.randint(1, 2)} {chance.choice(list(Button))} {how}"
            game.wait(chance.choice([0, 0, 11])).press(phrase, by_finger=True)
            press = (ruling := game.rulings[-1]).given
            if isinstance(press, Press):
                shown = [NightViews(game.night).on_panel(press.table)]
                shown += notices.answer(press, ruling)[0]
                shown += [notices.holding(ruling.before, Hold(press, since_start=False))]
                shown += (it for ring in rings(ruling) for it in notices.rung(game.night, ring))
                for view in filter(None, shown):
                    pages = words.pages(Shown(view, 0, ()))
                    met |= {page.text for page in pages}
                    cycle = sum(page.seconds for page in pages if not page.once)
                    assert cycle < 6.001 or isinstance(view, views.Prizes)
    late = Game(8).play("1 bell").night  # the rest are too rare to meet
    score = replace(NightViews(late).table(2), held=(views.Held(1, 1, Roll.POINT, 1, False),))
    rare = views.Loan(2), score, views.Finishing(score, Delay.HELD, ()), views.Answered(True, 1)
    rare += (NightViews(Game(8, pair_points=5).play("1 bell, 1 mini, 1 mini").night).on_panel(1),)
    met |= {page.text for view in rare for page in words.pages(Shown(view, 0, ()))}
    assert words_in(met) == words_in(re.findall("<samp>(.*?)</samp>", guide))


def test_a_seat_tap_shows_the_record_of_whoever_now_sits_there(room):
    room.press(TO_THE_BELL)
    room.wait(11)
    room.press("2 seat1")
    assert room.watch(2, 0.7) == ["no"]  # so soon, it was meant for a point
    room.wait(2)
    room.press("2 seat1")
    assert room.watch(2, 4) == looks("P2", "uuon 0", "LOSt 1", "bunco 0")


def test_the_prizes_in_turn(open_room):
    room = open_room(4, sets=1, targets=(6,))
    room.press("1 bell, 1 bunco, 1 seat2")
    assert room.watch(1, 25) == looks(
        *("StOP", "thE End", "PrIZE 1", "P2", "PrIZE 2", "PrIZE 3"),
        *("tIE P1", "tIE P3", "tIE P4", "PrIZE 4"),
    )
    assert room.text(2) == ""


@pytest.mark.parametrize(
    ("presses", "said"),
    [
        ("1 undo", ["StArt", "End ALL"]),
        ("1 bell", ["HOLd", "StOP", "End ALL"]),
        (TO_THE_BELL, ["HOLd", "CLOSE", "End ALL"]),
        (f"{TO_THE_BELL}, 2 bunco", ["HOLd", "LOSE PtS", "End ALL"]),
    ],
)
def test_a_held_bell_says_what_releasing_would_do(room, presses, said):
    room.press(presses)
    room.move("1 bell", down=True)
    assert room.watch(1, 8) == looks(*said)


def test_every_page_of_the_largest_night_fits():
    game = Game(400, sets=12).play("1 bell," + "100 bunco, 100 seat1," * 50 + "1 bell hold")
    nights = [game.night]
    for table in range(1, 100):
        game.press(f"{table} seat1", at=game.now)
        game.now -= 0.25
    nights.append(game.wait(10).night)
    nights.append(replace(game.night, ended=True))
    assert [night.phase for night in nights] == ["closing", "waiting", "finished"]
    shown = [NightViews(night).on_panel(table) for night in nights for table in (1, 99, 100)]
    texts = {page.text for view in shown for page in words.pages(Shown(view, 0, ()))}
    assert {"t2  buSy", "999r1  0", "2-4to100", "SEAt3.400"} <= texts
    assert {len(encode(text)) for text in texts} == {8}


@pytest.mark.parametrize(
    ("table", "kinds"),
    [
        (words._BUTTONS, Button),
        (words._TROUBLES, FaultKind),
        (words._EFFECTS, views.Effect),
        (words._CHOICES, views.Choice),
        (words._DEFECTS, views.Defect),
    ],
)
def test_every_kind_has_words_that_fit(table, kinds):
    for kind in kinds:
        said = table[kind] if isinstance(table[kind], list) else [table[kind]]
        assert all(len(encode(word)) == 8 for word in said)


@pytest.mark.parametrize("delay", Delay)
def test_every_delay_has_words_that_fit(delay):
    assert len(encode(delay.words.segments)) == 8
    assert len(encode(f"t100{delay.words.segments_at_head}")) == 8


@pytest.mark.parametrize("roll", [roll for roll in Roll if roll.kind.claim])
def test_every_claim_has_a_word_that_fits_beside_its_question_mark(roll):
    assert len(encode(f"{roll.kind.claim.segments}?")) == 8


def test_the_recipes_display_is_one_file_and_one_line(write, tmp_path, monkeypatch, capsys):
    recipe = re.search(
        r"```python\n(.*?)```", (ROOT / "docs/programmer/extending.md").read_text(), re.DOTALL
    )
    write("text.py", recipe[1])
    monkeypatch.setattr(displays, "__path__", [str(tmp_path)])
    kit = (KITS / "one-table.toml").read_text().replace("[display]", '[display]\nkind = "text"')
    party = write("party.toml", 'players = ["Mary", "Kim", "Vi", "Max"]')
    main(["demo", "--fast", "--party", str(party), "--wiring", str(write("wiring.toml", kit))])
    assert {"Table 1: Mary, Kim, Vi, Max", "Table 1: 0 to 0 to 0 to 0"} < set(
        capsys.readouterr().out.splitlines()
    )


def test_a_display_with_no_driver_is_named(write, capsys):
    kit = (KITS / "one-table.toml").read_text().replace("[display]", '[display]\nkind = "max7291"')
    assert main(["check", "--wiring", str(write("wiring.toml", kit))]) == 2
    assert "Did you mean max7219?" in capsys.readouterr().err
