import asyncio
import os
import signal
import sys
import time
from contextlib import asynccontextmanager
from subprocess import PIPE

import numpy as np
import psutil
import pytest

from devices.headset import openxr, problems
from devices.headset.interface import Buzz, Controller, Hand, HeadsetState
from devices.headset.openxr import OpenXrHeadset
from devices.status import DeviceState
from tests.rigs.monado import monado
from tests.rigs.waiting import until
from trainer.scene import PAINTER

pytest.importorskip("moderngl", reason="needs the headset extra")

from tests.rigs import eyes

DAEMON = f"""
import asyncio
from devices.headset.openxr import OpenXrHeadset

async def main():
    headset = OpenXrHeadset({PAINTER!r})
    running = asyncio.create_task(headset.run())
    while headset.status.state != "connected":
        await asyncio.sleep(0.02)
    print("connected", flush=True)
    await running

try:
    asyncio.run(main())
except KeyboardInterrupt:
    pass
"""


@pytest.fixture
def runtime(monkeypatch):
    with monado() as rig:
        for name, value in rig.env.items():
            monkeypatch.setenv(name, value)
        yield rig


@asynccontextmanager
async def running(painter=PAINTER):
    headset = OpenXrHeadset(painter)
    task = asyncio.create_task(headset.run())
    try:
        yield headset
    finally:
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task


def state_of(headset):
    return headset.state(time.monotonic())


def headset_processes(parent_pid=None):
    children = psutil.Process(parent_pid).children()
    return [child for child in children if alive(child) and "devices.headset.child" in child.cmdline()]


def alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


async def test_head_and_controls_come_in_and_buzzes_go_out(runtime, capfd):
    runtime.send(HeadsetState(head_yaw_deg=40, head_pitch_deg=-20))
    async with running() as headset:
        first = await until(lambda: state_of(headset))
        assert headset.status.state == DeviceState.CONNECTED
        assert (first.head_yaw_deg, first.head_pitch_deg) == pytest.approx((0, -20), abs=0.01)

        runtime.send(HeadsetState(head_yaw_deg=150, head_pitch_deg=15))
        turned = await until(lambda: (now := state_of(headset)) and now.head_pitch_deg > 0 and now)
        assert (turned.head_yaw_deg, turned.head_pitch_deg) == pytest.approx((110, 15), abs=0.01)

        async def press(left, right):
            runtime.send(HeadsetState(left=left, right=right))
            await until(lambda: (now := state_of(headset)) and (now.left, now.right) == (left, right))

        await press(Controller(0.5, -1, 0.25, 0.75), Controller(-0.25, 0.5, 1, 0.125))
        await press(Controller(primary=True), Controller(secondary=True))
        await press(Controller(secondary=True), Controller(stick_click=True))
        await press(Controller(stick_click=True), Controller(primary=True))
        await press(Controller(menu=True), Controller())

        buzzes = [Buzz(Hand.RIGHT, 0.75, 0.12), Buzz(Hand.LEFT, 0.25, 0.05)]
        for buzz in buzzes:
            headset.buzz(buzz)
        await until(lambda: len(runtime.buzzes()) == 2)
        assert runtime.buzzes() == buzzes

    assert headset_processes() == []
    assert state_of(headset) is None
    assert runtime.validation_errors() == []
    assert capfd.readouterr() == ("", "")


async def test_the_eyes_see_the_scene_in_stereo_and_follow_the_head(runtime, monkeypatch, tmp_path, request):
    monkeypatch.setenv("EYES_FOLDER", str(tmp_path))
    monkeypatch.setenv("PYTHONPATH", str(request.config.rootpath))

    def seen(thing, eye="left"):
        image = tmp_path / f"{eye}.npy"
        return eyes.find(np.load(image), thing) if image.exists() else None

    async with running(eyes.RECORDING_PAINTER) as headset:
        ahead, on_the_left = eyes.player(1, "away", 2, 0), eyes.player(2, "home", 0, 4)
        headset.show(eyes.scene(ahead, on_the_left, arrow="left"))  # before there is a child to show it
        await until(lambda: state_of(headset) and seen("away") and seen("away", "right"))
        assert seen("away")[0] > seen("away", "right")[0]
        assert seen("home") is None
        arrow = seen("arrow")
        assert arrow[0] < 0
        assert arrow[1] < 0

        runtime.send(HeadsetState(head_yaw_deg=90))
        await until(lambda: seen("home"))
        assert seen("home")[0] == pytest.approx(0, abs=0.05)
        assert seen("away") is None
        assert seen("arrow") == pytest.approx(arrow, abs=0.01)
    assert runtime.validation_errors() == []


