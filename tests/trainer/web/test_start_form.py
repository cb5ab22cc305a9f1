"""The start form in Chromium shows what the station will play, and a finish is safe from stray presses."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.rigs.browser import PHONE, chromium, middle_of, new_page
from tests.rigs.gamepad import FAKE_GAMEPAD
from tests.rigs.scripted_station import RIDE, USUAL, scripted_station
from tests.rigs.waiting import until
from trainer.bus import topics
from trainer.web.gateway import web_gateway

pytestmark = pytest.mark.slow

VALUES = "all => Object.fromEntries(all.map((field) => [field.name, field.selectedOptions[0]?.textContent]))"
# These press from inside the page, since on a busy machine the test's own presses would come slowly.
CLICK_START_AS_IT_APPEARS = """() => new MutationObserver((_, observer) => {
    const start = document.querySelector(".controls[data-next=start] > .primary");
    if (!start) return;
    observer.disconnect();
    start.click();
    window.hasClicked = true;
}).observe(document.body, { attributes: true, childList: true, subtree: true })"""
MASH = """([x, y]) => new Promise((done) => {
    let left = 30;
    const timer = setInterval(() => {
        const target = document.elementFromPoint(x, y);
        target.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
        target.click();
        if (--left === 0) done(clearInterval(timer));
    }, 100);
})"""


def actions(station):
    return [command.action for command in station.commands]


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


async def shown(page):
    return await page.locator(".choices select").evaluate_all(VALUES)


async def test_every_page_shows_the_stations_own_next_session():
    async with (
        scripted_station() as station,
        web_gateway(station.address, "one", 0) as url,
        chromium() as browser,
    ):
        station.own = USUAL | {"minutes": 7.5, "level": "pro", "opponent": "press"}
        station.choose(seed=3)
        station.report(pedal_to_start=True)
        (page, errors), (other, _) = [await new_page(browser, webgl=False) for _ in range(2)]
        for each in (page, other):
            await each.goto(url)
            await expect(each.get_by_text("Gentle load: at most 150 W, because no FTP")).to_be_visible()
        own = {
            "mode": "Outrider",
            "workout": "None",
            "minutes": "7.5 min",
            "level": "Pro",
            "opponent": "Press",
        }
        assert (await shown(page)).items() >= own.items()

        await page.get_by_label("Length").select_option("20")
        await page.get_by_label("Level").select_option("amateur")
        await expect(other.get_by_label("Level")).to_have_value("amateur")
        await other.get_by_label("Your FTP").fill("9000")
        await button(other, "Set").click()
        await other.get_by_label("Your FTP").fill("240")
        await button(other, "Set").click()
        await expect(page.get_by_text("set for an FTP of 240 W, with no cap")).to_be_visible()
        assert station.chosen == {"seed": 3, "minutes": 20, "level": "amateur", "ftp": 240}

        station.commands.clear()
        await page.reload()
        await expect(page.get_by_label("Your FTP")).to_have_value("240")
        assert await shown(page) == await shown(other)

        station.choose(mode="situations", workout="far away.zwo")  # as the headset's menu might
        await expect(page.get_by_label("Workout")).to_have_value("far away.zwo")
        station.bus.publish(
            topics.NEXT, station.next.model_copy(update={"problem": "A workout needs a bike."})
        )
        await expect(page.get_by_text("A workout needs a bike.")).to_be_visible()
        assert station.commands == []
        assert errors == []


async def plays(page, station):
    station.tell(phase="playing", saved_as=None)
    await expect(button(page, "Pause")).to_be_enabled()
    station.commands.clear()


async def keys_start_nothing(page, station):
    await button(page, "Pause").focus()
    station.tell(phase="finished", recorded=True, saved_as="abc123")  # so that nothing would be asked
    await expect(button(page, "Start")).to_be_enabled()
    for key in ("Space", "Enter"):
        await page.keyboard.press(key)
    await expect(page.get_by_text("This session is stored in your history.")).to_be_visible()
    station.tell(ride=RIDE)
    await expect(page.get_by_text("gives its FIT file")).to_be_visible()
    assert actions(station) == []


async def a_double_click_only_stops(page, station):
    stop = await middle_of(button(page, "Stop"))
    await page.mouse.click(**stop)
    await until(lambda: actions(station) == ["stop"])
    await page.evaluate(CLICK_START_AS_IT_APPEARS)
    station.tell(phase="finished", saved_as="abc123")
    await page.wait_for_function("() => window.hasClicked")
    station.tell(saved_as=None)
    await expect(button(page, "Start")).to_be_enabled()
    assert actions(station) == ["stop"]


async def asks_before_discarding_a_game(page, station):
    await button(page, "Start").dblclick()
    await button(page, "Not yet").click()
    await button(page, "Let the pedals start").click()
    await until(lambda: actions(station) == ["stop", "choose"])
    station.report(pedal_to_start=True)
    await expect(page.get_by_text("Pedalling now starts the next session. Save this game")).to_be_visible()
    await expect(page.get_by_text("Finished. Pedal to play again")).to_be_visible()
    station.report()
    await button(page, "Start").click()
    await button(page, "Save, then start").click()
    await until(lambda: actions(station) == ["stop", "choose", "save", "start"])


async def a_gamepad_takes_two_new_presses(page, station):
    async def press_start():
        await page.evaluate("hold([])")
        await asyncio.sleep(0.2)
        await page.evaluate("hold([9])")

    await press_start()
    await expect(button(page, "Resume")).to_be_visible()
    station.tell(phase="finished")
    await expect(button(page, "Start")).to_be_enabled()
    assert (actions(station), await page.get_by_role("dialog").count()) == (["pause"], 0)
    await press_start()
    await expect(button(page, "Start without saving")).to_be_enabled()
    assert actions(station) == ["pause"]
    await press_start()
    await until(lambda: actions(station) == ["pause", "start"])


async def a_mashing_thumb_does_nothing(phone, station):
    thumb = await middle_of(phone.get_by_role("button", name="Set / Pass"))
    station.tell(phase="finished", saved_as="abc123")
    await phone.evaluate(MASH, [thumb["x"], thumb["y"]])
    assert actions(station) == []
    await button(phone, "Start").tap()
    await until(lambda: actions(station) == ["start"])


async def test_only_a_deliberate_press_starts_a_session_over_the_last(tmp_path):
    async with (
        scripted_station() as station,
        web_gateway(station.address, "one", 0, data_dir=tmp_path) as url,
        chromium() as browser,
    ):
        station.report()
        station.tell(id="s", mode="outrider")
        page, errors = await new_page(browser, webgl=False)
        await page.add_init_script(FAKE_GAMEPAD)
        await page.goto(url)
        await plays(page, station)
        await keys_start_nothing(page, station)
        await plays(page, station)
        await a_double_click_only_stops(page, station)
        await asks_before_discarding_a_game(page, station)
        await plays(page, station)
        await a_gamepad_takes_two_new_presses(page, station)
        await page.close()

        phone, phone_errors = await new_page(browser, webgl=False, **PHONE)
        await phone.goto(url)
        await button(phone, "Pause").tap()
        await button(phone, "Pad only").tap()
        await plays(phone, station)
        await a_mashing_thumb_does_nothing(phone, station)
        assert errors + phone_errors == []


async def test_the_formations_on_offer_are_the_formats_and_another_format_leaves_them_behind():
    async with (
        scripted_station() as station,
        web_gateway(station.address, "one", 0) as url,
        chromium() as browser,
    ):
        station.choose(format="11v11")
        station.report()
        page, errors = await new_page(browser, webgl=False)
        await page.goto(url)
        await page.get_by_label("Their formation").select_option("3-5-2")
        await page.get_by_label("Offside").select_option("Off")
        await until(lambda: station.chosen.get("offside") is False)
        assert station.chosen == {"format": "11v11", "opponent_formation": "3-5-2", "offside": False}
        await page.locator("[name=format]").select_option("7v7")
        await until(lambda: station.chosen == {"format": "7v7", "offside": False})
        await expect(page.locator("[name=formation] option")).to_have_text(["2-3-1", "3-2-1", "3-1-2"])
        assert errors == []
