"""One scenario, played again and again with new luck. It depends only on its arguments and the inputs."""

from profiles.match import MatchSetup
from profiles.scenario import Scenario
from sim.codes import NOBODY, TICKS_PER_S, EventKind, Foot
from sim.inputs import LOG_ENTRY, EngineInput
from sim.view import Event
from trainer.drilling.cast import Actor
from trainer.drilling.drill import Luck, Verdict
from trainer.drilling.intervals import READING_S
from trainer.drilling.play import YOU, Play
from trainer.drilling.reps import Reps, next_seed
from trainer.drilling.stage import Stage
from trainer.modes.football.scenario.judge import Judge
from trainer.modes.football.scenario.laying_out import RAD_PER_DEG, held_still, lay_out
from trainer.modes.football.scenario.opening import opening

FIRST_WAIT_S = 6
AS_DRAWN_S = 4.0  # until then, no marker is moved by lot


class Attempts(Reps):
    def __init__(self, scenario: Scenario, setup: MatchSetup, hardness: float) -> None:
        self._scenario, self._seeds = scenario, Luck(setup.seed)
        self._opening = opening(scenario)
        self._ready, ids = lay_out(scenario, setup, FIRST_WAIT_S * TICKS_PER_S)
        self._pass_on_its_way: list[Event] = []
        super().__init__(setup, held_still(self._ready, 0), ids | {YOU: ids[scenario.you]}, hardness)
        self._wait_for_the_whistle(self._ready.state.tick)
        self.facing_deg = self.play.you.facing_rad / RAD_PER_DEG

    def _play(self, inputs: EngineInput, ticks: int) -> list[Event]:
        if self.stage is Stage.WAITING:  # all stands still but the clock and your head
            self.state.tick += ticks
            self.play.you.gaze_rad = inputs.gaze_deg * RAD_PER_DEG
            self._log += LOG_ENTRY.pack(*inputs) * ticks
            return []
        if self.stage is Stage.LIVE:
            self._judge.on_input(inputs)
        earlier, self._pass_on_its_way = self._pass_on_its_way, []
        return earlier + super()._play(inputs, ticks)

    def _lay_out_next(self) -> None:
        tick = self.state.tick
        setup = self.setup.model_copy(update={"seed": next_seed(self._seeds)})
        self._ready, _ = lay_out(self._scenario, setup, tick + READING_S * TICKS_PER_S)
        self.restage(held_still(self._ready, tick))
        self._wait_for_the_whistle(self._ready.state.tick)

    def _start_rep(self) -> list[Actor]:
        m, gaze_rad = self.state, self.play.you.gaze_rad
        self.restage(self._ready.state)
        self.play = Play(m, self.ids, 1)
        self.play.you.gaze_rad = gaze_rad
        self._judge = Judge(self.play, self._scenario.seconds)
        if m.ball.receiver != NOBODY:  # the coach follows a pass from its kick
            passer, f = m.players[m.ball.last_touch], m.ball.flight
            kick = Event(
                EventKind.PASS, m.tick + 1, passer.team, passer.id, m.ball.receiver, f.x, f.y, Foot.NONE
            )
            self._pass_on_its_way = [kick]
        return [Actor(self.play, who, steps) for who, steps in self._opening.items()]

    def _verdict(self) -> Verdict | None:
        self.state.human.marking.is_varied = self.play.elapsed_s >= AS_DRAWN_S
        return self._judge.verdict()
