"""From one command to a stored ride, and to the next day's, with nothing else typed in a terminal.

Set SCREENSHOTS to a folder to keep a picture of each step.
"""

import os
import re
import time
from contextlib import AsyncExitStack
from pathlib import Path

import pytest
from playwright.async_api import expect

from devices.bike.simulated.brake import Brake
from devices.remote.messages import Button
from devices.remote.simulated import SimulatedRemote
from tests.rigs.bluez import fake_bluez
from tests.rigs.browser import chromium, new_page
from tests.rigs.daemon import running_daemon, stored_rides, watching
from tests.rigs.desktop import ScratchDesktop
from tests.rigs.gamepad import FAKE_GAMEPAD
from tests.rigs.network import STATION_ADDRESS, private_network
from tests.rigs.quest import HEADSET_ADDRESS, quest
from tests.rigs.riders import join
from tests.rigs.waiting import until
from trainer.app.config import pairing

pytestmark = [pytest.mark.engine, pytest.mark.slow]

LAPTOP = {"width": 1280, "height": 720}
LIGHT_W = 40


async def picture(page, name):
    if folder := os.environ.get("SCREENSHOTS"):
        await page.screenshot(path=Path(folder, f"first-run-{name}.png"))


async def press(page, name):
    await page.get_by_role("button", name=name, exact=True).click()


async def test_a_new_user_gets_from_one_command_to_a_stored_ride_and_back_by_the_launcher(tmp_path):
    desktop, data = ScratchDesktop(tmp_path), tmp_path / "data"
    async with fake_bluez() as bluez, chromium() as browser:
        page, errors = await new_page(browser, webgl=False, viewport=LAPTOP)
        bluez.power_adapter(False)
        env, began_s = desktop.env | bluez.env | {"TRAINER_DATA_DIR": str(data)}, time.monotonic()
        async with running_daemon("--open", env=env) as daemon:
            await page.goto(await desktop.page(1))
            await finds_the_bike(page, bluez)
            await says_who_and_how_strong(page)
            await rides(page, bluez.machine, began_s)
            assert errors == []
            async with desktop.launched(bluez.env) as second_click:
                assert (await second_click.wait(), await desktop.page(2)) == (0, await daemon.address("Page"))
            await quits(page)
            assert await daemon.exit_code() == 0
            assert bluez.machine.advertising
            assert "OpenXR" not in daemon.err
        (ride,) = await stored_rides(data)
        assert (ride["rider"], ride["summary"]["average_power_w"]) == ("Sam", pytest.approx(110, abs=10))

        bluez.machine.pedal(0, 0)
        async with desktop.launched(bluez.env) as next_day:
            address = await desktop.page(3)
            assert "#" not in address
            await page.goto(address)
            await expect(page.get_by_text("Pedal to start")).to_be_visible()
            await picture(page, "11-next-day")
            bluez.machine.pedal(110, 85)
            await press(page, "Stop")
            await quits(page)
            assert await next_day.wait() == 0
    assert [ride["rider"] for ride in await stored_rides(data)] == ["Sam", "Sam"]


async def finds_the_bike(page, bluez):
    await expect(page.get_by_text("Bluetooth is switched off.")).to_be_visible()
    await picture(page, "01-bluetooth-off")
    bluez.power_adapter(True)
    await press(page, "Check again")
    await expect(page.get_by_text("Is Test trainer your bike?")).to_be_visible()
    await expect(page.get_by_text("Bluetooth is switched off.")).to_be_hidden()
    await picture(page, "02-bike-found")
    assert bluez.machine.brake == Brake()
    await press(page, "Yes, it is my bike")
    bluez.machine.pedal(110, 85)
    await expect(page.get_by_text("You are making 110 W.")).to_be_visible()
    await picture(page, "03-bike-connected")
    await press(page, "Next")


