"""Get Open: the ball goes in to your striker, who has a moment to find you. Your marker blocks the lane."""

from typing import ClassVar

from sim.codes import Action, EventKind
from trainer.drilling.drill import Drill, Role, SetUp, Verdict
from trainer.drilling.lanes import ahead_of, off_lane_m
from trainer.drilling.play import YOU, Play
from trainer.drilling.routines import all_until
from trainer.drilling.steps import Step, mark, pass_to, press, run, wait

SHORTEST_M, LONGEST_M = 7.0, 24.0
CROWDS_M = 10.0
FREE_M = 2.6  # from your marker, and
LANE_M = 2.2  # from him to the way the ball would go, before the passer trusts it
LEADS_S = 1.0
CLOSED_DOWN_M = 2.0
KEEPS_IT_S = 0.6
SHARP_MPS = 4.0
CHECK_MPS = 2.0
COMING_MPS = 3.0
IN_STRIDE_MPS = 3.5
LONGEST_WAIT_S = 10.0  # so that no count of seconds says when to go
_SCREENED = "Lost him, but came out too near his team-mate"


class GetOpen(Drill):
    name = "get-open"
    title = "Get Open"
    brief = "As it goes to your striker, drag your man to his team-mate, then sprint away."
    ours: ClassVar = {YOU: 8, "passer": 9, "feeder": 7}
    theirs: ClassVar = {"marker": 6, "screen": 10, "presser": 4}
    limit_s = 20.0
    effort = "receive"
    calls_for_a_sprint = False

    _fastest_mps = _leftward_mps = _rightward_mps = 0.0
    _screened = _went_early = False

    def set_up(self) -> SetUp:
        between = self.luck.between
        x, y = between(-8.0, 6.0), between(-6.0, 10.0)
        ball_x, ball_y = x + between(14.0, 17.0), y + between(-5.0, 5.0)
        time_s = self.by_level(4.1, 3.6) + between(-0.2, 0.2)
        wide = self.luck.either_side()
        carries = run((ball_x + 1.0, ball_y + 9.0 * wide), 0.4).lasting(between(0.5, LONGEST_WAIT_S))
        closing = run((ball_x, ball_y), (12.0 - CLOSED_DOWN_M) / time_s).until(_is_closed_down)
        presser = [wait().until(_is_fed), closing, press()]
        beside_the_lane = (x + 1.5, y + (ball_y - y) / 10 - 0.5)  # so that you can see the passer
        roles = {
            YOU: Role((x, y), [wait()]),
            "feeder": Role((ball_x - 3.0, ball_y + 13.0 * wide), [carries, pass_to("passer"), wait()]),
            "passer": Role((ball_x, ball_y), [wait().until(self._is_on), pass_to(YOU), wait()]),
            "marker": Role(beside_the_lane, self._marker()),
            "screen": Role(
                (x + 0.35 * (ball_x - x), y + 0.35 * (ball_y - y) + between(3.6, 4.4)),
                [wait().until(_is_played), press(3.0)],
            ),
            "presser": Role((ball_x + 11.0, ball_y - 4.5 * wide), presser),
        }
        return SetUp("feeder", roles)

    def _marker(self) -> list[Step]:
        """He stays with any steady run. Turn when he is in his stride, and it carries him on, just once."""
        sold_s = self.by_level(0.42, 0.12) * self.luck.between(0.6, 1.4)
        marks = mark(YOU, 1.5, 0.15, ball_side=1.0)
        runs_on = run(lambda play: ahead_of(play["marker"], 2.0), 4.5).lasting(sold_s)
        tracks = marks.until(lambda play: _is_turned(play) and not self._went_early)
        return [*all_until(_is_played, tracks, runs_on, marks), press()]

    def _is_on(self, play: Play) -> bool:
        return not self._went_early and _is_open(play)

    def judge(self, play: Play) -> Verdict | None:
        you = play.you
        if not _is_played(play):
            self._went_early |= not _is_fed(play) and you.speed_mps > COMING_MPS
            self._fastest_mps = max(self._fastest_mps, you.speed_mps)
            self._leftward_mps = max(self._leftward_mps, you.vy)
            self._rightward_mps = max(self._rightward_mps, -you.vy)
            self._screened |= _has_lost_him(play) and not _is_clear_of_the_screen(play)
            return Verdict(False, self._why_no_pass(play)) if _is_closed_down(play) else None
        received = play.last(EventKind.RECEPTION, by=YOU)
        if play.they_have_it:
            return Verdict(False, _how_it_was_lost(play))
        if received and play.has_ball(YOU) and play.seconds_since(received) >= KEEPS_IT_S:
            return Verdict(True, "Checked away and lost him" if self._checked else "Burst out of his shadow")
        return None

    def judge_at_the_whistle(self, play: Play) -> Verdict:
        if play.last(EventKind.FOUL):
            return Verdict(True, "Got free, and he had to foul you")
        if play.last(EventKind.OFFSIDE):
            return Verdict(False, "Strayed offside")
        return Verdict(
            False, "Got free, but the ball got away" if _is_played(play) else self._why_no_pass(play)
        )

    @property
    def _checked(self) -> bool:
        return min(self._leftward_mps, self._rightward_mps) > CHECK_MPS

    def _why_no_pass(self, play: Play) -> str:
        length_m = play.gap_m("passer")
        if self._fastest_mps < 1.0:
            return "Stood in his shadow"
        if self._went_early:
            return "Went too soon, and he was ready: wait for the ball to your striker"
        if length_m < CROWDS_M:
            return "Came to the ball in his shadow"
        if length_m > LONGEST_M:
            return "Ran out of the passer's range"
        if self._screened:
            return _SCREENED
        if self._fastest_mps < SHARP_MPS:
            return "Drifted in his shadow: it takes a change of pace"
        if self._checked:
            return "He stayed with your turn: sell the first run, then go hard"
        return "Ran one way and he went with you: check away first"


