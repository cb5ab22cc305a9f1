"""Scripted players put through reps of a drill."""

from collections import Counter

from profiles.match import HumanSetup
from profiles.names import LevelName
from sim.energy import FULL
from sim.inputs import STICK_STEPS, EngineInput
from trainer.bot.pupils.pupil import Intent, Pupil
from trainer.drilling.difficulty import hardness_of
from trainer.drilling.laying_out import ids_of
from trainer.drilling.run import CUE_TICKS, RESET_TICKS, Run, Stage


class StandsStill(Pupil):
    def decide(self):
        return Intent()


def inputs_of(intent, effort_pct):
    move = round(intent.stick_x * STICK_STEPS), round(intent.stick_y * STICK_STEPS)
    return EngineInput(*move, sprint=intent.sprint, request=intent.request, effort_pct=effort_pct)


def play_reps(drill, pupil, level, reps, seed=1, *, outrider=False, effort_pct=100, adapts=False, watch=None):
    """The finished run. Each rep starts on a full tank, in place of the rest that a session gives."""
    run = Run(drill, seed, hardness_of(LevelName(level)), HumanSetup(outrider=outrider), adapts=adapts)
    resting, state = EngineInput(effort_pct=effort_pct), run.state
    for _ in range(reps):
        while run.stage is not Stage.LIVE:
            run.step(resting, RESET_TICKS if run.stage is Stage.JUDGED else CUE_TICKS)
        state.players[state.human.player].burst = FULL
        player = pupil(ids_of(drill))
        while run.stage is Stage.LIVE:
            snapshot = run.snapshot()
            if watch:
                watch(run, snapshot)
            run.step(inputs_of(player.act(snapshot), effort_pct), CUE_TICKS)
    return run


def success_rate(run):
    return sum(rep.verdict.success for rep in run.reps) / len(run.reps)


def reasons(run):
    return Counter(rep.verdict for rep in run.reps)
