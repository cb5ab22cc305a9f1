"""A plan, a season, uploads and the account, through real daemons and Chromium.

Set SCREENSHOTS to a folder to keep a picture of each step, and FULL_LENGTH to ride the plan's own match.
"""

import asyncio
import contextlib
import json
import os
import signal
import sys
from datetime import date, datetime, timedelta
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.rigs.browser import PHONE, chromium, new_page
from tests.rigs.bus import onlooker
from tests.rigs.daemon import TRAINER, running_daemon
from tests.rigs.game_files import random_game
from tests.rigs.history import start, store
from tests.rigs.kiosk import running_kiosk
from tests.rigs.mosquitto import mosquitto
from tests.rigs.planned_station import enrol
from tests.rigs.s3 import KEY_ID, SECRET, s3_server
from tests.rigs.small_text import fits_a_thumb
from tests.rigs.training_logs import API_KEY, CLIENT_ID, CLIENT_SECRET, IntervalsStandIn, StravaStandIn
from tests.rigs.waiting import until
from trainer.history.plans.reasons import WEEKDAYS
from trainer.history.uploads.connections import Connections, Keys
from trainer.review.file.game_file import write_game

pytestmark = [pytest.mark.engine, pytest.mark.slow]

PIN = "2468"
FULL_LENGTH = "FULL_LENGTH" in os.environ
# With nearly all of its time left for questions, the plan's match lasts a minute.
WITH_A_SHORT_MATCH = """
from profiles.training import TRAINING
from trainer.app.cli import main
object.__setattr__(TRAINING.minutes, "question_allowance", 5)
main()
"""
STATION = (TRAINER,) if FULL_LENGTH else (sys.executable, "-c", WITH_A_SHORT_MATCH)
NO_DEVICES = ("--bike", "none", "--headset", "none")


async def look(phone, name):
    if folder := os.environ.get("SCREENSHOTS"):
        await phone.screenshot(path=Path(folder, f"training-{name}.png"), full_page=True)
    await fits_a_thumb(phone)


async def tap(within, name, role="button"):
    await within.get_by_role(role, name=name, exact=True).tap()


async def fill(within, typed):
    for label, value in typed.items():
        await within.get_by_label(label, exact=True).fill(value)


async def sign_in(phone, station, pin=None):
    await phone.goto(f"{await station.address('Page')}#/riders")
    await phone.get_by_role("button", name="Sam").tap()
    if pin:
        await phone.get_by_label("PIN").fill(pin)
        await tap(phone, "Sign in")


@pytest.mark.timeout(900)
async def test_a_member_plans_rides_and_finds_it_all_after_a_restart_at_another_bike(tmp_path):
    def bike(name):
        options = ("--station", name, "--broker", broker.url, "--bike", "sim", "--headset", "none")
        return running_daemon(*options, "--data-dir", tmp_path / name, env=services, program=STATION)

    async with contextlib.AsyncExitStack() as stack:
        keep, broker = stack.enter_async_context, stack.enter_context(mosquitto())
        intervals, strava = await keep(IntervalsStandIn().serving()), await keep(StravaStandIn().serving())
        services = {"TRAINER_INTERVALS_URL": intervals.url, "TRAINER_STRAVA_URL": strava.url}
        mqtt = await keep(onlooker(broker.port, "trainer/#"))
        phone, errors = await new_page(await keep(chromium()), webgl=False, **PHONE)
        daemons = [await keep(running_kiosk(broker.url, tmp_path, env=services)), await keep(bike("bike-1"))]
        await joins_and_makes_a_plan(phone, daemons[1], mqtt)
        await connects(phone, strava)
        table = await rides(phone, mqtt)
        await until(lambda: intervals.activities and strava.activities, "both uploads")
        assert [each for each in errors if "status of 400" not in str(each)] == []
        assert [await each.stop(signal.SIGTERM) for each in reversed(daemons)] == [0, 0]

        daemons += [await keep(running_kiosk(broker.url, tmp_path, env=services)), await keep(bike("bike-2"))]
        await until(lambda: any(each["in_gym"] for each in mqtt.heard("bike-2/next")), "the kiosk")
        await sign_in(phone, daemons[3], PIN)
        await finds_it_all(phone, table)
        for (activity,) in (intervals.activities, strava.activities):
            assert (activity["name"].startswith("Reading test and endurance v "), activity["num_laps"]) == (
                True,
                2,
            )
        seen = "".join(each.out + each.err for each in daemons) + repr(
            [each.payload for each in mqtt.messages]
        )
        assert [key for key in ("Traceback", API_KEY, CLIENT_SECRET, *strava.issued) if key in seen] == []
        assert list(tmp_path.glob("bike-*/services")) == []


