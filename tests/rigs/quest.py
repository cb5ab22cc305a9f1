"""Someone in an emulated Quest's browser, who knows only what the station sends it to draw."""

import base64
import contextlib
import io
import math
import time
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import numpy as np
from PIL import Image

from devices.headset.interface import Ray
from tests.rigs.browser import new_page
from tests.rigs.network import STATION_ADDRESS
from tests.rigs.programs import PAGE, require_page_package
from tests.rigs.slow_link import slow_link
from trainer.headset.renderer.overlay import palette
from trainer.headset.renderer.overlay.atlas import Atlas
from trainer.headset.renderer.overlay.quad_batch import LETTER, PLATE, QUAD_NUMBERS

HEADSET_ADDRESS = "192.168.77.9"
BOTH_EYES = {"width": 640, "height": 320}
HEAD = (0.3, 1.45, -0.2)  # in the room, and neither at its origin nor facing its forward
FACING_DEG = 40
HELD_FRAMES = 3
LIMIT_S = 150


@contextlib.asynccontextmanager
async def quest(browser, address, viewport=BOTH_EYES):
    """At the station's address for headsets. Its bytes come from another, over a `link` that can fail."""
    require_page_package("iwer")
    page, errors = await new_page(browser, viewport=viewport)
    emulator = (PAGE / "node_modules/iwer/build/iwer.min.js").read_text()
    await page.add_init_script(f"{emulator};\n{Path(__file__).with_suffix('.js').read_text()}")
    async with slow_link(urlsplit(address).port, host=STATION_ADDRESS, source=HEADSET_ADDRESS) as link:
        await page.goto(f"https://{STATION_ADDRESS}:{link.port}/")
        yield Quest(page, errors, link)
        await page.close()


