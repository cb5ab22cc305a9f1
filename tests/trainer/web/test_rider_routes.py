"""What a phone reads and changes of its rider, with the records at a kiosk."""

import io

import fitdecode
import pytest
from aiohttp import web
from aiohttp.test_utils import TestClient, TestServer

from profiles.settings import Settings
from tests.rigs.gym import Link
from tests.rigs.history import record, steady
from trainer.history.records.client import RecordsClient
from trainer.web.routes import rider_access, rider_routes

PIN = "80417263"


@pytest.fixture
def records(tmp_path):
    records = RecordsClient(Settings(data_dir=tmp_path / "bike"))
    Link(records, "home", tmp_path)
    records.on_kiosk(True)
    return records


@pytest.fixture
async def phone(records):
    app = web.Application()
    rider_routes.add_routes(app, records)
    async with TestClient(TestServer(app)) as client:
        yield client


async def read(phone, path):
    return await (await phone.get(path)).json()


async def test_joining_changing_and_locking(phone, records):
    assert (
        await phone.post("/riders", json={"name": "<i>Sam", "ftp_w": 240, "load_cap_w": 300, "pin": "1234"})
    ).ok
    assert (await phone.get("/me")).status == 409
    records.pass_to(records.admit("<i>Sam", "1234"))
    changed = await phone.patch(
        "/me", json={"pin": PIN, "current_pin": "1234", "private": True, "load_cap_w": None}
    )
    assert PIN not in await changed.text()
    me = await read(phone, "/me")
    assert (me["ftp_w"], me["load_cap_w"], me["locked"], me["private"]) == (240, None, True, True)
    assert await read(phone, "/riders") == [{"name": "<i>Sam", "locked": True}]
    for wrong in (
        {"pin": int(PIN)},
        {"pin": PIN + "x", "current_pin": PIN},
        {"ftp_w": 5},
        {"name": "Jo"},
        [PIN],
    ):
        refused = await phone.patch("/me", json=wrong)
        assert (refused.status, PIN in await refused.text()) == (400, False)
    assert await read(phone, "/me") == me


async def test_history_is_only_the_seated_riders(phone, records, tmp_path):
    own, other = record(tmp_path, steady(1001)), record(tmp_path, rider="Jo")
    for path in ("/me/sessions", "/me/trends", "/me/trends/ratings", f"/me/sessions/{own}/fit"):
        assert (await phone.get(path)).status == 409
    records.pass_to(records.admit("Sam", None))
    (session,) = (await read(phone, "/me/sessions?rider=Jo"))["sessions"]
    assert (session["id"], session["summary"]["ride_s"], session["settings"]["seed"]) == (own, 1001, 7)
    (group,) = (await read(phone, "/me/trends"))["groups"]
    (point,) = (await read(phone, f"/me/trends/ratings?group={group['key']}"))["points"]
    assert (point["sessions"], point["values"]["scan_rate"]["value"]) == (1, 0.33)
    assert (await phone.get(f"/me/trends/ratings?group={'x' * 300}")).status == 400
    assert await read(phone, f"/me/sessions/{other}/fit") == {"error": "You have no such session."}
    assert (await phone.get("/me/sessions?skip=-1")).status == 400
    fit = fitdecode.FitReader(io.BytesIO(await (await phone.get(f"/me/sessions/{own}/fit")).read()))
    assert sum(getattr(frame, "name", "") == "record" and hasattr(frame, "fields") for frame in fit) == 1001


async def test_an_absent_kiosk_and_a_flood_are_each_told_as_such(phone, records):
    records.on_kiosk(False)
    assert (await phone.get("/riders")).status == 503
    statuses = [
        (await phone.post("/riders", json={})).status for _ in range(2 * rider_access.CHANGES_AT_ONCE)
    ]
    assert (statuses[0], statuses[-1]) == (400, 429)