async def test_a_runtime_that_is_absent_killed_or_frozen_is_picked_up_again(
    runtime, monkeypatch, tmp_path, capfd
):
    manifest = tmp_path / "active_runtime.json"
    monkeypatch.setenv("XR_RUNTIME_JSON", str(manifest))
    runtime.kill()
    async with running() as headset:
        await until(lambda: headset.status == problems.NO_RUNTIME)
        waiting = headset_processes()
        manifest.symlink_to(runtime.env["XR_RUNTIME_JSON"])
        await until(lambda: headset.status == problems.SERVICE_DOWN)
        runtime.start()
        await until(lambda: state_of(headset))
        assert headset_processes() == waiting

        runtime.kill()
        await until(lambda: headset.status == problems.RUNTIME_LOST)
        assert state_of(headset) is None
        runtime.start()
        await until(lambda: state_of(headset))

        (stuck,) = headset_processes()
        with runtime.frozen():
            await until(lambda: state_of(headset) is None)
            headset.buzz(Buzz(Hand.LEFT, 1, 0.1))
            await until(lambda: headset.status == problems.FROZEN and not alive(stuck))
        await until(lambda: state_of(headset))
        assert runtime.buzzes() == []
    assert capfd.readouterr() == ("", "")


async def test_focus_lost_to_another_application_comes_back_with_the_same_forward(runtime):
    async with running() as headset:
        await until(lambda: state_of(headset))
        async with running():
            await until(lambda: headset.status == problems.NO_FOCUS)
            assert state_of(headset) is None
            runtime.send(HeadsetState(head_yaw_deg=-30))
        back = await until(lambda: state_of(headset))
        assert back.head_yaw_deg == pytest.approx(-30, abs=0.01)


async def test_a_painter_that_fails_is_named_in_one_line(runtime):
    async with running() as headset:
        headset.show(b"not a frame")
        await until(lambda: headset.status.state == DeviceState.DOWN)
        assert "ValidationError" in headset.status.problem
        assert "\n" not in headset.status.problem
        assert state_of(headset) is None


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
async def test_a_child_stuck_in_the_runtime_ends_with_its_daemon(runtime, ending):
    daemon = await asyncio.create_subprocess_exec(
        sys.executable, "-c", DAEMON, stdout=PIPE, stderr=PIPE, start_new_session=True
    )
    try:
        assert await asyncio.wait_for(daemon.stdout.readline(), 30) == b"connected\n"
        (child,) = headset_processes(daemon.pid)
        assert os.getpgid(child.pid) != daemon.pid
        with runtime.frozen():
            os.killpg(daemon.pid, ending)
            assert await daemon.communicate() == (b"", b"")
            await until(lambda: not alive(child))
    finally:
        if daemon.returncode is None:
            daemon.kill()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems are refused first")
async def test_without_the_extra_the_fix_is_given_and_nothing_starts(monkeypatch):
    monkeypatch.setitem(sys.modules, "xr", None)
    async with running() as headset:
        await until(lambda: headset.status == problems.EXTRA_MISSING)
        headset.buzz(Buzz(Hand.LEFT, 1, 0.1))
        assert state_of(headset) is None
        assert headset_processes() == []


@pytest.mark.skipif(sys.platform != "linux", reason="other systems are refused first")
async def test_restarts_slow_down_to_a_limit(monkeypatch):
    pauses = []

    async def sleep(seconds):
        pauses.append(seconds)
        if len(pauses) == 8:
            raise asyncio.CancelledError

    monkeypatch.setattr(sys, "executable", "/no/such/python")
    monkeypatch.setattr(openxr.asyncio, "sleep", sleep)
    headset = OpenXrHeadset(PAINTER)
    with pytest.raises(asyncio.CancelledError):
        await headset.run()
    assert pauses == [0.5, 1, 2, 4, 8, 16, 30, 30]
    assert "/no/such/python" in headset.status.problem


async def test_the_daemon_never_imports_the_graphics_libraries():
    check = "import sys, devices.headset.openxr, trainer.scene; print({'xr', 'moderngl'} & set(sys.modules))"
    python = await asyncio.create_subprocess_exec(sys.executable, "-c", check, stdout=PIPE)
    assert (await python.communicate())[0].strip() == b"set()"
