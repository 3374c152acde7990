"""Tonight's house rules in plain words."""

from typing import NamedTuple

from bunco_hw.game import dice
from bunco_hw.game.dice import FACES, Faces, Roll
from bunco_hw.game.prizes import Measure, Prize, money
from bunco_hw.game.reading.words import counted
from bunco_hw.game.rules import GhostCredit, RoundEnds, Rules
from bunco_hw.hal.seven_segment.words import claim_word
from bunco_hw.table.night_views import triples

TIE = "Roll off, pressing nothing; then one winner taps her seat."
_HITS = ("None", "One", "Two", "Three")


class Example(NamedTuple):
    """One roll on the rules sheet, with its worth and what to press."""

    faces: Faces
    what: str
    worth: str
    press: str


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
        )
        for roll in Roll
        for (kind, points), faces in sorted(samples.items())
        if kind is roll
    ]


def sections(rules: Rules, single_table: bool) -> dict[str, list[str]]:
    found = {
        "The night": _night(rules, single_table),
        "The bell": [
            _what_rings(rules, single_table),
            rules.after_bell.words,
            _who_wins(rules, single_table),
        ],
        "Changing seats": [] if single_table else _moving(rules),
        "Prizes": _prizes(rules),
        "Mistakes": [_mistakes(rules)],
    }
    return {heading: lines for heading, lines in found.items() if lines}


def _who_wins(rules: Rules, single_table: bool) -> str:
    highest = f"The highest {'player' if single_table else 'team'} at a table wins the round."
    if rules.results_only:
        return f"{highest} One winner taps her seat to say so. Tied? {TIE}"
    return f"{highest} Tied? {'Roll on in turn until someone scores.' if rules.electronic else TIE}"


def _mistakes(rules: Rules) -> str:
    if rules.electronic:
        return "A roll of the electronic dice cannot be taken back."
    if rules.results_only:
        return "Undo takes back your table's last triple. After the bell, it asks again who won."
    return (
        "Undo takes back your table's last entry. After the bell, press it once first to unlock the"
        f" table; once the round has counted, hold it. It locks again after {rules.grace_seconds:g}"
        " s of quiet."
    )


def _worth(rules: Rules, roll: Roll, points: int) -> str:
    worth = "Your side goes back to 0" if roll is Roll.WIPEOUT else counted(points, "point")
    return f"{worth}; pass the dice" if roll.kind.passes_dice(rules) else worth


def _press(rules: Rules, roll: Roll, points: int) -> str:
    triple = triples(rules).get(roll)
    if triple is None:
        taps = 0 if rules.results_only else points
        return ("nothing", "your seat", "your seat, twice")[taps]
    if roll is Roll.BUNCO:
        return "bunco, then your seat"
    if triple.several_kinds:  # the number of presses differs from target to target
        return f"mini until it shows {claim_word(triple)}, then your seat"
    return "mini, then your seat"


def _night(rules: Rules, single_table: bool) -> list[str]:
    targets = ", ".join(f"{face}s" for face in rules.targets)
    return [
        f"{counted(rules.sets, 'set')}. The rounds of a set roll for {targets}.",
        "Each plays for herself."
        if single_table
        else "Partners sit opposite and pool their points.",
        "Tap your own button to roll three dice; the display scores them. Seat 1 rolls first."
        if rules.electronic
        else "Roll three dice, and keep rolling while you score. The dice pass to the left.",
    ]


def _what_rings(rules: Rules, single_table: bool) -> str:
    anywhere = rules.round_ends is RoundEnds.ANY_TABLE
    who = "someone" if single_table else "a team at any table" if anywhere else "a head-table team"
    causes = [f"{who} has {rules.goal} points"]
    if single_table or rules.round_ends is RoundEnds.ANY_BUNCO:
        causes.append("anyone rolls a Bunco")
    if rules.round_seconds:
        causes.append(f"{rules.round_seconds:g} seconds have passed")
    rings = "Add up aloud, and tap the bell" if rules.results_only else "The bell stops the round"
    return f"{rings} when {', or '.join(causes)}."


def _moving(rules: Rules) -> list[str]:
    if rules.free_seating:
        return [rules.seating.words]
    credit = "keeps its Buncos" if rules.ghost_credit is GhostCredit.PARTNER else "gets no credit"
    return [
        rules.rotation.words,
        f"{rules.head_partners.words} The display says which player number takes each seat.",
        f"An empty seat is a ghost. Its partner rolls for it, presses its button, and {credit}.",
    ]


def _prizes(rules: Rules) -> list[str]:
    if not rules.prize_list:
        return []
    # The prizes are numbered, because a seven-segment display shows only a prize's number.
    lines = [f"Prize {n}. {_prize(rules, prize)}" for n, prize in enumerate(rules.prize_list, 1)]
    if rules.pot_cents:
        lines.append(f"The pot is {money(rules.pot_cents)}.")
    elif rules.buy_in_cents:
        lines.append(f"The pot is {money(rules.buy_in_cents)} from each player.")
    one_each = " One prize each, given in that order." if rules.one_prize_each else ""
    return [*lines, f"A tie for a prize is rolled off or shared.{one_each}"]


def _prize(rules: Rules, prize: Prize) -> str:
    line = f"{prize.name}: {prize.measure.words}"
    if prize.measure is Measure.WINS and rules.tie_break:
        line += f" (ties go by {', then '.join(each.words for each in rules.tie_break)})"
    line += f", {prize.places} places." if prize.places > 1 else "."
    if any(prize.amounts_cents):
        line += f" Pays {', '.join(map(money, prize.amounts_cents))}."
    if any(prize.shares) and (rules.pot_cents or rules.buy_in_cents):
        rest = "the rest of " if any(p.amounts_cents for p in rules.prize_list) else ""
        parts = sum(sum(each.shares) for each in rules.prize_list)
        line += f" Pays {', '.join(f'{share}/{parts}' for share in prize.shares)} of {rest}the pot."
    return line
