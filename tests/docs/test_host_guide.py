"""The host's guide names only buttons that exist, and shows every picture of the host's pages."""

import re

import pytest

from tests.support.program import ROOT

PAGES = sorted((ROOT / "docs/host").glob("*.md"))
# Bold words that the guide defines or stresses, and labels that the product puts together.
NOT_IN_THE_SOURCE = {
    *("With a laptop:", "With a kit:", "Bunco-"),
    *("Seat 1", "Seat 4", "Just the 12 members", "Power off", "Quit"),
}


@pytest.fixture(scope="module")
def source():
    files = [path for kind in ("py", "html", "js") for path in ROOT.glob(f"bunco_hw/**/*.{kind}")]
    return " ".join(path.read_text(encoding="utf-8") for path in files).replace("\u2019", "'")


@pytest.mark.parametrize("page", [p for p in PAGES if p.stem != "laptop"], ids=lambda p: p.name)
def test_each_bold_label_is_in_the_product(page, source):
    labels = set(re.findall(r"\*\*([^*]+)\*\*", " ".join(page.read_text(encoding="utf-8").split())))
    assert labels
    assert {label for label in labels - NOT_IN_THE_SOURCE if label not in source} == set()


def test_the_guide_shows_every_picture_of_a_page():
    guide = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    drawn = {path.name for path in (ROOT / "docs/pictures").glob("*.png")}
    assert {name for name in drawn if name.startswith(("host-", "panel"))} == set(
        re.findall(r"pictures/((?:host-|panel)[\w-]*\.png)", guide)
    )
