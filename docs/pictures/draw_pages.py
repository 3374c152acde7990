"""Photographs the real pages for the host's guide, in a first round. Needs Chromium."""

import asyncio
import io
import shutil
import tempfile
from pathlib import Path

from PIL import Image
from playwright.async_api import Page, async_playwright, expect

from bunco_hw.config.wiring import KITS, load_wiring
from bunco_hw.control.protocol import AskAction, AskCode, AskPasses
from bunco_hw.daemon.controller import Controller
from bunco_hw.daemon.service import daemon
from bunco_hw.demo.opening import NAMES
from bunco_hw.game.actions import NameWinners, SetTriples, StartRound
from bunco_hw.game.dice import Roll
from bunco_hw.game.party import Party, numbered_players
from bunco_hw.pass_kind import PassKind
from bunco_hw.web.process import web_process


async def _photograph(page: Page, picture: Path) -> None:
    await page.bring_to_front()
    await page.evaluate("document.fonts.ready")
    photo = Image.open(io.BytesIO(await page.screenshot(animations="disabled"))).convert("RGB")
    # A palette makes the file much smaller, and these pages have few colors.
    photo.quantize(256, Image.Quantize.MEDIANCUT).save(picture, optimize=True)


async def _play(controller: Controller, host: Page, phone: Page, folder: Path) -> None:
    async def visit(path: str, words: str, name: str) -> None:
        """Photograph a page of the host's, once it says these words."""
        await host.goto(path)
        await expect(host.locator("body")).to_contain_text(words)
        await _photograph(host, folder / f"{name}.png")

    await host.goto("/sign-in")
    await host.get_by_label("Code").fill(str(await controller.answer(AskCode(PassKind.HOST))))
    await host.get_by_role("button", name="Sign in").click()
    await host.get_by_label("Your group's name").fill("Maple Street Bunco")
    await host.get_by_role("button", name="Next").click()
    await host.get_by_label("Names, one").fill(", ".join(NAMES))
    await host.get_by_label("Draw the seats").uncheck()  # or every drawing would differ
    await _photograph(host, folder / "host-names.png")
    await host.get_by_role("button", name="These are coming").click()
    await host.get_by_text("How will the tables keep score?").wait_for()
    await _photograph(host, folder / "host-scoring.png")
    await visit("/host?step=ring", "Tonight", "host-tonight")

    await host.goto("/host/door")
    for arrived in range(1, 3):
        await host.get_by_role("button", name="Arrived").first.click()
        await expect(host.locator("body")).to_contain_text(f"Arrived: {arrived}")
    await _photograph(host, folder / "host-door.png")

    await host.goto("/host/prizes")
    await host.get_by_label("Each player pays").fill("10")
    await expect(host.locator("body")).to_contain_text("$120")
    await _photograph(host, folder / "host-prizes.png")

    await controller.answer(AskAction(StartRound(1)))
    _, table_pass, *_ = await controller.answer(AskPasses())
    await phone.goto(f"/tables/2#{table_pass}")
    for key in "Seat 1: +2", "Seat 2: +1", "Seat 3: Mini", "Seat 4: +2":
        await phone.get_by_role("button", name=key).click()
    await phone.wait_for_selector(".waiting", state="detached")
    await _photograph(phone, folder / "panel.png")

    await controller.answer(AskAction(SetTriples(1, 1, 1, Roll.BUNCO, count=1, was=0)))
    await phone.get_by_role("button", name="done").click()
    await controller.answer(AskAction(NameWinners(1, 1, 1)))
    await visit("/host", "Table 3", "host-winners")
    await controller.answer(AskAction(NameWinners(1, 3, 2)))
    await expect(phone.locator("body")).to_contain_text("Next here")
    await _photograph(phone, folder / "panel-between.png")
    await visit("/host/corrections", "Round 1", "host-fix")
    await visit("/host/show", "Draw a winner", "host-tv")


async def _serve(state_dir: Path, address: str, folder: Path) -> None:
    async with (
        daemon(
            load_wiring(KITS / "phones.toml"), Party(numbered_players(12)), state_dir
        ) as controller,
        async_playwright() as playwright,
    ):
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        host, phone = [
            await browser.new_page(base_url=address, viewport={"width": 375, "height": 720})
            for _ in range(2)
        ]
        await _play(controller, host, phone, folder)
        await browser.close()


def draw_pages(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as state, web_process(Path(state), "127.0.0.1", 0) as at:
        asyncio.run(_serve(Path(state), at, folder))
