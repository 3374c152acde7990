"""House rules chosen on the host's page: the form, and when they apply."""

import json

import pytest
from aiohttp import web
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from bunco_hw.game.actions import AddSet, ChooseRules
from bunco_hw.game.rules import MAX_SETS, Rules, TieBreak
from bunco_hw.web import prizes_form
from bunco_hw.web.rules_form import QUESTIONS, answers, changes, rules_of, shown
from bunco_hw.web.scoring_words import ways_to_score
from tests.support.asking import action, next_night
from tests.support.game import Game
from tests.support.strategies import SWITCHES_AND_CHOICES, can_be_played, prize_lists

SECONDS = st.floats(0.001, 3600)
POINTS = st.integers(0, 999)
RANGES = {
    "sets": st.integers(1, MAX_SETS),
    "targets": st.lists(st.integers(1, 6), min_size=1, max_size=99).map(tuple),
    "paper_tables": st.sets(st.integers(1, 100)).map(sorted).map(tuple),
    "table_names": st.lists(st.sampled_from(["Lo", "Día 1", "<b>"]), unique=True).map(tuple),
    "move_every": st.integers(1, 99),
    "goal": st.integers(1, 999),
    "bunco_points": POINTS,
    "mini_points": POINTS,
    "mini_below_points": st.none() | POINTS,
    "pair_points": st.none() | POINTS,
    "grace_seconds": SECONDS,
    "round_seconds": st.none() | SECONDS,
    "tie_break": st.lists(st.sampled_from(TieBreak), unique=True).map(tuple),
    "pot_cents": st.integers(0, 999_999_999),
    "pot_shares": st.tuples(*[st.integers(0, 1000)] * 5).filter(any),
    "buy_in_cents": st.integers(0, 999_999_999),
    "currency": st.sampled_from(["$", "€", "CHF", ""]),
    "prizes": prize_lists(),
} | SWITCHES_AND_CHOICES
CHOSEN = Rules(sets=1, goal=11)


def errors(**typed):
    with pytest.raises(web.HTTPBadRequest) as refusal:
        rules_of(answers(Rules()) | typed, Rules())
    return json.loads(refusal.value.text)["errors"]


@given(st.fixed_dictionaries(RANGES).filter(can_be_played))
def test_the_form_round_trips_every_rule(fields):
    assert set(fields) == set(Rules.__struct_fields__)
    rules = Rules(**fields)
    form = answers(rules)
    assert rules_of(form, rules) == rules
    typed = rules_of(form, Rules())  # as if every field had been changed
    assert answers(typed) == form
    assert prizes_form.read(prizes_form.answers(rules), rules).rules == rules
    typed = prizes_form.read(prizes_form.answers(rules), replace(typed, prizes=rules.prizes)).rules
    assert set(typed.differences(rules)) <= {"prizes", "traveller", "pot_shares"}
    assert typed.prizes == rules.prizes or not rules.prizes
    assert all(form[it.key] in it.choices for it in QUESTIONS if it.choices)


@pytest.mark.parametrize("key", [it.key for it in QUESTIONS])
def test_a_bad_answer_is_blamed_on_its_field(key):
    assert list(errors(**{key: "lots, lots"})) == [key]


def test_every_wrong_field_is_marked_at_once_and_an_empty_one_is_wrong():
    found = errors(sets="", goal="0")
    assert set(found) == {"sets", "goal"}
    assert found["sets"] == "Fill this in."


def test_numbers_as_a_number_pad_types_them():
    rules = rules_of(answers(Rules()) | {"targets": "246", "grace_seconds": "2,5"}, Rules())
    assert (rules.targets, rules.grace_seconds) == ((2, 4, 6), 2.5)


def test_tables_can_be_typed_as_spans():
    assert rules_of({"paper_tables": "2-4, 7 to 8 10"}, Rules()).paper_tables == (2, 3, 4, 7, 8, 10)
    assert list(errors(paper_tables="4 to 2")) == ["paper_tables"]


def test_paper_at_the_rest_still_holds_in_a_bigger_room():
    _, way, _ = ways_to_score(Game(12).night)
    on_paper = rules_of({"paper_tables": way.paper_tables}, Rules()).paper_tables
    hall = Game(120, paper_tables=on_paper).night
    assert hall.next_paper_tables == tuple(range(2, 31))
    assert [it.is_chosen for it in ways_to_score(hall)] == [False, True, False]


def test_saving_only_the_goal_keeps_an_added_set():
    game = Game(sets=2).action(AddSet())
    form = answers(shown(game.night))
    game.action(changes(game.night, form | {"goal": "60"}))
    assert (form["sets"], game.status.rounds, game.night.rules.goal) == ("3", 18, 60)


def test_before_the_first_round_they_apply_tonight(open_room):
    action(open_room(), ChooseRules(CHOSEN))
    room = open_room()
    assert (room.night.rules, room.status.rounds) == (CHOSEN, 6)


def test_after_that_they_apply_from_the_next_night_on(open_room):
    room = open_room()
    room.press("1 bell")
    action(room, ChooseRules(CHOSEN))
    assert room.night.rules == Rules()
    for _ in range(2):
        next_night(room := open_room())
        assert room.night.rules == CHOSEN
        room.press("1 bell")


@pytest.mark.parametrize("begun", [False, True])
def test_a_changed_party_file_wins_for_only_what_it_changed(open_room, begun):
    room = open_room()
    action(room, ChooseRules(CHOSEN))
    if begun:
        room.press("1 bell")
    room = open_room(goal=30)
    if begun:
        assert room.night.rules == CHOSEN
        next_night(room)
    assert room.night.rules == Rules(sets=1, goal=30)
