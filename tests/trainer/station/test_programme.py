"""Programmes, on the virtual clock. Parts are skipped, as playing them out would take minutes."""

import pytest

from profiles.programmes import PROGRAMMES
from profiles.settings import Settings
from sim.codes import DT
from tests.rigs import history
from tests.rigs.menu import DOWN, PAUSE, REST, MenuDriver
from tests.rigs.station import HeldHeadset, StationRig, pedalled
from trainer.bus.messages import Habit, Ratings, SessionChoices
from trainer.errors import UserError
from trainer.headset.menu.menu import WHISTLE_S
from trainer.station.inputs.pedals import MEANT_S
from trainer.station.planning.programme import BREAK_S, WARNING_S
from trainer.station.planning.programme_plan import NO_WARM_UP, make_programme_plan
from trainer.station.planning.start_defaults import SAME_RIDER_S

pytestmark = pytest.mark.engine


def where(rig):
    session = rig.newest("session")
    return session.programme and session.programme.part, session.phase


def wait(rig, seconds):
    """The station plays no more than a moment of a stall, but its clock moves on."""
    rig.now_s += seconds
    rig.play(0.1)


def in_first_break(**arguments):
    rig, bike = pedalled(**arguments)
    assert rig.command("start", programme="quick", load_cap=140).ok
    rig.play(0.1)
    assert rig.command("skip").ok
    assert where(rig) == (1, "finished")
    return rig, bike


def programme_plan(name, folder, has_bike=True, **settings):
    return make_programme_plan(
        name, Settings(data_dir=folder, **settings), SessionChoices(), has_bike=has_bike
    )


@pytest.mark.parametrize("name", PROGRAMMES)
def test_each_programme_is_a_warm_up_then_different_drills_then_a_match(name, tmp_path):
    first, *drills, last = (part.title for part in programme_plan(name, tmp_path).parts)
    assert (first, last) == ("Warm-up", "Match")
    assert len(set(drills)) == len(drills) > 0


@pytest.mark.parametrize(("legs", "then"), [("pedals", (1, "playing")), ("stick", (None, "idle"))])
def test_the_pedals_start_a_hands_free_programme(legs, then):
    rig, _ = pedalled(programme="quick", legs=legs)
    rig.play(MEANT_S + 1)
    assert where(rig) == then
    rig.close()


def test_a_riders_history_picks_the_drills_and_a_guest_gets_the_staples(tmp_path):
    habits = [
        Habit(
            id=habit,
            value=value,
            unit="share",
            reference=0.7,
            basis="target",
            score=0,
            samples=20,
            formula=by,
        )
        for habit, value, by in (("shoulder_check", 0.0, 1), ("release", 0.1, 2), ("first_touch", 0.6, 2))
    ]
    history.record(tmp_path, ratings=Ratings(session="", final=True, look_source="head", habits=habits))
    # His shoulder checks were rated by an older formula, so they do not count.
    for rider, drills in (
        ("Sam", ["find-the-man", "turn-or-set"]),
        ("guest", ["turn-or-set", "find-the-man"]),
    ):
        assert [
            part.choices.mode for part in programme_plan("personal", tmp_path, rider=rider).parts[1:3]
        ] == drills


def test_what_a_person_gave_beats_the_programme(tmp_path):
    given = {"reps": 2, "minutes": 1, "legs": "pedals"}
    _, drill, match = (part.choices for part in programme_plan("quick", tmp_path, **given).parts)
    assert (drill.reps, drill.legs, match.minutes, match.mode) == (2, "pedals", 1, "outrider")


def test_without_a_bike_the_warm_up_is_left_out_and_pedals_are_refused_at_the_start(tmp_path):
    made = programme_plan("quick", tmp_path, has_bike=False)
    assert ([part.title for part in made.parts], made.notes) == (["Turn or Set", "Match"], [NO_WARM_UP])
    with pytest.raises(UserError, match="needs a bike"):
        programme_plan("quick", tmp_path, has_bike=False, legs="pedals")


def test_an_unknown_programme_is_refused_with_the_names(tmp_path):
    with pytest.raises(UserError, match=r"no programme .*marathon.* personal, quick"):
        programme_plan("marathon", tmp_path)
    rig = StationRig()
    for action in ("start", "choose"):
        assert rig.command(action, programme="marathon").code == "unknown_programme"
    assert rig.command("skip").code == "nothing_to_skip"
    assert rig.command("start").ok


