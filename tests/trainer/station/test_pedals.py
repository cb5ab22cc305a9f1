from devices.bike.interface import BikeReading
from trainer.station.inputs.pedals import MEANT_S, REST_S, UNSEEN_REST_S, Pedals


def asks_after(*spells):
    """Each spell is seconds and watts; None is a bike that is not connected."""
    pedals, now_s = Pedals(), 0
    pedals.poll(BikeReading(100), True, now_s)
    pedals.wait_for_a_rest()
    for seconds, power_w in spells:
        for at_s in (now_s, now_s + seconds):
            pedals.poll(BikeReading(power_w), power_w is not None, at_s)
        now_s += seconds
    return pedals.ask_for_a_start


def test_only_a_rest_and_then_real_pedalling_asks_for_a_start():
    assert asks_after((REST_S, 0), (MEANT_S, 100))
    assert not asks_after((600, 100))
    assert not asks_after((REST_S, 0), (MEANT_S - 1, 100))
    assert not asks_after((REST_S - 1, 0), (60, 100))


def test_a_dropped_link_is_no_rest_until_the_bike_has_been_gone_a_while():
    assert not asks_after((20, None), (60, 100))
    assert asks_after((UNSEEN_REST_S, None), (MEANT_S, 100))
