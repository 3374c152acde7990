"""The commands, against a daemon in a process of its own."""

import json
import os
import signal

import pytest

from bunco_hw.cli.main import main
from bunco_hw.control.client import ask
from bunco_hw.control.protocol import AskPress
from bunco_hw.game.deciding.ruling import Outcome
from bunco_hw.game.inputs import Button
from bunco_hw.state_dir import SERVICE_WIRING
from tests.support.program import THREE_TABLES, Daemons, bunco
from tests.support.stored import contents_of


def test_killed_in_mid_round_it_resumes_with_claims_and_undo_history(daemons):
    process = daemons.start()
    daemons.play("1 bell, 2 seat1, 2 seat2, 3 bunco")
    before = daemons.status()
    process.kill()
    process.wait()
    assert "no daemon answers" in bunco("status", "--state-dir", daemons.state_dir).stderr

    daemons.start()
    assert daemons.status() == before
    daemons.play("3 seat1, 2 undo, 1 bell --hold")
    assert [table["scores"] for table in daemons.status()["tables"]] == [[0, 0], [1, 0], [21, 0]]


def test_a_host_with_only_a_terminal_names_winners_and_ends_a_night(daemons):
    def run(line):
        done = bunco(*line.split(), "--state-dir", daemons.state_dir)
        return done.stderr if done.returncode else done.stdout

    daemons.start()
    assert "has not played" in run("winners 2 seat1")
    daemons.play("1 bell, 1 bell --hold")
    assert "Player 1 is not at table 2" in run("winners 2 1")
    for typed, seats in ("6", [2, 4]), ("Seat3", [1, 3]), ("seat3", [1, 3]), ("none", []):
        assert run(f"winners 2 {typed}") == ""
        assert daemons.status()["tables"][1]["winning_seats"] == seats
    assert (run("held"), "no such late entry" in run("held count 3")) == (
        "Nothing is held.\n",
        True,
    )
    for command, said, phase in ("end-night", "ended", "finished"), ("go-on", "going", "closing"):
        assert (said in run(command), daemons.status()["phase"]) == (True, phase)


def test_refusals_and_bad_usage_have_their_exit_status(daemons):
    daemons.start()
    refused, misspelt = daemons.press("1 seat1"), daemons.press("1 bel")
    assert (refused.returncode, misspelt.returncode) == (1, 2)
    assert "tap the bell to start" in refused.stderr
    assert "Did you mean bell?" in misspelt.stderr

    second = bunco(*daemons.arguments())
    assert (second.returncode, "already running" in second.stderr) == (1, True)
    daemons.play("1 BELL")


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
def test_a_signal_stops_it_cleanly_with_a_log_for_journald(daemons, stop):
    process = daemons.start(env=os.environ | {"JOURNAL_STREAM": "1:1"})
    process.send_signal(stop)
    assert process.wait(30) == 0
    *from_the_start, last = process.stderr.read().splitlines()  # those saved after it was ready
    assert last == "<6>stopped"
    assert all(line.startswith("<6>kit-seen") for line in from_the_start)


def test_a_log_that_nobody_reads_holds_nothing_up(daemons):
    daemons.start()
    for _ in range(1500):  # more than a pipe holds
        assert ask(daemons.state_dir, AskPress(2, Button.BELL), Outcome).refusal


def test_a_state_folder_with_a_long_path(tmp_path):
    with Daemons(tmp_path / ("deep" * 40)) as daemons:
        daemons.start()
        assert daemons.status()["phase"] == "waiting"


def test_a_bad_file_is_one_line_and_leaves_the_stored_night_alone(daemons, write):
    process = daemons.start()
    daemons.play("1 bell")
    process.terminate()
    process.wait()
    stored = contents_of(daemons.state_dir)

    done = bunco(*daemons.arguments("--party", write("party.toml", "setz = 2")))

    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert contents_of(daemons.state_dir) == stored


@pytest.mark.skipif(os.path.exists("/dev/gpiochip0"), reason="has GPIO")  # noqa: PTH110
@pytest.mark.parametrize("backend", ["lgpio", "RPi.GPIO"])
def test_with_no_gpio_it_says_what_to_do_and_does_not_fall_back(tmp_path, write, backend):
    wiring = write("wiring.toml", THREE_TABLES.read_text().replace('= "lgpio"', f'= "{backend}"'))
    environment = os.environ | {"GPIOZERO_PIN_FACTORY": "mock"}
    done = bunco("run", "--wiring", wiring, "--state-dir", tmp_path, env=environment)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert "--simulate" in done.stderr


def test_names_stay_text_in_a_terminal(write, capsys):
    party = write("party.toml", 'players = ["[red]Ann[/]", ":smile:"]')
    assert main(["replay", str(write("presses", "0 1 bell")), "--party", str(party)]) == 0
    out = capsys.readouterr().out
    assert out.count("[red]Ann[/]") == out.count(":smile:") == 2


def test_replay_before_the_first_round(write, capsys):
    main(["replay", str(write("presses", "")), "--json"])
    status = json.loads(capsys.readouterr().out)
    expected = {"phase": "waiting", "round": 0, "target": None, "tables": [], "bells": []}
    assert {key: status[key] for key in expected} == expected
    assert status["next_seats"][2] == [9, 10, 11, 12]


@pytest.mark.skipif(SERVICE_WIRING.exists(), reason="has an installed kit")
def test_a_party_file_is_checked_on_its_own(write, capsys):
    assert main(["check", "--party", str(write("party.toml", "players = 40"))]) == 0
    assert "is good: players 40, tables 10" in capsys.readouterr().out


@pytest.mark.parametrize("line", ["report --night=%s", "history --hide=%s", "correct undo -- %s"])
def test_a_huge_number_is_bad_usage(line):
    with pytest.raises(SystemExit, match="2"):
        main((line % -(10**20)).split())
