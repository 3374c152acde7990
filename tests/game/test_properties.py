"""What must hold whatever is pressed."""

from contextlib import closing
from copy import copy
from datetime import date
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import get_args

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bunco_hw.game import actions, taps
from bunco_hw.game.deciding.replay import Wait
from bunco_hw.game.deciding.ruling import Refusal
from bunco_hw.game.dice import Roll
from bunco_hw.game.events import AbsenceAsked, Answer, Scored
from bunco_hw.game.group import Kit, Role
from bunco_hw.game.inputs import (
    Button,
    Gesture,
    HeardFrom,
    HostAction,
    Input,
    LinkBack,
    PartyLeft,
    Press,
    Restart,
    Tap,
    UseParty,
)
from bunco_hw.game.next_night import next_night
from bunco_hw.game.party import everyone_in, players_in
from bunco_hw.game.reading.awards import awards
from bunco_hw.game.rules import Rules, TieBreak
from bunco_hw.game.score_cards import Figures, PastCard, PastNight
from bunco_hw.game.show import Sponsor
from bunco_hw.hal.phones.screen import screen
from bunco_hw.hal.seven_segment.font import encode
from bunco_hw.hal.seven_segment.words import pages
from bunco_hw.journal.store import Journal
from bunco_hw.reports.record import Record, winners
from bunco_hw.table import notices
from bunco_hw.table.gestures import Hold
from bunco_hw.table.night_views import NightViews
from bunco_hw.table.views import Prizes, Shown
from tests.support.game import Game, party
from tests.support.strategies import SWITCHES_AND_CHOICES, can_be_played, prize_lists

