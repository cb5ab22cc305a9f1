"""The topic `hud`, from a whole station, and the words in it."""

import pytest

from devices.headset.interface import HeadsetState
from profiles.names import TeamName
from sim.codes import DT, HOME, Phase
from tests.rigs.scenes import Scene as PitchScene
from tests.rigs.scripted_station import WORKOUT
from tests.rigs.station import HeldHeadset, StationRig, pedalled
from trainer.bus.messages.hud import Notice
from trainer.bus.topics import HUD, Audience
from trainer.headset.scene import Scene
from trainer.modes.football.hud import GOAL_SHOWN_TICKS, FootballHud
from trainer.station import hud


@pytest.mark.engine
def test_the_page_and_the_headset_get_the_same_hud():
    headset = HeldHeadset(HeadsetState())
    rig = StationRig(headset=headset)
    rig.command("start", mode="match", team="away")
    sent = rig.newest("hud")
    assert Scene.model_validate_json(headset.scene).hud == sent
    assert sent.headline == sent.notice.text
    assert (sent.scoreboard.home.you, sent.scoreboard.away.you) == (None, f"no. {rig.you.number}")


@pytest.mark.engine
def test_a_change_is_sent_in_its_tick_and_otherwise_it_is_only_repeated():
    rig, bike = pedalled(mode="match")
    rig.play(5)
    assert len(rig.sent["hud"]) == pytest.approx(5 * HUD.rate_hz, abs=1)
    bike.power_w = 321
    rig.play(DT)
    assert rig.newest("hud").figures.power_w == 321


@pytest.mark.engine
def test_a_station_that_closes_in_play_leaves_no_call_or_restart_showing():
    rig = StationRig()
    rig.command("start", mode="match")
    in_play = rig.newest("hud")
    rig.close()
    assert rig.newest("hud").notice not in (None, in_play.notice)
    assert rig.newest("hud").call is None


def test_it_is_the_riders_alone_and_no_broker_keeps_it():
    assert (HUD.audience, HUD.retain) == (Audience.RIDER, False)


def test_loading_is_told_until_the_station_opens():
    rig = StationRig(opened=False)
    rig.play(2 * DT)
    assert rig.newest("hud").notice == hud.LOADING
    rig.station.open(rig.now_s)
    rig.play(2 * DT)
    assert rig.newest("hud").notice not in (None, hud.LOADING)


def test_a_goal_shows_for_a_while_and_then_gives_way_to_the_restart():
    ours, theirs = FootballHud(TeamName.AWAY), FootballHud(TeamName.HOME)
    before = PitchScene().snapshot()._replace(score=(1, 0))
    scored = before._replace(score=(1, 1), phase=Phase.KICK_OFF)
    later = scored._replace(tick=scored.tick + GOAL_SHOWN_TICKS, possession=HOME)
    told = [[each.of(shot, None).notice for shot in (before, scored, later)] for each in (ours, theirs)]
    assert told == [
        [None, Notice(text="Goal!", scorer="away"), Notice(text="Their kick-off")],
        [None, Notice(text="Goal against", scorer="away"), Notice(text="Our kick-off")],
    ]


def test_only_a_final_notice_outlasts_the_play():
    restart, final = Notice(text="Our corner"), Notice(text="Time", is_final=True)
    assert hud.notice("playing", None, restart, False) == restart
    assert hud.notice("finished", None, restart, False) == hud.notice("finished", None, None, False)
    assert hud.notice("finished", None, final, False).text == final.text


@pytest.mark.parametrize(
    ("power_w", "advice"), [(None, "Push"), (185, "Push"), (187, "Hold"), (213, "Hold"), (215, "Ease")]
)
def test_power_is_judged_against_its_target(power_w, advice):
    assert hud.figures(power_w, 200, None).advice == advice
    assert hud.figures(power_w, None, None).advice is None


def test_a_workouts_author_speaks_before_its_cadence():
    step = WORKOUT.model_copy(update={"cadence_rpm": [90, 90]})
    assert hud.workout(step).instruction.count("90") == 1
    assert hud.workout(step.model_copy(update={"text": "Stand up"})).instruction == "Stand up"
