"""`trainer run --lan`, in a network namespace of the test's own.

It prints each link's delay and frame rate (pytest -s), and asserts neither.
"""

import asyncio
import contextlib
import signal
import statistics
import time
from dataclasses import replace
from urllib.parse import urlsplit

import pytest
from playwright.async_api import Error, expect
from typer.testing import CliRunner

from tests.rigs.browser import PHONE, REFUSING_SOCKETS, chromium, middle_of, new_page
from tests.rigs.daemon import running_daemon, watching
from tests.rigs.network import STATION_ADDRESS, device, private_network, trusting
from tests.rigs.real_play import board_game, pass_to_8
from tests.rigs.waiting import until
from trainer.app.cli import app
from trainer.review.file.game_file import encode

pytestmark = [pytest.mark.engine, pytest.mark.slow]

PRESSES = 30
CLIP = "A pass to the 8"
NOTE_THE_LINK = """
    window.noted = { touched: [], frames: [] };
    addEventListener("pointerdown", () => noted.touched.push(Date.now()), true);
    const parse = JSON.parse;
    JSON.parse = (text) => {
        if (text.startsWith?.('{"topic":"frame"')) noted.frames.push(Date.now());
        return parse(text);
    };
"""


async def test_the_page_faces_the_network_but_the_broker_does_not_and_no_line_holds_the_token(tmp_path):
    with private_network(STATION_ADDRESS):
        options = "--lan", "--bike", "none", "--headset", "none", "--data-dir", tmp_path
        async with running_daemon(*options) as daemon, contextlib.AsyncExitStack() as stack:
            page, phone, broker = [await daemon.address(name) for name in ("Page", "Phone", "MQTT")]
            http = await stack.enter_async_context(device(ssl=trusting(tmp_path)))
            assert (urlsplit(page).scheme, urlsplit(phone).scheme) == ("http", "https")
            [join_link] = (await (await http.get(f"{page}invitations")).json())["invitations"]
            address, token = join_link["link"].split("#join=")
            assert (address, urlsplit(phone).hostname) == (phone, STATION_ADDRESS)
            joined = await http.post(f"{phone}join", headers={"Authorization": f"Bearer {token}"})
            assert joined.status == 204
            with pytest.raises(ConnectionRefusedError):
                await asyncio.open_connection(STATION_ADDRESS, urlsplit(broker).port)
            assert await daemon.stop(signal.SIGINT) == 0
            assert token not in daemon.out + daemon.err


async def tap(phone, name, role="button"):
    await phone.get_by_role(role, name=name, exact=True).tap()


async def goes_past_the_warning(phone, link):
    with pytest.raises(Error, match="ERR_CERT_AUTHORITY_INVALID"):
        await phone.goto(link.replace("https:", "http:"))
    await phone.locator("#details-button").click()
    await phone.locator("#proceed-link").click()
    await expect(phone.get_by_role("heading", name="Who is riding?")).to_be_visible()
    assert phone.url.startswith(f"https://{STATION_ADDRESS}:")
    assert await phone.evaluate("isSecureContext")


async def joins(phone, name):
    await tap(phone, "Join as a new rider", "link")
    for label, value in {"Name": name, "PIN": "2468", "PIN again": "2468"}.items():
        await phone.get_by_label(label, exact=True).fill(value)
    await tap(phone, "Join")
    await expect(phone.get_by_role("navigation", name="Rider")).to_contain_text(name)


async def rides(phone, watcher, name):
    await tap(phone, "Start")
    await watcher.next(
        "session", lambda each: each["phase"] == "playing" and each["settings"]["rider"] == name
    )
    fingers = await phone.context.new_cdp_session(phone)
    button = await middle_of(phone.get_by_role("button", name="Sprint"))
    await phone.evaluate("noted.touched = []; noted.frames = []")
    arrived_ms = []
    for _ in range(PRESSES):
        seen = len(watcher.seen["input"])
        await fingers.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [button]})
        await until(
            lambda seen=seen: any(each["sprint"] for each in watcher.seen["input"][seen:]), "a sprint"
        )
        first = seen + [each["sprint"] for each in watcher.seen["input"][seen:]].index(True)
        arrived_ms.append(1000 * (watcher.arrived_s["input"][first] + time.time() - time.monotonic()))
        await fingers.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        await watcher.next("input", lambda controls: not controls["sprint"])
    noted = await phone.evaluate("noted")
    delays = [arrived - touched for arrived, touched in zip(arrived_ms, noted["touched"], strict=True)]
    rate = 1000 * (len(noted["frames"]) - 1) / (noted["frames"][-1] - noted["frames"][0])
    print(f"\n{name}: {rate:.1f} frames a second.")
    print(f"From a touch to the broker: median {statistics.median(delays):.0f} ms, most {max(delays):.0f}.")
    await tap(phone, "Pause")
    await tap(phone, "Stop")


async def reviews_the_ride(phone):
    await tap(phone, "Save this game")
    await tap(phone, "✓ Saved. Review it", "link")
    await tap(phone, "Play")
    await expect(phone.get_by_role("timer")).not_to_have_text("00:00.0")


async def takes_a_tour(phone):
    await phone.evaluate("location.hash = '#/games'")
    await phone.get_by_role("link", name=CLIP).tap()
    await phone.get_by_label("Whose tour").select_option(label="Home 8")
    await tap(phone, "Build the tour")
    await expect(phone.locator(".tour-stop")).to_contain_text("your right shoulder")
    await tap(phone, "Next stop")
    await expect(phone.locator(".tour-stop")).to_contain_text("You receive")
    await phone.evaluate("location.hash = '#/'")


async def test_a_phone_joins_rides_reviews_tours_and_signs_out_with_a_socket_and_without(tmp_path):
    clip = board_game(*pass_to_8((4, 3)), seconds=7)
    (file := tmp_path / "clip.ftgame").write_bytes(
        encode(replace(clip, about=clip.about.model_copy(update={"name": CLIP})))
    )
    assert CliRunner().invoke(app, ["review", "add", str(file), "--data-dir", str(tmp_path)]).exit_code == 0
    options = ("--lan", "--bike", "sim", "--headset", "none", "--no-questions", "--data-dir", tmp_path)
    with private_network(STATION_ADDRESS):
        async with (
            running_daemon(*options) as daemon,
            watching(await daemon.address("MQTT")) as watcher,
            chromium() as browser,
            device() as screen,
        ):
            await watcher.first("status", lambda status: status["offer"]["modes"] and not status["loading"])
            for name, refusal in (("By socket", ""), ("By requests", REFUSING_SOCKETS)):
                phone, errors = await new_page(browser, ignore_https_errors=False, **PHONE)
                await phone.add_init_script(NOTE_THE_LINK + refusal)
                asked = []
                phone.on("request", lambda request, asked=asked: asked.append(request.url))
                joining = await (await screen.get(f"{await daemon.address('Page')}invitations")).json()
                await goes_past_the_warning(phone, joining["invitations"][0]["link"])
                await joins(phone, name)
                await rides(phone, watcher, name)
                await reviews_the_ride(phone)
                await takes_a_tour(phone)
                await tap(phone, "Sign out")
                await expect(phone.get_by_role("heading", name="Scan the code again")).to_be_visible()
                assert name not in await phone.locator("body").text_content()
                assert any("/link/" in url for url in asked) == bool(refusal)
                assert sum(url.startswith("http:") for url in asked) == 1
                assert [each for each in errors if "Failed to load resource" not in str(each)] == []
                await phone.close()
            assert await daemon.stop(signal.SIGINT) == 0
            assert "Traceback" not in daemon.err
