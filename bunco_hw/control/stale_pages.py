"""The one check that a host's page was up to date when she tapped.

Most actions need no check, because they name their outcome: "start round 3" or "play five sets".
Doing one of those twice is the same as doing it once. These actions cannot say that much:

- A second swap of two players, or of their records, would swap them back.
- A second draw would replace the seats that the first host is reading out. So would taking
  back a second draw.
- The rules form sends every rule, and the prizes form every prize, so an old form would undo
  another host's changes.

Each of those forms carries a revision, which is a hash of what the page was showing. The daemon
refuses the action if the same hash of the night is now different.
"""

import zlib

import msgspec

from bunco_hw.game.actions import (
    Action,
    ChoosePrizes,
    ChooseRules,
    CorrectSwap,
    Shuffle,
    Swap,
    TakeBackDraw,
)
from bunco_hw.game.next_night import coming_up, next_night
from bunco_hw.game.night import Night


def why_stale(night: Night, action: Action, seen: str) -> str | None:
    """The refusal for an action from a page whose revision was `seen`, or None if it may go on."""
    if isinstance(action, Swap | Shuffle | TakeBackDraw) and seen != seats_revision(night):
        return "the seats had just changed; look again"
    if isinstance(action, ChooseRules) and seen != rules_revision(night):
        return "the rules have changed, or play has begun; load the page again"
    if isinstance(action, ChoosePrizes) and seen != prizes_revision(night):
        return "the prizes have just been changed; load the page again"
    if isinstance(action, CorrectSwap) and seen != corrections_revision(night):
        return "a correction has just been made; go back and look"
    return None


def seats_revision(night: Night) -> str:
    """A hash of who sits where: tonight or, once tonight is over, on the next night."""
    shown = coming_up(night)
    return _hash(shown.number, shown.names, shown.seating)


def rules_revision(night: Night) -> str:
    """A hash of the rules that can be changed: tonight's until play begins, and then the next's."""
    shown = next_night(night) if night.round else night
    return _hash(shown.number, shown.rules, shown.last_round)


def prizes_revision(night: Night) -> str:
    return _hash(night.number, night.rules.prize_rules)


def corrections_revision(night: Night) -> str:
    """A hash of which corrections stand."""
    return _hash([number for number, _ in night.standing_corrections])


def _hash(*facts: object) -> str:
    return f"{zlib.crc32(msgspec.json.encode(facts)):08x}"
