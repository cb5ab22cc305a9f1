from itertools import pairwise

import pytest

from profiles.reading import READING
from sim.codes import AWAY, HOME, TICKS_PER_S, EventKind
from tests.rigs.scenes import MATE, YOU, Scene, at
from trainer.coach.calls import GAP_TICKS, Caller, Word, free_team_mate
from trainer.coach.reception import InUse

BALLS = 400
MARKED, FREE = [at(150, 2)], [at(150, 12)]


def calls_of(
    passes,
    opponents,
    *,
    team=HOME,
    from_deg=180,
    away_m=10,
    strength=1,
    after_question=False,
    may_warn=True,
    gap=GAP_TICKS,
):
    """Of so many passes at 12 m/s, each held for two ticks. None is silence."""
    scene, caller, calls = Scene(team, at(from_deg, 14), opponents), Caller(seed=1), []
    scene.ball, scene.ball_velocity = at(from_deg, away_m), at(from_deg, -12)
    for _ in range(passes):
        scene.owner, scene.receiver, scene.tick = MATE, None, scene.tick + gap
        assert caller.observe(scene.snapshot(), strength) is None
        scene.owner, scene.receiver = None, YOU
        if after_question:
            caller.on_question()
        calls.append(caller.observe(scene.snapshot(), strength, may_warn=may_warn))
        assert caller.observe(scene.snapshot(), strength, may_warn=may_warn) is None  # nobody says it twice
    return calls


@pytest.mark.parametrize("team", [HOME, AWAY])
@pytest.mark.parametrize(
    ("opponents", "from_deg", "words"),
    [
        (MARKED, 180, {Word.MAN_ON}),
        (FREE, 180, {Word.TURN}),
        (FREE, 0, {Word.TIME}),
        (FREE, 90, {Word.TIME}),
        ([at(150, 4)], 180, set()),
    ],
)
def test_a_team_mate_calls_only_what_is_plain(team, opponents, from_deg, words):
    calls = [call for call in calls_of(20, opponents, team=team, from_deg=from_deg) if call]
    assert {call.word for call in calls} == words
    assert {call.player for call in calls} <= {MATE}


@pytest.mark.parametrize("strength", [1, 0.5, 0])
def test_calls_grow_rarer_as_the_cues_fade_and_silence_says_nothing(strength):
    marked, free = (
        [bool(call) for call in calls_of(BALLS, opponents, strength=strength)] for opponents in (MARKED, FREE)
    )
    assert marked == free
    assert sum(marked) == pytest.approx(BALLS * READING.calls.share * strength, rel=0.25)


@pytest.mark.parametrize(
    "unfit", [{"away_m": 3}, {"away_m": 25}, {"after_question": True}, {"may_warn": False}]
)
def test_no_call_comes_too_late_too_early_or_with_a_question(unfit):
    assert not any(calls_of(20, MARKED, **unfit))


def test_calls_keep_their_distance_so_that_most_balls_are_rated():
    ticks = [call.tick for call in calls_of(40, MARKED, gap=GAP_TICKS // 5) if call]
    assert min(later - earlier for earlier, later in pairwise(ticks)) == GAP_TICKS


@pytest.mark.parametrize("head_late_s", [None, 0.05])
def test_only_the_called_ball_is_left_out_however_late_the_head(head_late_s):
    scene = Scene()
    scene.head_late_s = head_late_s
    for is_called in (False, True, False):
        scene.play(1)
        scene.pass_to_you()
        if is_called:  # a short pass is called as it is played
            scene.coach.on_call()
        scene.play(1)
        scene.receive()
        scene.play(1)
        scene.owner = MATE
        scene.step(events=[scene.event(EventKind.PASS, YOU, MATE)])
    scene.play(1)
    assert [each.decided for each in scene.coach.receptions] == [InUse.ALL, InUse.NOTHING, InUse.ALL]


def test_here_follows_a_call_but_never_gives_away_a_ball_that_is_rated():
    scene, caller, said = Scene(HOME, (-14, 0), FREE), Caller(seed=1), set()
    scene.other_mates, scene.ball_velocity = [(10, -10)], (12, 0)
    for _ in range(20):
        words, scene.tick = [], scene.tick + GAP_TICKS
        for scene.owner, scene.receiver, scene.ball in (
            (MATE, None, None),
            (None, YOU, (-10, 0)),
            (YOU, None, None),
        ):
            scene.tick += TICKS_PER_S
            words += [(call.word, call.player)] if (call := caller.observe(scene.snapshot(), 1)) else []
        said.add(tuple(words))
    assert said == {(), ((Word.TURN, MATE), (Word.HERE, 3))}


@pytest.mark.parametrize("team", [HOME, AWAY])
@pytest.mark.parametrize(
    ("opponent", "has_offside", "free_at"),
    [
        ((0, 30), False, (15, 10)),
        ((14, 12), False, (-10, 0)),
        ((6, 4), False, (-10, 0)),
        ((0, 30), True, (-10, 0)),
    ],
    ids=["furthest forward", "marked", "lane shut", "offside"],
)
def test_here_is_called_by_a_man_who_can_be_passed_to(team, opponent, has_offside, free_at):
    scene = Scene(team, (-10, 0), [opponent, (34, 0)])
    scene.other_mates, scene.owner, scene.has_offside = [(15, 10)], YOU, has_offside
    snapshot = scene.snapshot()
    mate = free_team_mate(snapshot, snapshot.players[YOU])
    assert (mate.x, mate.y) == scene.on_pitch(free_at)
