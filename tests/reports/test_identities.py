"""People are not spellings: namesakes, renames, merges, guests and members."""

from datetime import date

import pytest

from bunco_hw.errors import BuncoError
from bunco_hw.game import actions
from bunco_hw.game import events as ev
from bunco_hw.game.actions import Arrive, ChangeGuests, ChangePeople, CheckIn, LoadGuests, Someone
from bunco_hw.game.applying.fold import apply
from bunco_hw.game.group import Role
from bunco_hw.game.inputs import UseParty
from bunco_hw.game.party import Party, Ticket
from bunco_hw.reports.likeness import resembles
from bunco_hw.reports.record import Record
from tests.support.hosting import Club, answers

EIGHT = ("Ann", "Bea", "Cleo", "Dot", "Eve", "Fay", "Gail", "Mary Smith")


@pytest.fixture
def club():
    return Club().action(LoadGuests(EIGHT))


def load(club, names, *replies, role=Role.GUEST):
    lines = [(name, Ticket(name)) for name in names]
    return club.agreed(club.names(answers(*replies)).guest_list(lines, role))


def careers(club):
    return {career.name: career.nights for career in club.history.players}


def test_a_second_mary_smith_plays_once_she_has_been_told_apart(club):
    who = club.names(answers("Mary Smith (on")).who("Mary Smith", Role.GUEST)
    assert who.person == "mary smith"
    who = club.names(answers("Ann", "Mary Smith Jr")).who("mary  smith", Role.GUEST)
    assert club.action(Arrive(who)).night.names_now == (*EIGHT, "Mary Smith Jr")


@pytest.mark.parametrize(("reply", "added"), [("One person", 1), ("Mary B", 2)])
def test_two_marys_in_one_box_are_asked_about(reply, added):
    names = (club := Club().action(LoadGuests(EIGHT[:4]))).names(answers(reply))
    club.agreed(ChangeGuests(tuple(names.enrolling("Mary", Role.MEMBER) for _ in "12")))
    assert len(club.night.names) == 4 + added


def test_two_doors_cannot_both_add_one_newcomer(club):
    one, other = (club.names().who("Zed", Role.GUEST) for _ in "12")
    assert "has just been added" in club.action(Arrive(one)).refusal(Arrive(other))


def test_a_renamed_persons_old_name_can_be_someone_elses(club):
    club.play_night().action(ChangePeople((Someone("Ann", spelling="Ann Lee"),)))
    load(club, ["Ann Lee", *EIGHT], role=Role.MEMBER)
    club.next_night().play_night()
    assert (len(careers(club)), careers(club)["Ann Lee"], careers(club)["Ann"]) == (9, 2, 1)


def test_an_old_spelling_on_a_list_is_asked_about(club):
    club.action(ChangePeople((Someone("Ann", spelling="Nancy"),)))
    load(club, EIGHT, "Nancy")
    assert club.night.names_now == ("Nancy", *EIGHT[1:])


def test_the_party_file_takes_an_old_spelling_for_her_unless_it_has_her_new_one(club):
    club.action(ChangePeople((Someone("Ann", spelling="Ann Lee"),)))
    club.step(UseParty(0.0, Party(("Ann", "Bea"))))
    assert club.night.names_now == ("Ann Lee", "Bea")
    club.step(UseParty(0.0, Party(("Ann", "Bea", "Ann Lee"))))
    assert club.night.names_now == ("Ann", "Bea", "Ann Lee")


def test_a_spelling_fixed_tonight_is_fixed_in_every_night(club):
    club.play_night().next_night()
    club.action(club.names(answers("Cleo: fix")).naming(club.night, 3, "Clio")).play_night()
    assert (careers(club)["Clio"], "Cleo" in careers(club)) == (2, False)


def test_a_spelling_typed_on_the_roster_can_replace_hers(club):
    who = club.names(answers("Cleo", "Clio")).enrolling("Clio", Role.MEMBER)
    assert club.action(ChangeGuests((who,))).night.names_now[2:4] == ("Clio", "Dot")
    assert len(club.people.all) == 8


def test_someone_else_in_her_place_takes_none_of_her_past(club):
    club.play_night().next_night().action(CheckIn("Cleo", paid=True))
    action = club.names(answers("Someone else")).naming(club.night, 3, "Zed")
    assert "Cleo has paid" in club.agreed(action).words
    assert [careers(club.play_night())["Cleo"], careers(club)["Zed"]] == [1, 1]


