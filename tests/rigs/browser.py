"""Real Chromium, with WebGL drawn on the CPU, and pages that note every error."""

import contextlib

from playwright.async_api import async_playwright, expect

from tests.rigs.programs import require

WEBGL_ON_THE_CPU = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]
SMALL_SCREEN = {"width": 960, "height": 540}

expect.set_options(timeout=30_000)


@contextlib.asynccontextmanager
async def chromium():
    program = require("chromium")
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=program, args=WEBGL_ON_THE_CPU) as browser,
    ):
        yield browser


async def new_page(browser, **options):
    """A page with cookies of its own, and the list that gathers its exceptions and console errors."""
    page = await browser.new_page(**{"viewport": SMALL_SCREEN} | options)
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda line: errors.append(line.text) if line.type == "error" else None)
    return page, errors
