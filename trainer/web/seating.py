"""Follows who has the station, and renews the phones' token whenever it passes to someone else."""

from collections import OrderedDict
from collections.abc import Callable

from trainer.bus.messages import Command
from trainer.bus.records import Seat
from trainer.web.keys import Keys, Role, Visit

SEATING_ACTIONS = ("sign_in", "start")
MAX_CLAIMS = 256


class Seating:
    def __init__(self, keys: Keys, on_renewal: Callable[[], object]) -> None:
        self._keys = keys
        self._on_renewal = on_renewal
        self._claims: OrderedDict[str | int | None, str] = OrderedDict()
        self.seat: Seat | None = None

    def note(self, command: Command, visit: Visit) -> None:
        """If this command takes the seat, its sender is spared. An id that two have used spares neither."""
        if command.action not in SEATING_ACTIONS:
            return
        is_first = self._claims.get(command.id, visit.credential) == visit.credential
        self._claims[command.id] = visit.credential if is_first else ""
        if len(self._claims) > MAX_CLAIMS:
            self._claims.popitem(last=False)

    def hear(self, seat: Seat) -> bool:
        """Whether the last rider has left."""
        before, self.seat = self.seat, seat
        if before is None:
            return False
        has_left, signer = before.turn != seat.turn, self._claims.get(seat.command)
        # Whoever scanned an empty station must not follow the rider who then signs in from another phone.
        if has_left or (signer and before.command != seat.command):
            self._keys.renew(Role.RIDER, sparing=signer or "")
            self._claims.clear()
            self._on_renewal()
        return has_left
