"""The live parts of the TV's scoreboard."""

from functools import partial

from msgspec.structs import replace

from bunco_hw.game.dice import Roll
from bunco_hw.game.next_night import is_over
from bunco_hw.game.night import Phase
from bunco_hw.game.prizes import Prize, UsualPrize
from bunco_hw.game.reading.standings import standing_order, standings
from bunco_hw.game.tally import Total
from bunco_hw.table import views
from bunco_hw.web.board_winners import winners_boxes
from bunco_hw.web.parts import Parts, part
from bunco_hw.web.scene import Scene

LEADERS = 12
TABLES_ON_SCREEN = 16  # as in board-layout.js
HALL = 9  # from this many tables, seats are listed by name and no Bunco covers the screen
BUNCOS_SENT = 8
TARGETS = dict(enumerate(("ones", "twos", "threes", "fours", "fives", "sixes"), 1))

_part = partial(part, template="board-parts")


def board(scene: Scene) -> Parts:
    night = scene.night
    travelling = (award for award in scene.views.prizes.awards if _travels(award.prize))
    held = next(travelling, None)
    # The standings would give away the prizes that the host has yet to reveal.
    is_secret = bool(scene.to_reveal)
    return {
        **_stage(scene),
        **_show(scene),
        "results": _results(scene),
        "awaited": _part("awaited", scene.awaited, night.rules.table_names),
        "buncos": _buncos(scene),
        "traveller": _part(
            "traveller", None if is_secret or not night.round else held, is_over(night)
        ),
        "standings": _part("standings", () if is_secret else _leaders(scene)),
    }


def _show(scene: Scene) -> Parts:
    """What the host has put on the TV, and the dice beside the headline."""
    night, show = scene.night, scene.night.show
    is_rolling = night.in_play and not night.between_rounds
    announced = _announced(scene)
    return {
        "emblem": _part("emblem", night.this_round.target if is_rolling else None),
        "title": _part("title", show.title or night.group.name),
        "picture": _part("picture", show.picture),
        "sponsors": _part("sponsors", () if is_rolling else show.sponsors),
        "announced": _part("announced", announced),
        "drawn": _part("drawn", announced[-1][1]) if announced and not is_over(night) else "",
    }


def _announced(scene: Scene) -> tuple[tuple[str, views.Award], ...]:
    """The prizes that the host has drawn or revealed. board.js shows each once, by its key."""
    night = scene.night
    awards = {(it.prize.key, it.place): it for it in scene.views.prizes.awards if it.winners}
    if not is_over(night):  # a share shrinks as the other prizes are earned, so it is not yet told
        awards |= {key: replace(it, cents=()) for key, it in awards.items() if any(it.prize.shares)}
    told = [(f"draw {n}", (it.prize, it.place)) for n, it in enumerate(night.draws)]
    told += [(f"reveal {n}", place) for n, place in enumerate(night.show.revealed)]
    return tuple((key, awards[place]) for key, place in told if place in awards)


def _results(scene: Scene) -> str:
    """Who won the round that has just counted: each table's score or, in a large hall, a line."""
    night = scene.night
    # The prizes wait for the last results if those have the dice that decided each table.
    last_dice = night.phase is Phase.FINISHED and night.rules.electronic and not night.ended
    if not (night.round and (night.between_rounds or last_dice)):
        return ""
    played = night.round
    if len(played.tables) <= TABLES_ON_SCREEN:
        shown = (scene.views.table(table.number) for table in played.tables)
        return _part("results", tuple(_score(scene, view) for view in shown))
    won = ((it.number, tuple(map(scene.name, played.winners(it)))) for it in played.tables)
    lines = tuple((table, names) for table, names in won if names)
    return _part("hall_results", lines) if lines and night.players else ""


def _stage(scene: Scene) -> Parts:
    night, tables = scene.night, range(1, len(scene.seating) + 1)
    if night.phase is Phase.FINISHED:
        buncos = sum(entry.roll is Roll.BUNCO for it in night.rounds for entry in it.triples)
        if night.totals:  # the contenders' score cards alone may have fewer than were entered
            typed = sum(figures.buncos for figures in night.totals.cards.values())
            buncos = typed if night.totals.has_everyone else max(typed, buncos)
        boxes, to_come = winners_boxes(scene.views, TABLES_ON_SCREEN), len(scene.to_reveal)
        if to_come and not night.show.revealed:  # a door prize from earlier waits for the others
            boxes = ()
        return {"stage": _part("prizes", boxes, to_come, night.rounds_played, buncos)}
    if night.between_rounds and len(tables) >= HALL and night.players:
        seated = (player for player in scene.by_name if player in scene.places)
        seats = tuple((scene.name(player), *scene.places[player]) for player in seated)
        return {"stage": _part("by_name", seats, night.rules.table_names)}
    shown = {f"table-{number}": _table(scene, number) for number in tables}
    return {"stage": _part("tables", len(tables))} | shown


def _table(scene: Scene, number: int) -> str:
    unlinked = number in scene.unlinked
    if scene.night.between_rounds:
        return _part("next_table", scene.views.upcoming(number), unlinked)
    view = scene.views.table(number)
    return _part("table", _score(scene, view), _note(view), unlinked)


def _score(scene: Scene, view: views.TableView) -> views.Score:
    """A table's score without its entries, so that the cache of parts does not keep them alive."""
    score = view if isinstance(view, views.Score) else view.score
    return replace(score, entries=(), counted_aloud=score.table in scene.on_paper)


def _note(view: views.TableView) -> str:
    """The few words beside a table's number."""
    if isinstance(view, views.Claim):
        triple, name = view.triple, view.triple.roll.kind.name
        return f"Whose {triple.points}-point {name}?" if triple.shows_points else f"Whose {name}?"
    return view.delay.words.heading if isinstance(view, views.Finishing) else ""


def _buncos(scene: Scene) -> str:
    """The round's latest Buncos. board.js cheers each once, by its serial.

    It also says which bells have rung, so that board.js can tell when one is taken back.
    """
    played = scene.night.round
    if played is None:
        return _part("buncos", scene.night.number, -1, False, None, "", (), False, False)
    called = scene.night.rules.table_name
    rolled = sorted(
        (entry.serial, scene.name(played.credited(entry)), called(table.number))
        for table in played.tables
        for entry in table.entries
        if entry.roll is Roll.BUNCO
    )
    shown = scene.night.in_play and not played.reopened
    hall = len(played.tables) >= HALL
    _, in_set = scene.night.rules.place_of(played.number)
    call = f"Round {in_set}, roll for {TARGETS[played.target]}."
    bells = scene.night.number, played.started_at, bool(played.bell), scene.night.finished_at, call
    return _part("buncos", *bells, tuple(rolled[-BUNCOS_SENT:]), shown, hall)


def _leaders(scene: Scene) -> tuple[views.PlayerRecord, ...]:
    """The best so far. The prize for most wins leads, however a tie was broken."""
    best = scene.awards.usual[UsualPrize.MOST_WINS]
    tallies = standings(scene.night)
    players = [p for p, tally in tallies.items() if tally.has_a_result or tally[Total.BUNCOS]]
    players.sort(key=lambda player: standing_order(tallies[player], player in best))
    return tuple(scene.views.record(player) for player in players[:LEADERS])


def _travels(prize: Prize) -> bool:
    """Whether a prize changes hands during the evening, as the usual traveller does."""
    return prize.usual is UsualPrize.TRAVELLER if prize.usual else prize.measure.is_for_last_roll
