"""The web process's requests, put to a room's daemon."""

import secrets

from bunco_hw.control.protocol import AskAction, AskOnce, AskPress
from bunco_hw.game.inputs import Button, Gesture


def ask(room, request):
    return room.run(room.controller.answer(request))


def once(room, request, key=None, seen=""):
    """Its refusal, if any."""
    return ask(room, AskOnce(request, key or secrets.token_hex(), seen)).refusal


def action(room, given):
    assert ask(room, AskAction(given)).refusal is None


def next_night(room):
    number = room.night.number
    while room.night.number == number:
        assert ask(room, AskPress(1, Button.BELL, Gesture.LONG_HOLD)).refusal is None
