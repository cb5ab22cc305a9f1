"""Works out what is heard, for the headset and for the topic `sound`."""

import math
from collections import deque
from itertools import count

from trainer.bus.messages.sound import Sounds, StartedSound
from trainer.bus.topics import SOUND
from trainer.station.inputs.devices import RiderDevices
from trainer.station.reporting.publisher import Publish
from trainer.station.session.session import Session

FRESH_S = 0.3  # any later, and a sound would mislead
REPEAT_S = 0.2  # of a background
MOST_AT_ONCE = 16


class SoundPublisher:
    """Scenes and streams keep only their newest, so each names every sound that is still fresh."""

    def __init__(self, rider: RiderDevices, publish: Publish) -> None:
        self._rider = rider
        self._publish = publish
        self._started: deque[StartedSound] = deque(maxlen=MOST_AT_ONCE)
        self._ids = count(1)
        self._was_audible = False  # in the last message, so one more must end it
        self._repeat_s = -math.inf

    def send(self, session: Session | None, now_s: float) -> Sounds | None:
        """What is heard now, or None in silence."""
        time_s, new = round(now_s, 3), session.take_sounds() if session else []
        self._started += (StartedSound(**dict(sound), id=next(self._ids), time_s=time_s) for sound in new)
        while self._started and time_s - self._started[0].time_s > FRESH_S:
            self._started.popleft()
        background = session.activity.background if session and session.phase == "playing" else None
        if not (self._started or background or self._was_audible):
            return None
        in_headset = self._rider.has_display and self._rider.wears_headset
        sounds = Sounds(time_s=time_s, started=[*self._started], background=background, in_headset=in_headset)
        if new or now_s >= self._repeat_s:
            self._was_audible = bool(sounds.started or background)
            self._repeat_s = now_s + REPEAT_S
            self._publish(SOUND, sounds)
        return sounds
