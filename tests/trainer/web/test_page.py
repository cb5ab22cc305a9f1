"""The built page in Chromium, through the real gateway and broker, with the test speaking as the station."""

from urllib.parse import urlsplit

import pytest
from playwright.async_api import expect

from tests.rigs.browser import chromium, new_page
from tests.rigs.gamepad import FAKE_GAMEPAD
from tests.rigs.scripted_station import scripted_station
from tests.rigs.waiting import until
from trainer.bus.messages import Device, SessionChoices, Stick
from trainer.bus.messages.pairing import PairingCommand, Pairings, UnconfirmedBike
from trainer.bus.topics import PAIRING, PAIRING_COMMAND
from trainer.web.gateway import web_gateway

pytestmark = pytest.mark.slow


async def starts_with_what_was_chosen(page, station):
    await expect(page.get_by_role("alert")).to_contain_text("Bike: No <b>bike</b> found. Pedal to wake it.")
    await expect(page.get_by_role("button", name="Start")).to_be_disabled()
    station.seat("Sam")
    station.report(pedal_to_start=True)
    await expect(page.get_by_role("navigation", name="Rider")).to_contain_text("Signed in asSam")
    await expect(page.get_by_role("button", name="Start")).to_be_in_viewport(ratio=0.99)
    chosen = {"format": "8v8", "workout": "4x4", "cues": "off"}
    for choice, value in chosen.items():
        await page.locator(f"select[name={choice}]").select_option(value)
    await page.get_by_role("button", name="Start").click()
    await expect(page.get_by_role("timer")).to_have_text("01:15")
    assert station.started_with == chosen  # naming nobody, it is for whoever is signed in


async def keeps_warnings_off_the_play(page, station):
    await page.get_by_role("button", name="Pause").wait_for()
    warning = page.get_by_role("alert")
    await expect(warning).to_contain_text("Bike: No <b>bike</b> found.")
    box = await warning.bounding_box()
    assert box["x"] + box["width"] < page.viewport_size["width"] / 3
    await warning.get_by_role("button", name="Close").click()
    await expect(warning).to_have_count(0)
    station.report(devices={"bike": Device(state="down", problem="The safety key is out.")})
    await expect(warning).to_contain_text("The safety key is out.")
    station.report(devices={"bike": Device(state="connected"), "headset": Device(state="off")})
    await expect(page.get_by_label("Devices")).to_contain_text("Headset not used: play on this screen")
    station.report()
    await warning.get_by_role("button", name="Close").click()  # it is back, for a new failure


async def confirms_a_bike_in_play(page, station):
    asked = []
    station.bus.subscribe(PAIRING_COMMAND, lambda raw: asked.append(PairingCommand.model_validate_json(raw)))
    bike = UnconfirmedBike(name="Bike 7", address="F2:00:00:00:B1:CE")
    station.bus.publish(PAIRING, Pairings(unconfirmed=bike))
    await page.get_by_role("button", name="Yes, it is my bike").click()
    await until(lambda: [(sent.action, sent.address) for sent in asked] == [("pair", bike.address)])
    station.bus.publish(PAIRING, Pairings())
    await expect(page.get_by_role("button", name="Yes, it is my bike")).to_have_count(0)


async def says_who_plays_and_shows_a_private_heart_rate(page, station):
    station.tell(bot=True)
    await expect(
        page.get_by_text("A bot is playing whenever you are not. Its match is not stored.")
    ).to_be_visible()
    station.tell(bot=False)
    station.heart_rate_bpm = 171
    await expect(page.get_by_label("Effort")).to_contain_text("Heart rate171")


async def lets_a_refusal_go(page, station):
    refusal, stop = page.get_by_role("alert"), page.get_by_role("button", name="Stop")
    await stop.click()
    await expect(refusal).to_contain_text("Not now.")
    station.tell(phase="paused")
    await expect(page.get_by_role("button", name="Resume")).to_be_visible()
    assert await refusal.count() == 0
    station.tell(phase="playing")
    await page.get_by_role("button", name="Pause").wait_for()
    await stop.click()
    await expect(refusal).to_contain_text("Not now.")
    await expect(refusal).to_have_count(0, timeout=60_000)


