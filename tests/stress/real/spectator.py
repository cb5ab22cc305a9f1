"""A page that stays open for the whole run, beside the ones that stall."""

import math

import aiohttp


class Spectator:
    def __init__(self, ledger, url):
        self._ledger, self._url = ledger, url
        self.frame_s = -math.inf  # when it last got one

    async def run(self):
        """Ends when the station hangs up."""
        async with aiohttp.ClientSession() as web, web.ws_connect(f"{self._url}ws") as socket:
            async for message in socket:
                if message.data.startswith('{"topic":"frame"'):
                    self.frame_s = self._ledger.now_s
                    self._ledger.seen["frames to a page that stayed open"] += 1
