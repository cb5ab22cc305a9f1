"""The page's game review, on a phone with touch."""

import contextlib
import math

from playwright.async_api import expect

from tests.rigs.browser import PHONE, chromium, middle_of, new_page
from tests.rigs.scripted_station import scripted_station
from trainer.web.gateway import web_gateway

TAGS = """() => [...document.querySelectorAll(".review-tag")].map((tag) => {
    const { x, y, width } = tag.querySelector("circle").getBoundingClientRect();
    return { player: Number(tag.dataset.player), x: x + width / 2, y: y + width / 2 };
})"""


class Phone:
    def __init__(self, page, errors, fingers, url, station):
        self.page, self.errors, self._fingers, self.url = page, errors, fingers, url
        self.station = station
        self.line = page.get_by_role("textbox", name="Note", exact=True)
        self.notes = page.get_by_role("region", name="Notes", exact=True)
        self.marks = page.locator(".review-mark")

    async def press(self, name):
        await self.page.get_by_role("button", name=name, exact=True).tap()

    async def shows_the_game(self):
        await expect(self.page.get_by_role("region", name="The game")).to_have_attribute("aria-busy", "false")

    async def scrub(self, tick):
        await self.page.get_by_role("slider", name="Time").fill(str(tick))
        await self.shows_the_game()

    async def touch(self, *steps):
        """Each step gives every finger's place."""
        for kind, points in zip(["touchStart", *["touchMove"] * len(steps)], steps, strict=False):
            fingers = [{"x": at["x"], "y": at["y"], "id": number} for number, at in enumerate(points)]
            await self._fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        await self._fingers.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    async def tags(self):
        """By player."""
        return sorted(await self.page.evaluate(TAGS), key=lambda tag: tag["player"])

    async def central_tags(self):
        middle = await middle_of(self.page.locator(".review-surface"))
        return sorted(await self.tags(), key=lambda tag: apart(tag, middle))


def apart(one, other):
    return math.dist((one["x"], one["y"]), (other["x"], other["y"]))


@contextlib.asynccontextmanager
async def phone_at(data_dir, webgl=True):
    async with (
        scripted_station() as station,
        web_gateway(station.address, "one", 0, data_dir=data_dir) as url,
        chromium() as browser,
    ):
        page, errors = await new_page(browser, webgl=webgl, **PHONE)
        yield Phone(page, errors, await page.context.new_cdp_session(page), url, station)
