"""Football as the station plays it: a game with its mode, its coach and the rider's view."""

import math

from devices.headset.interface import Hand
from sim.inputs import NO_BIKE
from sim.view import Event, Snapshot
from trainer.body.frames import Frames, event, pitch, score
from trainer.bus import messages
from trainer.bus.messages import Command, Cues, EffortCue, Frame, ModeResults, Ratings, Report
from trainer.bus.messages.hud import ActivityHud
from trainer.bus.messages.sound import Sound
from trainer.bus.topics import EVENT, QUESTION
from trainer.coach.calls import Call
from trainer.coach.coach import CoachCues
from trainer.errors import UserError
from trainer.modes.controls import Source
from trainer.modes.football import haptics, sounds
from trainer.modes.football.coaching import Coaching
from trainer.modes.football.controls import view_rad
from trainer.modes.football.hud import FootballHud
from trainer.modes.football.mode import FootballMode
from trainer.modes.football.view import View
from trainer.modes.haptics import Haptic
from trainer.modes.interface import Activity, Publication, RiderInput, Setup, Step


class FootballActivity(Activity):
    def __init__(self, mode: FootballMode, setup: Setup) -> None:
        super().__init__(setup)
        self.mode = mode
        self.game = mode.set_up(setup.seed)
        if setup.is_recorded:
            mode.set_personal_best(setup.best)
        self.snapshot = self.game.snapshot()
        self.events: list[Event] = []  # the engine's, of the tick just played
        self.cues = CoachCues()
        self.coaching = Coaching(setup, mode, self.game)
        self._questions = self.coaching.reader.questions
        self._hud = FootballHud(mode.settings.team, setup.club)
        self._view = View(self._opening_view_deg(setup.source), mode.upfield_view_deg)
        self._frames = Frames(setup.club)
        self._play_sounds, self._crowd = sounds.PlaySounds(), sounds.Crowd()
        self._is_paused = False
        self._goals: tuple[int, int] | None = None
        self._take_stock()

    def step(self, rider: RiderInput) -> Step:
        mode, view, lap = self.mode, self._view, self.snapshot.half - 1
        self._is_paused = False
        if self._questions.is_asking:  # the game stands still, but the legs do not
            self._questions.wait(rider.controls)
            return self._stand_still(self.snapshot, lap)
        view.turn(rider.controls.turn, rider.faces_forward, rider.comfort)
        resets, was_slow = mode.reset_count, mode.slow_motion
        is_live = mode.is_live
        if mode.interlude(rider.controls) is not was_slow:
            view.turned_deg = self._opening_view_deg(rider.source)
        if mode.slow_motion:
            return self._stand_still(mode.slow_motion.snapshot, lap)
        before = self.snapshot
        self.events = events = self._play(rider, is_live=is_live)
        call = self.coaching.call(self.snapshot, self.cues.strength)
        if mode.reset_count != resets:  # nobody finishes a stride or a dive in the next rep
            self._frames, view.turned_deg = Frames(), self._opening_view_deg(rider.source)
        self._take_stock()
        news = [*self._news_of(events), *mode.observe(self.snapshot, events, self.session), *self._asked()]
        felt = self._haptics(events, news, rider) if mode.is_coached else []
        resistance = mode.resistance_target(self.snapshot)
        heard = self._sounds(before if mode.reset_count == resets else self.snapshot, news, call)
        return Step(resistance, news, felt, mode.is_over(self.snapshot, events), lap, sounds=heard)

    def hud(self, effort: EffortCue | None) -> ActivityHud:
        hud, question = self.mode.hud(self._hud.of(self.snapshot, effort)), self._questions.hud()
        if question:
            return hud.model_copy(update={"question": question})
        if call := self.coaching.caller.shown:
            return hud.model_copy(update={"shout": sounds.shout(call, self.cues.strength)})
        return hud

    @property
    def background(self) -> Sound | None:
        return self._crowd.murmur(self.snapshot) if self.mode.is_a_match else None

    def frame(self, effort: EffortCue | None) -> Frame:
        if slow_motion := self.mode.slow_motion:
            return slow_motion.frame(math.degrees(self._view_rad))
        frame = self.live_frame(effort)
        return frame.model_copy(update={"others_hidden": True}) if self._hides_others else frame

    def live_frame(self, effort: EffortCue | None) -> Frame:
        """The game as it stands, even while a replay is shown."""
        coached = self.cues
        strength = round(coached.strength, 2)
        cues = Cues(arrow=coached.arrow, check=coached.check, effort=effort, strength=strength)
        return self._frames.of(self.snapshot, self._view_rad, cues)

    def handle_command(self, command: Command) -> None:
        if command.action != "answer" or not self.mode.is_coached:
            self.mode.handle_command(command)
        elif command.situation is None:
            self._questions.answer(command.question, command.choice)
        else:
            raise UserError(f"The mode {self.mode.settings.mode} has no situations.", code="wrong_mode")

    def pause(self) -> list[Publication]:
        self._is_paused = True
        self._questions.forfeit()
        self._take_stock()
        return [*self.mode.pause(self.session), *self._asked()]

    def finish(self) -> list[Publication]:
        self.cues, self._is_paused = CoachCues(), False
        self.coaching.reader.finish()
        self.mode.close()
        return self._asked()

    def results(self) -> ModeResults:
        return self.mode.tally()

    def closing(self) -> str | None:
        return self.mode.closing()

    def ratings(self, *, final: bool) -> Ratings:
        return self.coaching.ratings(final=final)

    def report(self, *, in_full: bool = False) -> Report | None:
        return self.coaching.report(pitch(self.snapshot), in_full=in_full)

    @property
    def _hides_others(self) -> bool:
        """A pause with a pass to come would be a free look."""
        return self._questions.is_open or (
            self._is_paused and self.mode.is_coached and self.snapshot.human_is_option
        )

    @property
    def view_turned_deg(self) -> float:
        return self._view.turned_deg

    @property
    def _view_rad(self) -> float:
        return view_rad(self.snapshot, self._view.turned_deg)

    def _opening_view_deg(self, source: Source) -> float:
        """A screen's picture follows the eyes, so there a turned view would only turn the stick."""
        return self.mode.opening_view_deg if source is Source.HEADSET else self.mode.upfield_view_deg

    def _stand_still(self, shown: Snapshot, lap: int) -> Step:
        self.events = []
        self._view.shade(shown)
        self._take_stock()
        resistance, news = self.mode.resistance_target(self.snapshot), self._asked()
        heard = [] if self.mode.is_silent else [*sounds.of_verdicts(told for _, told in news)]
        return Step(resistance, news, lap=lap, has_advanced=False, sounds=heard)

    def _asked(self) -> list[Publication]:
        return [Publication(QUESTION, question) for question in self._questions.take_news()]

    def _play(self, rider: RiderInput, *, is_live: bool) -> list[Event]:
        coaching = self.coaching
        coaching.head_trail = rider.head_trail
        controls = coaching.with_yaw_gain(self._questions.with_last_press(rider.controls), rider.source)
        effort_pct = NO_BIKE if rider.effort_pct is None else rider.effort_pct
        inputs = self.mode.inputs(controls, self.snapshot, effort_pct, self._view.turned_deg)
        events = self.game.step(inputs)
        self.snapshot = snapshot = self.game.snapshot()
        self._view.shade(snapshot)
        self._frames.on_events(events)
        if is_live:
            self.cues = coaching.observe(snapshot, events, self._view_rad, inputs)
        else:
            self.cues = coaching.between_reps(snapshot, self._view_rad, inputs)
        coaching.read(snapshot, events, self._view_rad, inputs, lambda: self.live_frame(None))
        if self._questions.is_asking:
            self.cues = CoachCues(strength=self.cues.strength)
        return events

    def _take_stock(self) -> None:
        snapshot, owner = self.snapshot, self.snapshot.ball.owner
        self.clock_s, self.vignette = snapshot.clock_s, self._view.vignette
        self.ratings_version = self.coaching.ratings_version
        self.is_asking = self._questions.is_asking
        if snapshot.score != self._goals:
            self._goals, self.score = snapshot.score, score(snapshot)
        if snapshot.human is not None:
            you = snapshot.players[snapshot.human]
            self.tank = min(max(you.burst / 100, 0.0), 1.0)
            self.is_receiving = snapshot.ball.receiver == you.id
            self.is_defending = owner is not None and snapshot.players[owner].team != you.team

    def _news_of(self, events: list[Event]) -> list[Publication]:
        snapshot, told = self.snapshot, [event(happened, self.session) for happened in events]
        if side := self.cues.buzz:
            when = {"session": self.session, "tick": snapshot.tick, "clock_s": round(snapshot.clock_s, 2)}
            team = self.mode.settings.team
            told.append(messages.Event(kind="check", team=team, player=snapshot.human, side=side, **when))
        return [Publication(EVENT, each) for each in told]

    def _sounds(self, before: Snapshot, news: list[Publication], call: Call | None) -> list[Sound]:
        mode, now, cues = self.mode, self.snapshot, self.cues
        if mode.is_silent:
            return []
        return [
            *self._play_sounds.of(before, now, self.events),
            *(self._crowd.of(now, self.events) if mode.is_a_match else ()),
            *([sounds.check(cues.buzz, cues.strength)] if cues.buzz else []),
            *([sounds.of_call(call, now, cues.strength)] if call else []),
            *sounds.of_verdicts(told for _, told in news),
            *mode.sounds(),
        ]

    def _haptics(self, events: list[Event], news: list[Publication], rider: RiderInput) -> list[Haptic]:
        side, strength = self.cues.buzz, self.cues.strength
        return [
            *([haptics.check(side, strength, rider.comfort.layout)] if side else []),
            *haptics.of_events(events, self.snapshot.human, Hand(self.mode.settings.foot)),
            *haptics.of_verdicts(told for _, told in news),
        ]