async def pedal(mqtt, watts):
    await mqtt.client.publish("trainer/bike-1/simulator", json.dumps({"power_w": watts}), 1)


async def joins_and_makes_a_plan(phone, station, mqtt):
    await until(lambda: any(each["in_gym"] for each in mqtt.heard("bike-1/next")), "the kiosk")
    await pedal(mqtt, 0)
    await phone.goto(f"{await station.address('Page')}#/new-rider")
    await fill(phone, {"Name": "Sam", "PIN": PIN, "PIN again": PIN})
    await tap(phone, "Join")
    await tap(phone, "Training", "link")
    await fill(phone, {"FTP (W)": "180"})
    await phone.get_by_label(WEEKDAYS[date.today().weekday()]).select_option("20 min")
    await look(phone, "1-form")
    await tap(phone, "Make the plan")
    await expect(phone.get_by_label("Weeks").locator("summary")).to_have_count(6)
    await look(phone, "2-plan")


async def connects(phone, strava):
    await tap(phone, "Connect", "link")
    card = phone.get_by_role("region", name="intervals.icu")
    for key, said in (("wrong", "does not accept that API key"), (f" {API_KEY} ", "intervals.icu connected")):
        await fill(card, {"API key": key})
        await tap(card, "Connect")
        await expect(card).to_contain_text(said)
        await look(phone, "3-wrong-key" if key == "wrong" else "3-connect")
    card = phone.get_by_role("region", name="Strava")
    for strava.grants, said in (("read", "was not allowed"), ("read,activity:write", "Strava connected")):
        await fill(card, {"Client ID": CLIENT_ID, "Client secret": CLIENT_SECRET})
        await tap(card, "Connect")
        await expect(phone.get_by_role("main")).to_contain_text(said)
    assert "code" not in phone.url


async def rides(phone, mqtt):
    await tap(phone, "Season", "link")
    yours = phone.get_by_role("row", name="Outriders").get_by_role("cell")
    await expect(yours.nth(1)).to_have_text("0")
    await tap(phone, "Back", "link")
    await expect(phone.get_by_role("region", name="Today")).to_contain_text(
        "Today: Reading test and endurance"
    )
    await expect(phone.get_by_text("Pedal to start")).to_be_visible()
    await look(phone, "4-today")
    await pedal(mqtt, 120)
    await expect(phone.get_by_label("Programme")).to_contain_text("Reading test")
    await until(lambda: (mqtt.heard("bike-1/session")[-1]["ride"] or {}).get("time_s", 0) >= 5, every_s=0.5)
    await tap(phone, "Skip to League match")
    await tap(phone, "Start League match now")
    await expect(phone.get_by_role("region", name="Today")).to_contain_text("Match 2 of 10", timeout=600_000)
    await expect(phone.get_by_role("region", name="Today")).to_contain_text("Today's ride is done")
    await tap(phone.get_by_role("region", name="League"), "Table", "link")
    rows = phone.get_by_label("This season").locator("tbody tr")
    await expect(rows.locator("td:nth-of-type(2)")).to_have_text(["1"] * 6)
    await look(phone, "6-table")
    return await rows.all_inner_texts()


async def finds_it_all(phone, table):
    await expect(phone.get_by_role("region", name="Today")).to_contain_text("Today's ride is done")
    await tap(phone, "Training", "link")
    await expect(phone.locator("li[data-outcome=done]")).to_contain_text("Reading test and endurance")
    await tap(phone, "Season", "link")
    await expect(phone.get_by_label("This season").locator("tbody tr")).to_have_text(
        table, use_inner_text=True
    )
    await tap(phone, "Progress", "link")
    await expect(phone.get_by_role("row", name="5 s")).to_contain_text("120 W")
    await look(phone, "7-progress")
    await tap(phone, "Connect", "link")
    await expect(phone.get_by_text("Last sent")).to_have_count(2)