@pytest.mark.parametrize("merged", ["at the door", "afterwards"])
def test_a_listed_guest_walked_in_misspelled_is_on_the_sheet_once_with_her_payment(club, merged):
    club.action(CheckIn("Gail", paid=True), *map(Arrive, {*EIGHT} - {"Gail"} | {"Gale"}))
    club.action(actions.SeatPresent())
    if merged == "afterwards":
        club.play_night()
    people = club.people
    assert club.agreed(people.merge(people.called("Gail"), people.called("Gale"))) is None
    assert "spelled Gail in every night" in club.said
    if merged == "at the door":
        club.play_night()
    rows = [row for row in Record(club.night, date.min).as_csv().splitlines() if ",Ga" in row]
    assert len(rows) == 1
    assert rows[0].endswith(",yes,")
    assert sum(p.wins + p.losses for p in club.status.players if p.name == "Gail") == 1
    assert not any(p.paid for p in club.next_night().status.players)


def test_a_mistaken_merge_at_the_door_is_taken_back_with_her_place_and_her_payment(club):
    club.action(CheckIn("Bea", paid=True), actions.Merge(Someone("Ann"), Someone("Bea")))
    assert [(p.name, p.paid) for p in club.status.players][:2] == [("Ann", True), ("Cleo", False)]
    club.action(actions.Unmerge("Bea"), Arrive("Bea"))
    assert [(p.name, p.paid) for p in club.status.players][:2] == [("Ann", False), ("Bea", True)]


def test_a_former_member_who_is_merged_with_a_walk_in_keeps_her_season(club):
    club.play_night().action(ChangeGuests(remove=(Someone("Ann", role=Role.FORMER),)))
    club.action(Arrive(Someone("Anne", role=Role.GUEST)))
    assert careers(club.action(actions.Merge(Someone("Anne"), Someone("Ann"))))["Anne"] == 1


def test_a_role_stored_by_an_earlier_release_changes_no_spelling(club):
    for name in "ann", "Kay":
        club.night = apply(club.night, ev.Enrolled(0.0, name, Role.SUB))
    assert [it.name for it in club.people.all if it.role is Role.SUB] == ["Ann", "Kay"]
    assert club.night.name(1) == "Ann"


def test_two_who_played_a_hidden_night_are_not_merged(club):
    club.play_night().next_night().action(actions.HideNight(1))
    people = club.people
    with pytest.raises(BuncoError, match="both played in night 1"):
        people.merge(people.called("Ann"), people.called("Bea"))


def test_two_whom_an_earlier_release_merged_have_each_night_once(club):
    club.play_night()
    club.night = apply(club.night, ev.Respelt(0.0, "Ann", "Bea"))
    assert careers(club)["Bea"] == 1


def test_hiding_a_trial_night_leaves_those_who_are_coming_on_the_roster(club):
    club.play_night().action(actions.HideNight(1))
    names = club.names()
    club.agreed(ChangeGuests(tuple(names.enrolling(it, Role.SUB) for it in ("Kay", "Lou"))))
    assert (len(club.coming.names), len(club.people.members)) == (10, 8)


def test_a_lists_newcomers_are_guests_until_the_host_says_otherwise(club):
    club.play_night()
    load(club, ["Ann", "Bea", "Uma", "Vi"])
    club.next_night().play_night()
    assert ([it.name for it in club.people.members], len(careers(club))) == (list(EIGHT), 8)
    club.action(ChangePeople((Someone("Uma", role=Role.SUB),)))
    assert careers(club)["Uma"] == 1


def test_the_people_of_a_list_that_was_loaded_by_mistake_are_not_listed(club):
    club.play_night()
    load(club, ["Uma", "Vi"])
    load(club, EIGHT)
    assert [it.name for it in club.people.all] == list(EIGHT)


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("hale", "Dana Hale", True),
        ("Lee, Ann", "Ann Lee", True),
        ("Kath", "Katherine", True),
        ("Zoe", "Zoë", True),
        ("Mary 2", "Mary", True),
        ("Mary 2", "Mary 3", False),
        ("Ann", "Dan", False),
    ],
)
def test_which_names_resemble_each_other(one, other, expected):
    assert resembles(one, other) is resembles(other, one) is expected


def test_the_rest_of_a_files_similar_names_can_be_called_new_at_once():
    club = Club().action(LoadGuests(("Ann", "Bea", "Cleo", "Dot")))
    lines = [(name, Ticket(name)) for name in ("Ann Lee", "Bea Ott", "Ann Cho", "Dot Ng", "Cleo")]
    loaded = club.names(answers("Someone new", "New, and so")).guest_list(lines, Role.GUEST)
    assert [bool(who.person) for who in loaded.guests] == [False, False, False, False, True]
