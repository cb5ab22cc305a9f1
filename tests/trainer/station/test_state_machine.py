import pytest

from devices.headset.interface import HeadsetState
from profiles.comfort import Comfort
from sim.codes import DT
from tests.rigs.station import HeldHeadset, StationRig, pedalled
from trainer.coach.head import Head
from trainer.review.library.library import Library
from trainer.station.headset_ui import HeadsetUi
from trainer.station.inputs.pedals import MEANT_S, REST_S
from trainer.station.planning.start_defaults import CHOICE_LASTS_S


@pytest.mark.parametrize("worn", [None, HeadsetState()])
@pytest.mark.parametrize(("waited_s", "rider"), [(CHOICE_LASTS_S - 60, "Sam"), (CHOICE_LASTS_S, "guest")])
def test_a_chosen_rider_lapses(worn, waited_s, rider, tmp_path):
    rig, bike = pedalled(0, headset=HeldHeadset(worn), mode="outrider", data_dir=tmp_path)
    rig.command("choose", rider="Sam")
    rig.now_s += waited_s
    for bike.power_w, seconds in ((0, REST_S), (150, MEANT_S)):
        rig.play(seconds + 0.2)
    assert rig.newest("session").settings.rider == rider
    rig.close()


def test_one_press_faces_the_view_up_the_pitch():
    rig = StationRig(team="away")
    rig.command("start")
    rig.play(0.1, {"turn": 1})
    assert rig.newest("frame").view_deg == -150
    rig.station.on_input(b'{"face_upfield": true}', rig.now_s)
    rig.play(0.1, {})
    assert abs(rig.newest("frame").view_deg) == 180


def test_reach_follows_the_gain_when_a_match_started_on_the_page_is_played_in_the_headset(monkeypatch):
    heads, turned = [], Head.turned
    monkeypatch.setattr(Head, "turned", lambda *look: heads.append(turned(*look)) or heads[-1])
    monkeypatch.setattr(HeadsetUi, "comfort", Comfort(yaw_gain=1.5, reach_deg=70))
    headset = HeldHeadset()
    rig = StationRig(headset=headset)
    rig.command("start")
    checks = []
    for yaw_deg, on_the_page in ((50, None), (70, None), (0, {"look_deg": 75})):
        headset.worn = HeadsetState(head_yaw_deg=yaw_deg)
        rig.play(DT, on_the_page)
        checks.append((heads[-1].yaw_deg, heads[-1].full_check))
    assert checks == [(75, False), (105, True), (75, True)]


def test_the_menus_order_saves_or_is_told_why_not(tmp_path, monkeypatch):
    orders, refusals, library = [], [], Library(tmp_path)
    monkeypatch.setattr(HeadsetUi, "take_command", lambda _: orders.pop() if orders else None)
    monkeypatch.setattr(HeadsetUi, "refuse", lambda _, reason: refusals.append(reason))
    rig = StationRig(data_dir=tmp_path)
    rig.command("start")
    rig.command("stop")
    library.folder.write_text("in the way")
    orders.append("save")
    rig.play(DT)
    library.folder.unlink()
    orders.append("save")
    rig.play(DT)
    assert [refusal.split(".")[0] for refusal in refusals] == ["The game was not saved"]
    assert [entry.id for entry in library.list()] == [rig.newest("session").saved_as]
