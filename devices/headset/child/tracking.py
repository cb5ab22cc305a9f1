"""Where the head, eyes and hands are, from the recentred forward."""

from dataclasses import dataclass

import numpy as np
import xr

from devices.headset import poses
from devices.headset.interface import Ray
from devices.headset.poses import Matrix

STEREO = xr.ViewConfigurationType.PRIMARY_STEREO

# Without its flag, a part of a pose must not be read: it may hold anything.
_VALID = xr.SpaceLocationFlags.ORIENTATION_VALID_BIT | xr.SpaceLocationFlags.POSITION_VALID_BIT
_VALID_VIEWS = xr.ViewStateFlags.ORIENTATION_VALID_BIT | xr.ViewStateFlags.POSITION_VALID_BIT
_TRACKED = _VALID | xr.SpaceLocationFlags.ORIENTATION_TRACKED_BIT


@dataclass(frozen=True, slots=True)
class HeadPose:
    """The head and eyes in rider space, and the eyes as the runtime gave them."""

    head: Matrix
    eyes: list[Matrix]
    views: list[xr.View]
    tracked: bool  # if not, these are the runtime's guess: good enough to draw from, but not to play on


class Tracking:
    def __init__(self, session: xr.Session) -> None:
        self._session = session
        self.room, self._head = (
            xr.create_reference_space(session, xr.ReferenceSpaceCreateInfo(kind))
            for kind in (xr.ReferenceSpaceType.LOCAL, xr.ReferenceSpaceType.VIEW)
        )
        self._room_to_rider = poses.upright(0, 0, 0, 0)
        self._recentre_from: int | None = 0

    def recentre(self, from_time: int) -> None:
        """Take forward from the first focused frame at or after this time."""
        self._recentre_from = from_time

    def locate(self, time: int, focused: bool) -> HeadPose | None:
        """None while the runtime has no pose to give."""
        located = xr.locate_space(self._head, self.room, time)
        eyes, views = xr.locate_views(self._session, xr.ViewLocateInfo(STEREO, time, self.room))
        if located.location_flags & _VALID != _VALID or eyes.view_state_flags & _VALID_VIEWS != _VALID_VIEWS:
            return None
        head = _matrix(located.pose)
        if not np.isfinite(head).all():  # it would spoil forward for good
            return None
        tracked = located.location_flags & _TRACKED == _TRACKED
        if focused and tracked and self._recentre_from is not None and time >= self._recentre_from:
            self._room_to_rider = poses.inverse(poses.levelled(head))
            self._recentre_from = None
        return HeadPose(
            self._room_to_rider @ head,
            [self._room_to_rider @ _matrix(view.pose) for view in views],
            list(views),
            tracked,
        )

    def ray(self, aim: xr.Space, time: int) -> Ray | None:
        located = xr.locate_space(aim, self.room, time)
        if located.location_flags & _TRACKED != _TRACKED:
            return None
        pose = self._room_to_rider @ _matrix(located.pose)
        return Ray(origin=tuple(pose[:3, 3].tolist()), direction=tuple(pose[:3, 0].tolist()))


def _matrix(pose: xr.Posef) -> Matrix:
    turn, place = pose.orientation, pose.position
    return poses.from_openxr((turn.x, turn.y, turn.z, turn.w), (place.x, place.y, place.z))
