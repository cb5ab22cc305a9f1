"""Games recorded as the station records them, with the live frames kept beside."""

from profiles.settings import SessionSettings
from sim.codes import TICKS_PER_S
from trainer.body.frames import Frames, event
from trainer.bot.bot import Bot
from trainer.bus.messages import Cues
from trainer.coach.coach import CoachCues
from trainer.modes.controls import from_headset
from trainer.modes.football.controls import view_rad
from trainer.modes.registry import find_mode
from trainer.review.frames import FRAME_TICKS
from trainer.review.recording.live import GameRecorder


class RecordedMatch:
    """The bot on the headset's controls, with no devices or clock in between."""

    def __init__(self, seed=3, **choices):
        self.settings = SessionSettings(seed=seed, **choices)
        self._mode = find_mode(self.settings.mode)(self.settings)
        self._bot = Bot(0.7, seed, self.settings.ftp, self._mode.pedals_are_legs)
        self._frames, self.game = Frames(), self._mode.set_up(seed)
        self._snapshot = self.game.snapshot()
        self.live = [self.frame()]
        self.recording = GameRecorder(self.game, self.live[0])

    def frame(self):
        return self._frames.of(self._snapshot, view_rad(self._snapshot), Cues())

    def play(self, seconds):
        for _ in range(round(seconds * TICKS_PER_S)):
            controls = from_headset(self._bot.act(self._snapshot, CoachCues()))
            events = self.game.step(self._mode.inputs(controls, self._snapshot, 90))
            self._snapshot = self.game.snapshot()
            self._frames.on_events(events)
            self.recording.on_news(event(each, "session") for each in events)
            if self._snapshot.tick % FRAME_TICKS == 0:
                self.live.append(self.frame())
                self.recording.take(self.live[-1])
        return self

    def saved(self):
        return self.recording.copy(self.frame()).saved("Tuesday", "played", self.settings)
