"""What drills and scenarios share: reps with rests between, a verdict on each, and its slow replay."""

import math
from abc import abstractmethod
from typing import TYPE_CHECKING, ClassVar

from profiles.names import LegsName
from profiles.settings import SessionSettings
from sim.codes import TICKS_PER_S
from sim.view import Event, Snapshot
from trainer.bus import messages
from trainer.bus.messages import (
    Command,
    ControlsMessage,
    DrillCard,
    DrillProgress,
    DrillStage,
    ModeResults,
    RepVerdict,
)
from trainer.bus.messages.sound import Sound
from trainer.bus.topics import EVENT
from trainer.drilling import intervals
from trainer.drilling.difficulty import in_words
from trainer.drilling.drill import Verdict
from trainer.drilling.stage import Stage
from trainer.errors import UserError
from trainer.modes.football.reps_mode import RepsMode
from trainer.modes.interface import Publication, ResistanceTarget
from trainer.modes.result_text import commonest_reason, result_lines

if TYPE_CHECKING:
    from trainer.drilling.slow_motion import SlowMotion

LAST_LOOK_S = 7  # after the last verdict, to read it and ask for its replay
PIPS_FROM_S = 3
RESTING = ResistanceTarget(intervals.EASY)


class PracticeMode(RepsMode):
    actions: ClassVar[tuple[str, ...]] = ("replay",)
    longest_replay_s: ClassVar[int] = 60  # of play, up to the end of the rep

    def __init__(self, settings: SessionSettings) -> None:
        super().__init__(settings)
        self.rep_count: int | None = settings.reps  # None for as many as the rider likes
        self._best: int | None = None
        self._may_set_a_best = False
        self._clip: list[tuple[Snapshot, list[Event]]] = []  # of the newest rep, up to the reset
        self._reps_told = 0
        self._counted: int | None = None  # seconds to the whistle, and 0 after it
        self._is_pressing = self._wants_replay = self._is_closed = False

    @property
    @abstractmethod
    def about(self) -> DrillCard: ...

    @classmethod
    def runs_on_pedals(cls, legs: LegsName) -> bool:
        return legs == LegsName.PEDALS

    def interlude(self, controls: ControlsMessage) -> "SlowMotion | None":
        from trainer.drilling.slow_motion import SlowMotion

        was_pressing = self._is_pressing
        self._is_pressing = controls.pass_ or controls.loft or controls.shoot or controls.tackle
        if self._is_pressing and not was_pressing and self._offers_replay:
            self._wants_replay = not self._wants_replay
        if not (self._wants_replay and self.run.stage is Stage.WAITING):
            self.slow_motion = None
        elif self.slow_motion is None:
            self.slow_motion = SlowMotion(self._clip[-self.longest_replay_s * TICKS_PER_S :])
        elif not self.slow_motion.advance():
            self.slow_motion, self._wants_replay = None, False
        return self.slow_motion

    def handle_command(self, command: Command) -> None:
        """Asked for while it is showing, the replay ends."""
        if not self._can_replay:
            raise UserError(
                "A rep can be replayed from its verdict until the warning for the next.", code="too_late"
            )
        self._wants_replay = self.slow_motion is None

    def observe(self, snapshot: Snapshot, events: list[Event], session: str) -> list[Publication]:
        run = self.run
        if self.is_live and run.play.elapsed_s == 0:
            self._clip = []
        if run.stage is not Stage.WAITING:
            self._clip.append((snapshot, events))
        if self._reps_told == len(run.reps):
            return []
        self._reps_told, rep = len(run.reps), run.reps[-1]
        told = messages.Event(
            kind="rep",
            session=session,
            tick=rep.end_tick,
            clock_s=round(rep.end_tick / TICKS_PER_S, 2),
            team=self.settings.team,
            player=snapshot.human,
            rep=rep.number,
            success=rep.verdict.success,
            reason=rep.verdict.reason,
        )
        return [Publication(EVENT, told)]

    def sounds(self) -> list[Sound]:
        until_s, before = self.until_whistle_s, self._counted
        self._counted = count = 0 if self.is_live else None if until_s is None else max(math.ceil(until_s), 1)
        if count is None or count == before or count > PIPS_FROM_S:
            return []
        return [Sound(name="pip" if count else "whistle")]

    def is_over(self, snapshot: Snapshot, events: list[Event]) -> bool:
        return self._is_complete and snapshot.tick >= self.run.reps[-1].end_tick + LAST_LOOK_S * TICKS_PER_S

    @property
    def verdicts(self) -> list[RepVerdict]:
        return [_told(rep.verdict) for rep in self.run.reps]

    def tally(self) -> ModeResults:
        reps, stage, until_whistle_s = self.run.reps, self._stage, self.until_whistle_s
        results = [rep.verdict.success for rep in reps]
        rep = len(reps) + (stage in ("waiting", "live"))
        progress = DrillProgress(
            **dict(self.about),
            rep=rep,
            reps=self.rep_count or rep,
            open_ended=self.rep_count is None,
            stage=stage,
            starts_in_s=math.ceil(until_whistle_s) if until_whistle_s and stage == "waiting" else None,
            won=sum(results),
            streak=[*reversed(results), False].index(False),
            results=results,
            verdict=_told(reps[-1].verdict) if reps else None,
            can_replay=self._offers_replay and stage != "replay",
            difficulty=in_words(self.run.hardness),
            best=self._best,
            new_best=self._may_set_a_best and self._is_complete and sum(results) > (self._best or 0),
        )
        return ModeResults(drill=progress)

    def tip(self) -> str:
        has_lost = not all(verdict.success for verdict in self.verdicts)
        return commonest_reason(self.verdicts)[0] if has_lost else self.about.brief

    def closing(self) -> str:
        _, *best = result_lines(self.tally())
        return " ".join([f"Level: {in_words(self.run.hardness)}.", *best, *commonest_reason(self.verdicts)])

    def close(self) -> None:
        self.slow_motion, self._is_closed = None, True

    @property
    def _is_complete(self) -> bool:
        return self.rep_count is not None and len(self.run.reps) >= self.rep_count

    @property
    def _stage(self) -> DrillStage:
        return "replay" if self.slow_motion else "judged" if self._is_complete else self.run.stage.value

    @property
    def until_whistle_s(self) -> float | None:
        if self.run.stage is not Stage.WAITING or self._is_complete or self._is_closed:
            return None
        return (self.run.due_tick - self.run.state.tick) / TICKS_PER_S

    @property
    def _offers_replay(self) -> bool:
        """Not in the moment after a verdict, when a late tackle or shot is still being pressed."""
        return self._can_replay and self.run.stage is Stage.WAITING

    @property
    def _can_replay(self) -> bool:
        """Never once the effort has been called, so that the bike is easy throughout."""
        is_resting = not self.is_live and (self.until_whistle_s or math.inf) > intervals.WARNS_S
        return bool(self.run.reps) and is_resting and not self._is_closed


def _told(verdict: Verdict) -> RepVerdict:
    return RepVerdict(success=verdict.success, reason=verdict.reason)
