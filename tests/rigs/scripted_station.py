"""A broker on which the test speaks as the station, and notes what a page sends it."""

import asyncio
import contextlib
import time

from profiles.formations import FORMATIONS
from profiles.settings import GENTLE_CAP_W, SessionSettings
from tests.rigs.bus import telemetry
from tests.rigs.waiting import until
from trainer.bus import messages, topics
from trainer.bus.broker import embedded_broker
from trainer.bus.client import Bus
from trainer.bus.messages.hud import Competitor, Hud, QuestionHud, Scoreboard
from trainer.bus.messages.records import SignedIn
from trainer.bus.messages.sound import Sounds, StartedSound
from trainer.station import hud
from trainer.text import EFFORT_CALLS, clock

YOU = messages.FramePlayer(
    id=0, team="away", number=8, keeper=False, x_m=0, y_m=0, facing_deg=0, gaze_deg=0, burst=50, energy=100
)
FRAME = messages.Frame(
    tick=1,
    clock_s=75,
    play="play",
    score=messages.Score(home=2, away=1),
    pitch=messages.Pitch(length_m=70, width_m=50),
    ball=messages.FrameBall(x_m=10, y_m=5, z_m=2, owner=None),
    players=[YOU],
    you=0,
    view_deg=180,
    cues=messages.Cues(arrow="left", check="left", effort="recover"),
)
RATINGS = messages.Ratings(
    session="s",
    final=False,
    look_source="glance_buttons",
    habits=[
        messages.Habit(
            id="scan_rate", value=0.22, unit="per_s", reference=0.44, basis="published", score=50, samples=4
        ),
        messages.Habit(
            id="back_foot", value=None, unit="share", reference=0.6, basis="target", score=None, samples=1
        ),
    ],
)
WORKOUT = messages.WorkoutProgress(
    name="<i>4x4", step=2, steps=9, step_kind="effort", step_left_s=65, left_s=900, next_target_w=110
)
RIDE = messages.Ride(
    time_s=60,
    work_kj=9,
    average_power_w=150,
    normalised_power_w=150,
    intensity=0.7,
    stress=1,
    w_prime_balance_kj=20,
    w_prime_kj=20,
    zones_s=[60],
)
OFFER = messages.AvailableChoices(
    modes=["match", "outrider", "situations", "test"],
    workouts=["4x4"],
    riders=["Sam"],
    formations={name: list(each) for name, each in FORMATIONS.items()},
)
USUAL = SessionSettings(mode="outrider").model_dump(include=set(messages.SessionChoices.model_fields))
NO_BIKE = messages.Device(state="down", problem="No <b>bike</b> found.", fix="Pedal to wake it.")


