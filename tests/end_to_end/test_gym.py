"""A gym: Mosquitto with the shipped ACL, three simulated stations, and the wall and a phone in Chromium.

It prints how long the broker's restart and a lost station took to show (pytest -s), and asserts neither.
"""

import asyncio
import contextlib
import json
import signal
import time
from urllib.parse import urlsplit

import aiomqtt
import pytest
from playwright.async_api import expect

from tests.rigs.browser import chromium, new_page
from tests.rigs.bus import onlooker
from tests.rigs.daemon import running_daemon
from tests.rigs.kiosk import running_kiosk, wall_page
from tests.rigs.mosquitto import DISPLAY, gym_broker
from tests.rigs.network import STATION_ADDRESS, device, private_network, trusting
from tests.rigs.situations_page import PHONE
from tests.rigs.waiting import until
from trainer.bus.messages import Ratings
from trainer.bus.personal import PERSONAL
from trainer.bus.topics import KIOSK, RATINGS
from trainer.web.kiosk.tokens import load_tokens

pytestmark = [pytest.mark.engine, pytest.mark.slow]

BIKES = ("bike-1", "bike-2", "bike-3")
RIDER, PIN = "<b>Ada</b> +/#", "2468"
SEED = 8  # the ball comes early and often, and a rating takes three receptions
RATED_LIMIT_S = 180


class Gym:
    def __init__(self, broker, folder, stack):
        self.broker, self.folder, self._stack = broker, folder, stack
        self.stations, self.kiosk, self.url = {}, None, "http://127.0.0.1:0/"

    async def start_kiosk(self):
        env, port = self.broker.environment(KIOSK) | {"TRAINER_LAN": "true"}, urlsplit(self.url).port
        self.kiosk = await self.keep(running_kiosk(self.broker.url, self.folder, port, env))
        self.url = await self.kiosk.address("Page")

    async def start_station(self, name):
        options = ("--station", name, "--broker", self.broker.url, "--lan", "--seed", SEED)
        devices = ("--bike", "sim", "--headset", "sim")
        login = self.broker.environment(name)
        self.stations[name] = await self.keep(running_daemon(*options, *devices, env=login))

    async def keep(self, context):
        return await self._stack.enter_async_context(context)

    async def scan(self, phone, name):
        """What the QR code on the station's own screen holds."""
        async with device() as screen:
            answer = await screen.get(f"{await self.stations[name].address('Page')}invitations")
            await phone.goto((await answer.json())["invitations"][0]["link"])


def tile(wall, name):
    return wall.get_by_role("article", name=name, exact=True)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


async def test_a_day_in_the_gym(tmp_path):
    with private_network(STATION_ADDRESS), gym_broker(*BIKES) as broker:
        async with contextlib.AsyncExitStack() as stack:
            gym = Gym(broker, tmp_path, stack)
            await gym.start_kiosk()
            for name in BIKES:
                await gym.start_station(name)
            browser = await gym.keep(chromium())
            (wall, wall_errors), (phone, phone_errors) = (
                await new_page(browser),
                await new_page(browser, **PHONE),
            )
            await wall.goto(gym.url)
            for name in BIKES:
                await expect(tile(wall, name)).to_contain_text("Ready for a rider", timeout=120_000)

            await join_and_start_on_the_phone(gym, phone, wall)
            tokens = load_tokens(tmp_path)
            link = tokens.door.links(tokens.staff)[0].split("#join=")
            async with wall_page(*link, ssl=trusting(tmp_path)) as staff:
                assert (await staff.order("bike-3", "start"))["ok"]
                await restart_the_broker(gym, staff)
            await read_the_ratings_on_both(gym, phone, wall)
            assert wall_errors == phone_errors == []

            await ride_while_the_kiosk_is_down(gym, phone, wall)
            await find_both_rides_at_another_station(gym, phone)
            await staff_leave_a_members_bike_alone(gym, wall)
            await kill_a_station(gym, wall)
            await kill_the_station_of_a_member(gym, phone, wall)

            assert await gym.kiosk.stop(signal.SIGTERM) == 0
            assert load_tokens(tmp_path) == tokens
            said = "".join(each.out + each.err for each in (gym.kiosk, *gym.stations.values()))
            for secret in ("Traceback", tokens.wall, tokens.staff, *broker.passwords.values()):
                assert secret not in said


async def join_and_start_on_the_phone(gym, phone, wall):
    await gym.scan(phone, "bike-1")
    await phone.get_by_role("link", name="Join as a new rider").tap()
    await phone.get_by_label("Name").fill(RIDER)
    await phone.get_by_label("FTP").fill("245")
    for label in ("PIN", "PIN again"):
        await phone.get_by_label(label, exact=True).fill(PIN)
    await button(phone, "Join").tap()
    await button(phone, "Start").tap()
    await expect(tile(wall, "bike-1")).to_contain_text(RIDER)
    await expect(wall.get_by_label("Featured match").locator("circle.home")).to_have_count(8)


