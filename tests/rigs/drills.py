"""Scripted players put through reps of a drill."""

from collections import Counter
from math import atan2, cos, degrees, hypot, pi, sin

from profiles.match import HumanSetup
from profiles.names import LevelName
from sim.codes import Request
from sim.energy import FULL
from sim.inputs import STICK_STEPS, EngineInput
from trainer.angles import wrap_deg
from trainer.bot.pupils.pupil import Intent, Pupil
from trainer.bus.messages import ControlsMessage
from trainer.drilling.difficulty import hardness_of
from trainer.drilling.laying_out import ids_of
from trainer.drilling.play import YOU
from trainer.drilling.reps import CUE_TICKS
from trainer.drilling.run import Run
from trainer.drilling.stage import RESET_TICKS, Stage
from trainer.modes.football.controls import GLANCE_DEG, to_engine_input

OPENS_UP = ControlsMessage(open_body=True)


class StandsStill(Pupil):
    def decide(self):
        return Intent()


def with_one_thumb(pupil):
    """He has no sprint button, and lets go of the stick to tackle. A drag from the Pass button aims it."""

    class OneThumb(pupil):
        def act(self, snapshot):
            intent = super().act(snapshot)._replace(sprint=False)
            return intent._replace(stick_x=0.0, stick_y=0.0) if intent.request == Request.TACKLE else intent

    return OneThumb


def as_a_beginner(pupil):
    """He knows what to do, but sees it twice as late, and has four keys for a stick."""

    class Beginner(pupil):
        reaction_s = 2 * pupil.reaction_s

        def act(self, snapshot):
            intent = super().act(snapshot)
            angle = round(atan2(intent.stick_y, intent.stick_x) / (pi / 4)) * pi / 4
            is_down = hypot(intent.stick_x, intent.stick_y) > 0.4
            return intent._replace(stick_x=is_down * cos(angle), stick_y=is_down * sin(angle))

    return Beginner


def by_glance_buttons(pupil):
    return type("Glances", (pupil,), {"reach_deg": GLANCE_DEG["left"], "neck_deg_s": 1500.0})


def blind(pupil):
    """His head swings as a scanner's does, but he sees only the ball."""

    class Blind(pupil):
        def takes_it_in(self):
            return not hasattr(self, "seen")

    return Blind


def inputs_of(intent, run, effort_pct):
    you, ball = run.play.you, run.play.ball
    move = round(intent.stick_x * STICK_STEPS), round(intent.stick_y * STICK_STEPS)
    body = to_engine_input(OPENS_UP, run.snapshot(), effort_pct)[2:4] if intent.open_body else (0, 0)
    if intent.look_deg is not None:
        gaze_deg = wrap_deg(run.drill.view_deg + intent.look_deg)
    else:
        gaze_deg = degrees(
            you.facing_rad if run.play.has_ball(YOU) else atan2(ball.y - you.y, ball.x - you.x)
        )
    return run.paced(EngineInput(*move, *body, round(gaze_deg), intent.sprint, intent.request, effort_pct))


def live_reps(drill, level, reps, seed, *, outrider=False, effort_pct=100, adapts=False):
    """The run at each whistle. Each rep starts on a full tank, in place of the rest that a session gives."""
    run = Run(drill, seed, hardness_of(LevelName(level)), HumanSetup(outrider=outrider), adapts=adapts)
    resting, state = EngineInput(effort_pct=effort_pct), run.state
    for _ in range(reps):
        while run.stage is not Stage.LIVE:
            run.step(resting, RESET_TICKS if run.stage is Stage.JUDGED else CUE_TICKS)
        state.players[state.human.player].burst = FULL
        yield run


def play_reps(drill, pupil, level, reps, seed=1, *, outrider=False, effort_pct=100, adapts=False, watch=None):
    """The finished run."""
    for run in live_reps(drill, level, reps, seed, outrider=outrider, effort_pct=effort_pct, adapts=adapts):
        player = pupil(ids_of(drill))
        while run.stage is Stage.LIVE:
            snapshot = run.snapshot()
            if watch:
                watch(run, snapshot)
            run.step(inputs_of(player.act(snapshot), run, effort_pct), CUE_TICKS)
    return run


def success_rate(run):
    return sum(rep.verdict.success for rep in run.reps) / len(run.reps)


def reasons(run):
    return Counter(rep.verdict for rep in run.reps)
