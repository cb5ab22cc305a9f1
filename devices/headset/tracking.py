"""Where the head and eyes are, from the recentred forward."""

from dataclasses import dataclass

import xr

from devices.headset import poses
from devices.headset.poses import Matrix

STEREO = xr.ViewConfigurationType.PRIMARY_STEREO


@dataclass(frozen=True, slots=True)
class Sighting:
    """The head and eyes in rider space, and the eyes as the runtime gave them."""

    head: Matrix
    eyes: list[Matrix]
    views: list[xr.View]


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

    def locate(self, time: int, focused: bool) -> Sighting | None:
        """None while tracking is lost."""
        located = xr.locate_space(self._head, self.room, time)
        eyes, views = xr.locate_views(self._session, xr.ViewLocateInfo(STEREO, time, self.room))
        if not (
            located.location_flags & xr.SpaceLocationFlags.ORIENTATION_VALID_BIT
            and eyes.view_state_flags & xr.ViewStateFlags.ORIENTATION_VALID_BIT
        ):
            return None
        head = _matrix(located.pose)
        if focused and self._recentre_from is not None and time >= self._recentre_from:
            self._room_to_rider = poses.inverse(poses.levelled(head))
            self._recentre_from = None
        return Sighting(
            self._room_to_rider @ head,
            [self._room_to_rider @ _matrix(view.pose) for view in views],
            list(views),
        )


def _matrix(pose: xr.Posef) -> Matrix:
    turn, place = pose.orientation, pose.position
    return poses.from_openxr((turn.x, turn.y, turn.z, turn.w), (place.x, place.y, place.z))
