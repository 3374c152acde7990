"""The commands in the maker's guide are ones that the program takes."""

import re
import shlex

from bunco_hw.cli.parser import build_parser
from tests.support.program import ROOT

GUIDE = "".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/maker/*.md"))


def test_each_command_is_accepted():
    commands = re.findall(r"(?:^|`|sudo |--from \. )bunco-hw (\w[^`#\n]*)", GUIDE, re.MULTILINE)
    assert "station flash --dongle" in commands
    for command in commands:
        build_parser().parse_args(shlex.split(command))
