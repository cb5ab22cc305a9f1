import time

import pytest
from prometheus_client.parser import text_string_to_metric_families

from devices.status import DeviceState
from tests.rigs.history import ratings_of
from tests.rigs.mosquitto import mosquitto
from tests.rigs.network import STATION_ADDRESS, bearer, device, private_network
from trainer.bus.address import BrokerAddress, parse_broker_url
from trainer.bus.client import Bus
from trainer.bus.messages import AvailableChoices, Device, SessionChoices, SessionMessage, Status
from trainer.bus.topics import SESSION, STATUS
from trainer.web.gateway import web_gateway
from trainer.web.metrics import STALLED_AFTER_S, StationMetrics

pytestmark = pytest.mark.timeout(60)


def test_the_tick_counts_as_advancing_only_while_it_beats():
    station_metrics = StationMetrics()
    station_metrics.beat(10, now_s=9.999)
    assert not station_metrics.is_ticking(10)
    station_metrics.beat(10, now_s=10.004)
    assert (station_metrics.is_ticking(11), station_metrics.is_ticking(10.1 + STALLED_AFTER_S)) == (
        True,
        False,
    )
    assert station_metrics.registry.get_sample_value("trainer_tick_lateness_seconds_sum") == pytest.approx(
        0.004
    )


async def test_health_is_open_to_the_network_and_metrics_need_their_own_token():
    with private_network(STATION_ADDRESS):
        async with (
            web_gateway(BrokerAddress("127.0.0.1", 1883), "one", 0, "rider", monitor_token="scraper") as own,
            device() as http,
        ):
            url = own.replace("127.0.0.1", STATION_ADDRESS)
            health = await http.get(f"{url}health")
            assert (health.status, await health.json()) == (
                503,
                {"ok": False, "ticking": False, "broker": False},
            )
            tries = [{}, bearer("rider"), bearer("scraper")]
            assert [(await http.get(f"{url}metrics", headers=each)).status for each in tries] == [
                401,
                403,
                200,
            ]


async def test_a_well_station_says_so_and_its_metrics_name_nobody():
    station_metrics, bike = StationMetrics(), Device(state=DeviceState.CONNECTED, name="Secret bike")
    with mosquitto() as broker:
        address = parse_broker_url(broker.url)
        async with (
            Bus(address, "one", is_station=True) as station,
            web_gateway(address, "one", 0, station_metrics=station_metrics) as url,
            device() as http,
            http.ws_connect(f"{url}ws") as viewer,
        ):
            await viewer.receive()
            station.publish(
                STATUS,
                Status(state="online", devices={"bike": bike}, offer=AvailableChoices(riders=["Secret"])),
            )
            for session, phase in [("a", "playing"), ("a", "finished"), ("b", "paused")]:
                settings = SessionChoices(rider="Secret")
                station.publish(
                    SESSION, SessionMessage(id=session, phase=phase, mode="match", settings=settings)
                )
                while (await viewer.receive_json())["payload"].get("phase") != phase:
                    pass
            station_metrics.beat(0, time.monotonic())
            assert (await http.get(f"{url}health")).status == 200
            text = await (await http.get(f"{url}metrics")).text()
    samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
    values = {
        (sample.name.removeprefix("trainer_"), *sample.labels.values()): sample.value for sample in samples
    }
    assert "Secret" not in text
    assert values["sessions_total",] == 2
    assert (values["session_phase", "paused"], values["session_phase", "playing"]) == (1, 0)
    assert values["device_state", "bike", "connected"] == values["viewers",] == values["ticks_total",] == 1
    assert values["process_resident_memory_bytes",] > 0


def test_picture_and_choice_are_metrics_only_while_their_rider_is_there_and_not_private():
    def shown_after(message):
        metrics.on_message(message)
        return {
            (sample.name.removeprefix("trainer_reading_"), sample.labels["measure"]): sample.value
            for family in metrics.registry.collect()
            for sample in family.samples
            if sample.name.startswith("trainer_reading_")
        }

    metrics, ratings = StationMetrics(), ratings_of((9, 10), (1, 2))
    session = SessionMessage(id=ratings.session, phase="playing", mode="match")
    assert shown_after(ratings) == {}
    assert shown_after(session) == {
        ("score", "picture"): 80,
        ("low", "picture"): 60,
        ("high", "picture"): 100,
        ("samples", "picture"): 10,
        ("samples", "choice"): 2,
    }
    assert shown_after(session.model_copy(update={"private": True})) == {}
    assert shown_after(session)
    assert shown_after(ratings.model_copy(update={"session": ""})) == {}
