"""Stations joined to one kiosk's records by a link in memory, which the test can break."""

from tests.rigs.station import HeldBike, StationRig
from trainer.bus.topics import RECORDS_ANSWER, RECORDS_ASK
from trainer.history.records.server import RecordsServer


class Link:
    """`fate` gives how many times a message arrives. Second copies of asks come late, after a newer one."""

    def __init__(self, records, station, folder):
        self.server = RecordsServer(folder)
        self.fate = lambda message: 1
        self.carried = []
        self._rpc, self._station, self._late = records.kiosk.rpc, station, []
        self._rpc.send, self._rpc.timeout_s = self._send, 0

    def _send(self, ask):
        late, self._late = self._late, []
        copies = self.fate(ask)
        self._late += [ask] * (copies - 1)
        for each in [ask] * min(copies, 1) + late:
            heard = RECORDS_ASK.model.model_validate_json(self._carry(RECORDS_ASK, each))
            answer = self.server.answer(self._station, heard)
            for _ in range(self.fate(answer)):
                self._rpc.on_response(self._carry(RECORDS_ANSWER, answer))

    def _carry(self, topic, message):
        payload = message.model_dump_json().encode()
        assert len(payload) <= topic.max_bytes
        self.carried.append(payload)
        return payload


def gym_station(data_dir, kiosk_dir, station="bike-1", *, kiosk_is_up=True, **settings):
    """A rig, with its `link`. With `kiosk_is_up` None, it has heard nothing of a kiosk."""
    bike = HeldBike()
    bike.connect(150)
    rig = StationRig(bike, data_dir=data_dir, station=station, broker="mqtt://127.0.0.1:1", **settings)
    rig.link = Link(rig.records, station, kiosk_dir)
    if kiosk_is_up is not None:
        rig.records.on_kiosk(kiosk_is_up)
    return rig
