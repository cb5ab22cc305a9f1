"""One page, and what it has been sent so far."""

from collections import deque
from typing import TypeVar

from trainer.web.kiosk.gym import GymSnapshot
from trainer.web.kiosk.messages import Role, WallReply, WallUpdate

HEARTBEAT_S = 0.9
MAX_UNSENT_REPLIES = 64

T = TypeVar("T")


class WallClient:
    """Nothing queues for a slow page: its next update is the difference from the last one that it took."""

    def __init__(self, role: Role) -> None:
        self.role = role
        self.watched: list[str] = []
        self.replies: deque[WallReply] = deque(maxlen=MAX_UNSENT_REPLIES)
        self._sent: GymSnapshot | None = None
        self._sent_at_s = 0.0

    def update(self, snapshot: GymSnapshot, now_s: float) -> WallUpdate | None:
        """None when there is nothing to say yet."""
        shown = snapshot._replace(
            pitches={name: snapshot.pitches[name] for name in self.watched if name in snapshot.pitches},
            offers=snapshot.offers if self.role == "staff" else {},
        )
        is_first = self._sent is None
        sent = self._sent or GymSnapshot(shown.gym, {}, {}, {}, {})
        if not (is_first or self.replies or shown != sent or now_s - self._sent_at_s >= HEARTBEAT_S):
            return None
        update = WallUpdate(
            role=self.role,
            gym=shown.gym if is_first or shown.gym != sent.gym else None,
            stations=_changes(sent.stations, shown.stations),
            meters=_changes(sent.meters, shown.meters),
            pitches=_changes(sent.pitches, shown.pitches),
            offers=_changes(sent.offers, shown.offers),
            replies=list(self.replies),
        )
        self.replies.clear()
        self._sent, self._sent_at_s = shown, now_s
        return update


def _changes(old: dict[str, T], new: dict[str, T]) -> dict[str, T | None]:
    gone: dict[str, T | None] = dict.fromkeys(old.keys() - new.keys())
    return gone | {name: now for name, now in new.items() if (was := old.get(name)) is not now and was != now}
