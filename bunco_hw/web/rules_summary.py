"""The few rules that most groups change, each as a plain sentence that opens onto its questions.

Every other question of the form is folded away, so a new rule needs nothing here.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from bunco_hw.game.reading.words import counted, listed
from bunco_hw.game.rules import RoundEnds, Rules
from bunco_hw.web.rules_form import QUESTIONS, Question


class Topic(NamedTuple):
    """One sentence of the summary, and the questions whose answers it gives."""

    sentence: str
    questions: list[Question]


def _length(rules: Rules) -> str:
    targets = listed(f"{face}s" for face in rules.targets)
    if rules.targets == Rules().targets:
        targets = "1s through 6s"
    return f"You play {counted(rules.rounds, 'round')}: {counted(rules.sets, 'set')} of {targets}."


def _points(rules: Rules) -> str:
    bunco = f"A Bunco is {counted(rules.bunco_points, 'point')}."
    pair = "" if rules.pair_points is None else f" Two of the number are {rules.pair_points}."
    return f"{bunco} A mini is {rules.mini_points}.{pair}"


def _bell(rules: Rules) -> str:
    who = "any table" if rules.round_ends is RoundEnds.ANY_TABLE else "the head table"
    or_a_bunco = ", or anyone rolls a Bunco" if rules.round_ends is RoundEnds.ANY_BUNCO else ""
    others = f" Other tables stop when a team gets to {rules.goal}." if rules.stop_at_goal else ""
    return f"The bell rings when {who} gets to {rules.goal}{or_a_bunco}.{others}"


def _moving(rules: Rules) -> str:
    sentences = ["Everyone sits where they like." if rules.free_seating else rules.rotation.words]
    if rules.move_every > 1 and not rules.free_seating:
        sentences.append(f"You move only after every {rules.move_every} rounds.")
    if names := rules.table_names:
        tables = "The first tables are" if names[1:] else "The head table is"
        sentences.append(f"{tables} called {listed(names)}.")
    return " ".join(sentences)


_SENTENCES: dict[tuple[str, ...], Callable[[Rules], str]] = {
    ("sets", "targets"): _length,
    ("bunco_points", "mini_points", "pair_points"): _points,
    ("goal", "round_ends", "stop_at_goal"): _bell,
    ("seating", "rotation", "move_every", "table_names"): _moving,
}


def topics(rules: Rules, has_one_table: bool = False) -> list[Topic]:
    by_key = {question.key: question for question in QUESTIONS}
    sentences = {say: say(rules) for say in _SENTENCES.values()}
    if has_one_table:  # it has no teams and nowhere to move to, whatever the rules say
        sentences[_bell] = f"The bell rings when someone gets to {rules.goal}, or rolls a Bunco."
        sentences[_moving] = "With one table, everyone plays alone and nobody moves."
    return [Topic(sentences[say], [by_key[it] for it in keys]) for keys, say in _SENTENCES.items()]


def _other_questions() -> Iterator[tuple[str, Question]]:
    """Each question that no sentence covers, with the heading that it comes under."""
    heading = ""
    for question in QUESTIONS:
        heading = question.heading or heading
        if not any(question.key in keys for keys in _SENTENCES):
            yield heading, question


OTHER_QUESTIONS = tuple(_other_questions())