async def says_who_and_how_strong(page):
    await page.get_by_label("Your name").fill("Sam")
    await picture(page, "04-rider")
    await press(page, "Next")
    await expect(page.get_by_text("the bike will ask for at most 120 W")).to_be_visible()
    await page.reload()
    await expect(page.get_by_label("I rarely ride")).to_be_checked()
    await picture(page, "05-ftp")
    await press(page, "Next")
    await expect(page.get_by_text("You need no headset")).to_be_visible()
    await picture(page, "06-screen-or-headset")
    await press(page, "I have a Quest")
    await expect(page.get_by_role("button", name="Show a code")).to_be_visible()
    await picture(page, "06-quest")
    await press(page, "Next")


async def rides(page, machine, began_s):
    await expect(page.get_by_text("set for Sam")).to_be_visible()
    await picture(page, "07-ready")
    await press(page, "Add a launcher")
    await expect(page.get_by_text("Added.")).to_be_visible()
    await press(page, "Start the ride")
    await expect(page.get_by_label("Keys")).to_contain_text("The pedals are your legs")
    await until(lambda: machine.brake != Brake(), "a load")
    print(f"From the command to the first load: {time.monotonic() - began_s:.1f} s")
    await expect(page.get_by_role("timer")).not_to_have_text(re.compile("00:0[0-4]"))
    assert machine.brake.load_w() <= 120
    await picture(page, "08-riding")
    await expect(page.get_by_role("alert")).to_have_count(0)  # as of the headset that it has not got
    await press(page, "Stop")
    await expect(page.get_by_role("link", name="History")).to_be_visible()
    await picture(page, "09-finished")


async def quits(page):
    await press(page, "Quit")
    await picture(page, "10-quit")
    await press(page, "Quit now")
    await expect(page.get_by_text("The trainer has stopped")).to_be_visible()


async def test_with_a_quest_the_first_ride_starts_in_the_headset_and_the_launcher_needs_no_code(tmp_path):
    desktop, data = ScratchDesktop(tmp_path), tmp_path / "data"
    with private_network(STATION_ADDRESS, HEADSET_ADDRESS):
        async with fake_bluez() as bluez, chromium() as browser, AsyncExitStack() as stack:
            page, _ = await new_page(browser, webgl=False, viewport=LAPTOP)
            env = desktop.env | bluez.env | {"TRAINER_DATA_DIR": str(data)}
            async with running_daemon("--open", env=env) as daemon:
                await page.goto(await desktop.page(1))
                await press(page, "Yes, it is my bike")
                await press(page, "Next")
                await says_who_and_how_strong(page)
                await page.go_back()
                await press(page, "I have a Quest")
                await press(page, "Show a code")
                await page.locator("[data-typed=code]").wait_for()
                await page.reload()
                address, code = [
                    await page.locator(f"[data-typed={each}]").inner_text() for each in ("address", "code")
                ]
                worn = await stack.enter_async_context(quest(browser, f"https://{address}"))
                await worn.type_code(code)
                await press(page, "Next")
                await expect(page.get_by_text("put the headset on and press Enter VR")).to_be_visible()
                await expect(page.get_by_role("button", name="Start the ride")).to_be_hidden()
                await press(page, "Add a launcher")
                await expect(page.get_by_text("Added.")).to_be_visible()
                await picture(page, "07-ready-in-a-quest")
                await rides_in(worn, page, bluez.machine)
                await quits(page)
                assert await daemon.exit_code() == 0
            async with desktop.launched(bluez.env) as next_day:
                await page.goto(await desktop.page(2))
                await worn.page.go_back()
                await rides_in(worn, page, bluez.machine)
                await quits(page)
                assert await next_day.wait() == 0
    assert [ride["rider"] for ride in await stored_rides(data)] == ["Sam", "Sam"]


async def rides_in(worn, page, machine):
    machine.pedal(0, 0)
    await worn.enter(passthrough=True)
    assert "Outrider" in await worn.reads("recreational")
    await worn.choose("Start")
    machine.pedal(110, 85)
    await expect(page.get_by_role("timer")).not_to_have_text(re.compile("00:0[0-2]"))
    await until(lambda: machine.brake != Brake(), "a load")
    await worn.page.goto("about:blank")  # in VR, and in play
    await until(lambda: machine.brake.load_w() < LIGHT_W, "a light load")
    await press(page, "Stop")


