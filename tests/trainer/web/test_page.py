"""The built page in Chromium, through the real gateway and broker, with the test speaking as the station."""

import asyncio
import contextlib
from urllib.parse import urlsplit

from playwright.async_api import async_playwright, expect

from tests.rigs.bus import telemetry
from tests.rigs.programs import require
from tests.rigs.waiting import until
from trainer.bus import messages, topics
from trainer.bus.broker import embedded_broker
from trainer.bus.client import Bus
from trainer.web.gateway import web_gateway

YOU = messages.FramePlayer(
    id=0, team="away", number=8, keeper=False, x_m=0, y_m=0, facing_deg=0, gaze_deg=0, burst=50, energy=100
)
FRAME = messages.Frame(
    tick=1,
    clock_s=75,
    play="play",
    score=messages.Score(home=2, away=1),
    pitch=messages.Pitch(length_m=70, width_m=50),
    ball=messages.FrameBall(x_m=10, y_m=5, z_m=2, owner=None),
    players=[YOU],
    you=0,
    view_deg=180,
    cues=messages.Cues(arrow="left", check="left", effort="recover"),
)
RATINGS = messages.Ratings(
    session="s",
    final=False,
    look_source="glance_buttons",
    habits=[
        messages.Habit(
            id="scan_rate", value=0.22, unit="per_s", reference=0.44, basis="published", score=50, samples=4
        ),
        messages.Habit(
            id="back_foot", value=None, unit="share", reference=0.6, basis="target", score=None, samples=1
        ),
    ],
)
WORKOUT = messages.WorkoutProgress(
    name="<i>4x4", step=2, steps=9, step_kind="effort", step_left_s=65, left_s=900, next_target_w=110
)
OFFER = messages.Offer(modes=["match", "outrider"], workouts=["4x4"], riders=["Sam"])
NO_BIKE = messages.Device(state="down", problem="No <b>bike</b> found.", fix="Pedal to wake it.")
AWAY_SHIRT_IS_PAINTED = """() => {
    const canvas = document.querySelector("canvas");
    const pen = canvas.getContext("2d");
    const centre = pen.getImageData(canvas.width / 2 - 10, canvas.height / 2 - 10, 20, 20);
    return centre.data.join().includes("255,171,46,255");
}"""

expect.set_options(timeout=20_000)


class ScriptedStation:
    def __init__(self, address):
        self.inputs, self.commands = [], []
        self.silent = False
        self.bus = Bus(address, "one", is_station=True)
        self.bus.subscribe(
            topics.INPUT, lambda raw: self.inputs.append(messages.Input.model_validate_json(raw))
        )
        self.bus.subscribe(topics.COMMAND, self._obey)
        self.report(loading=True)
        self.bus.publish(topics.SESSION, messages.Session(id=None, phase="idle", mode=None))

    def report(self, loading):
        status = messages.Status(state="online", devices={"bike": NO_BIKE}, loading=loading, offer=OFFER)
        self.bus.publish(topics.STATUS, status)

    def _obey(self, raw):
        command = messages.Command.model_validate_json(raw)
        self.commands.append(command)
        phase = {"start": "playing", "pause": "paused", "resume": "playing"}.get(command.action)
        if phase:
            self.bus.publish(topics.RATINGS, RATINGS)
            riding = {"mode": "outrider", "pedals_are_legs": True, "workout": WORKOUT}
            self.bus.publish(topics.SESSION, messages.Session(id="s", phase=phase, **riding))
        self.bus.publish(
            topics.REPLY, messages.Reply(id=command.id, ok=bool(phase), error=None if phase else "Not now.")
        )

    async def beat(self):
        while True:
            if not self.silent:
                self.bus.publish(topics.TELEMETRY, telemetry(215))
                if self.commands:
                    self.bus.publish(topics.FRAME, FRAME)
            await asyncio.sleep(0.1)


async def paints_your_player(page):
    await page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    assert await page.evaluate(AWAY_SHIRT_IS_PAINTED)


