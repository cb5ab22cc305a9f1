from trainer.bus.messages import ControlsMessage
from trainer.web.websocket.input_owner import AT_REST, KEPT_S, InputOwner

SPRINT = ControlsMessage(sprint=True)


def test_a_page_keeps_its_turn_while_it_plays_and_loses_it_at_rest():
    owner = InputOwner()
    assert not owner.accepts("phone", AT_REST, 0)
    assert owner.accepts("screen", SPRINT, 0)
    assert not owner.accepts("phone", SPRINT, KEPT_S / 2)
    assert owner.accepts("screen", AT_REST, KEPT_S)
    assert owner.accepts("phone", SPRINT, KEPT_S * 2)
    assert not owner.accepts("screen", AT_REST, KEPT_S * 9)


def test_a_page_that_leaves_gives_up_its_turn_at_once():
    owner = InputOwner()
    owner.accepts("screen", SPRINT, 0)
    assert (owner.leave("phone"), owner.leave("screen")) == (False, True)
    assert owner.accepts("phone", SPRINT, 0)
