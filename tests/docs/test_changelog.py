import re

from tests.support.program import ROOT, bunco


def test_the_wheel_the_program_and_the_changelog_give_one_version(installed):
    newest = re.search(r"^## (.+)", (ROOT / "docs/changelog.md").read_text(), re.MULTILINE)[1]

    assert bunco("--version", cwd=installed).stdout == f"bunco-hw {newest}\n"
    assert (installed / f"bunco_hw-{newest}.dist-info").is_dir()