class Quest:
    def __init__(self, page, errors, link):
        self.page, self._errors, self.link = page, errors, link

    @property
    def errors(self):
        """But for the refusals and the failed sockets that Chromium reports by itself."""
        expected = ("Failed to load resource", "WebSocket")
        return [error for error in self._errors if not str(error).startswith(expected)]

    async def type_code(self, code):
        await self.page.get_by_label("Type the code").press_sequentially(code)

    async def enter(self, *, passthrough):
        await self.page.get_by_label("Show my real bars and floor").set_checked(passthrough)
        await self.page.evaluate("(at) => quest.position.set(...at)", HEAD)
        await self.page.evaluate("(turn) => quest.quaternion.set(...turn)", _turned(0, 0))
        await self.page.get_by_role("button", name="Enter VR").click()
        await self.frames(HELD_FRAMES)
        for hand, left_m in (("left", 0.2), ("right", -0.2)):
            await self.point(hand, Ray((0.4, left_m, -0.5), (1, 0, 0)))

    async def leave(self):
        await self.page.evaluate("quest.activeSession.end()")

    async def frames(self, count):
        await self.page.evaluate("afterFrames", count)

    async def look(self, yaw_deg, pitch_deg=0):
        """To the left of the way that he faced on entering, and up."""
        await self.page.evaluate("(turn) => quest.quaternion.set(...turn)", _turned(yaw_deg, pitch_deg))
        await self.frames(HELD_FRAMES)

    async def point(self, hand, ray):
        (ahead, left, up), (x, y, z) = ray.origin, ray.direction
        cos, sin = math.cos(math.radians(FACING_DEG)), math.sin(math.radians(FACING_DEG))
        at = np.add(HEAD, (-ahead * sin - left * cos, up, left * sin - ahead * cos)).tolist()
        turn = _turned(math.degrees(math.atan2(y, x)), math.degrees(math.asin(z)))
        await self.page.evaluate(
            "([hand, at, turn]) => { const held = quest.controllers[hand];"
            " held.position.set(...at); held.quaternion.set(...turn); }",
            [hand, at, turn],
        )
        await self.frames(HELD_FRAMES)

    async def hold(self, hand, stick=(0, 0), **buttons):
        """The stick is to the right and away. Buttons have iwer's names."""
        await self.page.evaluate(
            """([hand, [right, away], buttons, frames]) => {
                const held = quest.controllers[hand];
                held.updateAxes("thumbstick", right, -away);
                for (const [name, value] of Object.entries(buttons)) held.updateButtonValue(name, value);
                return afterFrames(frames);
            }""",
            [
                hand,
                stick,
                {name.replace("_", "-"): value for name, value in buttons.items()},
                HELD_FRAMES,
            ],
        )

    async def tap(self, hand="right", stick=(0, 0), **buttons):
        await self.hold(hand, stick, **buttons)
        await self.hold(hand, **dict.fromkeys(buttons, 0))

    async def choose(self, label):
        """Goes down the menu to a row, and presses it."""

        async def is_there():
            await self.frames(3 * HELD_FRAMES)
            return (await self.chosen_row()).startswith(label)

        await self.keep_trying(lambda: self.tap(stick=(0, -1)), is_there, label)
        before = await self.chosen_row()

        async def has_gone_on():
            await self.frames(10 * HELD_FRAMES)
            return await self.chosen_row() != before

        await self.tap(trigger=1)
        await self.keep_trying(lambda: self.tap(trigger=1), has_gone_on, f"{label} to be pressed")

    async def keep_trying(self, act, is_done, what):
        """On a stalled machine the headset falls silent, which loses a press. A person would press again."""
        deadline_s = time.monotonic() + LIMIT_S
        while not (value := await is_done()):
            assert time.monotonic() < deadline_s, f"waited {LIMIT_S} s for {what}, seeing {await self.text()}"
            await act()
        return value

    async def until(self, is_done, what):
        return await self.keep_trying(lambda: self.frames(HELD_FRAMES), is_done, what)

    async def noted(self, expression):
        return await self.page.evaluate(f"noted.{expression}")

    async def table(self):
        return SimpleNamespace(**await self.until(lambda: self.noted("view.table"), "the table"))

    async def reads(self, words):
        async def shows():
            return words in (text := await self.text()) and text

        return await self.until(shows, words)

    async def text(self):
        return "\n".join(_read(quads) for quads in await self._sheets())

    async def chosen_row(self):
        for quads in await self._sheets():
            if any(quad[12] == PLATE and np.allclose(quad[8:12], palette.CHOSEN) for quad in quads):
                return _read(quads[np.isclose(quads[:, 8:12], palette.DARK).all(axis=1)])
        return ""

    async def picture(self):
        """Both eyes side by side, in RGBA. What is transparent would show the room."""
        url = await self.page.evaluate("new Promise((done) => { noted.onPicture = done; })")
        return Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2])))

    async def eyes(self):
        return np.hsplit(np.asarray(await self.picture()), 2)

    async def _sheets(self):
        sent = await self.page.evaluate("noted.view?.sheets.map(({ id }) => noted.quads[id]) ?? []")
        return [
            np.frombuffer(base64.urlsafe_b64decode(quads), "<f4").reshape(-1, QUAD_NUMBERS) for quads in sent
        ]


def _turned(yaw_deg, pitch_deg):
    yaw, pitch = math.radians(FACING_DEG + yaw_deg) / 2, math.radians(pitch_deg) / 2
    sin, cos = math.sin(yaw), math.cos(yaw)
    return cos * math.sin(pitch), sin * math.cos(pitch), -sin * math.sin(pitch), cos * math.cos(pitch)


@cache
def _letters():
    """Every atlas starts with the same ones, in the same places."""
    atlas = Atlas()
    return {atlas.glyph(chr(code)).texels: chr(code) for code in range(33, 127)}


def _read(quads):
    """Letters' boxes have margins, so that they overlap unless there is a space between them."""
    text, last = "", None
    for quad in quads[quads[:, 12] == LETTER]:
        margin = (quad[2] - quad[0]) / (quad[6] - quad[4])
        is_next = last is not None and last[0] < quad[0] < last[2] and abs(quad[1] - last[1]) < 60 * margin
        text += ("" if is_next or last is None else " ") + _letters().get(tuple(quad[4:8]), "?")
        last = quad
    return text
