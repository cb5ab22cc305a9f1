"""A run of reps on one game. It depends on nothing but its arguments and the inputs, so it replays."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from profiles.match import MAX_SEED, HumanSetup, MatchSetup, TeamSetup
from profiles.names import FormatName, LevelName
from sim.energy import FULL
from sim.game import AT_REST, Game
from sim.inputs import NO_BIKE, EngineInput
from sim.view import Event
from trainer.drilling.cast import Actor
from trainer.drilling.difficulty import adapted, level_at
from trainer.drilling.drill import Drill, Luck, Verdict
from trainer.drilling.laying_out import hold_everyone, ids_of, lay_out, pitch_for
from trainer.drilling.pace import paced
from trainer.drilling.play import Play
from trainer.drilling.stage import RESET_TICKS, Stage

CUE_TICKS = 3
OUR_LEVEL = LevelName.SEMI_PRO


class Rep(NamedTuple):
    number: int  # from 1
    verdict: Verdict
    hardness: float
    mirrored: bool
    start_tick: int
    end_tick: int
    tank: float  # 0-1, at the verdict
    pedalled: bool  # there was a bike


class Run(Game):
    def __init__(
        self,
        drill: type[Drill],
        seed: int,
        hardness: float,
        human: HumanSetup,
        *,
        adapts: bool = False,
        wait_ticks: Callable[[Sequence[Rep]], int] = lambda _: CUE_TICKS,
    ) -> None:
        """`wait_ticks` gives the rest before the next rep, from the reps so far."""
        self.hardness = hardness
        self.reps: list[Rep] = []
        self.lay_outs = 0
        self._drill_type, self.ids = drill, ids_of(drill)
        self._adapts, self._wait_ticks = adapts, wait_ticks
        self._seeds = Luck(seed)
        team = TeamSetup(level=OUR_LEVEL)
        setup = MatchSetup(seed=seed, format=FormatName.ELEVEN, home=team, away=team, human=human)
        super().__init__(setup, pitch_for(drill, setup, level_at(hardness)))
        self._actors: list[Actor] = []
        self._side = self._start_tick = 0
        self._lay_out_next()

    def step(self, inputs: EngineInput = AT_REST, ticks: int = 1) -> list[Event]:
        """However the ticks are grouped, the same inputs give the same game."""
        state, events = self.state, []
        until = state.tick + ticks
        while state.tick < until:
            heard = inputs if self.stage is Stage.LIVE else _standing_still(inputs)
            happened = super().step(heard, min(until - state.tick, CUE_TICKS - state.tick % CUE_TICKS))
            self.play.events += happened
            events += happened
            if state.tick % CUE_TICKS == 0:
                self._cue()
        return events

    def paced(self, inputs: EngineInput) -> EngineInput:
        """What to step with, for a person's hands."""
        may_sprint = self.stage is not Stage.LIVE or self.drill.calls_for_a_sprint
        return paced(inputs, self.play, may_sprint=may_sprint)

    def _cue(self) -> None:
        if self.stage is Stage.LIVE:
            for actor in self._actors:
                actor.carry_on()
            if verdict := self._verdict():
                self._end_rep(verdict)
        elif self.state.tick < self.due_tick:
            return
        elif self.stage is Stage.WAITING:
            self._blow_the_whistle()
        else:
            self._lay_out_next()

    def _verdict(self) -> Verdict | None:
        play, drill = self.play, self.drill
        verdict = drill.judge(play)
        if verdict is None and (play.is_dead or play.elapsed_s >= drill.limit_s):
            return drill.judge_at_the_whistle(play)
        return verdict

    def _lay_out_next(self) -> None:
        seed = int(self._seeds.between(0, MAX_SEED))
        luck, level = Luck(seed), level_at(self.hardness)
        # Each pair of reps has one of each side, in an order that cannot be learnt.
        self._side = -self._side if len(self.reps) % 2 else luck.either_side()
        self.drill = self._drill_type(luck, level, self.hardness)
        self._set_up = self.drill.set_up()
        was = self.state
        fresh = pitch_for(self._drill_type, self.setup.model_copy(update={"seed": seed}), level)
        fresh.tick = was.tick
        if self.reps and self.reps[-1].pedalled:  # with no pedals to fill the tank, it is simply full
            fresh.players[fresh.human.player].burst = was.players[was.human.player].burst
        lay_out(fresh, self.ids, self._set_up, self._side)
        self.restage(fresh)
        self.lay_outs += 1
        self.play = Play(self.state, self.ids, self._side)
        self.stage, self.due_tick = Stage.WAITING, fresh.tick + self._wait_ticks(self.reps)

    def _blow_the_whistle(self) -> None:
        state = self.state
        state.ball.owned_tick = self._start_tick = state.tick
        self.play = Play(state, self.ids, self._side)
        self._actors = [Actor(self.play, name, role.steps) for name, role in self._set_up.roles.items()]
        self.stage = Stage.LIVE

    def _end_rep(self, verdict: Verdict) -> None:
        tick, number = self.state.tick, len(self.reps) + 1
        legs = self.play.you.burst / FULL, self.state.human.effort_pct != NO_BIKE
        self.reps.append(Rep(number, verdict, self.hardness, self._side < 0, self._start_tick, tick, *legs))
        if self._adapts:
            self.hardness = adapted(self.hardness, verdict.success)
        hold_everyone(self.state)
        self.stage, self.due_tick = Stage.JUDGED, tick + RESET_TICKS


def _standing_still(inputs: EngineInput) -> EngineInput:
    """Between reps you may look about, open your body and pedal."""
    return EngineInput(
        body_x=inputs.body_x, body_y=inputs.body_y, gaze_deg=inputs.gaze_deg, effort_pct=inputs.effort_pct
    )