async def test_going_back_to_correct_a_mistyped_ftp_brings_the_cap_down_too(tmp_path):
    join(tmp_path, name="Sam")
    async with chromium() as browser, running_daemon("--data-dir", tmp_path) as daemon:
        page, _ = await new_page(browser, webgl=False, viewport=LAPTOP)
        await page.goto(f"{await daemon.address('Page')}#/setup/rider")
        await press(page, "Go on as Sam")
        for typed, cap_w in (("510", 561), ("150", 165), ("200", 165)):
            await page.get_by_label("I know my FTP").check()
            await page.get_by_label("FTP (W)").fill(typed)
            await expect(page.get_by_role("status")).to_contain_text(f"at most {cap_w} W")
            await press(page, "Next")
            await page.get_by_text("You need no headset").wait_for()
            await page.go_back()


async def test_a_remote_is_paired_and_keys_and_buttons_are_mapped_on_the_page(tmp_path):
    remote = SimulatedRemote("Clicker")
    async with fake_bluez(others=[remote]) as bluez, chromium() as browser:
        pairing.remember(tmp_path, "test", bluez.machine.address, bluez.machine.name)
        options = ("--headset", "none", "--no-questions", "--data-dir", tmp_path)
        async with (
            running_daemon(*options, env=bluez.env) as daemon,
            watching(await daemon.address("MQTT")) as watcher,
        ):
            page, errors = await new_page(browser, webgl=False, viewport=LAPTOP)
            await page.add_init_script(FAKE_GAMEPAD)
            await page.goto(f"{await daemon.address('Page')}#/bike")
            await press(page, "Search")
            await press(page, "Pair Clicker")
            await until(lambda: remote.written, "the remote")
            await picture(page, "12-remote")
            await page.get_by_role("link", name="Keys and buttons").click()
            await maps_each_device(page, remote)
            await page.goto(await daemon.address("Page"))
            await plays_by_them(page, remote, watcher)
            await page.get_by_role("link", name="Keys and buttons").click()
            await press(page, "Reset to the usual")
            await press(page, "Yes, forget all my changes")
            await expect(page.get_by_role("listitem", name="Shoot")).to_contain_text(
                "L\N{MULTIPLICATION SIGN}"
            )
            assert errors == []


async def maps_each_device(page, remote):
    async def add(action):
        await page.get_by_role("listitem", name=action, exact=True).get_by_role("button", name="Add").click()
        await expect(told).to_contain_text(f"Press the key or button for “{action}”")

    told = page.get_by_role("status")
    await add("Pass")
    await page.keyboard.press("l")
    await expect(told).to_have_text("Key L now does “Pass”, in place of “Shoot”.")
    await add("Pause and resume")
    await page.keyboard.press("PageDown")
    await expect(told).to_have_text("Key Page Down now does “Pause and resume”.")
    await add("Tackle")
    await page.evaluate("hold([3]); pad.mapping = ''")
    await expect(told).to_have_text("Gamepad Button 3 now does “Tackle”.")
    await add("Pause and resume")
    remote.press(Button.HOME)
    remote.release(Button.HOME)
    await expect(told).to_have_text("Remote Home now does “Pause and resume”.")
    await page.evaluate("scrollTo(0, 0)")
    await picture(page, "13-buttons")


async def plays_by_them(page, remote, watcher):
    await expect(page.get_by_role("button", name="Start", exact=True)).to_be_enabled()
    await page.keyboard.press("PageDown")
    await expect(page.get_by_label("Keys")).to_contain_text("L pass, or set it back")
    await expect(page.get_by_label("Keys")).to_contain_text("F shoot")
    await page.keyboard.down("l")
    assert not (await watcher.first("input", lambda held: held["pass"]))["shoot"]
    await page.keyboard.up("l")
    await page.evaluate("hold([3]); pad.mapping = ''")
    await watcher.first("input", lambda held: held["tackle"])
    remote.press(Button.HOME)
    await expect(page.get_by_role("button", name="Resume")).to_be_visible()
    await press(page, "Stop")
