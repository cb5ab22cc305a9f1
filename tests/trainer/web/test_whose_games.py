"""Who sees which saved game, on a real station's routes and in its headset, with no broker to tell them."""

import asyncio
import contextlib

import pytest
from aiohttp import web
from aiohttp.test_utils import TestClient, TestServer

from profiles.settings import Settings
from sim.codes import DT
from tests.rigs.game_files import note, random_game
from tests.rigs.gym import Link
from tests.rigs.menu import REST, MenuDriver
from tests.rigs.station import HeldHeadset, StationRig
from tests.rigs.tabletop import TableDriver, short_game
from tests.rigs.waiting import until
from trainer.headset.menu.menu import WHISTLE_S
from trainer.history.database.database import open_database
from trainer.history.database.privacy import hash_pin, set_pin
from trainer.history.records.client import RecordsClient
from trainer.history.records.requests import Join, Joining, RiderResponse
from trainer.review.file.game_file import decode, encode
from trainer.review.library.library import Library
from trainer.review.library.visibility import GYM_GUEST_WARNING, HOME_GUEST_WARNING
from trainer.web.routes import rider_routes
from trainer.web.routes.game_access import GameAccess
from trainer.web.routes.games import Games

pytestmark = [pytest.mark.engine, pytest.mark.timeout(120)]

PHONE, SCREEN = {"Host": "station.example"}, {}
PIN = "80417263"
BOTH_PLACES = pytest.mark.parametrize("in_gym", [False, True], ids=["home", "gym"])


def add(folder, name):
    RecordsClient(Settings(data_dir=folder)).ask(Join(joining=Joining(name=name)), RiderResponse)


class Place:
    def __init__(self, folder, in_gym, has_headset=True, **settings):
        headset = HeldHeadset(REST) if has_headset else None
        broker = {"broker": "mqtt://127.0.0.1:1"} if in_gym else {}
        self.rig = StationRig(headset=headset, data_dir=folder / "station", **broker, **settings)
        if in_gym:
            Link(self.rig.records, "one", folder / "kiosk")
            self.rig.records.on_kiosk(True)
        self.menu = headset and MenuDriver(self.rig, headset)
        self.library = Library(folder / "station")
        self.app = web.Application()
        Games(GameAccess(folder / "station", self.rig.records)).add_to(self.app)
        rider_routes.add_routes(self.app, self.rig.records)
        self.http = TestClient(TestServer(self.app))

    def do(self, action, **fields):
        reply = self.rig.command(action, **fields)
        assert reply.ok, reply.error
        return reply

    def ride_and_save(self, name, **choices):
        self.do("start", **choices)
        self.do("stop")
        return self.do("save", name=name).game

    async def get(self, path, device):
        response = await self.http.get(path, headers=device)
        assert response.ok, await response.text()
        return await response.json()

    async def names(self, device):
        return {game["about"]["name"] for game in await self.get("/games", device)}

    async def on_the_screen_and_in_the_headset(self):
        self.rig.play(WHISTLE_S + DT)
        self.menu.press("Saved games")
        self.rig.play(2 * DT)
        listed = {row.label for row in self.menu.panel.rows} - {"Back"}
        self.menu.press("Back")
        assert listed == await self.names(SCREEN)
        return listed


@pytest.fixture
def place(tmp_path):
    for folder in ("station", "kiosk"):
        for name in ("Sam", "Kim"):
            add(tmp_path / folder, name)

    @contextlib.asynccontextmanager
    async def running(in_gym=False, **settings):
        at = Place(tmp_path, in_gym, **settings)
        async with at.http:
            yield at
        at.rig.close()

    return running


