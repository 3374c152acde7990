"""Tonight's house rules in plain words."""

from typing import NamedTuple

from bunco_hw.game import dice
from bunco_hw.game.dice import FACES, Faces, Roll
from bunco_hw.game.party import HEAD_TABLE
from bunco_hw.game.prizes import Measure, Prize, money
from bunco_hw.game.reading.words import capitalized, counted, plural, spans
from bunco_hw.game.rules import GhostCredit, RoundEnds, Rules
from bunco_hw.hal.seven_segment.words import claim_word
from bunco_hw.reports.room import Room, when_to_move
from bunco_hw.table.night_views import triples

TIE = "Roll off, pressing nothing; then one winner taps their seat."
_HITS = ("None", "One", "Two", "Three")


class Example(NamedTuple):
    """One roll on the rules sheet, with its worth, and how buttons and a phone enter it."""

    faces: Faces
    what: str
    worth: str
    press: str
    tap: str


def example_target(rules: Rules) -> int:
    """The target for the sample rolls: one of tonight's that allows the most kinds of roll."""
    return max(rules.targets, key=lambda face: (len(dice.mini_steps(rules, face)), -abs(face - 4)))


def examples(rules: Rules) -> list[Example]:
    """The sample rolls. The game scores each, so the sheet cannot disagree with it."""
    target = example_target(rules)
    a, b, c, *_ = (face for face in FACES if face != target)
    plain: list[Faces] = [(a, b, c), (target, a, b), (target, target, c)]
    alike: list[Faces] = [(face,) * 3 for face in reversed(FACES)]
    # One throw for each kind and score. The clearest throws are tried first.
    samples: dict[tuple[Roll, int], Faces] = {}
    for faces in (*plain, *alike, *dice.EVERY_THROW):
        samples.setdefault(dice.judge(rules, target, faces), faces)
    return [
        Example(
            faces,
            roll.kind.sheet.format(hits=_HITS[faces.count(target)]),
            _worth(rules, roll, points),
            _press(rules, roll, points),
            _tap(rules, roll, points),
        )
        for roll in sorted(Roll, key=lambda roll: not roll.kind.is_only_points)
        for (kind, points), faces in sorted(samples.items())
        if kind is roll
    ]


def sections(rules: Rules, room: Room) -> dict[str, list[str]]:
    found = {
        "The night": _night(rules, room),
        "Keeping score": _keeping_score(rules, room),
        "The bell": _the_bell(rules, room),
        "Changing seats": [] if room.single else _moving(rules, room),
        "Prizes": _prizes(rules, room),
    }
    return {heading: lines for heading, lines in found.items() if lines}


def _keeping_score(rules: Rules, room: Room) -> list[str]:
    """A line for each way in which a table keeps its score tonight, with how to fix a mistake."""
    buttons = [table for table in room.buttons if table not in room.paper]
    phones = [table for table in room.phones if table not in room.paper]
    ways = []
    if buttons:
        ways.append(("Buttons", buttons, _on_buttons(rules)))
    if phones:
        ways.append(("A phone", phones, _on_a_phone(rules)))
    for how in dict.fromkeys(map(room.how_to_report, room.paper)):
        tables = [table for table in room.paper if room.how_to_report(table) == how]
        ways.append(("On paper", tables, f"Keep the points on the tally slip. {how}"))
    lines = [
        f"{way}, at {plural('table', len(tables))} {spans(tables)}: {how}" if ways[1:] else how
        for way, tables, how in ways
    ]
    if room.head_has_buttons and set(room.paper) - {*room.buttons, *room.unasked}:
        lines.append(
            "Head table: once you have your own result, tap bell. For each table on paper, enter"
            " its minis and Buncos, tap a winner's seat, and tap bell to confirm."
        )
    return lines


def _on_buttons(rules: Rules) -> str:
    if rules.electronic:
        return "Tap your own button to roll three dice. A roll cannot be taken back."
    return (
        "Press as shown above. Undo takes back your table's last entry. After the bell, press it"
        " once first to unlock the table; once the round has counted, hold it. It locks again after"
        f" {rules.grace_seconds:g} s of quiet."
    )


def _on_a_phone(rules: Rules) -> str:
    how = "enters each roll beside its roller's name. Oops takes back the last entry."
    if rules.electronic:
        how = "taps to roll for each player in turn. A roll cannot be taken back."
    tell = "" if rules.free_seating else ", and tell the host"
    return f"One person scans the table's code, and {how} No phone? Use paper{tell}."


def _who_wins(rules: Rules, room: Room) -> str:
    highest = f"The highest {'player' if room.single else 'team'} at a table wins the round."
    if rules.electronic:
        return f"{highest} Tied? Roll on in turn until someone scores."
    if len(room.buttons) == room.tables:
        return f"{highest} Tied? {TIE}"
    if len(room.paper) == room.tables:
        return f"{highest} Tied? Roll off."
    on_paper = " On paper, just say who won." if set(room.paper) - set(room.unasked) else ""
    return f"{highest} Tied? Roll off; then enter one point for a winner.{on_paper}"


def _worth(rules: Rules, roll: Roll, points: int) -> str:
    worth = "Your side goes back to 0" if roll is Roll.WIPEOUT else counted(points, "point")
    return f"{worth}; pass the dice" if roll.kind.passes_dice(rules) else worth


