"""A run of a drill's reps. It depends on nothing but its arguments and the inputs, so it replays."""

from collections.abc import Callable, Sequence

from profiles.match import HumanSetup, MatchSetup, TeamSetup
from profiles.names import FormatName, LevelName
from sim.inputs import EngineInput
from trainer.drilling.cast import Actor
from trainer.drilling.difficulty import adapted, level_at
from trainer.drilling.drill import Drill, Luck, Verdict
from trainer.drilling.laying_out import ids_of, lay_out, pitch_for
from trainer.drilling.pace import paced
from trainer.drilling.play import Play
from trainer.drilling.reps import CUE_TICKS, Rep, Reps, next_seed
from trainer.drilling.stage import Stage

OUR_LEVEL = LevelName.SEMI_PRO


class Run(Reps):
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
        self._drill_type = drill
        self._adapts, self._wait_ticks = adapts, wait_ticks
        self._seeds = Luck(seed)
        team = TeamSetup(level=OUR_LEVEL)
        setup = MatchSetup(seed=seed, format=FormatName.ELEVEN, home=team, away=team, human=human)
        super().__init__(setup, pitch_for(drill, setup, level_at(hardness)), ids_of(drill), hardness)
        self._side = 0
        self._lay_out_next()

    def paced(self, inputs: EngineInput) -> EngineInput:
        """What to step with, for a person's hands."""
        may_sprint = self.stage is not Stage.LIVE or self.drill.calls_for_a_sprint
        return paced(inputs, self.play, may_sprint=may_sprint)

    def _verdict(self) -> Verdict | None:
        play, drill = self.play, self.drill
        verdict = drill.judge(play)
        if verdict is None and (play.is_dead or play.elapsed_s >= drill.limit_s):
            return drill.judge_at_the_whistle(play)
        return verdict

    def _lay_out_next(self) -> None:
        seed = next_seed(self._seeds)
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
        self._wait_for_the_whistle(fresh.tick + self._wait_ticks(self.reps), self._side)

    def _start_rep(self) -> list[Actor]:
        self.state.ball.owned_tick = self.state.tick
        self.play = Play(self.state, self.ids, self._side)
        return [Actor(self.play, name, role.steps) for name, role in self._set_up.roles.items()]

    def _end_rep(self, verdict: Verdict) -> None:
        super()._end_rep(verdict)
        if self._adapts:
            self.hardness = adapted(self.hardness, verdict.success)
