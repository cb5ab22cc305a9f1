"""The frame loop against Monado, made to do what OpenXR allows and other runtimes are reported to do."""

import ctypes
import math
import threading
import time
from importlib import import_module
from types import SimpleNamespace

import pytest

from devices.headset import problems
from devices.headset.interface import Buzz, Controller, Hand, HeadsetState, Pose
from devices.headset.problems import HeadsetError
from tests.rigs.blank import BLANK_RENDERER, Blank

pytestmark = pytest.mark.slow

MAX_FRAMES = 200


class Rig:
    """Plays the daemon's part, in the process of the loop itself."""

    def __init__(self, service, runtime):
        self.service, self.xr = service, import_module("xr")
        self.scene, self.recentre, self.events = None, threading.Event(), []
        self.runtime = runtime

    def start(self):
        self.loop = import_module("devices.headset.child.frame_loop").FrameLoop(self, self.runtime, Blank)
        return self.until(lambda report: report.state)

    def report(self, report):
        self.newest = report

    def until(self, condition):
        self.newest, frames = None, iter(range(MAX_FRAMES))

        def is_over():
            assert next(frames, None) is not None, self.newest
            return self.newest and condition(self.newest)

        self.closed = SimpleNamespace(is_set=is_over)
        self.loop.run()
        return self.newest

    def poll(self, is_worn):
        self.announce(self.xr.EventDataUserPresenceChangedEXT(is_user_present=is_worn))

    def announce(self, event):
        self.events.append(buffer := self.xr.EventDataBuffer())
        ctypes.memmove(ctypes.byref(buffer), ctypes.byref(event), ctypes.sizeof(event))


@pytest.fixture
def rig(service, monkeypatch):
    with import_module("devices.headset.child.runtime").open_runtime() as runtime:
        rig = Rig(service, runtime)
        poll = rig.xr.poll_event
        monkeypatch.setattr(rig.xr, "poll_event", lambda it: rig.events.pop(0) if rig.events else poll(it))
        yield rig


def yaw_is(yaw_deg):
    return lambda report: report.state and round(report.state.head_yaw_deg) == yaw_deg


def test_a_headset_that_keeps_the_focus_on_a_table_gets_its_forward_when_worn_and_is_missed_when_not(rig):
    rig.poll(is_worn=False)
    rig.start()
    rig.service.send(HeadsetState(head_yaw_deg=70))
    rig.until(yaw_is(70))
    rig.poll(is_worn=True)
    rig.until(yaw_is(0))
    rig.poll(is_worn=False)
    assert rig.until(lambda report: report.state is None).status == problems.NOT_WORN
    rig.service.send(HeadsetState(head_yaw_deg=90))
    rig.poll(is_worn=True)
    rig.until(yaw_is(20))


@pytest.mark.parametrize("is_flagged", [True, False])
def test_a_head_with_no_position_is_not_played_on(rig, monkeypatch, is_flagged):
    rig.start()
    locate = rig.xr.locate_space_with_velocity

    def in_the_dark(*arguments):
        located, velocity = locate(*arguments)
        if is_flagged:
            located.location_flags &= ~rig.xr.SpaceLocationFlags.POSITION_VALID_BIT
        else:
            located.pose.position.x = float("nan")
        return located, velocity

    monkeypatch.setattr(rig.xr, "locate_space_with_velocity", in_the_dark)
    assert rig.until(lambda _: True).status == problems.NO_TRACKING


def test_a_grip_comes_with_the_runtimes_velocities_in_rider_space(rig):
    rig.service.send(HeadsetState(head_yaw_deg=90))
    rig.start()
    fist = Pose(0, (0.1, 0.5, -0.2), 120, 30, 40, velocity_mps=(1, 6, 2), angular_velocity_radps=(3, 0, 5))
    rig.service.send(HeadsetState(90, right=Controller(grip=fist)), asleep=[Hand.LEFT])
    state = rig.until(
        lambda report: not report.state.left.grip and any(report.state.right.grip.velocity_mps)
    ).state
    grip = state.right.grip
    assert grip.time_s == state.head.time_s < rig.until(lambda _: True).state.head.time_s
    assert grip.position == pytest.approx((0.5, -0.1, -0.2), abs=1e-3)
    assert (grip.yaw_deg, grip.pitch_deg, grip.roll_deg) == pytest.approx((30, 30, 40), abs=0.01)
    assert grip.velocity_mps == pytest.approx((6, -1, 2), abs=1e-3)
    assert grip.angular_velocity_radps == pytest.approx((0, -3, 5), abs=1e-3)


