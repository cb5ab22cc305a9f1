"""Riders take turns at the daemon, from a phone in Chromium, in a network namespace of the test's own."""

from datetime import timedelta

import pytest
from playwright.async_api import expect

from tests.rigs.browser import chromium, new_page
from tests.rigs.daemon import running_daemon, watching
from tests.rigs.history import MORNING, look_up_rider, record, steady
from tests.rigs.network import STATION_ADDRESS, private_network
from tests.rigs.situations_page import PHONE
from tests.rigs.small_text import fits_a_thumb

pytestmark = [pytest.mark.engine, pytest.mark.slow]

NAME = "<img src=x> & Zoë"
PIN = "2468"


async def tap(phone, name, role="button"):
    await phone.get_by_role(role, name=name, exact=True).tap()


async def scan(phone, screen):
    await expect(screen.get_by_role("img", name="Scan to ride")).to_be_visible()
    link = await screen.locator("#join-code code").text_content()
    await phone.goto(link)
    await expect(phone.get_by_role("heading", name="Who is riding?")).to_be_visible()
    return link


async def joins(phone, screen):
    await expect(phone.get_by_role("button", name="Sam")).to_be_visible()
    await fits_a_thumb(phone)
    await tap(phone, "Join as a new rider", "link")
    await expect(phone.get_by_label("FTP (W)")).to_have_value("")
    typed = {"Name": NAME, "FTP (W)": "9000", "Load cap (W)": "180", "PIN": PIN, "PIN again": "2486"}
    for label, value in typed.items():
        await phone.get_by_label(label, exact=True).fill(value)
    await tap(phone, "Join")
    await expect(phone.get_by_role("alert")).to_contain_text("The two PINs differ")
    await phone.get_by_label("PIN again").fill(PIN)
    await tap(phone, "Join")
    await expect(phone.get_by_role("alert")).to_contain_text("FTP: give a number of watts from 30 to 700")
    await fits_a_thumb(phone)
    await phone.get_by_label("FTP (W)").fill("240")
    await tap(phone, "Join")
    for page in (phone, screen):
        await expect(page.get_by_role("navigation", name="Rider")).to_contain_text(f"Signed in as{NAME}")
    await expect(screen.get_by_role("button", name="Join with a phone")).to_be_visible()
    await expect(screen.locator(".join").get_by_role("img")).to_have_count(0)
    await fits_a_thumb(phone)


async def rides(phone, watcher):
    await phone.locator("select[name=mode]").select_option("outrider")
    await phone.get_by_label("Length").select_option("20")
    await expect(phone.get_by_text("an FTP of 240 W, with a cap of 180 W")).to_be_visible()
    await tap(phone, "Start")
    ridden = await watcher.first("session", lambda session: (session["ride"] or {}).get("time_s", 0) >= 2)
    assert ridden["settings"].items() >= {"rider": NAME, "ftp": 240, "load_cap": 180, "minutes": 20}.items()
    await tap(phone, "Pause")
    await tap(phone, "Stop")
    await expect(phone.get_by_role("region", name="Ratings")).to_contain_text("final, out of 100")
    await fits_a_thumb(phone)
    await phone.reload()
    await expect(phone.get_by_label("Length")).to_have_value("20")
    await tap(phone, "History", "link")
    await expect(phone.get_by_role("list", name="Rides").get_by_role("listitem")).to_contain_text(
        ["Outrider"]
    )
    async with phone.expect_download() as fit:
        await tap(phone, "Download FIT", "link")
    assert (await (await fit.value).path()).read_bytes()[8:12] == b".FIT"
    await tap(phone, "Back", "link")


