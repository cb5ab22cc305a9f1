"""Works out the HUD with its words, for the headset and for the topic `hud`."""

import math

from trainer.bus.messages import DrillProgress, ProgrammeProgress, SessionPhase, WorkoutProgress
from trainer.bus.messages.hud import Advice, DrillHud, Figures, Hud, Notice, ProgrammeHud, WorkoutHud
from trainer.bus.topics import HUD
from trainer.station.inputs.devices import RiderDevices
from trainer.station.planning.schedule import Schedule
from trainer.station.reporting import ride_payloads
from trainer.station.reporting.publisher import Publish
from trainer.station.session.session import Session
from trainer.text import clock, minutes_and_seconds, sentence

ANNOUNCE_S = 4
ON_TARGET = 0.07  # of the target, either way
LOADING = Notice(text="The engine is loading")


class HudPublisher:
    """It is not retained, so that none outlasts a turn. A page that has just opened gets the next repeat."""

    def __init__(self, rider: RiderDevices, schedule: Schedule, publish: Publish) -> None:
        self._rider = rider
        self._schedule = schedule
        self._publish = publish
        self._sent: Hud | None = None
        self._repeat_s = -math.inf

    def work_out(self, session: Session | None, *, is_loading: bool, pedal_to_start: bool) -> Hud:
        reading, parts = self._rider.reading, self._schedule.progress()
        if session is None:
            return Hud(
                notice=LOADING if is_loading else notice("idle", None, None, pedal_to_start),
                figures=figures(reading.power_w, None, reading.heart_rate_bpm),
            )
        own, reps = session.hud(), session.activity.results().drill
        said = None if reps else own.notice  # in a drill the verdict says what happened
        steps = ride_payloads.workout(session.ride) if session.phase != "finished" else None
        target_w = ride_payloads.whole(session.ride.target_w)
        return Hud(
            scoreboard=own.scoreboard,
            notice=notice(session.phase, session.pause_reason, said, pedal_to_start),
            headline=self._headline(session, said),
            call=own.call if session.phase == "playing" else None,
            question=own.question if session.phase == "playing" else None,
            shout=own.shout if session.phase == "playing" else None,
            figures=figures(reading.power_w, target_w, reading.heart_rate_bpm),
            drill=drill(reps) if reps else None,
            workout=workout(steps) if steps else None,
            programme=programme(parts) if parts else None,
        )

    def send(self, hud: Hud, now_s: float) -> None:
        assert HUD.rate_hz is not None
        if now_s >= self._repeat_s or hud != self._sent:
            self._sent, self._repeat_s = hud, now_s + 1 / HUD.rate_hz
            self._publish(HUD, hud)

    def _headline(self, session: Session, own: Notice | None) -> str | None:
        """Under the menu, which says the rest, only a ramp test's result and when a break ends."""
        verdict = session.ride.verdict
        new_ftp = f"Your FTP is {verdict.ftp_w} W" if verdict and verdict.ftp_w else None
        if session.phase != "playing":
            return new_ftp or (session.pause_reason if session.phase == "finished" else None)
        if self._schedule.programme and session.ride.time_s < ANNOUNCE_S:
            return self._schedule.programme.announcement()
        if own and not own.is_final:
            return own.text
        return self._rider.bike_problem(briefly=True) or new_ftp


def notice(
    phase: SessionPhase, pause_reason: str | None, own: Notice | None, pedal_to_start: bool
) -> Notice | None:
    match phase:
        case "playing":
            return own
        case "idle":
            return Notice(text="Pedal to start" if pedal_to_start else "Choose what to play and press Start")
        case "paused":
            return Notice(text=f"Paused: {pause_reason}" if pause_reason else "Paused")
    ending = own.text if own and own.is_final else "Finished"
    return Notice(text=pause_reason or (f"{ending}. Pedal to play again" if pedal_to_start else ending))


def figures(power_w: int | None, target_w: int | None, heart_rate_bpm: int | None) -> Figures:
    advice: Advice | None = None
    if target_w is not None:
        short_w = target_w - (power_w or 0)
        advice = "Hold" if abs(short_w) <= ON_TARGET * target_w else "Push" if short_w > 0 else "Ease"
    return Figures(power_w=power_w, target_w=target_w, advice=advice, heart_rate_bpm=heart_rate_bpm)


def drill(reps: DrillProgress) -> DrillHud:
    streak = f"{reps.streak} in a row" if reps.streak > 1 else None
    coming = reps.title if reps.rep == 1 else f"Rep {reps.rep}"
    is_counting = reps.stage == "waiting" and reps.starts_in_s is not None
    return DrillHud(
        **vars(reps),
        rep_line=f"Rep {reps.rep}" if reps.open_ended else f"Rep {reps.rep} of {reps.reps}",
        tally=" · ".join(filter(None, (f"{reps.won} won", streak, reps.difficulty))),
        verdict_line=sentence(reps.verdict.reason).removesuffix(".") if reps.verdict else "",
        countdown=f"{coming} in {reps.starts_in_s} s" if is_counting else None,
    )


def workout(steps: WorkoutProgress) -> WorkoutHud:
    kind = steps.step_kind.capitalize()
    rpm = "\N{EN DASH}".join(map(str, dict.fromkeys(steps.cadence_rpm or ())))
    then = "" if steps.next_target_w is None else f"Next {steps.next_target_w} W · "
    return WorkoutHud(
        line=f"{kind} {steps.step}/{steps.steps}  {minutes_and_seconds(steps.step_left_s)}",
        step=f"Step {steps.step} of {steps.steps}",
        step_clock=clock(steps.step_left_s),
        instruction=steps.text or (f"{kind} at {rpm} rpm" if rpm else kind),
        outlook=f"{then}{clock(steps.left_s)} left in {steps.name}",
        done=(steps.step - 1) / steps.steps,
    )


def programme(progress: ProgrammeProgress) -> ProgrammeHud:
    part, parts = progress.part, progress.parts
    return ProgrammeHud(
        place=f"{progress.name.replace('-', ' ').capitalize()}: part {part} of {len(parts)}",
        part=parts[part - 1],
        next_part=parts[part] if part < len(parts) else None,
        done=part / len(parts),
    )
