"""3v2 / 2v3: you lead three against two, with their third man chasing. Lose it, and he leads their break."""

from typing import ClassVar

from sim.codes import EventKind
from sim.constants import FULL_LENGTH_M
from trainer.bus.messages import EffortCue
from trainer.drilling.drill import Drill, Role, SetUp, Verdict
from trainer.drilling.lanes import ahead_of, off_lane_m, short_of
from trainer.drilling.play import YOU, Play, Spot, apart_m
from trainer.drilling.routines import all_until, follow_until, repeat_until
from trainer.drilling.steps import Step, jockey, mark, pass_to, press, run, shoot, wait
from trainer.drilling.turnover import Turnover, breaks_out

GOAL = Spot(FULL_LENGTH_M / 2, 0.0)
RANGE_M = 19.0
IN_THE_WAY_M = 1.2
COMMITTED_M = 5.5
TOO_CLOSE_M = 2.5
WINGS_AHEAD_M = 5.0
GIVEN_AWAY = 0.7  # the share of good chances that your team-mate squares to a defender
LONGEST_APPROACH_M = 18.0  # so that no count of seconds says when he steps out
ATTACK_S = 15.0


class ThreeVTwo(Drill):
    name = "3v2"
    title = "3v2 / 2v3"
    brief = "Draw a defender, pass to the free man. If it is lost, race their runner back."
    ours: ClassVar = {YOU: 8, "free": 7, "marked": 11}
    theirs: ClassVar = {"first": 4, "cover": 5, "runner": 10}
    limit_s = 20.0
    effort = "run"

    _made_a_chance = False
    _passed_from_m = 0.0  # from the first defender
    _turnover: Turnover | None = None

    @property
    def effort_now(self) -> EffortCue:
        return self.effort if self._turnover is None else "recover"

    @property
    def calls_for_a_sprint(self) -> bool:
        return self._turnover is not None

    def set_up(self) -> SetUp:
        between, lost = self.luck.between, self._is_lost
        x, y, wide = between(7.0, 10.0), between(-4.0, 4.0), between(8.0, 9.5)
        start_x = x - between(0.0, LONGEST_APPROACH_M)
        finish = pass_to("cover") if self.luck.chance(GIVEN_AWAY) else shoot()
        drives = run(lambda play: (GOAL.x, play.you.y / 2), 5.0).until(_is_released)
        follows = all_until(lost, run(lambda play: (play.you.x + 15.0, play.you.y), 2.5), wait())
        covers = all_until(lost, mark("marked", 5.0, 0.3).until(_needs_cover), press())
        roles = {
            YOU: Role((start_x, y), [wait().lasting(0.3), drives, *follows, mark("runner", 3.0, 0.2)]),
            "free": Role((x + 10.0, y + wide), [*self._wing("free", y + wide, finish), wait()]),
            "marked": Role(
                (x + 10.0, y - wide), [*self._wing("marked", y - wide, shoot()), jockey(2.0, 6.0)]
            ),
            "first": Role((x + 13.0, y + between(-1.0, 2.0)), self._first_defender(x + between(6.0, 12.0))),
            "cover": Role(
                (x + 12.5, y - wide * between(0.6, 0.8)), [*covers, *breaks_out("cover", -8.0, "runner")]
            ),
            "runner": Role((start_x - between(8.0, 10.0), y + between(-4.0, 4.0)), self._runner(y)),
        }
        return SetUp(YOU, roles)

    def _wing(self, name: str, y: float, finish: Step) -> list[Step]:
        """He keeps a few strides ahead of the ball and onside, and goes for goal if it comes to him."""

        def holds(play: Play) -> bool:
            line_x = max(ahead_of(play[back], 0.6).x for back in ("first", "cover")) - 1.5
            place_x = min(ahead_of(play.you, 0.6).x + WINGS_AHEAD_M, line_x)
            return play.has_ball(YOU) and ahead_of(play[name], 0.6).x > place_x

        goes, checks = run((38.0, y), 5.8).until(holds), wait().until(lambda play: not holds(play))
        keeps_pace = repeat_until(lambda play: play.has_ball(name), goes, checks)
        goes_in = run((GOAL.x - 6.0, y / 3), 7.0).until(lambda _: self._made_a_chance)
        return all_until(self._is_lost, *keeps_pace, goes_in, finish)

    def _first_defender(self, stands_at_x: float) -> list[Step]:
        """He backs off, then steps out to you. Once he has, he must turn before he can chase a pass."""
        turn_s = self.by_level(0.4, 0.05) * self.luck.between(0.5, 1.5)
        pace_mps = self.by_level(6.0, 7.6)
        faces_you = all_until(
            _is_released,
            wait().until(lambda play: play.gap_m("first") < 12.0),
            jockey(9.0, 4.0).until(lambda play: play.ball.x > stands_at_x),
            run(lambda play: (play.you.x, play.you.y), 1.5).until(lambda play: play.gap_m("first") < 3.0),
            press(),
        )
        recovers = all_until(
            self._is_lost,
            wait().lasting(turn_s).until(lambda play: play.gap_m("first") > COMMITTED_M),
            run(_blocking_place, pace_mps).lasting(2.6),
            *follow_until(_is_on_the_ball, _blocking_place, pace_mps),
            press(),
        )
        return [*faces_you, *recovers, *breaks_out("first", 8.0, "runner")]

    def _runner(self, y: float) -> list[Step]:
        """He chases you, then gets in front of you, so that you see him go when it is lost."""
        chases = run((GOAL.x - 20.0, y), self.by_level(4.6, 5.2))
        ahead_m = self.luck.between(3.0, 5.0)
        pace_mps = self.by_level(6.8, 7.7) + self.luck.between(-0.6, 0.6)
        return [
            wait().lasting(0.5),
            *all_until(_is_released, chases.until(lambda play: play["runner"].x > play.you.x - 2.0), press()),
            *follow_until(self._is_lost, lambda play: _in_your_view(play, ahead_m), 7.5),
            run(lambda play: (-20.0, play["runner"].y - 8.0 * play.side), pace_mps),
        ]

    def _is_lost(self, play: Play) -> bool:
        return self._turnover is not None or play.they_have_it

    def judge(self, play: Play) -> Verdict | None:
        if self._turnover is not None:
            return self._turnover.judge(play)
        if not self._passed_from_m and play.has_passed(YOU):
            self._passed_from_m = play.gap_m("first")
        if self._is_lost(play):
            self._turnover = Turnover(play, "runner", self._judge_the_attack(play))
        elif play.last(EventKind.SHOT) or play.elapsed_s > ATTACK_S:
            return self._judge_the_attack(play)
        elif play.carrier is not None and not self._made_a_chance and apart_m(play.carrier, GOAL) < RANGE_M:
            nearest_m = min(off_lane_m(play[name], play.ball, GOAL) for name in self.theirs)
            self._made_a_chance = nearest_m > IN_THE_WAY_M and 0.0 < self._passed_from_m <= COMMITTED_M
            return None if self._made_a_chance else self._judge_the_attack(play)
        return None

    def judge_at_the_whistle(self, play: Play) -> Verdict:
        if self._turnover is not None:
            return self._turnover.judge_at_the_whistle(play)
        return self._judge_the_attack(play)

    def _judge_the_attack(self, play: Play) -> Verdict:
        passed = play.last(EventKind.PASS, by=YOU)
        if self._made_a_chance:
            return Verdict(True, "Drew the defender and made the chance")
        if passed is None:
            alone = play.last(EventKind.SHOT, by=YOU) or apart_m(play.you, GOAL) < RANGE_M
            return Verdict(False, "Went alone with a man free" if alone else "Held it too long")
        faults = {
            "Passed to a man who was offside": play.last(EventKind.OFFSIDE),
            "Passed to the marked man": passed.other == play["marked"].id,
            "Passed to nobody": passed.other != play["free"].id,
            "Passed before the defender came to you": self._passed_from_m > COMMITTED_M,
            "Gave your man a pass he could not hold": play.last(EventKind.MISCONTROL, by="free"),
            "Let the defender get back to your man": play.last(EventKind.RECEPTION, by="free"),
            "Passed with the defender on top of you": self._passed_from_m < TOO_CLOSE_M,
        }
        return Verdict(
            False, next((fault for fault, seen in faults.items() if seen), "Missed your man with the pass")
        )


def _blocking_place(play: Play) -> Spot:
    """Between the goal and the man the ball is going to, just inside his range."""
    return short_of(GOAL, RANGE_M - 2.5, play.match.players[play.match.next_player])


def _in_your_view(play: Play, ahead_m: float) -> Spot:
    return Spot(ahead_of(play.you, 1.0).x + ahead_m, play.you.y - 3.5 * play.side)


def _is_on_the_ball(play: Play) -> bool:
    return play.carrier is not None and apart_m(play["first"], play.carrier) < 3.0


def _is_released(play: Play) -> bool:
    return not play.has_ball(YOU)


def _needs_cover(play: Play) -> bool:
    return play.has_ball("marked") or (play.has_ball(YOU) and play.you.x > play["first"].x - 1.0)
