"""When an attempt is over, and how it went for your team."""

from copy import copy

from sim.codes import EventKind, Phase
from sim.inputs import EngineInput
from trainer.drilling.drill import Verdict
from trainer.drilling.play import YOU, Play, apart_m

FOR_GOOD_S = 3.0  # the ball has changed sides, and not come back
SHOT_ARRIVES_S = 2.0
WORTH_SAYING_M = 5
DWELLS_S, CARRIES_M = 2.0, 4.0
_WINS_IT = (EventKind.TACKLE, EventKind.RECOVERY)
_RESTARTS = {
    Phase.THROW_IN: "throw-in",
    Phase.GOAL_KICK: "goal kick",
    Phase.CORNER: "corner",
    Phase.FREE_KICK: "free kick",
    Phase.PENALTY: "penalty",
}


class Judge:
    """With the ball, your team wins by a shot or by keeping it. Without, by allowing no shot.

    Once it has won the ball you play on, and only a goal or a penalty can undo that. You must take part.
    """

    def __init__(self, play: Play, limit_s: float) -> None:
        self._play, self._limit_s = play, limit_s
        self._us = play.you.team
        self._attackers = play.first_possession
        self._from = copy(play.ball)
        self._kept_s = 0.0  # when the attackers last had it
        self._was_yours = False  # the last touch of our side
        self._won_it: Verdict | None = None
        self._took_part = False

    def on_input(self, inputs: EngineInput) -> None:
        self._took_part |= bool(inputs.move_x or inputs.move_y or inputs.request or inputs.autopilot)

    def verdict(self) -> Verdict | None:
        verdict = self._of_the_team()
        if verdict and verdict.success and not self._took_part:
            return Verdict(False, f"{verdict.reason}, but you took no part")
        return verdict

    def _of_the_team(self) -> Verdict | None:
        verdict, won_it = self._of_this_spell(), self._won_it
        if verdict is None or won_it is None:
            return verdict
        is_undone = self._play.match.phase in (Phase.KICK_OFF, Phase.PENALTY) and not verdict.success
        return Verdict(not is_undone, f"{won_it.reason}; then {verdict.reason}")

    @property
    def _is_attacking(self) -> bool:
        return self._attackers == self._us

    def _of_this_spell(self) -> Verdict | None:
        play, m = self._play, self._play.match
        if m.players[m.ball.last_touch].team == self._us:
            self._was_yours = m.ball.last_touch == play.you.id
        if m.possession == self._attackers:
            self._kept_s = play.elapsed_s
        if play.is_dead:
            return self._goal() or self._stoppage()
        shot = play.last(EventKind.SHOT)
        if shot and play.seconds_since(shot) < SHOT_ARRIVES_S:
            return None
        if play.elapsed_s >= self._limit_s:
            return self._shot() or (self._turnover() if self._kept_s < play.elapsed_s else self._time())
        if play.elapsed_s - self._kept_s < FOR_GOOD_S:
            return None
        if self._is_attacking or self._shot():
            return self._shot() or self._turnover()
        self._won_it, self._attackers, self._kept_s = self._turnover(), self._us, play.elapsed_s
        return None

    def _goal(self) -> Verdict | None:
        if (goal := self._play.last(EventKind.GOAL)) is None:
            return None
        if goal.team != self._us:
            return Verdict(False, "they scored")
        return Verdict(True, "you scored" if goal.player == self._play.you.id else "your team scored")

    def _shot(self) -> Verdict | None:
        play = self._play
        shots = [e for e in play.events if e.kind == EventKind.SHOT and e.team == self._attackers]
        if not shots:
            return None
        if not self._is_attacking:
            return Verdict(False, "they got a shot away")
        is_yours = any(shot.player == play.you.id for shot in shots)
        return Verdict(True, f"{'you' if is_yours else 'your team'} got a shot away")

    def _stoppage(self) -> Verdict:
        play, m = self._play, self._play.match
        is_ours, restart = m.restart.team == self._us, _RESTARTS.get(Phase(m.phase), "restart")
        if m.phase == Phase.PENALTY:
            return Verdict(is_ours, f"a penalty to {'your team' if is_ours else 'them'}")
        if shot := self._shot():
            return shot
        if offside := play.last(EventKind.OFFSIDE):
            who = "they were" if is_ours else "you were" if offside.player == play.you.id else "your team was"
            return Verdict(is_ours, f"{who} offside")
        if is_ours and m.phase == Phase.FREE_KICK and self._stood_on_the_ball():
            return Verdict(False, "you stood on the ball until you were fouled")
        if is_ours:
            return Verdict(True, f"your team won a {restart}")
        if m.phase == Phase.FREE_KICK:
            return Verdict(False, "you gave away a foul" if play.you_fouled else "a free kick to them")
        if self._is_attacking:
            return Verdict(False, f"the ball went out for their {restart}")
        return Verdict(True, f"your team stopped them, for a {restart}")

    def _stood_on_the_ball(self) -> bool:
        play = self._play
        got_it = play.last(EventKind.RECEPTION, *_WINS_IT, by=YOU)
        held_s = play.seconds_since(got_it) if got_it else play.elapsed_s
        return self._was_yours and held_s > DWELLS_S and apart_m(got_it or self._from, play.you) < CARRIES_M

    def _turnover(self) -> Verdict:
        if self._is_attacking:
            return Verdict(False, f"{'you' if self._was_yours else 'a team-mate'} lost the ball")
        return Verdict(True, f"{'you' if self._play.last(*_WINS_IT, by=YOU) else 'a team-mate'} won the ball")

    def _time(self) -> Verdict:
        if not self._is_attacking:
            return Verdict(True, "your team kept them from a shot")
        gained_m = round((self._play.ball.x - self._from.x) * self._play.you.direction)
        further = f", and gained {gained_m} m" if gained_m >= WORTH_SAYING_M else ""
        return Verdict(True, f"your team kept the ball{further}")
