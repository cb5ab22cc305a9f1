"""What goes wrong with MQTT clients in browsers must not go wrong with the page's link."""

from urllib.parse import urlsplit

import pytest

from tests.rigs.browser import WITHOUT_WEBGL, chromium, new_page
from tests.rigs.scripted_station import scripted_station
from tests.rigs.waiting import until
from trainer.web.gateway import web_gateway

pytestmark = pytest.mark.slow


async def open_tab(browser, url):
    """The tab, and for each WebSocket that it opens, what has come over it."""
    tab, _ = await new_page(browser, viewport={"width": 320, "height": 240})
    sockets = {}

    def note(socket):
        sockets[socket] = []
        socket.on("framereceived", lambda frame: sockets[socket].append(frame))

    tab.on("websocket", note)
    await tab.add_init_script(WITHOUT_WEBGL)
    await tab.goto(url)
    return tab, sockets


def has_status(frames):
    return any('"topic":"status"' in frame for frame in frames)


async def test_two_tabs_keep_their_links_and_a_throttled_one_returns_when_it_is_shown():
    async with scripted_station() as station, chromium() as browser:
        async with web_gateway(station.address, "one", 0) as url:
            tab, sockets = await open_tab(browser, url)
            other, others = await open_tab(browser, url)
            await until(lambda: others and all(len(frames) > 10 for frames in others.values()))
            assert [socket.is_closed() for socket in (*sockets, *others)] == [False, False]
            await other.close()
            await tab.evaluate("() => { window.setTimeout = () => 0; }")  # as throttled as can be
        await until(lambda: all(socket.is_closed() for socket in sockets))
        async with web_gateway(station.address, "one", urlsplit(url).port):
            assert len(sockets) == 1
            await tab.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
            await until(lambda: len(sockets) == 2 and all(map(has_status, sockets.values())))