SINGLE_PRESSES = st.tuples(
    st.sampled_from([1, 1, 1, 2, 2, 3, 4]), st.sampled_from([*Button, Button.UNDO])
).map(lambda press: [(*press, Gesture.TAP)])
HOLDS = st.sampled_from([Gesture.HOLD, Gesture.HOLD, *Gesture]).map(
    lambda gesture: [(1, Button.BELL, gesture)]
)
# Presses at random seldom get through a round, so some moves are a run of sensible ones.
WHOLE_ROUNDS = st.lists(st.sampled_from([Button.SEAT1, Button.SEAT2]), min_size=4, max_size=4).map(
    lambda seats: [
        (1, Button.BELL, Gesture.TAP),
        *[(table, seat, Gesture.TAP) for table, seat in enumerate(seats, 1)],
        *[(1, Button.BELL, Gesture.HOLD)] * 2,
        *[(table, seat, Gesture.TAP) for table, seat in enumerate(seats, 1)],  # who won
    ]
)
SEAT_HOLDS = st.tuples(
    st.integers(1, 4),
    st.lists(st.sampled_from(list(Button)[:4]), min_size=1, max_size=4, unique=True),
    st.sampled_from([Gesture.HOLD, Gesture.HOLD, Gesture.LONG_HOLD]),
).map(lambda hold: [(hold[0], seat, hold[2]) for seat in hold[1]])
WHO, ROUND, TABLE, SEAT = (st.integers(1, most) for most in (9, 3, 3, 4))
HELD = st.lists(st.integers(1, 4), min_size=1, max_size=2).map(tuple)
NAME, TRIPLE = st.sampled_from("ABCJK"), st.sampled_from([roll for roll in Roll if roll.kind.claim])
PRIZE = st.sampled_from(["most-wins", "most-losses", "Prize 1", "Prize 2"])
SOMEONE = st.builds(
    actions.Someone, NAME, role=st.none() | st.sampled_from(Role), spelling=st.just("") | NAME
)
FIGURES = st.builds(Figures, *[st.integers(0, 2)] * 3)
PAST_NIGHT = PastNight(date(2025, 1, 1), (PastCard("A", Figures(1)),))
ACTIONS = {
    actions.GivePlace: (WHO, st.text(max_size=3) | NAME),
    actions.LoadGuests: (st.integers(1, 9).map(lambda n: tuple("ABCDEFGHI"[:n])),),
    actions.ChangeGuests: (st.tuples(SOMEONE, SOMEONE), st.tuples(SOMEONE)),
    actions.TakeBackDraw: (),
    actions.ShareGhosts: (),
    actions.Shuffle: (st.permutations(range(1, 17)).map(tuple),),
    actions.Swap: (WHO, WHO),
    actions.Arrive: (NAME | WHO.map(str), st.none() | st.integers(1, 3), st.none(), st.booleans()),
    actions.Leave: (WHO,),
    actions.CheckIn: (WHO, st.booleans(), st.booleans()),
    actions.SeatPresent: (),
    actions.ChooseRules: (st.just(Rules(sets=1)), st.sampled_from([None, ("sets",)])),
    actions.ChoosePrizes: (
        prize_lists().map(lambda prizes: Rules(buy_in_cents=250, prizes=prizes).prize_rules),
        st.sampled_from([{}, {"Prize 1": "Prize 2"}]),
    ),
    actions.DrawPrize: (
        st.permutations(range(1, 17)).map(tuple),
        st.just(""),
        st.none(),
        st.none() | WHO,
    ),
    actions.AddSet: (st.none() | st.integers(0, 3),),
    actions.LastRound: (st.none() | ROUND,),
    actions.SetLength: (st.integers(0, 4),),
    actions.NameWinners: (ROUND, TABLE, st.none() | SEAT, st.none() | SEAT),
    actions.SetTriples: (ROUND, TABLE, SEAT, TRIPLE, st.integers(0, 2), st.integers(0, 1)),
    actions.AnswerHeld: (HELD, st.sampled_from(Answer)),
    actions.TakeBackNight: (),
    actions.SetDate: (st.just(date(2026, 1, 1)),),
    actions.ChangePeople: (st.tuples(SOMEONE),),
    actions.Merge: (SOMEONE, SOMEONE),
    actions.Unmerge: (NAME,),
    actions.HideNight: (st.integers(1, 2), st.booleans()),
    actions.RecordPastNights: (st.just((PAST_NIGHT,)), st.tuples(SOMEONE)),
    actions.NameGroup: (NAME,),
    actions.ShowSeason: (st.booleans(),),
    actions.SetTitle: (NAME,),
    actions.SetMessage: (NAME,),
    actions.SetPicture: (st.just(""),),
    actions.ListSponsor: (st.builds(Sponsor, NAME), st.booleans()),
    actions.CallBreak: (st.none() | st.integers(0, 2),),
    actions.HidePrizes: (),
    actions.RevealPrize: (st.none() | st.tuples(PRIZE, st.just(1)),),
    actions.TypeTotals: (
        st.lists(st.tuples(SOMEONE, FIGURES), max_size=4).map(tuple),
        st.lists(SOMEONE, max_size=1).map(tuple),
        st.none() | WHO,
        st.dictionaries(st.sampled_from(["last_bunco", "Prize 1"]), SOMEONE, max_size=1),
    ),
    actions.StartRound: (ROUND,),
    actions.StopRound: (ROUND,),
    actions.CloseTables: (ROUND, st.just((1, 2))),
    actions.EndNight: (),
    actions.GoOn: (),
    actions.BeginNight: (),
    actions.CorrectWinner: (ROUND, WHO),
    actions.CorrectBunco: (ROUND, st.integers(1, 2), st.integers(1, 4)),
    actions.AddTriple: (ROUND, WHO, TRIPLE, st.none() | st.integers(0, 2)),
    actions.RemoveTriple: (ROUND, st.sampled_from([1, 5]), TRIPLE),
    actions.CorrectSwap: (ROUND, WHO, WHO),
    actions.SettlePrize: (PRIZE, WHO),
    actions.UndoCorrection: (st.none() | st.integers(0, 3),),
}
ANY_ACTION = st.one_of(st.builds(action, *fields) for action, fields in ACTIONS.items())
COMING_OR_GOING = st.one_of(st.builds(a, *ACTIONS[a]) for a in (actions.Arrive, actions.Leave))
MEANINGS = {
    taps.Enter: (SEAT, st.sampled_from(Roll), st.booleans(), st.none() | st.integers(1, 12)),
    taps.TakeBack: (st.integers(0, 5), st.none() | st.builds(taps.Enter, SEAT)),
    taps.Give: (st.integers(1, 5), SEAT),
    taps.Won: (SEAT,),
    taps.AnswerHeld: (HELD, st.booleans()),
    taps.Sit: (WHO, SEAT),
} | dict.fromkeys((taps.Done, taps.Reopen, taps.Start, taps.Stop, taps.TakeBackBell), ())
TAPS = st.tuples(
    st.integers(1, 3),
    st.sampled_from([0, 0, 1]),  # about this round or the next
    st.lists(st.one_of(st.builds(m, *fields) for m, fields in MEANINGS.items()), max_size=6),
)
KITS = st.sampled_from([Kit(), Kit(1), Kit(2, frozenset({2})), Kit(3, frozenset({1, 2, 3}))])
# The inputs that nobody presses, taps or asks for, each with its fields after `at`.
HAPPENINGS = {
    HeardFrom: (TABLE,),
    LinkBack: (TABLE,),
    Restart: (KITS,),
    PartyLeft: (),
    UseParty: (st.just(party(7, sets=1)),),
}
ANY_HAPPENING = st.one_of(st.builds(it, st.just(0), *fields) for it, fields in HAPPENINGS.items())
MOVES = st.lists(
    st.tuples(
        st.one_of(
            SINGLE_PRESSES,
            SINGLE_PRESSES.map(lambda presses: presses * 2),
            st.integers(1, 2).map(
                lambda t: [(t, b, Gesture.TAP) for b in (Button.BUNCO, Button.SEAT1)]
            ),
            HOLDS,
            TAPS,
            WHOLE_ROUNDS,
            SEAT_HOLDS,
            WHOLE_ROUNDS.map(list),
            # Mapped, or one_of would flatten them, and nearly every move would be an action.
            ANY_ACTION.map(copy),
            COMING_OR_GOING.map(copy),
            ANY_HAPPENING.map(copy),
        ),
        st.sampled_from([0, 0.25, 0.25, 3, 3, 11, 11, 601]),  # the pause before it
        st.sampled_from([0, 0, 0, 1, 5, 20]),  # how late it arrives
        st.sampled_from([None, 1, 2]),  # its sender
    ),
    min_size=20,
    max_size=80,
)
HOUSE_RULES = {
    "sets": st.integers(1, 2),
    "targets": st.lists(st.integers(1, 6), min_size=1, max_size=4),
    "goal": st.sampled_from([21, 2, 30]),
    "bunco_points": st.sampled_from([21, 0, 999]),
    "mini_points": st.sampled_from([5, 0, 999]),
    "mini_below_points": st.sampled_from([None, 7]),
    "pair_points": st.sampled_from([None, 0, 5]),
    "grace_seconds": st.sampled_from([10, 0.1]),
    "round_seconds": st.sampled_from([None, 20]),
    "paper_tables": st.lists(TABLE, max_size=2, unique=True),
    "table_names": st.sampled_from([(), ("High", "W" * 16), ("<b>", "\u9ad8", "Low")]),
    "move_every": st.sampled_from([1, 1, 2, 3]),
    "tie_break": st.lists(st.sampled_from(TieBreak), max_size=2),
    "pot_cents": st.sampled_from([0, 1001]),
    "pot_shares": st.lists(st.integers(0, 3), min_size=5, max_size=5),
    "buy_in_cents": st.sampled_from([0, 501]),
    "currency": st.sampled_from(["$", "CHF"]),
    "prizes": prize_lists(),
} | SWITCHES_AND_CHOICES


