"""What the kiosk knows of one station."""

import math

from pydantic import ValidationError

from trainer.bus.messages import Ratings, SessionMessage, Status
from trainer.bus.topics import FRAME, TELEMETRY, M, Topic
from trainer.web.kiosk import summaries
from trainer.web.kiosk.messages import Presence, WallMeters, WallPitch, WallRatings, WallStation

SILENT_AFTER_S = 4.0

_UNANNOUNCED = Status(state="online")
_UNKNOWN = SessionMessage(id=None, phase="idle", mode=None)


def parsed(topic: Topic[M], payload: bytes) -> M | None:
    try:
        return topic.model.model_validate_json(payload)
    except ValidationError:
        return None


def _is_measured(ratings: Ratings) -> bool:
    scores = (ratings.reading.picture.score, ratings.reading.choice.score)
    return any(score is not None for score in (*scores, *(habit.score for habit in ratings.habits)))


class StationState:
    """Streams wait unread in a slot, so that only the newest of each costs anything."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.seen_at_s = -math.inf  # a retained message is no sign of life
        self.telemetry_slot: bytes | None = None
        self.frame_slot: bytes | None = None
        self.meters: WallMeters | None = None
        self.pitch: WallPitch | None = None
        self.last_ratings: WallRatings | None = None
        self.rated_at_s = -math.inf
        self.offer = _UNANNOUNCED.offer
        self._status = _UNANNOUNCED
        self._session = _UNKNOWN
        self._ratings: Ratings | None = None
        self.card = self._new_card("silent")

    @property
    def is_live(self) -> bool:
        return self.card.presence == "live"

    @property
    def is_listed(self) -> bool:
        """A retained session with no status is what a removed station leaves behind."""
        return self._status is not _UNANNOUNCED or self.seen_at_s > -math.inf

    @property
    def is_on_show(self) -> bool:
        """Only the session says whether its rider minds, so nothing shows before it."""
        return self.is_live and self._session is not _UNKNOWN and not self._session.private

    @property
    def has_match(self) -> bool:
        return self.is_on_show and self._session.phase != "idle"

    def on_status(self, status: Status) -> None:
        self._status, self.offer = status, summaries.staff_offer(status.offer)
        if status.state != "online":  # whoever has it when it is back may be someone else
            self.forget_rider()
        self.card = self._new_card(self.card.presence)

    def forget_rider(self) -> None:
        self._session, self._ratings, self.last_ratings = _UNKNOWN, None, None

    def on_session(self, session: SessionMessage | None, now_s: float) -> None:
        """None when it has been cleared."""
        session = session or _UNKNOWN
        if session.id != self._session.id:
            self.pitch = self.frame_slot = None
        self._session = session
        self.card = self._new_card(self.card.presence)
        self._note_ratings(now_s)

    def on_ratings(self, ratings: Ratings | None, now_s: float) -> None:
        """A station withdraws them when their rider leaves, and then the wall forgets them too."""
        self._ratings = ratings
        if ratings is None or not ratings.session:
            self.last_ratings = None
        self._note_ratings(now_s)

    def refresh(self, now_s: float, *, is_watched: bool) -> None:
        telemetry = self.telemetry_slot and parsed(TELEMETRY, self.telemetry_slot)
        if telemetry:
            self.seen_at_s = now_s
        if (presence := self._presence(now_s)) != self.card.presence:
            self.card = self._new_card(presence)
        if not self.is_on_show:
            self.meters = None
        elif telemetry:
            self.meters = summaries.meters(telemetry)
        if not (is_watched and self.has_match):
            self.pitch = None
        elif frame := self.frame_slot and parsed(FRAME, self.frame_slot):
            self.pitch = summaries.small_pitch(frame)
        self.telemetry_slot = self.frame_slot = None

    def _presence(self, now_s: float) -> Presence:
        if self._status.state != "online":
            return self._status.state
        return "live" if now_s - self.seen_at_s < SILENT_AFTER_S else "silent"

    def _new_card(self, presence: Presence) -> WallStation:
        return summaries.station_card(self.name, presence, self._status, self._session)

    def _note_ratings(self, now_s: float) -> None:
        """Only the session that they belong to can say whose they are, and it may come first or second."""
        ratings, session = self._ratings, self._session
        if session.private:
            self.last_ratings = self._ratings = None
        elif ratings and ratings.final and ratings.session == session.id:
            self._ratings = None
            card = summaries.ratings_card(self.name, session, ratings)
            if card != self.last_ratings and _is_measured(ratings):
                self.last_ratings, self.rated_at_s = card, now_s
        if (last := self.last_ratings) is None:
            return
        under_this_session = summaries.ratings_card(self.name, session, last.ratings)
        if last.ratings.session == session.id:
            self.last_ratings = under_this_session  # its rider may have been renamed
        elif session.phase == "finished" or last.rider != under_this_session.rider:
            self.last_ratings = None  # or they would pass for those of a ride too short to rate
