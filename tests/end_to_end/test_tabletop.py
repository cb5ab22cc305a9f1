"""One saved game, open at once on the table in Monado's headset and on a phone in Chromium."""

import signal

import pytest
from playwright.async_api import expect

from devices.headset.interface import Controller, HeadsetState
from tests.rigs.browser import chromium, new_page
from tests.rigs.daemon import running_daemon, watching
from tests.rigs.monado import monado
from tests.rigs.tabletop import at_pitch, short_game, towards
from trainer.review.library.library import Library

pytest.importorskip("moderngl", reason="needs the headset extra")

from tests.rigs import eyes
from tests.rigs.visit import Visit, visited

pytestmark = [pytest.mark.engine, pytest.mark.slow]

PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
SKY = towards((1, 0, 3))
GRASS = (-40, 31)
LINE = "Keeper, look <b>left</b>"


async def test_a_mark_from_the_headset_and_a_line_from_the_phone_show_on_both_and_are_kept(tmp_path):
    library = Library(tmp_path / "data")
    game_id = library.add(short_game())
    with monado() as runtime:
        runtime.send(HeadsetState())
        env = visited(runtime, tmp_path)
        async with (
            running_daemon("--bike", "none", "--data-dir", tmp_path / "data", env=env) as daemon,
            watching(await daemon.address("MQTT")) as watcher,
            chromium() as browser,
        ):
            visit = Visit(runtime, watcher, tmp_path)
            await watcher.first(
                "status", lambda status: status["state"] == "online" and not status["loading"]
            )
            table = await open_from_the_menu(visit)
            await draw_from_the_keeper(visit, table)

            page, errors = await new_page(browser, **PHONE)
            await page.goto(f"{await daemon.address('Page')}#/games/{game_id}")
            drawn = page.locator("li[data-source=headset]")
            await expect(drawn).to_contain_text("→")
            await page.get_by_role("textbox", name="Note").fill(LINE)
            await expect(page.locator("li[data-source=page]")).to_contain_text(LINE)

            seen = await visit.sees(lambda seen: LINE in seen.scene.table.board.notes, "the phone's line")
            for image in (seen.left, seen.right):
                assert eyes.find_arrow(image[len(image) // 2 :])[0] < 0  # the chalk, in home's half
            await expect(drawn).to_have_count(1)
            assert errors == []
            await page.close()
            assert await daemon.stop(signal.SIGTERM) == 0
        assert runtime.validation_errors() == []

    by_hand, typed = library.notes(game_id)
    [arrow] = by_hand.marks
    assert (by_hand.source, arrow.start.player, typed.source, typed.text) == ("headset", 0, "page", LINE)
    assert (arrow.end.x_m, arrow.end.y_m) == pytest.approx(GRASS, abs=0.1)


async def open_from_the_menu(visit):
    def scene():
        return eyes.newest_sight(visit.folder).scene

    def is_on(label):
        return scene().panel.rows[scene().panel.chosen].label == label

    await visit.menu("Football trainer")
    await visit.tap(lambda: is_on("Saved games"), stick_y=-1)
    await visit.tap(lambda: scene().table or scene().panel.title == "Saved games", trigger=1, aim=SKY)
    await visit.sees(lambda seen: seen.scene.table or len(seen.scene.panel.rows) == 2, "the list")
    await visit.tap(lambda: scene().table, trigger=1, aim=SKY)
    return scene().table


async def draw_from_the_keeper(visit, table):
    """On a stalled machine the headset falls silent, which drops the stroke. A person would draw it again."""
    keeper = table.before.players[0]
    start, end = at_pitch(table, keeper.x_m + 1, keeper.y_m), at_pitch(table, *GRASS)

    async def hold(aim, trigger, until):
        visit.runtime.send(HeadsetState(left=Controller(aim=aim, trigger=trigger)))
        return (await visit.sees(lambda seen: until(seen.scene.table), "the table to follow")).scene.table

    def has_left_the_keeper(shown):
        return shown.cursor and shown.cursor.player is None

    for _ in range(10):
        await hold(start, 0, lambda shown: shown.cursor and shown.cursor.player == 0)
        await visit.hold(Controller(aim=start, trigger=1), frames=4)
        await hold(end, 1, has_left_the_keeper)
        if (await hold(end, 0, lambda shown: not shown.stroke)).marks:
            return
    pytest.fail("nothing was drawn")