def test_the_properties_range_over_every_rule_and_action():
    assert set(HOUSE_RULES) == set(Rules.__struct_fields__)
    assert set(ACTIONS) == set(get_args(actions.Action))
    assert set(MEANINGS) == set(get_args(taps.Meaning))
    assert {*HAPPENINGS, Press, Tap, HostAction} == set(get_args(Input))


@st.composite
def games(draw):
    rules = draw(st.fixed_dictionaries(HOUSE_RULES).filter(can_be_played))
    game = Game(draw(st.integers(2, 16)), **rules).restart(draw(KITS))
    dice = Random(draw(st.integers(0, 99)))
    for move, pause, lateness, sender in draw(MOVES):
        game.now += pause
        at = max(game.now - lateness, 0)
        times = {"arrived_at": game.now, "knew_of": max(at - lateness, 0), "late": lateness > 1}
        link = {"sender": sender, **times} if sender else {}
        if isinstance(move, list):
            for press in move:
                target = game.night.round.target if game.night.round else 1
                faces = tuple(dice.choice([1, 5, target]) for _ in range(3))
                game.step(Wait(game.now))
                game.step(Press(at, *press, faces=faces, **link))
        elif isinstance(move, tuple):
            table, ahead, meanings = move
            for means in meanings:
                game.step(Wait(game.now))
                about = game.night.number, game.night.rounds_started + ahead
                game.step(Tap(at, table, *about, means, faces=(1, 5, 2), **link))
        elif type(move) in HAPPENINGS:
            game.step(replace(move, at=game.now))
        else:
            game.step(HostAction(game.now, move))
    return game