class ScriptedStation:
    def __init__(self, address):
        self.address = address
        self.pedals_are_legs = True
        self.inputs, self.commands = [], []
        self.silent = False
        self.started_with = self.heart_rate_bpm = None
        self.session = messages.SessionMessage(id=None, phase="idle", mode=None)
        self.frame = FRAME
        self.notice = self.question = self.shout = None
        self.bus = Bus(address, "one", is_station=True)
        self.bus.subscribe(
            topics.INPUT, lambda raw: self.inputs.append(messages.ControlsMessage.model_validate_json(raw))
        )
        self.bus.subscribe(topics.COMMAND, self._handle_command)
        self.report(loading=True)
        self.own, self.in_gym = USUAL, False
        self.choose()
        self.tell()

    def choose(self, **chosen):
        self.chosen, gentle = chosen, "ftp" not in chosen
        settings = messages.SessionChoices(
            **self.own | {"load_cap": GENTLE_CAP_W if gentle else None} | chosen
        )
        self.next = messages.Next(
            settings=settings,
            chosen=messages.SessionChoices(**chosen),
            gentle=gentle,
            in_gym=self.in_gym,
            on_pedals=settings.mode == "outrider",
        )
        self.bus.publish(topics.NEXT, self.next)

    def report(self, offer=OFFER, **status):
        self.status = messages.Status(state="online", offer=offer, **{"devices": {"bike": NO_BIKE}} | status)
        self.bus.publish(topics.STATUS, self.status)

    def tell(self, **changes):
        self.session = self.session.model_copy(update=changes)
        self.bus.publish(topics.SESSION, self.session)
        self.bus.publish(topics.HUD, self._hud())

    def _hud(self):
        session, frame = self.session, self.frame
        notice = hud.notice(session.phase, session.pause_reason, self.notice, self.status.pedal_to_start)
        scoreboard = Scoreboard(
            home=Competitor(name="Home", points=frame.score.home),
            away=Competitor(name="Away", points=frame.score.away, you="no. 8"),
            clock=clock(frame.clock_s),
        )
        return Hud(
            scoreboard=scoreboard if session.id else None,
            notice=hud.LOADING if self.status.loading else notice,
            call=EFFORT_CALLS.get(frame.cues.effort) if session.phase == "playing" else None,
            question=self.question,
            shout=self.shout,
            drill=session.drill and hud.drill(session.drill),
            workout=hud.workout(session.workout) if session.workout and session.phase != "finished" else None,
            programme=session.programme and hud.programme(session.programme),
        )

    def seat(self, rider):
        self.choose()
        self.bus.publish(topics.SEAT, SignedIn(rider=rider, turn=f"{rider}'s"))

    def cue(self, **cues):
        self.frame = FRAME.model_copy(update={"cues": messages.Cues(**cues)})

    def sound(self, name, *, in_headset=False, **placed):
        started = StartedSound(name=name, id=time.time_ns() // 1000, time_s=time.monotonic(), **placed)
        self.bus.publish(
            topics.SOUND, Sounds(time_s=started.time_s, started=[started], in_headset=in_headset)
        )

    def ask(self, number=1):
        self.frame = self.frame.model_copy(update={"others_hidden": True})
        options = ["Man on", "Time"]
        self.question = QuestionHud(
            number=number, text="Man on, or time?", options=options, seconds=3, left=0.7
        )

    def show_what_was_there(self, player):
        self.frame = self.frame.model_copy(update={"others_hidden": False, "cues": messages.Cues()})
        shown = {"correct": "Man on", "verdict": "Wrong. Their 6 was 2 m from you.", "player": player}
        self.question = self.question.model_copy(update=shown)

    async def holds(self, **controls):
        """Waits until these, and no others, are held."""
        wanted = messages.ControlsMessage(**controls)
        await until(lambda: self.inputs[-1:] == [wanted], f"the controls {controls}", limit_s=30)

    async def gets(self, control, tap):
        """The input that a tap sends. Only the newest is passed on, so a stall can lose one."""
        self.inputs.clear()
        deadline_s = time.monotonic() + 60
        while not (sent := [each for each in self.inputs if getattr(each, control)]):
            assert time.monotonic() < deadline_s, f"no {control} came"
            await tap()
            await asyncio.sleep(0.3)
        return sent[0]

    def _handle_command(self, raw):
        command = messages.Command.model_validate_json(raw)
        self.commands.append(command)
        phase = {"start": "playing", "pause": "paused", "resume": "playing"}.get(command.action)
        if command.action == "answer" and self.question:
            self.question = self.question.model_copy(update={"picked": command.choice})
            return
        if command.action == "save":
            self.tell(saved_as="abc123")
            self.bus.publish(topics.REPLY, messages.Reply(id=command.id, ok=True, game="abc123"))
            return
        if command.action == "choose":
            self.choose(**_choices_in(command))
            self.bus.publish(topics.REPLY, messages.Reply(id=command.id, ok=True))
            return
        if command.action == "start":
            riding = {"pedals_are_legs": self.pedals_are_legs, "workout": WORKOUT}
            self.started_with = self.chosen | _choices_in(command)
            mode = command.mode or self.next.settings.mode
            self.session = messages.SessionMessage(id="s", phase=phase, mode=mode, **riding)
        if phase:
            self.bus.publish(topics.RATINGS, RATINGS)
            self.tell(phase=phase)
        self.bus.publish(
            topics.REPLY, messages.Reply(id=command.id, ok=bool(phase), error=None if phase else "Not now.")
        )

    async def beat(self):
        while True:
            if not self.silent:
                self.bus.publish(topics.TELEMETRY, telemetry(215))
                self.bus.publish(topics.HUD, self._hud())
                if self.heart_rate_bpm:
                    self.bus.publish(topics.HEART_RATE, messages.HeartRate(bpm=self.heart_rate_bpm))
                if any(command.action == "start" for command in self.commands):
                    self.bus.publish(topics.FRAME, self.frame)
            await asyncio.sleep(0.1)


def _choices_in(command):
    return command.model_dump(include=set(messages.SessionChoices.model_fields), exclude_none=True)


@contextlib.asynccontextmanager
async def scripted_station():
    async with embedded_broker(0) as address:
        station = ScriptedStation(address)
        async with station.bus:
            beat = asyncio.create_task(station.beat())
            try:
                yield station
            finally:
                beat.cancel()
