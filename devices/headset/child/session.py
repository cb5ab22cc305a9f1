"""One OpenXR session: its life cycle and its frames."""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

import xr

from devices.headset import problems
from devices.headset.child.runtime import Runtime
from devices.headset.child.tracking import STEREO, Tracking
from devices.headset.problems import HeadsetError


@dataclass
class DisplayFrame:
    time: int
    visible: bool
    layers: list[xr.CompositionLayerProjection] = field(default_factory=list)


class XrSession:
    def __init__(self, runtime: Runtime, binding: ctypes.Structure) -> None:
        self._instance = runtime.instance
        try:
            self.handle = xr.create_session(
                runtime.instance, xr.SessionCreateInfo(system_id=runtime.system, next=binding)
            )
        except xr.GraphicsDeviceInvalidError as error:
            raise HeadsetError(problems.WRONG_GPU) from error
        self.tracking = Tracking(self.handle)
        self.running = False
        self.is_taken_off = False
        self._has_been_worn = False

    def handle_events(self) -> None:
        with suppress(xr.EventUnavailable):
            while True:
                self._handle(xr.poll_event(self._instance))

    @contextmanager
    def next_frame(self) -> Iterator[DisplayFrame]:
        """Blocks until the runtime wants a frame, and afterwards submits the layers put in it."""
        timing = xr.wait_frame(self.handle)
        with suppress(xr.FrameDiscarded):
            xr.begin_frame(self.handle)
        frame = DisplayFrame(timing.predicted_display_time, bool(timing.should_render))
        yield frame
        layers = [ctypes.byref(layer) for layer in frame.layers]
        xr.end_frame(self.handle, xr.FrameEndInfo(frame.time, xr.EnvironmentBlendMode.OPAQUE, layers=layers))

    def _handle(self, event: xr.EventDataBuffer) -> None:
        match event.type:
            case xr.StructureType.EVENT_DATA_SESSION_STATE_CHANGED:
                self._enter(_read_as(event, xr.EventDataSessionStateChanged).state)
            case xr.StructureType.EVENT_DATA_REFERENCE_SPACE_CHANGE_PENDING:  # the headset's own recentre
                change = _read_as(event, xr.EventDataReferenceSpaceChangePending)
                if change.reference_space_type == xr.ReferenceSpaceType.LOCAL:
                    self.tracking.recentre(change.change_time)
            case xr.StructureType.EVENT_DATA_USER_PRESENCE_CHANGED_EXT:
                self._sense(bool(_read_as(event, xr.EventDataUserPresenceChangedEXT).is_user_present))
            case xr.StructureType.EVENT_DATA_INSTANCE_LOSS_PENDING:
                raise HeadsetError(problems.RUNTIME_LOST)

    def _sense(self, is_worn: bool) -> None:
        """A headset on a table may keep the focus. A sensor that has never felt a head is not believed."""
        if is_worn and not self._has_been_worn:
            self._has_been_worn = True
            self.tracking.recentre(0)
        self.is_taken_off = self._has_been_worn and not is_worn

    def _enter(self, state: xr.SessionState) -> None:
        match state:
            case xr.SessionState.READY:
                xr.begin_session(self.handle, xr.SessionBeginInfo(STEREO))
                self.running = True
            case xr.SessionState.STOPPING:
                self.running = False
                xr.end_session(self.handle)
            case xr.SessionState.EXITING | xr.SessionState.LOSS_PENDING:
                raise HeadsetError(problems.RUNTIME_LOST)


def _read_as(event: xr.EventDataBuffer, kind: type[ctypes.Structure]) -> Any:
    return kind.from_buffer(event)
