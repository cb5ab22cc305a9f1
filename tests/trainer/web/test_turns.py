from trainer.bus.messages import ControlsMessage
from trainer.web.websocket.input_owner import AT_REST, KEPT_S, InputOwner

SPRINT = ControlsMessage(sprint=True)


def test_a_page_keeps_its_turn_while_it_plays_and_loses_it_at_rest():
    turns = InputOwner()
    assert not turns.hears("phone", AT_REST, 0)
    assert turns.hears("screen", SPRINT, 0)
    assert not turns.hears("phone", SPRINT, KEPT_S / 2)
    assert turns.hears("screen", AT_REST, KEPT_S)
    assert turns.hears("phone", SPRINT, KEPT_S * 2)
    assert not turns.hears("screen", AT_REST, KEPT_S * 9)


def test_a_page_that_leaves_gives_up_its_turn_at_once():
    turns = InputOwner()
    turns.hears("screen", SPRINT, 0)
    assert (turns.leave("phone"), turns.leave("screen")) == (False, True)
    assert turns.hears("phone", SPRINT, 0)
