"""Real Chromium, with WebGL drawn on the CPU, and pages that note every error."""

import contextlib

from playwright.async_api import async_playwright, expect

from tests.rigs.programs import require

WEBGL_ON_THE_CPU = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]
SMALL_SCREEN = {"width": 960, "height": 540}
NOTE_EACH_SOUND = """
    window.heard = [];
    const connect = AudioNode.prototype.connect;
    AudioNode.prototype.connect = function (next) {
        next.hertz = this.frequency?.value ?? this.hertz;
        if (next instanceof AudioDestinationNode) heard.push({ hertz: this.hertz, pan: this.pan.value });
        return connect.call(this, next);
    };
"""
WITHOUT_WEBGL = """
    const getContext = HTMLCanvasElement.prototype.getContext;
    HTMLCanvasElement.prototype.getContext = function (kind, options) {
        return kind === "2d" ? getContext.call(this, kind, options) : null;
    };
"""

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


async def hears(page, notes):
    await page.evaluate(
        "async (notes) => { while (heard.length < notes) await new Promise((go) => setTimeout(go, 20)) }",
        notes,
    )
    return await page.evaluate("heard")
