"""The frame loop against Monado, made to do what OpenXR allows and other runtimes are reported to do."""

import ctypes
import threading
import time
from importlib import import_module
from types import SimpleNamespace

import pytest

from devices.headset import problems
from devices.headset.interface import Buzz, Hand, HeadsetState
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
    locate = rig.xr.locate_space

    def in_the_dark(*arguments):
        located = locate(*arguments)
        if is_flagged:
            located.location_flags &= ~rig.xr.SpaceLocationFlags.POSITION_VALID_BIT
        else:
            located.pose.position.x = float("nan")
        return located

    monkeypatch.setattr(rig.xr, "locate_space", in_the_dark)
    assert rig.until(lambda _: True).status == problems.NO_TRACKING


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

    monkeypatch.setattr(xr, "locate_space", refuse)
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