def partnerships(seating):
    return {frozenset(chairs[first::2]) for chairs in seating for first in (0, 1)}


@given(games())
def test_everyone_here_has_one_chair_and_the_bell_brings_a_new_partner(game):
    for ruling in game.rulings:
        night = ruling.night
        chairs = [abs(chair) for chair in everyone_in(night.seating)]
        assert len(chairs) == len(set(chairs)) == 4 * night.table_count
        assert max(everyone_in(night.seating)) <= len(night.names)
        ahead = next_night(night)
        assert 2 <= len(players_in(ahead.seating)) <= max(everyone_in(ahead.seating))
        assert max(everyone_in(ahead.seating)) <= len(ahead.names) == len(set(ahead.names))
        if isinstance(ruling.given, HeardFrom) or getattr(ruling.given, "gesture", None) == "tap":
            before, after = (set(everyone_in(n.seating)) for n in (ruling.before, night))
            undone = night.chair_changes != ruling.before.chair_changes
            assert before == after or undone or night.phase != ruling.before.phase
        if night.round and night.round.counted and night.round.tables[1:]:
            played = [table.chairs for table in night.round.tables]
            kept = len(partnerships(played) & partnerships(night.round.rotated))
            # Where the head table's winners keep each other, so must the two who join them.
            may_keep = 2 if night.rules.head_partners == "keep" else 0
            if night.round.number % night.rules.move_every:
                assert list(night.round.rotated) == played
            else:
                assert night.rules.free_seating or kept <= may_keep
            assert sorted(everyone_in(played)) == sorted(everyone_in(night.round.rotated))


@given(games())
def test_a_refusal_changes_nothing_and_an_accepted_press_is_recorded(game):
    for ruling in game.rulings:
        lends = ruling.night.round and ruling.night.round.lent_to != 1
        if lends and ruling.before.round and ruling.before.round.lent_to == 1:
            assert ruling.given.button in (Button.BELL, Button.UNDO)
        if ruling.refusal is Refusal.NOT_CHECKED_IN and ruling.events:
            # The head table has been asked about the absent, so that its second tap can answer.
            assert ruling.events == (AbsenceAsked(ruling.given.at),)
        elif ruling.refusal:
            assert (ruling.night, ruling.events) == (ruling.before, ())
        elif isinstance(ruling.given, Press):
            assert ruling.events


@given(games())
def test_the_record_adds_up(game):
    status, rounds = game.status, game.night.rounds
    typed = game.night.totals.cards if game.night.totals else {}
    assert {p.player: p.wins for p in status.players if typed} == {p: typed[p].wins for p in typed}
    for player in (player for player in status.players if player.player not in typed):
        sat = [r for r in rounds if any(player.player in table.chairs for table in r.tables)]
        assert player.wins + player.losses == sum(
            played.has_counted and table.state == "decided"
            for played in sat
            for table in played.tables
            if player.player in table.chairs
        )
    credited = [e for r in rounds for table in r.tables for e in r.entries(table) if e.player]
    points = 0 if game.night.rules.free_seating else sum(entry.points for entry in credited)
    assert sum(p.points for p in status.players) == points
    if game.night.rules.one_prize_each:
        holders = [player for players in status.prizes.values() for player in players]
        assert len(holders) == len(set(holders))
    assert Record(game.night, date(2026, 1, 1)).as_csv().startswith("player,name")


@given(games())
def test_a_table_that_has_stopped_at_the_goal_takes_no_point_from_its_panel(game):
    for ruling in game.rulings:
        for event in (it for it in ruling.events if isinstance(it, Scored) and not it.held):
            table = ruling.before.this_round.table(event.table)
            at_goal = table.number > 1 and max(table.scores) >= ruling.before.rules.goal
            stopped = ruling.before.rules.stop_at_goal and at_goal and not table.paper
            assert not stopped or table.claim or isinstance(ruling.given, HostAction)


