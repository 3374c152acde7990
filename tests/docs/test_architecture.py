"""The page on architecture against the code: its diagrams, and the names in its walk through."""

import ast
import re
from random import Random

import pytest

from bunco_hw.game import actions
from bunco_hw.game.applying.fold import apply
from bunco_hw.game.events import Answer
from tests.support.game import CutOff, Game
from tests.support.program import ROOT

PAGE = (ROOT / "docs/programmer/architecture.md").read_text()
PRESSES = [
    *(f"{table} {button}" for table in (1, 2) for button in ("seat1", "seat2", "bunco", "undo")),
    *("1 bell", "1 bell", "1 bell hold", "1 bell long-hold", "1 undo"),
]


def drawn(title):
    diagram = re.search(rf"title: {title}\n(.*?)```", PAGE, re.DOTALL)[1]
    arrows = re.findall(r"(\w+) --> (\w+): (.+)", diagram)
    return {(start, end, event) for start, end, events in arrows for event in events.split(", ")}


def play(chance):
    game = Game(8, sets=1, targets=(1, 2), round_seconds=chance.choice([None, 1]))
    box = CutOff(game, 2)
    for _ in range(60):
        game.press(chance.choice(PRESSES))
        game.wait(chance.choice([0, 0, 0, 11]))
        if chance.random() < 0.05:
            game.refusal(chance.choice([actions.AddSet(), actions.LastRound()]))
        if chance.random() < 0.05:
            game.refusal(actions.NameWinners(game.night.rounds_started, 2, 1, was=2))
            game.refusal(actions.AnswerHeld((len(game.night.held),), chance.choice([*Answer])))
        if chance.random() < 0.03:
            box.comes_back()
            box = CutOff(game, 2).press("seat1")
    return game


@pytest.fixture(scope="module")
def steps():
    """Each event of many random nights, by name, with the night before and after it."""
    found = []
    for seed in range(400):
        for ruling in play(Random(seed)).rulings:
            night = ruling.before
            for event in ruling.events:
                found.append((night, night := apply(night, event), event.__struct_config__.tag))
    return found


def changes(triples):
    return {(start.value, end.value, event) for start, end, event in triples if start is not end}


def test_the_phases(steps):
    assert changes((a.phase, b.phase, event) for a, b, event in steps) == drawn("A night")


def test_a_tables_states(steps):
    assert drawn("A table, within a round") == changes(
        (before.state, after.state, event)
        for a, b, event in steps
        if a.round and (a.number, a.rounds_started) == (b.number, b.rounds_started)
        for before, after in zip(a.round.tables, b.round.tables, strict=True)
    )


def test_every_name_in_the_walk_through_a_press_is_defined():
    defined = set()
    for path in (ROOT / "bunco_hw").rglob("*.py"):
        for node in ast.parse(path.read_text()).body:
            if isinstance(node, ast.ClassDef | ast.FunctionDef):
                methods = (each for each in node.body if isinstance(each, ast.FunctionDef))
                defined |= {node.name, *(f"{node.name}.{method.name}" for method in methods)}
    walk = re.search(r"## One press.*?\n## ", PAGE, re.DOTALL)[0]
    assert {"Bell.ring"} < set(re.findall(r"`(.*?)`", walk)) <= defined
