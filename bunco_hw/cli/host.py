"""The host's commands for an evening's length and rules."""

from argparse import Namespace

from bunco_hw.cli.acting import act
from bunco_hw.config.party import load_rules
from bunco_hw.game import actions

# The daemon says nothing of these, since the host's page shows what they did.
_DONE = {
    "end-night": "The night has ended. `report` has its results, and `go-on` takes this back.",
    "go-on": "The night is going on from where it stopped.",
}


def main(args: Namespace) -> None:
    act(args.state_dir, _action(args))
    if args.command in _DONE:
        print(_DONE[args.command])


def _action(args: Namespace) -> actions.Action:
    match args.command:
        case "rules":
            return actions.ChooseRules(load_rules(args.file))
        case "add-set":
            return actions.AddSet()
        case "last-round":
            return actions.LastRound()
        case "end-night":
            return actions.EndNight()
        case "go-on":
            return actions.GoOn()
    raise NotImplementedError(args.command)