async def shows_the_ride(page):
    for words in ("Get back!", "The AI steers unless you do", "15:00 left in <i>4x4", "CHECK!"):
        await expect(page.get_by_text(words)).to_be_visible()
    await expect(page.get_by_label("Effort")).to_contain_text("215")


async def asks_about_a_mistyped_name(page, station):
    station.tell(did_you_mean="Sam", settings=SessionChoices(rider="Sma", load_cap=260))
    question = "Sma is a new rider, with a load cap of 260 W. Did you mean Sam?"
    await expect(page.get_by_text(question)).to_be_visible()


async def plays_by_keyboard(page, station):
    assert station.inputs == []  # it has only watched so far
    commands = len(station.commands)
    await station.gets("pass_", lambda: page.keyboard.press("Space"))
    await station.holds()
    for key in ("ArrowUp", "e", "Comma", "Slash"):
        await page.keyboard.down(key)
    await station.holds(move=Stick(forward=1), glance="right", turn=1, face_upfield=True)
    await page.evaluate("dispatchEvent(new Event('blur'))")
    await station.holds()
    assert len(station.commands) == commands  # Space passed, and did not click the button in focus


async def plays_by_gamepad(page, station):
    await page.evaluate("hold([0, 4, 7], [-1, 0, 1, 0])")
    await station.holds(move=Stick(left=1), turn=-1, glance="left", sprint=True, pass_=True)
    await page.evaluate("hold([5, 6, 11], [0, 0, 0, -1])")
    await station.holds(body=Stick(forward=1), glance="right", open_body=True, face_upfield=True)
    station.cue(check="right", strength=0.5)
    await expect(page.get_by_label("Keys")).to_contain_text("Left stick")
    await page.wait_for_function("() => rumbles.length >= 2")
    assert await page.evaluate("rumbles") == [{"duration": 90, "weakMagnitude": 0.5}] * 2
    await page.evaluate("pad = null")
    await station.holds()
    await page.evaluate("hold([9])")
    await page.get_by_role("button", name="Resume").click()


async def holds_a_pause_for_a_lost_headset(page, station):
    devices, sent = station.status.devices, len(station.commands)
    await page.evaluate("pad = null")
    station.report(devices=devices | {"headset": Device(state="down", problem="It is quiet", fix="Wake it")})
    station.tell(phase="paused", pause_reason="The headset is off.")
    await expect(page.get_by_text("It is quiet")).to_be_visible()
    await expect(page.get_by_role("button", name="Resume")).to_be_visible()
    await page.evaluate("hold([9])")
    assert [command.action for command in await until(lambda: station.commands[sent:])] == ["pause"]
    station.report(devices=devices)
    station.tell(phase="playing", pause_reason=None)


async def test_a_rider_plays_from_the_page():
    async with scripted_station() as station, chromium() as browser:
        page, errors = await new_page(browser, webgl=False)
        await page.add_init_script(FAKE_GAMEPAD)
        async with web_gateway(station.address, "one", 0) as url:
            await page.goto(url)
            await starts_with_what_was_chosen(page, station)
            await shows_the_ride(page)
            await asks_about_a_mistyped_name(page, station)
            await plays_by_keyboard(page, station)
            await plays_by_gamepad(page, station)
            await holds_a_pause_for_a_lost_headset(page, station)
            await keeps_warnings_off_the_play(page, station)
            await confirms_a_bike_in_play(page, station)
            await says_who_plays_and_shows_a_private_heart_rate(page, station)
            await lets_a_refusal_go(page, station)
            station.silent = True
            await expect(page.get_by_role("alert")).to_contain_text("The station is silent.")
            assert errors == []

        await expect(page.get_by_role("alert")).to_contain_text("The trainer is not answering.")
        station.silent = False
        async with web_gateway(station.address, "one", urlsplit(url).port):
            await expect(page.get_by_role("button", name="Pause")).to_be_enabled()
