"""Records what a page sends to its loudspeakers."""

import asyncio
import time

import numpy as np

from tests.rigs.browser import PATIENCE_MS

TAP_THE_SOUND = """
    window.tap = { started: 0, ended: 0 };
    const { connect } = AudioNode.prototype, { start } = AudioBufferSourceNode.prototype;
    AudioNode.prototype.connect = function (next) {
        if (next instanceof AudioDestinationNode)
            tap.output = connect.call(this, new MediaStreamAudioDestinationNode(this.context));
        return connect.call(this, next);
    };
    AudioBufferSourceNode.prototype.start = function () {
        tap.started += !this.loop;
        this.addEventListener("ended", () => tap.ended++);
        start.call(this);
    };
    tap.record = () => {
        tap.recorder = new MediaRecorder(tap.output.stream, { mimeType: "audio/webm;codecs=pcm" });
        tap.recorder.start();
        return tap.started;
    };
    tap.stop = async () => {
        const { data } = await new Promise((resolve) => {
            tap.recorder.ondataavailable = resolve;
            tap.recorder.stop();
        });
        const heard = await new OfflineAudioContext(2, 1, 8000).decodeAudioData(await data.arrayBuffer());
        return [0, 1].map((ear) => [...heard.getChannelData(ear)]);
    };
"""


async def sounds_played(page):
    return await page.evaluate("tap.started")


async def hears(page, send):
    """With a column for each ear. `send` is called until a sound starts, since a late one is dropped."""
    await page.wait_for_function("tap.output && tap.started === tap.ended", polling=50)
    before, deadline_s = await page.evaluate("tap.record()"), time.monotonic() + PATIENCE_MS / 1000
    while await sounds_played(page) == before:
        assert time.monotonic() < deadline_s, "nothing was played"
        send()
        await asyncio.sleep(1)
    await page.wait_for_function("tap.started === tap.ended", polling=50)
    return np.transpose(await page.evaluate("tap.stop()"))
