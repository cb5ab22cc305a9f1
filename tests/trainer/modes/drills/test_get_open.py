from tests.rigs.drills import StandsStill, play_reps, reasons, success_rate, with_one_thumb
from tests.rigs.mistakes.get_open import ChecksTheWrongWay, DriftsToTheBall, SprintsAtTheBall, SprintsOneWay
from trainer.bot.pupils.get_open import ChecksAway
from trainer.modes.drills.get_open import GetOpen


def played(pupil, reps=6, **how):
    return play_reps(GetOpen, pupil, "amateur", reps, **how)


def commonest(run):
    return reasons(run).most_common(1)[0][0].reason


def test_checking_away_beats_drifting_to_the_ball():
    taught, drifter = played(ChecksAway, 16), played(DriftsToTheBall, 10)
    assert success_rate(taught) - success_rate(drifter) >= 0.3
    assert commonest(taught) == "Checked away and lost him"
    assert commonest(drifter) == "Came to the ball in his shadow"


def test_standing_still_gets_no_pass():
    assert set(reasons(played(StandsStill))) == {(False, "Stood in his shadow")}


def test_pace_alone_does_not_lose_him():
    assert success_rate(played(SprintsAtTheBall)) == success_rate(played(SprintsOneWay)) == 0


def test_the_second_run_must_be_to_the_open_side():
    assert (False, "Lost him, but came out too near his team-mate") in reasons(played(ChecksTheWrongWay, 12))


def test_a_run_before_the_ball_goes_in_is_wasted():
    class GoesAtTheWhistle(ChecksAway):
        def is_time_to_go(self):
            return True

    assert commonest(played(GoesAtTheWhistle)).startswith("Went too soon")


def test_an_outrider_needs_the_watts():
    easy, hard = (
        played(with_one_thumb(ChecksAway), outrider=True, effort_pct=effort) for effort in (50, 130)
    )
    assert success_rate(hard) - success_rate(easy) >= 0.5
    assert commonest(easy) == "Drifted in his shadow: it takes a change of pace"