async def changes_the_profile(phone, folder):
    await tap(phone, "Profile", "link")
    await expect(phone.get_by_label("FTP (W)")).to_have_value("240")
    await phone.get_by_label("Load cap (W)").fill("150")
    await phone.get_by_label("Keep me off the wall").check()
    await tap(phone, "Save")
    await expect(phone.get_by_role("status")).to_contain_text("Saved.")
    assert look_up_rider(folder, NAME).load_cap_w == 150
    await fits_a_thumb(phone)
    await phone.reload()
    await expect(phone.get_by_label("Keep me off the wall")).to_be_checked()
    await tap(phone, "Back", "link")


async def is_shut_out(phone, name):
    await expect(phone.get_by_role("heading", name="Scan the code again")).to_be_visible()
    assert name not in await phone.locator("body").text_content()


async def needs_the_pin(phone):
    await phone.get_by_role("button", name=NAME).tap()
    await phone.get_by_label("PIN").fill("1111")
    await tap(phone, "Sign in")
    await expect(phone.get_by_role("alert")).to_contain_text("PIN")
    await fits_a_thumb(phone)
    await phone.get_by_label("PIN").fill(PIN)
    await tap(phone, "Sign in")
    await tap(phone, "History", "link")
    await expect(phone.get_by_role("list", name="Rides")).to_contain_text("Outrider")


async def comes_back_after_lost_wifi(phone, wifi):
    await wifi(False)
    await expect(phone.get_by_role("alert").first).to_contain_text("Reconnecting")
    await wifi(True)
    await expect(phone.get_by_role("alert")).to_have_count(0)
    await expect(phone.get_by_role("list", name="Rides")).to_contain_text("Outrider")


async def wifi_switch(phone):
    await phone.add_init_script(
        "window.WebSocket = class extends WebSocket { constructor(url) { super(url); window.socket = this } }"
    )

    async def switch(is_on):
        await phone.context.set_offline(not is_on)
        if not is_on:  # going offline leaves an open socket as it is
            await phone.evaluate("socket.close()")

    return switch


async def reads_trends(phone):
    await tap(phone, "Sam")
    await tap(phone, "History", "link")
    await expect(phone.get_by_role("img", name="Scan rate, oldest first: 0.33, 0.33, 0.33")).to_be_visible()
    await expect(phone.get_by_role("list", name="Rides").get_by_role("listitem")).to_have_count(3)
    await fits_a_thumb(phone)


async def test_riders_take_turns_with_nothing_but_a_phone(tmp_path):
    for day in range(3):
        record(tmp_path, steady(3 + 9 * day), at=MORNING + timedelta(days=day))
    options = ("--lan", "--bike", "sim", "--headset", "none", "--data-dir", tmp_path)
    with private_network(STATION_ADDRESS):
        async with (
            running_daemon(*options) as daemon,
            watching(await daemon.address("MQTT")) as watcher,
            chromium() as browser,
        ):
            screen, errors = await new_page(browser, webgl=False)
            phone, phone_errors = await new_page(browser, **PHONE)
            await screen.goto(await daemon.address("Page"))
            wifi = await wifi_switch(phone)

            first_link = await scan(phone, screen)
            await joins(phone, screen)
            await rides(phone, watcher)
            await changes_the_profile(phone, tmp_path)
            await tap(phone, "Sign out")
            await is_shut_out(phone, NAME)

            assert await scan(phone, screen) != first_link
            await needs_the_pin(phone)
            await comes_back_after_lost_wifi(phone, wifi)
            await wifi(False)
            await screen.get_by_role("button", name="Sign out").click()
            await expect(screen.get_by_text("Nobody is signed in")).to_be_visible()
            await wifi(True)
            await is_shut_out(phone, "Outrider")

            await scan(phone, screen)
            await reads_trends(phone)
            await screen.get_by_role("link", name="History").click()
            await tap(phone, "Back", "link")
            await tap(phone, "Sign out")
            await scan(phone, screen)  # so the screen has left Sam's history
            await tap(phone, "Ride as a guest")
            await expect(phone.get_by_role("navigation", name="Rider")).to_contain_text("Signed in asGuest")
            assert errors == []
            assert [error for error in phone_errors if "Failed to load resource" not in str(error)] == []