@BOTH_PLACES
async def test_a_riders_game_is_theirs_alone_on_every_route_and_after_a_restart(place, in_gym):
    async with place(in_gym) as at:
        at.do("sign_in", rider="Sam")
        sams = at.ride_and_save("Sam's")
        at.library.path(at.ride_and_save("Torn")).write_bytes(b"PK")
        assert len(await at.get("/unreadable-games", PHONE)) == 1
    async with place(in_gym) as at:
        routes = [(route.method, route.resource.canonical) for route in at.app.router.routes()]
        for rider in ("guest", "Kim"):
            at.do("sign_in", rider=rider)
            assert await at.on_the_screen_and_in_the_headset() == await at.names(PHONE) == set()
            for device in (PHONE, SCREEN):
                assert await at.get("/unreadable-games", device) == []
                for method, path in (route for route in routes if "{game}" in route[1]):
                    answer = await at.http.request(
                        method, path.format(game=sams, note=1, player=1), headers=device
                    )
                    assert answer.status == 404, (method, path)
        at.do("sign_in", rider="Sam")
        assert await at.on_the_screen_and_in_the_headset() == await at.names(PHONE) == {"Sam's"}
        assert (await at.http.get(f"/games/{sams}/file")).headers["Cache-Control"] == "no-store"


@BOTH_PLACES
async def test_a_ride_in_a_riders_name_is_theirs_though_they_did_not_sign_in(place, in_gym):
    async with place(in_gym) as at:
        at.ride_and_save("Sam's", rider="Sam")
        assert await at.names(PHONE) == await at.names(SCREEN) == {"Sam's"}
    async with place(in_gym) as at:
        assert await at.on_the_screen_and_in_the_headset() == set()
        at.do("sign_in", rider="Sam")
        assert await at.names(PHONE) == {"Sam's"}
    async with place(in_gym, rider="Sam") as at:
        assert await at.on_the_screen_and_in_the_headset() == (set() if in_gym else {"Sam's"})
        assert await at.names(PHONE) == set()
        at.do("sign_in", rider="Kim")
        assert await at.on_the_screen_and_in_the_headset() == set()


async def test_a_homes_own_screen_has_its_riders_games_before_they_ride_and_until_they_are_locked(place):
    async with place() as at:
        at.ride_and_save("Sam's", rider="Sam")
    async with place(rider="Sam", has_headset=False) as at:
        at.rig.play(1)
        assert await at.names(SCREEN) == {"Sam's"}
        with open_database(at.library.folder.parent) as database:
            set_pin(database, "Sam", hash_pin(PIN))
        for _ in range(3):
            at.rig.now_s += 5
            at.rig.play(3 * DT)
        assert await at.names(SCREEN) == set()


async def test_at_home_the_headset_lists_the_games_of_the_rider_in_its_menu(place):
    async with place() as at:
        at.ride_and_save("Sam's", rider="Sam")
    async with place() as at:
        at.do("choose", rider="Sam")
        at.menu.press("Saved games")
        assert {row.label for row in at.menu.panel.rows} == {"Sam's", "Back"}


@BOTH_PLACES
async def test_a_guest_is_warned_and_their_game_outlasts_them_only_on_a_homes_own_screen(place, in_gym):
    async with place(in_gym) as at:
        at.ride_and_save("Guest's")
        warnings = [(await at.get("/games", device))[0]["warning"] for device in (PHONE, SCREEN)]
        assert warnings == ([GYM_GUEST_WARNING] * 2 if in_gym else [HOME_GUEST_WARNING, None])
        at.rig.play(WHISTLE_S + DT)
        at.menu.go_to("Saved. Watch it on the table")
        assert (GYM_GUEST_WARNING in at.menu.panel.text) is in_gym
        at.do("sign_out")
        assert await at.names(PHONE) == set()
        assert await at.on_the_screen_and_in_the_headset() == (set() if in_gym else {"Guest's"})


@BOTH_PLACES
async def test_a_guests_games_go_with_them_when_they_join(place, in_gym):
    async with place(in_gym) as at:
        at.ride_and_save("Mine")
        assert (await at.http.post("/riders", json={"name": "Jo", "pin": PIN}, headers=PHONE)).ok
    async with place(in_gym) as at:
        assert await at.names(SCREEN) == set()
        at.do("sign_in", rider="Jo", pin=PIN)
        [game] = await at.get("/games", PHONE)
        assert (game["about"]["name"], game["warning"]) == ("Mine", None)


