"""A joined phone tours and notes a clip imported by command, in a network namespace of the test's own."""

import subprocess

import pytest
from playwright.async_api import expect

from tests.rigs.browser import PHONE, chromium, new_page
from tests.rigs.daemon import TRAINER, running_daemon, watching
from tests.rigs.network import STATION_ADDRESS, private_network
from tests.rigs.real_play import pass_to_8, whiteboard
from trainer.realism.tracking.raw_tracks import write_recording
from trainer.review.library.library import Library

pytestmark = [pytest.mark.engine, pytest.mark.slow]


@pytest.fixture
def imported(tmp_path):
    write_recording(whiteboard(*pass_to_8((4, 3))), clip := tmp_path / "move.csv")
    subprocess.run([TRAINER, "review", "import", clip, "--data-dir", tmp_path], check=True)
    return Library(tmp_path).list()[0].id


async def test_a_phone_tours_and_notes_an_imported_clip_for_itself_alone(tmp_path, imported):
    options = "--bike", "sim", "--headset", "none", "--lan", "--data-dir", tmp_path
    with private_network(STATION_ADDRESS):
        async with (
            running_daemon(*options) as daemon,
            watching(await daemon.address("MQTT")) as station,
            chromium() as browser,
        ):
            own = await daemon.address("Page")
            phone, _ = await new_page(browser, webgl=False, ignore_https_errors=True, **PHONE)
            line, notes = phone.get_by_role("textbox", name="Note"), phone.get_by_role("region", name="Notes")

            async def open_as_a_guest():
                [join_link] = (await (await phone.request.get(f"{own}invitations")).json())["invitations"]
                await phone.goto("about:blank")
                await phone.goto(join_link["link"])
                await phone.get_by_role("button", name="guest").tap()
                await expect(phone.get_by_role("button", name="Sign out")).to_be_visible()
                await phone.goto(f"{join_link['link'].partition('#')[0]}#/games/{imported}")

            await open_as_a_guest()
            await line.fill("Mine alone")
            await expect(notes.get_by_role("heading")).to_have_text("Notes saved")
            await phone.get_by_label("Whose tour").select_option(label="Home 8")
            await phone.get_by_role("button", name="Build the tour").tap()
            await expect(phone.locator(".tour-stop")).to_contain_text("your right shoulder")

            await phone.route("**/notes/*", lambda write: write.abort())
            await line.fill("Never sent")
            await expect(notes).to_contain_text("not saved")
            assert (await station.command("sign_out"))["ok"]
            await expect(phone.get_by_role("region", name="Unsent notes")).to_be_visible()
            assert "Never sent" not in await phone.content()
            await phone.unroute("**/notes/*")

            await open_as_a_guest()
            await expect(notes).to_contain_text("None yet")
            await expect(phone.get_by_label("Whose tour")).to_have_value("")
    library = Library(tmp_path)
    assert library.notes(imported) == ()
    assert "Never sent" not in [note.text for game in library.list() for note in library.notes(game.id)]
