"""Works out each table's view of a night. The displays and the web pages both draw on this."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import starmap

from msgspec.structs import replace

from bunco_hw.game.deciding.host import can_take_back_start, can_take_back_stop
from bunco_hw.game.deciding.stopping import rings_at_goal
from bunco_hw.game.dice import Roll, allowed, claimable, plain_points
from bunco_hw.game.events import Answer, EntryHeld
from bunco_hw.game.night import Night, Phase
from bunco_hw.game.party import HEAD_TABLE, SEATS, SPARE_GHOST, Chairs
from bunco_hw.game.prizes import Place
from bunco_hw.game.reading.awards import awards
from bunco_hw.game.reading.standings import totals
from bunco_hw.game.round import Round
from bunco_hw.game.rules import Rules
from bunco_hw.game.seating import destination
from bunco_hw.game.table import TEAMS, Entry, Table, TableState
from bunco_hw.game.tally import Total
from bunco_hw.table import views
from bunco_hw.table.delays import Delay

_GHOSTS = (SPARE_GHOST,) * len(SEATS)


@lru_cache(maxsize=8)
def triples(rules: Rules) -> dict[Roll, views.Triple]:
    """The view of each kind of roll that is made by a claim."""
    several_kinds = len(allowed(rules) - {Roll.BUNCO}) > 1
    return {
        roll: views.Triple(roll, words, roll.kind.points(rules), several_kinds)
        for roll in Roll
        if (words := roll.kind.claim)
    }


@lru_cache(maxsize=8)
def _enterable(rules: Rules, target: int, paper: bool) -> tuple[views.Triple, ...]:
    return tuple(triples(rules)[roll] for roll in claimable(rules, target, paper))


def _held(number: int, held: EntryHeld) -> views.Held:
    return views.Held(number, held.seat, held.roll, held.points, bool(held.takes_back))


def _entries(entries: Iterable[Entry]) -> tuple[views.Entry, ...]:
    return tuple(views.Entry(it.serial, it.seat, it.roll, it.points) for it in entries)


def _is_corrected(played: Round, table: Table) -> bool:
    if not played.corrections or table.state is not TableState.DECIDED:
        return False
    as_decided = table.scores, sorted(table.players(table.leaders))
    return (played.scores(table), played.winners(table)) != as_decided


class NightViews:
    """The views of one state of the night."""

    def __init__(self, night: Night) -> None:
        self.night = night
        self._standing: dict[int, views.Standing] = {}

    def on_panel(self, number: int) -> views.NightView:
        """What a table's own panel shows."""
        if self.night.left_open and number <= self.night.table_count:
            at_head = number == HEAD_TABLE
            return views.LeftOpen(self.night.rounds_started, self.night.last_round, at_head)
        lent_to = self.night.this_round.lent_to if self.night.in_play else HEAD_TABLE
        if number == HEAD_TABLE != lent_to:
            return views.Lent(lent_to, self.table(lent_to))
        return self.standing(number).view

    def standing(self, number: int) -> views.Standing:
        night = self.night
        if number not in self._standing:
            bell = number == HEAD_TABLE and (
                can_take_back_stop(night) or can_take_back_start(night)
            )
            self._standing[number] = views.Standing(
                night.number,
                self._own(number),
                bell and not night.closed,
                night.closed,
                night.left_open,
            )
        return self._standing[number]

    def since(self, number: int) -> float:
        """When a table's view began: at its last press, or at the last change of phase.

        Between rounds, the view that tells people where to go dates from when the round first
        counted. It starts again only at a table whose result has since changed, because the
        other tables' players have already moved.
        """
        night, table = self.night, self._played_at(number)
        if table is None:
            return night.phase_since
        if self.is_moving_on(number):
            changed = table.won_before not in ((), table.leaders)
            return table.closed_at if changed else night.this_round.counted_at
        return max(night.phase_since, table.touched_at)

    def is_moving_on(self, number: int) -> bool:
        """Whether a table is between rounds, and is not fixing its last score."""
        table = self._played_at(number)
        return self.night.between_rounds and (table is None or table.state is TableState.DECIDED)

    def _own(self, number: int) -> views.TableView | views.NextSeats | views.Prizes | views.Unused:
        night, table = self.night, self._played_at(number)
        if self.is_moving_on(number) and (table or number <= len(night.next_seating)):
            return self.next_seats(number)
        if number > night.table_count:
            return views.Unused()
        if night.phase is Phase.FINISHED:
            result = self._result(table) if table and night.this_round.counted else None
            prizes = views.Prizes(self.revealed, result)
            if number != HEAD_TABLE:
                return prizes
            return replace(prizes, held=len(self._held_too_long), offers_new_night=night.closed)
        return self.table(number)

    def _played_at(self, number: int) -> Table | None:
        played = self.night.round
        return played.table(number) if played and number <= len(played.tables) else None

    def table(self, number: int) -> views.TableView:
        """A table in the latest round."""
        table = self.night.this_round.table(number)
        if table.claim:
            return views.Claim(self._score(table), triples(self.night.rules)[table.claim])
        if table.state is TableState.OPEN and table.has_stopped:
            winners = self._seats(table.chairs, table.first_to_goal)
            return views.Result(self._score(table), winners, (), before_the_bell=True)
        if table.state is TableState.OPEN:
            return self._score(table)
        awaited = self.awaited if number == HEAD_TABLE else ()
        if table.state is TableState.DECIDED:
            return self._result(table, awaited)
        return views.Finishing(self._score(table), self.delay(table), awaited)

    def next_seats(self, number: int) -> views.NextSeats:
        night, last = self.night, self._played_at(number)
        chairs = night.next_seating[number - 1] if number <= len(night.next_seating) else ()
        single = len(night.next_seating) == 1
        unchanged = night.rules.free_seating or (
            single and last is not None and last.chairs == chairs
        )
        return views.NextSeats(
            number,
            result=self._result(last) if last else None,
            going=self._going(last) if last and not unchanged else (),
            seats=self._seats(chairs, SEATS) if chairs else (),
            single=single,
            unchanged=unchanged,
            upcoming=self.upcoming(number),
            awaited=self.awaited if number == HEAD_TABLE else (),
            held=len(self._held_too_long) if number == HEAD_TABLE else 0,
            calls_seats=number == HEAD_TABLE and bool(self.paper_seats),
        )

    def upcoming(self, number: int) -> views.Score:
        """A table as the next round will begin."""
        seating, following = self.night.next_seating, self.night.rounds_started + 1
        chairs = seating[number - 1] if number <= len(seating) else _GHOSTS
        played = Round(following, self.night.rules.target_of(following), 0, ())
        paper, electronic = number in self.night.next_paper_tables, self.night.rules.electronic
        single = len(seating) == 1 == number
        table = Table(number, chairs, single, 0, always_on_paper=paper, panel_rolls=electronic)
        return self._score(table, played)

    @cached_property
    def prizes(self) -> views.Prizes:
        """The prizes as they stand, whether or not the night is over.

        Until it is, a traveling prize is shown with whoever holds it, even if `one_prize_each`
        would pass her over.
        """
        night, given = self.night, awards(self.night)
        shown = given.places
        if night.rules.one_prize_each and night.phase is not Phase.FINISHED:
            held = awards(replace(night, rules=replace(night.rules, one_prize_each=False))).places
            shown = shown | {it: held[it] for it in held if it.measure.is_for_last_roll}
        return views.Prizes(
            tuple(
                views.Award(
                    number,
                    prize,
                    place.number,
                    tuple(map(self.player, place.players)),
                    place.cents,
                    given.is_incomplete(prize),
                    night.rules.currency,
                )
                for number, (prize, places) in enumerate(shown.items(), 1)
                for place in places or [Place(1, (), ())]
            )
        )

    @cached_property
    def revealed(self) -> tuple[views.Award, ...]:
        """The prizes without those that the host has yet to reveal."""
        hides = self.night.hides
        return tuple(it for it in self.prizes.awards if not hides(it.prize.key, it.place))

    @cached_property
    def awaited(self) -> tuple[views.Awaited, ...]:
        """The tables other than the head table that have no result, after the bell."""
        others = self.night.this_round.tables[1:] if self.night.phase is Phase.CLOSING else ()
        undecided = (table for table in others if table.state is not TableState.DECIDED)
        return tuple(
            views.Awaited(it.number, self.delay(it), it.paper and self._has_no_buttons(it.number))
            for it in undecided
        )

    @cached_property
    def paper_seats(self) -> list[views.PaperSeats]:
        """Between rounds, the next seats of the tables on paper that have no display to say so."""
        night = self.night
        if night.phase is not Phase.WAITING or night.rules.free_seating or night.left_open:
            return []
        return [
            views.PaperSeats(
                number, self._seats(night.next_seating[number - 1], SEATS), night.rules.table_names
            )
            for number in night.next_paper_tables
            if self._has_no_buttons(number)
        ]

    @property
    def winners_offers(self) -> list[views.WinnersOffer]:
        """The losers at each table that the head panel answered for, in case it answered wrong."""
        played = self.night.round
        if not (played and played.counted) or self.night.closed or self.night.left_open:
            return []
        return [
            views.WinnersOffer(table.number, self._seats(table.chairs, team))
            for table in played.tables[1:]
            if table.paper and table.leaders and self._has_no_buttons(table.number)
            for team in TEAMS
            if team != table.leaders
        ]

    @property
    def held_offers(self) -> list[views.HeldOffer]:
        """Both answers for the entries that are held too long: for a table's all, then for each."""
        by_place = defaultdict[tuple[int, int], list[views.Held]](list)
        for number, held in self._held_too_long.items():
            by_place[held.round, held.table].append(_held(number, held))
        return [
            views.HeldOffer(round_, table, self._seats(chairs, SEATS), some, count)
            for (round_, table), every in by_place.items()
            for chairs in [self.night.rounds[round_ - 1].table(table).chairs]
            for some in dict.fromkeys([tuple(every), *((one,) for one in every)])
            for count in (True, False)
        ]

    @cached_property
    def _held_too_long(self) -> dict[int, EntryHeld]:
        """The waiting entries that their own table can no longer answer for, by number."""
        waiting = self.night.held_with(Answer.WAITING).items()
        at_tables = {table: self.night.held_at(table) for table in {it.table for _, it in waiting}}
        return {number: it for number, it in waiting if number not in at_tables[it.table]}

    def _has_no_buttons(self, number: int) -> bool:
        return not self.night.group.kit.has_buttons(number)

    @cached_property
    def next_places(self) -> dict[int, tuple[int, int]]:
        """The next table and seat of each player and ghost."""
        tables = enumerate(self.night.next_seating, 1)
        return {c: (table, seat) for table, chairs in tables for seat, c in enumerate(chairs, 1)}

    def record(self, player: int) -> views.PlayerRecord:
        if player < 0:
            return views.PlayerRecord(None)
        tally = totals(self.night, player)
        return views.PlayerRecord(
            self.player(player), tally[Total.WINS], tally[Total.LOSSES], tally[Total.BUNCOS]
        )

    def player(self, number: int) -> views.Player:
        return views.Player(number, self.night.name(number), self._names)

    @cached_property
    def _names(self) -> tuple[str, ...]:
        return self.night.names_now

    def _seats(self, chairs: Chairs, seats: tuple[int, ...]) -> tuple[views.Seat, ...]:
        players = self.night.players
        return tuple(
            views.Seat(seat, self.player(chair) if chair in players else None, empty=chair < 0)
            for seat in seats
            for chair in [chairs[seat - 1]]
        )

    def _score(self, table: Table, played: Round | None = None) -> views.Score:
        played = played or self.night.this_round
        winners = played.winners(table)
        won_early = table.first_to_goal if table.state is TableState.OPEN else ()
        sides = tuple(
            views.Side(
                self._seats(table.chairs, side),
                score,
                won=side == won_early or any(table.player(seat) in winners for seat in side),
            )
            for side, score in zip(table.sides, played.scores(table), strict=True)
        )
        rolling = (
            table.electronic and table.state is not TableState.DECIDED and not table.has_stopped
        )
        dice = table.entries[-1].faces if table.entries else None
        turn = table.turn if rolling else None
        return views.Score(
            table.number,
            played.target,
            sides,
            table.single,
            turn,
            dice,
            table.paper,
            played.number,
            _entries(table.entries),
            () if table.electronic else _enterable(self.night.rules, played.target, table.paper),
            self._held(table) if played is self.night.round else (),
            table.picked,
            self.night.rules.goal if rings_at_goal(self.night.rules, table) else None,
            tuple(
                (table.chairs.index(swap.one) + 1, table.chairs.index(swap.other) + 1)
                for swap in played.swaps
                if swap.one in table.chairs and swap.other in table.chairs
            ),
            had_phone=table.had_phone,
            credited=_entries(played.triples_of(table)),
            corrected=_is_corrected(played, table),
            plain_points=plain_points(self.night.rules, played.target),
            table_names=self.night.rules.table_names,
        )

    def _held(self, table: Table) -> tuple[views.Held, ...]:
        return tuple(starmap(_held, self.night.held_at(table.number).items()))

    def _result(self, table: Table, awaited: tuple[views.Awaited, ...] = ()) -> views.Result:
        winners = self._seats(table.chairs, table.leaders)
        return views.Result(self._score(table), winners, self._moves(table), awaited)

    def _moves(self, table: Table) -> tuple[views.Move, ...]:
        """Where each pair of partners goes. A pair sent to two different tables is left out."""
        night, played, moves = self.night, self.night.this_round, []
        if table.single or night.rules.free_seating or played.number >= night.last_round:
            return ()
        for team in sorted(TEAMS, key=lambda team: team != table.leaders):
            tables = {table.number}
            if night.rules.moves_after(played.number):
                tables = {destination(night.rules.rotation, table, team, len(played.tables))}
            if played.counted:
                places = (self.next_places.get(table.chairs[seat - 1]) for seat in team)
                tables = {place[0] for place in places if place}
            if len(tables) == 1:
                seats, to = self._seats(table.chairs, team), tables.pop()
                moves.append(views.Move(seats, None if to == table.number else to))
        return tuple(moves)

    def _going(self, table: Table) -> tuple[views.Going, ...]:
        seats = zip(self._seats(table.chairs, SEATS), table.chairs, strict=True)
        return tuple(views.Going(seat, self.next_places.get(chair)) for seat, chair in seats)

    def delay(self, table: Table) -> Delay:
        if table.claim:
            return Delay.CLAIM
        if table.asking:
            return Delay.HELD
        if table.paper and self.night.asks_who_won(table.number):
            return Delay.WHO_WON
        if table.state is TableState.TIED:
            return Delay.TIED
        return Delay.UNLOCKED if table.unlocked else Delay.LAST_ROLL