def test_the_heads_velocity_is_worked_out_but_not_across_a_recentring(rig, monkeypatch):
    monkeypatch.setattr("devices.headset.motion.LONGEST_GAP_S", 60)  # however slow this machine is
    heads = [rig.start().state.head]
    rig.service.send(HeadsetState(head=Pose(position=(0, 0, -0.3), yaw_deg=20)))
    rig.until(lambda report: heads.append(report.state.head) or report.state.head_yaw_deg > 10)
    gap_s = heads[-1].time_s - heads[-2].time_s
    assert heads[-1].velocity_mps == pytest.approx((0, 0, -0.3 / gap_s), abs=1e-3)
    assert heads[-1].angular_velocity_radps == pytest.approx((0, 0, math.radians(20) / gap_s), abs=1e-3)
    rig.recentre.set()
    assert rig.until(yaw_is(0)).state.head.velocity_mps is None


@pytest.mark.parametrize("is_flagged", [True, False])
def test_a_hand_that_coasts_or_is_not_finite_has_no_grip(rig, monkeypatch, is_flagged):
    rig.start()
    rig.service.send(HeadsetState())
    rig.until(lambda report: report.state.left.grip)
    locate = rig.xr.locate_space_with_velocity

    def hidden(*arguments):
        located, velocity = locate(*arguments)
        if is_flagged:
            located.location_flags &= ~rig.xr.SpaceLocationFlags.POSITION_TRACKED_BIT
        elif located.pose.position.x < -0.1:
            located.pose.orientation.w = math.nan
        return located, velocity

    monkeypatch.setattr(rig.xr, "locate_space_with_velocity", hidden)
    assert rig.until(lambda _: True).state.left.grip is None


def test_eyes_with_no_position_are_not_played_on(rig, monkeypatch):
    rig.start()
    locate = rig.xr.locate_views

    def in_the_dark(*arguments):
        state, views = locate(*arguments)
        state.view_state_flags &= ~rig.xr.ViewStateFlags.POSITION_VALID_BIT
        return state, views

    monkeypatch.setattr(rig.xr, "locate_views", in_the_dark)
    assert rig.until(lambda _: True).status == problems.NO_TRACKING


def test_no_buzz_reaches_a_session_from_the_moment_it_begins_to_end(rig, monkeypatch):
    rig.start()
    buzzed, ended = [], []
    rig.buzzes = lambda: [Buzz(Hand.LEFT, 1, 0.1)]
    monkeypatch.setattr(rig.xr, "apply_haptic_feedback", lambda *_: buzzed.append(True))
    monkeypatch.setattr(rig.xr, "end_session", lambda _: ended.append(rig.loop.pass_on_buzzes()))
    rig.loop.pass_on_buzzes()
    rig.announce(rig.xr.EventDataSessionStateChanged(state=rig.xr.SessionState.STOPPING))
    assert rig.until(lambda _: ended).status == problems.NO_FOCUS
    assert len(buzzed) == 1


def test_a_runtime_that_refuses_its_own_frame_times_is_lost_and_not_a_crash(service, monkeypatch):
    xr, reports = import_module("xr"), []

    def refuse(*_):
        raise xr.TimeInvalidError

    monkeypatch.setattr(xr, "locate_space_with_velocity", refuse)
    daemon = SimpleNamespace(
        closed=threading.Event(), recentre=threading.Event(), report=reports.append, buzzes=list, close=list
    )
    import_module("devices.headset.child.frame_loop").serve(daemon, BLANK_RENDERER)
    assert reports[-1].status == problems.RUNTIME_LOST


def test_an_opengl_error_that_the_runtime_leaves_is_not_handed_back_to_it(rig, monkeypatch):
    rig.start()
    gl, found = import_module("moderngl").get_context(), []
    end, acquire = rig.xr.end_frame, rig.xr.acquire_swapchain_image
    monkeypatch.setattr(rig.xr, "end_frame", lambda *it: end(*it) or gl.enable_direct(0))
    monkeypatch.setattr(rig.xr, "acquire_swapchain_image", lambda it: found.append(gl.error) or acquire(it))
    rig.until(lambda _: len(found) >= 6)
    assert set(found) == {"GL_NO_ERROR"}


def test_frames_that_are_neither_shown_nor_paced_do_not_spin(rig, monkeypatch):
    rig.start()
    unseen, rests = rig.xr.wait_frame(rig.loop._session.handle), []
    unseen.should_render = False
    monkeypatch.setattr(rig.xr, "wait_frame", lambda _: unseen)
    for call in ("begin_frame", "end_frame"):
        monkeypatch.setattr(rig.xr, call, lambda *_: None)
    monkeypatch.setattr(time, "sleep", rests.append)
    rig.until(lambda _: True)
    assert sum(rests) >= 1 / 72


def test_a_context_on_the_wrong_graphics_card_is_explained(rig, monkeypatch):
    def refuse(*_):
        raise rig.xr.GraphicsDeviceInvalidError

    monkeypatch.setattr(rig.xr, "create_session", refuse)
    with pytest.raises(HeadsetError) as refused:
        rig.start()
    assert refused.value.status == problems.WRONG_GPU
