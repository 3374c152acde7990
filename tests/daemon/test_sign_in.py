"""The code on the head table's display, and the pass that it buys."""

from bunco_hw.control.protocol import AskAdmitted, AskCode, AskSignIn
from bunco_hw.daemon.sign_in import CODE_SECONDS, GUESSES
from tests.support.asking import ask, next_night
from tests.support.room import looks
from tests.support.stored import contents_of


def test_the_code_comes_from_the_head_panels_menu(room):
    room.press("1 bunco", seconds=2.2)
    room.press("1 bunco, 1 bunco")
    assert [room.text(1)] == looks("COdE ?")
    room.press("1 bell")
    code = room.text(1)
    assert len(code) == 6
    assert code not in (room.text(2), room.text(3))
    assert ask(room, AskAdmitted(ask(room, AskSignIn(code))))


def test_there_is_no_code_until_one_is_shown(room):
    assert [ask(room, AskSignIn(guess)) for guess in ("", "000000")] == [None, None]
    assert not ask(room, AskAdmitted(""))


def test_a_code_expires(room):
    code = ask(room, AskCode())
    room.wait(CODE_SECONDS - 1)
    assert ask(room, AskSignIn(code))
    room.wait(2)
    assert ask(room, AskSignIn(code)) is None


def test_too_many_guesses_void_a_code_and_showing_it_again_gives_no_more(room):
    code = ask(room, AskCode())
    for _ in range(GUESSES - 1):
        assert ask(room, AskSignIn("é")) is None
    assert ask(room, AskCode()) == code
    assert ask(room, AskSignIn("wrong")) is None
    assert ask(room, AskSignIn(code)) is None
    assert ask(room, AskSignIn(ask(room, AskCode())))


def test_a_code_is_good_once(room):
    code = ask(room, AskCode())
    assert ask(room, AskSignIn(code))
    assert ask(room, AskSignIn(code)) is None


def test_a_pass_lasts_through_restarts_and_for_the_next_night_only(open_room):
    room = open_room()
    token = ask(room, AskSignIn(ask(room, AskCode())))
    for good in (True, True, False):
        assert ask(room, AskAdmitted(token)) is good
        room = open_room()
        assert ask(room, AskAdmitted(token)) is good
        room.press("1 bell")
        next_night(room)


def test_a_pass_is_not_stored_as_it_is(room):
    token = ask(room, AskSignIn(ask(room, AskCode())))
    room.stop()
    assert not any(token.encode() in content for content in contents_of(room.state_dir).values())


def test_trial_nights_in_one_evening_do_not_use_a_pass_up(room):
    token = ask(room, AskSignIn(ask(room, AskCode())))
    for _ in range(3):
        room.press("1 bell")
        next_night(room)
    assert ask(room, AskAdmitted(token))