async def restart_the_broker(gym, staff):
    def clocks():
        return [staff.stations[name]["clock_s"] for name in ("bike-1", "bike-3")]

    await staff.watch(*BIKES)
    await until(lambda: len(staff.pitches) == 2 and min(clocks()) > 0, "both matches")
    before = clocks()
    gym.broker.stop()
    await until(lambda: set(staff.presences().values()) == {"silent"}, "every station to grey out")
    assert staff.gym["broker"]["problem"]
    gym.broker.start()
    started_s = time.monotonic()
    await until(lambda: len(staff.meters) == 3 and len(staff.pitches) == 2, "everything to come back")
    print(f"\nEverything was back {time.monotonic() - started_s:.1f} s after the broker.")
    await until(lambda: all(now > then for now, then in zip(clocks(), before, strict=True)), "the clocks")
    for name in ("bike-1", "bike-3"):
        assert staff.stations[name]["phase"] == "playing"
        assert gym.stations[name].out.count("Started:") == 1
        assert "Paused" not in gym.stations[name].out


async def read_the_ratings_on_both(gym, phone, wall):
    login = gym.broker.address(DISPLAY)
    async with aiomqtt.Client(login.host, login.port, username=DISPLAY, password=login.password) as display:
        await display.subscribe(RATINGS.path("bike-1"))

        async def scores_once(is_wanted):
            async with asyncio.timeout(RATED_LIMIT_S):
                async for message in display.messages:
                    ratings = Ratings.model_validate_json(message.payload)
                    scores = sorted(str(habit.score) for habit in ratings.habits if habit.score is not None)
                    if scores and is_wanted(ratings):
                        return scores
            return None

        await scores_once(lambda _: True)
        await stop_on_the_phone(phone)
        scores = await scores_once(lambda ratings: ratings.final)
    await expect(phone.get_by_label("Ratings")).to_contain_text("final")
    await expect(wall.get_by_label("Last ratings")).to_contain_text(RIDER)
    habits = phone.get_by_label("Ratings").locator("ul:not(.reading-rows) strong")
    assert sorted(await habits.all_inner_texts()) == scores
    assert sorted(await wall.get_by_label("Last ratings").locator("li b").all_inner_texts()) == scores
    await expect(wall.get_by_label("Leaderboard")).to_contain_text(RIDER)


async def stop_on_the_phone(phone):
    await button(phone, "Pause").tap()
    await button(phone, "Stop").tap()
    await expect(button(phone, "Start")).to_be_visible()


async def ride_while_the_kiosk_is_down(gym, phone, wall):
    await button(phone, "Start").tap()
    await button(phone, "Start without saving").tap()
    async with wall_page(gym.url) as page:
        await until(lambda: page.stations["bike-1"]["phase"] == "playing", "the second session")
        await until(lambda: page.stations["bike-1"]["clock_s"] >= 2, "something to store")
    await gym.kiosk.stop(signal.SIGKILL)
    await expect(wall.get_by_role("alert")).to_contain_text("The kiosk is not answering")
    await stop_on_the_phone(phone)
    await gym.start_kiosk()
    async with wall_page(gym.url) as page:
        await until(lambda: [each["sessions"] for each in page.gym["leaderboard"]] == [2], "the hand-over")
    await expect(wall.get_by_role("alert")).to_have_count(0)
    await expect(wall.get_by_label("Leaderboard")).to_contain_text(RIDER)


async def find_both_rides_at_another_station(gym, phone):
    await gym.scan(phone, "bike-2")
    await phone.get_by_role("button", name=RIDER).tap()
    await phone.get_by_label("PIN").fill(PIN)
    await button(phone, "Sign in").tap()
    await phone.get_by_role("link", name="History").tap()
    rides = phone.get_by_label("Rides").get_by_role("listitem")
    await expect(rides).to_contain_text(["bike-1", "bike-1"])
    stored = json.loads(await phone.evaluate("fetch('me/sessions').then((answer) => answer.text())"))
    assert [(each["state"], each["ftp_w"]) for each in stored["sessions"]] == [("finished", 245)] * 2
    assert len({each["id"] for each in stored["sessions"]}) == await rides.count() == 2


async def kill_a_station(gym, wall):
    await expect(tile(wall, "bike-3")).to_have_attribute("data-presence", "live")
    killed_s = time.monotonic()
    await gym.stations["bike-3"].stop(signal.SIGKILL)
    await expect(tile(wall, "bike-3")).to_have_attribute("data-presence", "lost")
    print(f"A killed station was shown lost after {time.monotonic() - killed_s:.1f} s.")
    await expect(tile(wall, "bike-1")).to_have_attribute("data-presence", "live")


async def staff_leave_a_members_bike_alone(gym, wall):
    await expect(tile(wall, "bike-2").locator(".wall-state")).to_have_text("In use")
    async with wall_page(gym.url, load_tokens(gym.folder).staff) as staff:
        assert "in use" in (await staff.order("bike-2", "start"))["error"]


async def kill_the_station_of_a_member(gym, phone, wall):
    await phone.get_by_role("link", name="Back").tap()
    await button(phone, "Start").tap()
    await expect(tile(wall, "bike-2")).to_contain_text(RIDER)
    login = {"username": KIOSK, "password": gym.broker.passwords[KIOSK]}
    async with onlooker(gym.broker.port, "trainer/bike-2/#", **login) as looker:
        await gym.stations["bike-2"].stop(signal.SIGKILL)
        await until(
            lambda: sum(not each.payload for each in looker.messages) == len(PERSONAL), "the clearing"
        )
    await expect(tile(wall, "bike-2")).not_to_contain_text(RIDER)
