"""Where the head, eyes and hands are, from the recentred forward."""

from dataclasses import dataclass, replace

import numpy as np
import xr

from devices.headset import poses
from devices.headset.interface import Hand, Pose, Ray, Vector
from devices.headset.motion import completed
from devices.headset.poses import Matrix

STEREO = xr.ViewConfigurationType.PRIMARY_STEREO

# Without its flag, a part of a pose must not be read: it may hold anything.
_VALID = xr.SpaceLocationFlags.ORIENTATION_VALID_BIT | xr.SpaceLocationFlags.POSITION_VALID_BIT
_VALID_VIEWS = xr.ViewStateFlags.ORIENTATION_VALID_BIT | xr.ViewStateFlags.POSITION_VALID_BIT
_TRACKED = _VALID | xr.SpaceLocationFlags.ORIENTATION_TRACKED_BIT
_IN_SIGHT = _TRACKED | xr.SpaceLocationFlags.POSITION_TRACKED_BIT  # a hidden controller coasts


@dataclass(frozen=True, slots=True)
class Views:
    """The head and eyes in rider space, and the eyes as the runtime gave them."""

    head: Matrix
    eyes: list[Matrix]
    views: list[xr.View]
    tracked: Pose | None  # if None, the rest is the runtime's guess: good enough to draw from, not to play on


class Tracking:
    def __init__(self, session: xr.Session) -> None:
        self._session = session
        self.room, self._head = (
            xr.create_reference_space(session, xr.ReferenceSpaceCreateInfo(kind))
            for kind in (xr.ReferenceSpaceType.LOCAL, xr.ReferenceSpaceType.VIEW)
        )
        self._room_to_rider = poses.upright(0, 0, 0, 0)
        self._recentre_from: int | None = 0
        self._previous: dict[Hand | None, Pose | None] = {}  # the head is under None

    def recentre(self, from_time: int) -> None:
        """Take forward from the first focused frame at or after this time."""
        self._recentre_from = from_time

    def locate(self, time: int, focused: bool) -> Views | None:
        """None while the runtime has no pose to give."""
        previous = self._previous.pop(None, None)
        located, velocity = xr.locate_space_with_velocity(self._head, self.room, time)
        eyes, views = xr.locate_views(self._session, xr.ViewLocateInfo(STEREO, time, self.room))
        if located.location_flags & _VALID != _VALID or eyes.view_state_flags & _VALID_VIEWS != _VALID_VIEWS:
            return None
        head = _matrix(located.pose)
        if not np.isfinite(head).all():  # it would spoil forward for good
            return None
        tracked = located.location_flags & _TRACKED == _TRACKED
        if focused and tracked and self._recentre_from is not None and time >= self._recentre_from:
            self._room_to_rider = poses.inverse(poses.levelled(head))
            self._recentre_from = previous = None
            self._previous.clear()  # they were measured from somewhere else
        pose = self._previous[None] = (
            completed(self._pose(head, velocity, time), previous) if tracked else None
        )
        return Views(
            self._room_to_rider @ head,
            [self._room_to_rider @ _matrix(view.pose) for view in views],
            list(views),
            pose,
        )

    def ray(self, aim: xr.Space, time: int) -> Ray | None:
        located = xr.locate_space(aim, self.room, time)
        if located.location_flags & _TRACKED != _TRACKED:
            return None
        pose = self._room_to_rider @ _matrix(located.pose)
        return Ray(origin=tuple(pose[:3, 3].tolist()), direction=tuple(pose[:3, 0].tolist()))

    def grip(self, hand: Hand, grip: xr.Space, time: int) -> Pose | None:
        previous = self._previous.pop(hand, None)
        located, velocity = xr.locate_space_with_velocity(grip, self.room, time)
        if located.location_flags & _IN_SIGHT == _IN_SIGHT:
            self._previous[hand] = completed(self._pose(_matrix(located.pose), velocity, time), previous)
        return self._previous.get(hand)

    def _pose(self, in_room: Matrix, velocity: xr.SpaceVelocity, time: int) -> Pose:
        def given(flag: xr.SpaceVelocityFlags, vector: xr.Vector3f) -> Vector | None:
            if not velocity.velocity_flags & flag:
                return None
            turned = self._room_to_rider[:3, :3] @ poses.vector_from_openxr(vector.x, vector.y, vector.z)
            return tuple(turned.tolist())

        return replace(
            poses.from_matrix(self._room_to_rider @ in_room, time / 1e9),
            velocity_mps=given(xr.SpaceVelocityFlags.LINEAR_VALID_BIT, velocity.linear_velocity),
            angular_velocity_radps=given(xr.SpaceVelocityFlags.ANGULAR_VALID_BIT, velocity.angular_velocity),
        )


def _matrix(pose: xr.Posef) -> Matrix:
    turn, place = pose.orientation, pose.position
    return poses.from_openxr((turn.x, turn.y, turn.z, turn.w), (place.x, place.y, place.z))