async def starts_and_shows_the_match(page, station):
    await expect(page.get_by_role("alert")).to_have_text("Bike: No <b>bike</b> found. Pedal to wake it.")
    await expect(page.get_by_label("Effort")).to_contain_text("215 WCadence88 rpmHeart rate– bpm")  # noqa: RUF001
    await expect(page.get_by_text("The engine is loading.")).to_be_visible()
    station.report(loading=False)
    for choice, value in (("format", "8v8"), ("mode", "outrider"), ("workout", "4x4")):
        await page.locator(f"select[name={choice}]").select_option(value)
    await page.locator("input[name=rider]").fill("Sam ")
    await page.get_by_role("button", name="Start").click()
    await expect(page.get_by_role("timer")).to_have_text("01:15")
    chosen = station.commands[0].model_dump(exclude_none=True, exclude={"v", "id", "action"})
    assert chosen == {"format": "8v8", "mode": "outrider", "workout": "4x4", "rider": "Sam"}
    for words in ("Get back!", "The AI steers unless you do", "Step 2 of 901:05", "15:00 left in <i>4x4"):
        await expect(page.get_by_text(words)).to_be_visible()
    await expect(page.get_by_text("CHECK! Left")).to_be_visible()
    await paints_your_player(page)
    for words in (
        "0.22/s · pros, published 0.44/s",
        "not measuredcoaching target 60%",
        "Glance buttons stood in",
    ):
        await expect(page.get_by_label("Ratings")).to_contain_text(words)


async def plays_by_keyboard(page, station):
    assert station.inputs == []
    await page.keyboard.press("Space")
    await until(lambda: any(sent.pass_ for sent in station.inputs) and not station.inputs[-1].pass_)
    for key in ("ArrowUp", "e"):
        await page.keyboard.down(key)
    # The rider faces the left of the screen, so up the screen is to their right.
    held = messages.Input(move=messages.Stick(left=-1), look_deg=-110)
    await until(lambda: station.inputs[-1] == held)
    await page.evaluate("dispatchEvent(new Event('blur'))")
    await until(lambda: station.inputs[-5:] == [messages.Input()] * 5)


async def plays_by_touch(page, station):
    await page.get_by_role("button", name="Shoot").tap()
    await until(lambda: any(sent.shoot for sent in station.inputs) and not station.inputs[-1].shoot)
    assert len(station.commands) == 1  # Space passed, and did not click the button in focus


async def pauses_and_shows_a_refusal(page):
    for action in ("Pause", "Resume", "Stop"):
        await page.get_by_role("button", name=action).click()
    await expect(page.get_by_role("alert")).to_contain_text("Not now.")


async def test_a_rider_plays_from_the_page():
    chromium = require("chromium")
    async with contextlib.AsyncExitStack() as stack:
        address = await stack.enter_async_context(embedded_broker(0))
        station = ScriptedStation(address)
        await stack.enter_async_context(station.bus)
        stack.callback(asyncio.create_task(station.beat()).cancel)
        playwright = await stack.enter_async_context(async_playwright())
        browser = await stack.enter_async_context(await playwright.chromium.launch(executable_path=chromium))
        page = await browser.new_page(has_touch=True)
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda line: errors.append(line.text) if line.type == "error" else None)

        async with web_gateway(address, "one", 0) as url:
            await page.goto(url)
            await starts_and_shows_the_match(page, station)
            await plays_by_keyboard(page, station)
            await plays_by_touch(page, station)
            await pauses_and_shows_a_refusal(page)
            station.silent = True
            await expect(page.get_by_role("alert")).to_contain_text("The station is silent.")
            await expect(page.locator(".match")).to_have_css("filter", "grayscale(1)")
            assert errors == []

        await expect(page.get_by_role("alert")).to_contain_text("The trainer is not answering.")
        station.silent = False
        async with web_gateway(address, "one", urlsplit(url).port):
            await expect(page.get_by_role("button", name="Pause")).to_be_enabled()
