"""The answer about held entries: count them, or they were already entered. late.py holds them."""

from collections.abc import Collection, Iterator

from bunco_hw.game import actions, taps
from bunco_hw.game import events as ev
from bunco_hw.game.deciding import closing, corrections, scoring, stopping
from bunco_hw.game.deciding.ruling import ActionRefusedError, Draft, Refusal
from bunco_hw.game.events import Answer
from bunco_hw.game.inputs import Button, Press
from bunco_hw.game.night import Night
from bunco_hw.game.reading.words import effects
from bunco_hw.game.table import Table, TableState

READING_TIME = 1.5  # a press this soon after a question comes up was meant as a point


def act(draft: Draft, action: actions.AnswerHeld) -> None:
    """The host's answer, about any round. An entry that has that answer already is left alone."""
    night = draft.night
    numbers = set(action.numbers) - night.held_with(action.answer).keys()
    if action.answer is Answer.WITHDRAWN or not all(0 < n <= len(night.held) for n in numbers):
        raise ActionRefusedError("there is no such late entry, or no such answer")
    if numbers & night.held_with(Answer.WITHDRAWN).keys():
        raise ActionRefusedError("the table has just taken that entry back; look again")
    if action.answer is Answer.WAITING:
        _take_back_answers(draft, numbers)
    elif numbers <= night.held_with(Answer.WAITING).keys():
        _answer(draft, numbers, action.answer)
    else:
        raise ActionRefusedError("somebody has just answered that the other way; look again")
    stopping.protect_named_winners(night, draft.night)
    draft.said = "\n".join([draft.said, *_wins_that_stayed(night, draft.night)]).strip()
    if draft.night.standing_corrections != night.standing_corrections:
        draft.said = f"{effects(night, draft.night)}\n{draft.said}".strip()


def _wins_that_stayed(before: Night, after: Night) -> Iterator[str]:
    """A sentence for each table where an answer has put the named winners behind on points."""
    for was, played in zip(before.rounds, after.rounds, strict=True):
        for table in played.tables:
            if table.paper or not (table.named and table.closed):
                continue
            leading = closing.leading_sides(played, table)
            if leading == closing.leading_sides(was, was.table(table.number)):
                continue
            if played.winners(table) not in (sorted(table.players(side)) for side in leading):
                yield (
                    f"At table {table.number} in round {played.number}, the other side now has "
                    "more points. The win stays with the side that was named."
                )


def tap(draft: Draft, table: int, means: taps.AnswerHeld) -> Refusal | None:
    """A table's answer, on its phone."""
    answer = Answer.COUNTED if means.count else Answer.ALREADY_ENTERED
    numbers = set(means.numbers) - draft.night.held_with(answer).keys()
    if not numbers <= draft.night.held_at(table).keys():
        return Refusal.MOVED_ON
    _answer(draft, numbers, answer)
    return None


def press(draft: Draft, table: Table, press: Press) -> Refusal | None:
    """A table's answer, on its buttons, while it is `asking`.

    A seat counts the first held entry, and undo says that it was already entered. Bunco counts
    them all, and mini says that they were all already entered.
    """
    if press.late:  # with no link, its panel may have been showing another question
        return Refusal.ANSWER_FIRST
    asked_at = max(table.closed_at, draft.night.this_round.lent_at if draft.on_loan else 0)
    if press.at < asked_at + READING_TIME:
        return Refusal.JUST_ASKED
    numbers = sorted(draft.night.held_at(table.number))
    for_all = press.button in (Button.BUNCO, Button.MINI)
    counts = press.button not in (Button.UNDO, Button.MINI)
    answer = Answer.COUNTED if counts else Answer.ALREADY_ENTERED
    _answer(draft, numbers if for_all else numbers[:1], answer)
    return None