async def test_a_station_killed_at_each_step_of_an_upload_still_sends_each_ride_once(tmp_path):
    """It is killed once a service has done what it asked, and before the answer goes back."""

    def fault_for(request):
        """The first time that it sends each ride, and the first time that it asks after each upload."""
        is_stale = "uploads" in request.path and strava.access_token == "ended"
        if is_stale or not ("uploads" in request.path or "activities" in request.path):
            return None
        steps.append(step := request.path_qs)
        return kill if steps.count(step) % 2 else None

    async def kill():
        daemon.process.kill()
        await daemon.process.wait()

    async with IntervalsStandIn().serving() as intervals, StravaStandIn().serving() as strava:
        env = {"TRAINER_INTERVALS_URL": intervals.url, "TRAINER_STRAVA_URL": strava.url}
        now, sam, connections = datetime.now().astimezone(), start().identity, Connections(tmp_path)
        rides = [store(tmp_path, at=now - timedelta(hours=back)) for back in (2, 1)]
        connections.connect(sam, "intervals", Keys(secret=API_KEY), 0)
        strava_keys = Keys(client_id=CLIENT_ID, secret=CLIENT_SECRET, code=strava.consent())
        intervals.fault_for = strava.fault_for = fault_for
        steps, kills = [], 0
        for name, log in (("intervals", intervals), ("strava", strava)):
            if log is strava:
                connections.connect(sam, name, strava_keys, 0)

            def is_sent(name=name):
                return len(connections.read(sam, name).sent) == len(rides)

            while not is_sent():
                strava.access_token = (
                    "ended"  # so that each life needs the refresh token that the last stored
                )
                async with running_daemon(*NO_DEVICES, "--data-dir", tmp_path, env=env) as daemon:
                    await until(lambda: daemon.process.returncode is not None or is_sent(), every_s=0.1)
                    kills += daemon.process.returncode is not None
            assert sorted(each["external_id"] for each in log.activities) == sorted(rides)
        print(f"\n{kills} kills, {len(strava.uploads)} uploads to Strava, {len(strava.issued) // 2} tokens.")
        assert kills >= 6


async def test_a_game_and_its_notes_reach_another_station_through_the_account(tmp_path):
    async with contextlib.AsyncExitStack() as stack:
        keep, server = stack.enter_async_context, stack.enter_context(s3_server())
        browser, pages, daemons = await keep(chromium()), [], []
        account = await asyncio.to_thread(server.new_account, "games")
        for name in ("home", "club"):
            enrol(tmp_path / name, None, league=False)
            daemons.append(await keep(running_daemon(*NO_DEVICES, "--data-dir", tmp_path / name)))
            pages.append(phone := (await new_page(browser, webgl=False, **PHONE))[0])
            await sign_in(phone, daemons[-1])
            await tap(phone, "Saved games", "link")
            await tap(phone, "Account", "link")
            card = phone.get_by_role("region", name="Account")
            for secret, said in (("wrong", "refuses that secret"), (SECRET, "up to date")):
                keys = {"Access key ID": KEY_ID, "Secret access key": secret}
                await fill(card, {"Address": f"{account.endpoint}/games"} | keys)
                await tap(card, "Connect")
                await expect(card).to_contain_text(said)
            await phone.evaluate("location.hash = '#/games'")
        home, club = pages

        write_game(file := tmp_path / "derby.ftgame", random_game(name="The derby"))
        await home.locator("input[type=file]").set_input_files(file)
        await expect(club.get_by_text("The derby")).to_be_visible()
        await look(club, "8-games")
        server.stop()
        (game,) = await club.evaluate("fetch('games').then((answer) => answer.json())")
        edit = {"was": None, "now": {"id": "n", "tick": 0, "text": "Written offline"}}
        assert (
            await club.request.patch(
                f"{await daemons[1].address('Page')}games/{game['id']}/notes/n", data=edit
            )
        ).ok
        await expect(club.get_by_role("alert")).to_contain_text("Your games are safe here")
        server.start()
        await expect(home.get_by_label("Saved games")).to_contain_text("1 note")
        await tap(home, "Delete")
        await tap(home, "Delete for good")
        await expect(club.get_by_text("No games yet")).to_be_visible()

        for daemon in daemons:
            assert await daemon.stop(signal.SIGTERM) == 0
            await until(lambda daemon=daemon: not daemon.children_left(), "its workers to end", limit_s=5)
            assert SECRET not in daemon.out + daemon.err
        holders = [each for each in (tmp_path / "home").rglob("*.*") if SECRET.encode() in each.read_bytes()]
        assert [(each.name, each.stat().st_mode & 0o777) for each in holders] == [("account.keys", 0o600)]