@pytest.mark.parametrize("rider", ["guest", "Sam"])
def test_the_parts_follow_by_themselves_for_one_rider_and_cap_with_light_breaks(rider, tmp_path):
    rig, bike = pedalled(data_dir=tmp_path)
    rig.command("start", programme="Quick", rider=rider, load_cap=120, reps=1, minutes=0.02)
    rig.play(MEANT_S)
    rig.command("skip")
    for part in (2, 3):
        wait(rig, BREAK_S - 2)
        assert (where(rig), bike.load) == ((part - 1, "finished"), None)
        assert rig.newest("session").pause_reason.endswith("in 2 s.")
        wait(rig, 2)
        assert where(rig) == (part, "playing")
        rig.play_until(lambda: rig.station.phase == "finished", 45)
    wait(rig, 2 * BREAK_S)
    assert where(rig) == (3, "finished")
    played = {each.id: each.settings for each in rig.sent["session"] if each.id}.values()
    assert [each.mode for each in played] == ["outrider", "turn-or-set", "match"]
    assert {(each.rider, each.load_cap) for each in played} == {(rider, 120)}
    rig.close()
    assert rider == "guest" or len(history.sessions(tmp_path)) == 3


@pytest.mark.parametrize("is_in_play", [True, False])
def test_stop_ends_the_whole_programme(is_in_play):
    rig, _ = in_first_break()
    if is_in_play:
        rig.command("skip")
    assert rig.command("stop").ok
    rig.play(MEANT_S)
    wait(rig, 2 * BREAK_S)
    assert where(rig) == (None, "finished")
    assert rig.newest("session").pause_reason is None


@pytest.mark.parametrize("gone", ["pedals", "headset"])
def test_a_break_waits_for_a_rider_who_has_gone_and_warns_them_when_they_are_back(gone):
    headset = HeldHeadset(REST)
    rig, bike = in_first_break(headset=headset)
    bike.power_w, headset.worn = (0, REST) if gone == "pedals" else (150, None)
    wait(rig, 3 * BREAK_S)
    assert where(rig) == (1, "finished")
    assert gone[:5] in rig.newest("session").pause_reason
    bike.power_w, headset.worn = 150, REST
    rig.play(WARNING_S - 0.5)
    assert where(rig) == (1, "finished")
    rig.play_until(lambda: where(rig) == (2, "playing"), MEANT_S + 1)


def test_a_programme_left_in_a_break_lapses():
    rig, bike = in_first_break()
    bike.power_w = 0
    wait(rig, SAME_RIDER_S + 1)
    assert where(rig) == (None, "finished")


def test_with_no_sign_of_anyone_a_break_waits_to_be_ended():
    rig = StationRig(programme="quick")
    rig.command("start")
    rig.command("skip")
    wait(rig, 3 * BREAK_S)
    assert where(rig) == (1, "finished")
    assert rig.command("start").ok
    assert where(rig) == (2, "playing")


@pytest.mark.parametrize("other", [{"rider": "Alex"}, {"mode": "match"}, {"load_cap": 100}])
def test_another_start_in_a_break_replaces_the_programme(other, tmp_path):
    rig, _ = in_first_break(data_dir=tmp_path)
    assert rig.command("start", **other).ok
    assert where(rig) == (None, "playing")
    rig.close()


def test_a_duration_covers_the_breaks_and_ends_the_programme():
    rig, _ = pedalled(programme="quick", duration=10)
    rig.play(3 * DT)
    rig.command("skip")
    assert not rig.station.is_done
    wait(rig, 10)
    assert rig.station.is_done


def test_in_the_headset_a_key_holds_the_break_and_the_menu_skips_and_stops():
    headset = HeldHeadset()
    menu = MenuDriver(pedalled(headset=headset)[0], headset)
    menu.set("Mode", "Programme")
    menu.press("Choose the programme")
    menu.set("Programme", "Quick")
    menu.press("Start")
    assert menu.scene.hud.headline == "Part 1 of 3: Warm-up."
    menu.tap(PAUSE)
    menu.press("Skip to Turn or Set")
    menu.hold(REST, MEANT_S)
    assert menu.scene.hud.headline == f"Next: Turn or Set, in {BREAK_S - MEANT_S} s."
    menu.tap(DOWN)
    wait(menu.rig, 3 * BREAK_S)
    assert menu.scene.hud.headline == "Next: Turn or Set, when you say so."
    menu.press("Go on to Turn or Set")
    assert menu.scene.hud.drill.title == "Turn or Set"
    menu.tap(PAUSE)
    menu.press("Stop the programme")
    menu.hold(REST, WHISTLE_S)
    menu.press("Play the programme again")
    assert where(menu.rig) == (1, "playing")