def _how_it_was_lost(play: Play) -> str:
    if play.last(EventKind.MISCONTROL, by=YOU):
        return "Got free, but your first touch let them in"
    if play.has_ball("screen"):
        return _SCREENED
    if play.last(EventKind.RECEPTION, by=YOU):
        return "Got free, but he was back on you as it arrived"
    return "Got a step on him, but he recovered and cut it out"


def _is_open(play: Play) -> bool:
    is_in_range = SHORTEST_M < play.gap_m("passer") < LONGEST_M
    return play.has_ball("passer") and is_in_range and _has_lost_him(play) and _is_clear_of_the_screen(play)


def _is_clear_of_the_screen(play: Play) -> bool:
    """A run towards his side is one that he can step across to."""
    return play.you.vy * play.side < 0.0 and _is_off_the_lane(play, "screen")


def _has_lost_him(play: Play) -> bool:
    is_coming = play.you.speed_mps > COMING_MPS
    return is_coming and play.gap_m("marker") > FREE_M and _is_off_the_lane(play, "marker")


def _is_off_the_lane(play: Play, name: str) -> bool:
    return off_lane_m(ahead_of(play[name], LEADS_S), play["passer"], ahead_of(play.you, LEADS_S)) > LANE_M


def _is_turned(play: Play) -> bool:
    you, marker = play.you, play["marker"]
    pace = marker.speed_mps
    return pace > IN_STRIDE_MPS and (you.vx * marker.vx + you.vy * marker.vy) / pace < pace - 1.5


def _is_fed(play: Play) -> bool:
    return play["feeder"].action == Action.PASS or play.has_passed("feeder")


def _is_played(play: Play) -> bool:
    return play.has_passed("passer")


def _is_closed_down(play: Play) -> bool:
    return play.gap_m("presser", "passer") < CLOSED_DOWN_M