def _answer(draft: Draft, numbers: Collection[int], answer: Answer) -> None:
    # To a panel that is still cut off, whatever this counts is somebody else's entry.
    night, draft.sender = draft.night, None
    if not numbers:
        return
    draft.record(ev.HeldAnswered(draft.at, tuple(sorted(numbers)), answer))
    for number in sorted(numbers) if answer is Answer.COUNTED else ():
        if _is_in_play(night, night.held[number - 1]):
            _count_in_play(draft, number)
        else:
            _count_as_a_correction(draft, number)
    corrections.follow_scores(draft, night)
    for table in _tables_in_play(night, numbers):
        if answer is Answer.COUNTED:
            stopping.follow_change(draft, table, draft.at)
            closing.judge_again(draft, table)
        closing.close_if_answered(draft, table)


def _is_in_play(night: Night, held: ev.EntryHeld) -> bool:
    played = night.rounds[held.round - 1]
    return played is night.round and not played.is_over


def _tables_in_play(night: Night, numbers: Collection[int]) -> list[int]:
    entries = (night.held[number - 1] for number in numbers)
    return sorted({held.table for held in entries if _is_in_play(night, held)})


def _count_in_play(draft: Draft, number: int) -> None:
    held = draft.night.held[number - 1]
    table = draft.night.this_round.table(held.table)
    if held.takes_back:
        if any(entry.serial == held.takes_back for entry in table.entries):
            draft.record(ev.EntryRemoved(draft.at, table.number, held.takes_back))
    elif held.seat:
        scoring.add(draft, table.number, held.seat, held.roll, held.points, number)
    elif table.claim or table.state is TableState.DECIDED:
        draft.said = closing.nobody_was_named(held.table, held.roll)
    else:
        draft.record(ev.Claimed(draft.at, table.number, held.roll))


def _count_as_a_correction(draft: Draft, number: int) -> None:
    held, rules = draft.night.held[number - 1], draft.night.rules
    played = draft.night.rounds[held.round - 1]
    table = played.table(held.table)
    if not held.seat:
        draft.said = closing.nobody_was_named(held.table, held.roll)
    elif not held.takes_back or any(it.serial == held.takes_back for it in played.entries(table)):
        player = scoring.credited(rules, table, held.seat)
        what = held.seat, player, held.points, held.roll, number, held.at, held.takes_back
        draft.record(ev.PointsCorrected(draft.at, held.round, held.table, *what))


def _take_back_answers(draft: Draft, numbers: Collection[int]) -> None:
    """Have entries wait for an answer again. Those that were counted leave the score."""
    night = draft.night
    corrected = {
        made.held: number
        for number, made in night.standing_corrections
        if isinstance(made, ev.PointsCorrected)
    }
    changed = set()
    for number in sorted(numbers):
        held = night.held[number - 1]
        if number in corrected:
            draft.record(ev.CorrectionUndone(draft.at, corrected[number]))
            continue
        if night.answers[number] is Answer.COUNTED and held.seat:
            _remove_from_the_score(draft, number)
            changed.add(held.table)
        draft.record(ev.HeldAnswered(draft.at, (number,), Answer.WAITING))
    corrections.follow_scores(draft, night)
    for table in sorted(changed):
        stopping.follow_change(draft, table, draft.at)
        closing.judge_again(draft, table)
        corrections.follow_entries(draft, night.this_round.table(table))
    for table in _tables_in_play(draft.night, numbers):
        closing.ask_or_close(draft, table)


def _remove_from_the_score(draft: Draft, number: int) -> None:
    night, held = draft.night, draft.night.held[number - 1]
    if held.round != night.rounds_started or night.this_round.cut_short or night.closed:
        raise ActionRefusedError(f"that is part of round {held.round} now; correct that round")
    if held.takes_back:
        raise ActionRefusedError(f"that entry has gone; enter it again at table {held.table}")
    for entry in night.this_round.table(held.table).entries:
        if entry.held == number:
            draft.record(ev.EntryRemoved(draft.at, held.table, entry.serial))