@given(games(), prize_lists(), st.sampled_from([0, 1001]), st.booleans())
def test_the_money_adds_up(game, prizes, pot_cents, one_each):
    rules = replace(game.night.rules, prizes=prizes, pot_cents=pot_cents, one_prize_each=one_each)
    night = replace(game.night, rules=rules, given=None)
    given = awards(night)
    came = night.totals.came if night.totals else len(night.played)
    assert given.pot == (pot_cents or rules.buy_in_cents * came)
    earned = {prize: sum(len(p.players) for p in places) for prize, places in given.places.items()}
    amounts = sum(sum(prize.amounts_cents[:count]) for prize, count in earned.items())
    shared = any(count and (prize.shares or prize.usual) for prize, count in earned.items())
    assert given.paid == (max(given.pot, amounts) if shared else amounts)
    assert sum(winner.cents for winner in winners(night, given)) == given.paid
    for place in (place for places in given.places.values() for place in places):
        assert list(place.cents) == sorted(place.cents, reverse=True)
        assert place.cents[0] - place.cents[-1] <= 1
    # Whoever has been drawn keeps that prize, whatever else she wins.
    placed = [it.player for it in given.each if it.player not in night.drawn.get(it.prize.key, ())]
    assert not one_each or len(placed) == len(set(placed))


@settings(max_examples=25)
@given(games())
def test_the_journal_reads_back_as_the_live_night_after_every_change(game):
    with TemporaryDirectory() as folder, closing(Journal(Path(folder))) as journal:
        journal.add(1, [game.begun])
        for ruling in (ruling for ruling in game.rulings if ruling.events):
            journal.add(ruling.before.number, ruling.events)
            journal.write()
            assert Journal(Path(folder)).resumed == ruling.night


@settings(max_examples=40)
@given(games())
def test_every_page_fits_the_display_and_comes_round_in_six_seconds(game):
    for ruling in game.rulings:
        night, now = ruling.night, ruling.night.clock
        views = [NightViews(night).on_panel(table) for table in range(1, 5)]
        if isinstance(ruling.given, Press):
            views += notices.answer(ruling.given, ruling)[0]
        holds = (Hold(Press(now, 1, Button.BELL, g, now), since_start=False) for g in Gesture)
        views += [notices.holding(night, hold) for hold in holds]
        texts = [page.text for view in views for page in pages(Shown(view, 0, ()))]
        assert {len(encode(text)) for text in texts} == {8}
        for table in range(1, 5):
            standing = NightViews(night).standing(table)
            assert len(screen(table, standing).places) == 4
            if not isinstance(standing.view, Prizes):
                cycle = pages(Shown(NightViews(night).on_panel(table), 0, ()))
                assert sum(page.seconds for page in cycle if not page.once) < 6.001


def what_the_head_panel_needs(night):
    """The presses that move the night on, as if every other panel were dead."""
    if night.phase == "finished":
        return "1 undo"
    if night.phase == "waiting" and not night.left_open:
        return "1 bell"
    if night.phase != "closing" or night.left_open:
        return "1 bell hold"
    table, target = night.round.table(night.round.lent_to), night.round.target
    if table.asking:
        return "1 seat1"
    if table.paper and table.state != "decided":
        return f"1 seat{next(filter(table.plays, range(1, 5)))}" + (
            "" if table.number == 1 else ", 1 bell hold"
        )
    if table.state == "tied":
        seat = table.turn if table.electronic else table.leaders[0]
        return f"1 seat{seat} {target}-{target % 6 + 1}-{target % 6 + 1}"  # a pair may be worth 0
    return "1 bell hold"


@given(games())
def test_the_night_can_be_played_to_its_last_round_from_the_head_panel(game):
    for _ in range(game.night.last_round * 30 + 30):
        game.wait(3)
        if game.night.phase == "finished" and (game.night.closed or not game.night.ended):
            break
        game.press(what_the_head_panel_needs(game.night))
    assert game.night.phase == "finished"
    assert game.night.closed or game.status.round == game.night.last_round