async def test_an_upload_stays_its_senders_and_is_not_answered_once_they_have_left(place):
    content, has_left = encode(random_game(frames=2, name="Sam's")), asyncio.Event()

    async def slowly():
        yield content[:100]
        await has_left.wait()
        yield content[100:]

    async with place() as at:
        at.do("sign_in", rider="Sam")
        uses = at.rig.records.uses
        sending = asyncio.ensure_future(at.http.post("/games/upload", data=slowly()))
        await until(lambda: at.rig.records.uses > uses)
        at.do("sign_in", rider="Kim")
        has_left.set()
        assert ((await sending).status, await at.names(SCREEN)) == (409, set())
        at.do("sign_in", rider="Sam")
        assert await at.names(PHONE) == {"Sam's"}


@pytest.mark.parametrize(
    ("in_gym", "rider", "device"),
    [(False, "Sam", PHONE), (False, "guest", PHONE), (False, "Sam", SCREEN), (True, "guest", SCREEN)],
)
async def test_whoever_writes_on_a_stations_game_gets_a_copy_under_the_same_id(place, in_gym, rider, device):
    async with place(in_gym) as at:
        clip = at.library.add(random_game(frames=2, name="Clip"))
        path, before = f"/games/{clip}", at.library.path(clip).read_bytes()
        at.do("sign_in", rider=rider)
        author = (await at.get(path, device))["author"]
        for note_id in "ab":
            swap = {"was": None, "now": note(note_id).model_dump()}
            assert (
                await at.http.patch(f"{path}/notes/{note_id}?author={author}", json=swap, headers=device)
            ).ok
        assert (await at.http.patch(path, json={"name": "Mine"}, headers=device)).ok
        [game] = await at.get("/games", device)
        assert (game["id"], game["about"]["name"], game["notes"], game["is_copy"]) == (clip, "Mine", 2, True)
        assert len(decode(await (await at.http.get(f"{path}/file", headers=device)).read()).notes) == 2

        at.do("sign_in", rider="Kim")
        assert (await at.get(f"{path}/notes", device), await at.names(PHONE)) == ([], {"Clip"})
        assert (
            await at.http.patch(f"{path}/notes/b?author={author}", json=swap, headers=device)
        ).status == 409
        assert (await at.http.delete(path, headers=PHONE)).status == 403
        assert (at.library.path(clip).read_bytes(), len(at.library.list())) == (before, 2)


@pytest.mark.slow
async def test_a_phone_tours_a_stations_game_and_deleting_the_copy_gives_back_the_original(place):
    async with place() as at:
        clip = at.library.add(short_game())
        at.do("sign_in", rider="Sam")
        tour = await at.http.post(f"/games/{clip}/tour", json={"player": 5}, headers=PHONE)
        assert await at.get(f"/games/{clip}/notes", PHONE) == await tour.json() != []
        assert (await at.http.delete(f"/games/{clip}", headers=PHONE)).ok
        assert await at.get(f"/games/{clip}/notes", PHONE) == []


def test_the_table_closes_at_a_sign_out_and_marks_on_a_stations_game_go_with_their_rider(tmp_path):
    add(tmp_path, "Sam")
    at = TableDriver(tmp_path)

    def open_as(rider):
        at.rig.command("sign_in", rider=rider)
        assert at.table is None
        at.rig.play(2 * DT)
        at.open()

    open_as("Sam")
    bare = at.table.model_dump()
    at.rig.disk.is_stuck = True
    at.draw((-48, 30), (-40, 31))
    at.rig.command("sign_out")
    assert at.table is None
    at.rig.disk.is_stuck = False
    at.rig.disk.catch_up()
    open_as("guest")
    assert (at.marks, at.table.marks) == ([], bare["marks"])
    open_as("Sam")
    assert at.table.marks != bare["marks"]