def _press(rules: Rules, roll: Roll, points: int) -> str:
    triple = triples(rules).get(roll)
    if rules.results_only and roll.kind.is_only_points:
        return "nothing"
    if triple is None:
        return ("nothing", "your seat", "your seat, twice")[points]
    if roll is Roll.BUNCO:
        return "bunco, then your seat"
    if triple.several_kinds:  # the number of presses differs from target to target
        return f"mini until it shows {claim_word(triple)}, then your seat"
    return "mini, then your seat"


def _tap(rules: Rules, roll: Roll, points: int) -> str:
    if rules.results_only and roll.kind.is_only_points:
        return "nothing"
    if roll.kind.claim:
        return roll.kind.claim.key
    return f"+{points}" if points else "nothing"


def _night(rules: Rules, room: Room) -> list[str]:
    targets = ", ".join(f"{face}s" for face in rules.targets)
    named = [f"table {n} is {name}" for n, name in enumerate(rules.table_names[: room.tables], 1)]
    return [
        f"{counted(rules.sets, 'set')}. The rounds of a set roll for {targets}.",
        *([f"{capitalized(', '.join(named))}."] if named else []),
        "Everyone plays alone." if room.single else "Partners sit opposite and pool their points.",
        "The dice are electronic, and score themselves. Seat 1 rolls first."
        if rules.electronic
        else "Roll three dice, and keep rolling while you score. The dice pass to the left.",
    ]


def _the_bell(rules: Rules, room: Room) -> list[str]:
    lines = [_what_rings(rules, room)]
    if rules.stop_at_goal and not room.single:
        lines.append(
            f"Away from the head table, the first team to {rules.goal} points has won. That table"
            " stops rolling, and waits for the round to end."
        )
    return [*lines, rules.after_bell.words, _who_wins(rules, room)]


def _what_rings(rules: Rules, room: Room) -> str:
    anywhere, single_table = rules.round_ends is RoundEnds.ANY_TABLE, room.single
    who = "someone" if single_table else "a team at any table" if anywhere else "a head-table team"
    causes = [f"{who} has {rules.goal} points"]
    if single_table or rules.round_ends is RoundEnds.ANY_BUNCO:
        causes.append("anyone rolls a Bunco")
    if rules.round_seconds:
        causes.append(f"{rules.round_seconds:g} seconds have passed")
    when = f"when {', or '.join(causes)}."
    if HEAD_TABLE in room.paper:
        return f"{'Tap the bell' if room.head_has_buttons else 'The host rings the bell'} {when}"
    if room.paper and rules.round_ends is not RoundEnds.HEAD_TABLE:
        when += " On paper, call it out, so that the bell can be rung by hand."
    return f"The bell stops the round {when}"


def _moving(rules: Rules, room: Room) -> list[str]:
    if rules.free_seating:
        return [rules.seating.words]
    credit = "keeps its Buncos" if rules.ghost_credit is GhostCredit.PARTNER else "gets no credit"
    where = []
    if room.buttons:
        where.append("The display says who takes each seat.")
    if room.phones:
        where.append("A table's phone says who sits there next.")
    if set(room.paper) - set(room.buttons):
        mini = ", and mini at the head table shows who sits there" if room.head_has_buttons else ""
        where.append(f"A tally slip says how to sit{mini}.")
    return [
        *when_to_move(rules),
        rules.rotation.words,
        " ".join([rules.head_partners.words, *where]),
        f"An empty seat is a ghost. Its partner rolls and scores for it, and {credit}.",
    ]


def _prizes(rules: Rules, room: Room) -> list[str]:
    # The prizes are numbered, because a seven-segment display shows only a prize's number.
    lines = [f"Prize {n}. {_prize(rules, it)}" for n, it in enumerate(rules.listed_prizes, 1)]
    if rules.pot_cents:
        lines.append(f"The pot is {money(rules.pot_cents, rules.currency)}.")
    elif rules.buy_in_cents:
        lines.append(f"The pot is {money(rules.buy_in_cents, rules.currency)} from each player.")
    if rules.free_seating:
        lines.append("At the end, add up your totals and give your score card to the host.")
    elif room.paper and any(prize.measure.is_for_points for prize in rules.listed_prizes):
        lines.append("Points that are kept on paper count toward no prize.")
    one_each = " One prize each, given in that order." if rules.one_prize_each else ""
    return [*lines, f"A tie for a prize is rolled off or shared.{one_each}"]


def _prize(rules: Rules, prize: Prize) -> str:
    line = ", ".join(prize.names)
    if prize.measure.words.casefold() != f"the {line}".casefold():  # not "Most wins: the most wins"
        line += f": {prize.measure.words}"
    if prize.measure is Measure.WINS and rules.tie_break:
        line += f" (ties go by {', then '.join(each.words for each in rules.tie_break)})"
    line += f", {prize.places} places." if prize.places > 1 else "."
    if any(prize.amounts_cents):
        line += f" Pays {', '.join(money(it, rules.currency) for it in prize.amounts_cents)}."
    if any(prize.shares) and (rules.pot_cents or rules.buy_in_cents):
        rest = "the rest of " if any(p.amounts_cents for p in rules.listed_prizes) else ""
        parts = sum(sum(each.shares) for each in rules.listed_prizes)
        line += f" Pays {', '.join(f'{share}/{parts}' for share in prize.shares)} of {rest}the pot."
    return line
