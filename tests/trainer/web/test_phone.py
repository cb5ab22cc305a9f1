"""A phone in Chromium joins by the QR code's address, in a network namespace of the test's own."""

from urllib.parse import urlsplit

import pytest
from playwright.async_api import expect

from tests.rigs.browser import PHONE, chromium, middle_of, new_page
from tests.rigs.network import STATION_ADDRESS, private_network
from tests.rigs.scripted_station import scripted_station
from tests.rigs.waiting import until
from trainer.bus.messages import Stick
from trainer.bus.messages.pairing import ListedDevice, PairingCommand, PairingOutcome, Pairings
from trainer.bus.topics import PAIRING, PAIRING_COMMAND
from trainer.web.auth.tokens import new_token
from trainer.web.gateway import web_gateway

pytestmark = pytest.mark.slow

BIKE = ListedDevice(
    name="<b>Bike</b> 7",
    address="F2:00:00:00:B1:CE",
    heard=True,
    signal="-60 dBm strong",
    abilities=["power"],
    paired=None,
    confirmed=False,
)
NOTE_VIBRATIONS = "window.buzzes = []; navigator.vibrate = (pattern) => buzzes.push(pattern);"


async def link_on_the_screen(browser, url):
    screen, errors = await new_page(browser, webgl=False)
    await screen.goto(url)
    await screen.get_by_role("button", name="Join with a phone").click()
    await expect(screen.get_by_role("img", name="QR code")).to_be_visible()
    link = await screen.locator("#join-code code").inner_text()
    await screen.close()
    assert errors == []
    return link


async def steers_glances_and_aims(phone, station):
    fingers = await phone.context.new_cdp_session(phone)

    async def touch(kind, *points):
        await fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": list(points)})

    thumb = await middle_of(phone.locator(".thumb-stick")) | {"id": 1}
    finger = await middle_of(phone.get_by_role("button", name="◀ Glance")) | {"id": 2}
    pushed = thumb | {"y": thumb["y"] - 90}
    await touch("touchStart", thumb)
    await touch("touchMove", pushed)
    await touch("touchStart", pushed, finger)
    await station.holds(move=Stick(forward=1), glance="left")
    await touch("touchEnd", finger)
    await station.holds(move=Stick(forward=1))
    await touch("touchCancel")
    await station.holds()

    thumb = await middle_of(phone.get_by_role("button", name="Set / Pass")) | {"id": 1}

    async def drag_left():
        await touch("touchStart", thumb)
        await touch("touchMove", thumb | {"x": thumb["x"] - 60})
        await touch("touchEnd")

    aim = (await station.gets("pass_", drag_left)).move
    assert aim == Stick(left=-1)  # he looks back down the pitch, so the picture's left is the view's right


async def answers_a_question(phone, station):
    question = phone.get_by_role("region", name="Question")
    station.ask(number=4)
    await question.get_by_role("button", name="Man on").tap()
    await until(lambda: station.question.picked == "Man on")
    assert station.commands[-1].question == 4
    station.show_what_was_there(None)
    await expect(question).to_have_attribute("data-outcome", "right")
    await expect(question.get_by_role("img", name="From above")).to_be_visible()
    station.question = None
    await expect(question).to_have_count(0)


async def pairs_a_bike(phone, station):
    asked = []
    station.bus.subscribe(PAIRING_COMMAND, lambda raw: asked.append(PairingCommand.model_validate_json(raw)))

    async def press(name, action, address=None):
        await phone.get_by_role("button", name=name).tap()
        await until(lambda: [(sent.action, sent.address) for sent in asked[-1:]] == [(action, address)], name)
        station.bus.publish(PAIRING, Pairings(busy=action))
        await expect(phone.get_by_role("button", name="Search")).to_be_disabled()

    async def answer(text, ok=True, **changes):
        outcome = PairingOutcome(id=asked[-1].id, ok=ok, text=text)
        station.bus.publish(PAIRING, Pairings(devices=[BIKE.model_copy(update=changes)], outcome=outcome))
        await expect(phone.get_by_role("status")).to_have_text(text)

    station.seat("Sam")
    station.bus.publish(PAIRING, Pairings())
    link = phone.get_by_role("link", name="Pair a bike")
    await expect(phone.get_by_role("button", name="Start")).to_be_enabled()
    place = await link.bounding_box()
    station.silent = True
    await expect(phone.get_by_role("alert")).to_contain_text("silent")
    assert await link.bounding_box() == place  # or a notice that goes would take a tap with it
    station.silent = False
    await expect(phone.get_by_role("button", name="Start")).to_be_enabled()
    await link.tap()
    await press("Search", "scan")
    await answer("Found one device.")
    await press(f"Pair {BIKE.name}", "pair", BIKE.address)
    await answer("Paired.", paired="bike")
    await press(f"Forget {BIKE.name}", "forget", BIKE.address)
    await answer("Not during a session.", ok=False, paired="bike")
    await phone.get_by_role("link", name="Back").tap()


async def plays(phone, station):
    await phone.get_by_role("button", name="Start").tap()
    await steers_glances_and_aims(phone, station)
    await answers_a_question(phone, station)
    await expect(phone.locator("canvas")).to_have_count(0)
    for button in await phone.locator(".thumbs button").all():
        await expect(button).to_be_in_viewport(ratio=0.99)
        box = await button.bounding_box()
        assert min(box["width"], box["height"]) >= 72
    for name, control in [("Shoot", "shoot"), ("Upfield", "face_upfield"), ("Turn", "open_body")]:
        await station.gets(control, phone.get_by_role("button", name=name).tap)
    station.cue(check="right")
    await expect(phone.locator(".thumbs")).to_have_attribute("data-check", "right")
    assert await phone.evaluate("buzzes") == [[90, 80, 90]]


async def test_a_phone_joins_plays_and_comes_back():
    token = new_token()
    with private_network(STATION_ADDRESS):
        async with scripted_station() as station, chromium() as browser:
            station.pedals_are_legs = False
            station.report()
            station.cue()
            phone, errors = await new_page(browser, **PHONE)
            await phone.add_init_script(NOTE_VIBRATIONS)
            asked = []
            phone.on("request", lambda sent: asked.append(sent.url + sent.headers.get("referer", "")))
            pause = phone.get_by_role("button", name="Pause")

            async with web_gateway(station.address, "one", 0, token) as url:
                link = await link_on_the_screen(browser, url)
                await phone.goto(link.partition("#")[0])
                await expect(phone.get_by_role("heading")).to_have_text("Scan the code")
                await phone.goto("about:blank")
                errors.clear()
                await phone.goto(link)
                await pairs_a_bike(phone, station)
                await plays(phone, station)
                assert token not in phone.url + await phone.evaluate("document.cookie") + "".join(asked)
                assert errors == []
                async with phone.expect_websocket():  # as after sleep: it looks open, and carries nothing
                    station.silent = True
                station.silent = False
                await expect(pause).to_be_enabled()

            port = urlsplit(url).port
            await expect(phone.get_by_role("alert")).to_contain_text("Reconnecting")
            async with web_gateway(station.address, "one", port, token):
                await expect(pause).to_be_enabled()
            renewed = new_token()
            async with web_gateway(station.address, "one", port, renewed):
                await expect(phone.get_by_role("heading")).to_have_text("Scan the code again")
                await phone.goto(link.replace(token, renewed))
                await expect(pause).to_be_enabled()
