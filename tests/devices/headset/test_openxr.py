import asyncio
import os
import signal
import sys
from dataclasses import replace
from subprocess import PIPE
from types import SimpleNamespace

import psutil
import pytest

from devices.headset import openxr, problems
from devices.headset.interface import Buzz, Controller, Hand, HeadsetState
from devices.headset.openxr import OpenXrHeadset
from devices.status import DeviceState
from tests.rigs.blank import BLANK_RENDERER
from tests.rigs.headset import running, state_of
from tests.rigs.monado import HAND_AT_M
from tests.rigs.waiting import until
from trainer.headset.renderer import RENDERER

pytestmark = pytest.mark.slow

pytest.importorskip("moderngl", reason="needs the headset extra")

DAEMON = f"""
import asyncio
from devices.headset.openxr import OpenXrHeadset

async def main():
    headset = OpenXrHeadset({BLANK_RENDERER!r})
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


def controls_of(headset):
    state = state_of(headset)
    return state and (replace(state.left, aim=None, grip=None), replace(state.right, aim=None, grip=None))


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
            await until(lambda: controls_of(headset) == (left, right))

        await press(Controller(0.5, -1, 0.25, 0.75), Controller(-0.25, 0.5, 1, 0.125))
        await press(Controller(primary=True), Controller(secondary=True))
        await press(Controller(secondary=True), Controller(stick_click=True))
        await press(Controller(stick_click=True), Controller(primary=True))
        await press(Controller(menu=True), Controller())

        # Forward is still 40 degrees to the left of where the hands point, until it is taken again.
        assert state_of(headset).right.aim.direction == pytest.approx((0.766, -0.643, 0), abs=0.001)
        headset.recentre()
        centred = await until(lambda: (now := state_of(headset)) and abs(now.head_yaw_deg) < 0.01 and now)
        ahead, beside, below = HAND_AT_M
        assert centred.left.aim.origin == pytest.approx((ahead, beside, -below), abs=0.001)
        assert centred.right.aim.origin == pytest.approx((ahead, -beside, -below), abs=0.001)
        assert centred.right.aim.direction == pytest.approx((1, 0, 0), abs=0.001)

        pushed = Controller(stick_y=1)
        runtime.send(HeadsetState(left=pushed, right=pushed), asleep=[Hand.LEFT])
        await until(lambda: controls_of(headset) == (Controller(), pushed))
        await until(lambda: (now := state_of(headset)) and now.left.aim is None and now.right.aim)
        runtime.send(HeadsetState(left=pushed, right=pushed))
        await until(lambda: controls_of(headset) == (pushed, pushed))

        buzzes = [Buzz(Hand.RIGHT, 0.75, 0.12), Buzz(Hand.LEFT, 0.25, 0.05)]
        for buzz in buzzes:
            headset.buzz(buzz)
        await until(lambda: len(runtime.buzzes()) == 2)
        assert runtime.buzzes() == buzzes

    assert headset_processes() == []
    assert state_of(headset) is None
    assert runtime.validation_errors() == []
    assert capfd.readouterr() == ("", "")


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
            await until(lambda: headset.status == problems.FROZEN)
            runtime.send(HeadsetState(head_yaw_deg=25))
        await until(lambda: (now := state_of(headset)) and round(now.head_yaw_deg) == 25)
        assert headset_processes() == [stuck]
        assert runtime.buzzes() == []

        with runtime.frozen(), monkeypatch.context() as patch:
            patch.setattr(openxr, "GIVE_UP_S", 0.5)
            await until(lambda: headset.status == problems.FROZEN and not alive(stuck))
        await until(lambda: state_of(headset))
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
    async with running(RENDERER) as headset:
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
        assert await asyncio.wait_for(daemon.stdout.readline(), 60) == b"connected\n"
        (child,) = headset_processes(daemon.pid)
        assert os.getpgid(child.pid) != daemon.pid
        with runtime.frozen():
            os.killpg(daemon.pid, ending)
            assert await daemon.communicate() == (b"", b"")
            await until(lambda: not alive(child))
    finally:
        if daemon.returncode is None:
            daemon.kill()


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS is refused first")
async def test_without_the_extra_the_fix_is_given_and_nothing_starts(monkeypatch):
    monkeypatch.setitem(sys.modules, "xr", None)
    async with running() as headset:
        await until(lambda: headset.status == problems.EXTRA_MISSING)
        headset.buzz(Buzz(Hand.LEFT, 1, 0.1))
        assert state_of(headset) is None
        assert headset_processes() == []
    assert "uv run --extra headset" in headset.status.fix


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS is refused first")
async def test_restarts_slow_down_to_a_limit(monkeypatch):
    pauses = []

    async def sleep(seconds):
        pauses.append(seconds)
        if len(pauses) == 8:
            raise asyncio.CancelledError

    monkeypatch.setattr(sys, "executable", "/no/such/python")
    monkeypatch.setattr(openxr.asyncio, "sleep", sleep)
    headset = OpenXrHeadset(RENDERER)
    with pytest.raises(asyncio.CancelledError):
        await headset.run()
    assert pauses == [0.5, 1, 2, 4, 8, 16, 30, 30]
    assert "/no/such/python" in headset.status.problem


async def test_macos_is_told_to_play_in_the_browser(monkeypatch):
    monkeypatch.setattr(openxr, "sys", SimpleNamespace(platform="darwin"))
    async with running() as headset:
        await until(lambda: headset.status.state == DeviceState.DOWN)
    assert "macOS" in headset.status.problem
    assert "browser" in headset.status.fix


def test_windows_is_not_refused(monkeypatch):
    monkeypatch.setattr(openxr, "sys", SimpleNamespace(platform="win32"))
    assert openxr.obstacle() is None


async def test_the_daemon_never_imports_the_graphics_libraries():
    check = "import sys, devices.headset.openxr, trainer.headset.renderer; "
    check += "print({'xr', 'moderngl'} & set(sys.modules))"
    python = await asyncio.create_subprocess_exec(sys.executable, "-c", check, stdout=PIPE)
    assert (await python.communicate())[0].strip() == b"set()"
