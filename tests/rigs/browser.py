"""Real Chromium, with WebGL drawn on the CPU, and pages that note every error."""

import contextlib

from playwright.async_api import async_playwright, expect

from tests.rigs.programs import require

WEBGL_ON_THE_CPU = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]
SMALL_SCREEN = {"width": 960, "height": 540}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
PATIENCE_MS = 180_000  # only a failure waits it out, so it allows for a busy machine compiling the engine
WITHOUT_WEBGL = """
    const getContext = HTMLCanvasElement.prototype.getContext;
    HTMLCanvasElement.prototype.getContext = function (kind, options) {
        return kind === "2d" ? getContext.call(this, kind, options) : null;
    };
"""
# As on an iPhone that loads the page, but will not extend the certificate's exception to its socket.
REFUSING_SOCKETS = """
    window.WebSocket = class extends EventTarget {
        static OPEN = 1;
        constructor() { super(); setTimeout(() => { this.onerror?.(); this.onclose?.(); }); }
        close() {}
    };
"""

expect.set_options(timeout=PATIENCE_MS)


@contextlib.asynccontextmanager
async def chromium():
    program = require("chromium")
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=program, args=WEBGL_ON_THE_CPU) as browser,
    ):
        yield browser


async def new_page(browser, *, webgl=True, **options):
    """A page with cookies of its own, and the list that gathers its exceptions and console errors.

    A picture drawn on the CPU starves all else, so a test that does not need it goes without `webgl`.
    """
    page = await browser.new_page(**{"viewport": SMALL_SCREEN, "ignore_https_errors": True} | options)
    page.set_default_timeout(PATIENCE_MS)
    if not webgl:
        await page.add_init_script(WITHOUT_WEBGL)
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda line: errors.append(line.text) if line.type == "error" else None)
    return page, errors


async def middle_of(target):
    box = await target.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
