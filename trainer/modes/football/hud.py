"""Football's part of the HUD: the scoreboard, goals and restarts, and the effort to make."""

from typing import Any

from profiles.clubs import CLUBS, OWN_CLUB
from profiles.names import TeamName
from sim.codes import HOME, TICKS_PER_S, Phase
from sim.view import Snapshot
from trainer.bus.messages import EffortCue
from trainer.bus.messages.hud import ActivityHud, Competitor, Notice, Scoreboard
from trainer.text import EFFORT_CALLS, clock

GOAL_SHOWN_TICKS = 4 * TICKS_PER_S

_RESTARTS = {
    Phase.KICK_OFF: "kick-off",
    Phase.THROW_IN: "throw-in",
    Phase.GOAL_KICK: "goal kick",
    Phase.CORNER: "corner",
    Phase.FREE_KICK: "free kick",
    Phase.PENALTY: "penalty",
}


def _sides(club: str | None) -> tuple[dict[str, Any], dict[str, Any]]:
    if club is None:
        return {"name": "Home"}, {"name": "Away"}
    kit = CLUBS[club].kit
    ours = {"name": OWN_CLUB, "short": "YOU"}
    return ours, {"name": CLUBS[club].name, "short": club.upper(), "colours": (kit.shirt, kit.number)}


class FootballHud:
    def __init__(self, team: TeamName, club: str | None = None) -> None:
        self._home, self._away = _sides(club)
        self._is_home = team is TeamName.HOME
        self._score: tuple[int, int] | None = None
        self._goal: Notice | None = None
        self._goal_until_tick = 0

    def of(self, snapshot: Snapshot, effort: EffortCue | None) -> ActivityHud:
        home, away = snapshot.score
        you = None if snapshot.human is None else f"no. {snapshot.players[snapshot.human].number}"
        scoreboard = Scoreboard(
            home=Competitor(**self._home, points=home, you=you if self._is_home else None),
            away=Competitor(**self._away, points=away, you=None if self._is_home else you),
            clock=clock(snapshot.clock_s),
        )
        self._note_goal(snapshot)
        call = EFFORT_CALLS[effort] if effort else None
        return ActivityHud(scoreboard=scoreboard, notice=self._notice(snapshot), call=call)

    def _note_goal(self, snapshot: Snapshot) -> None:
        before, self._score = self._score, snapshot.score
        if before and sum(snapshot.score) > sum(before):
            by_home = snapshot.score[HOME] > before[HOME]
            text = "Goal!" if by_home == self._is_home else "Goal against"
            self._goal = Notice(text=text, scorer="home" if by_home else "away")
            self._goal_until_tick = snapshot.tick + GOAL_SHOWN_TICKS

    def _notice(self, snapshot: Snapshot) -> Notice | None:
        if snapshot.phase == Phase.FULL_TIME:
            return Notice(text="Full time", is_final=True)
        if snapshot.tick < self._goal_until_tick:
            return self._goal
        if snapshot.phase not in _RESTARTS:
            return None
        is_ours = (snapshot.possession == HOME) == self._is_home
        return Notice(text=f"{'Our' if is_ours else 'Their'} {_RESTARTS[snapshot.phase]}")
