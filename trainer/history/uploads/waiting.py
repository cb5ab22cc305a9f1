"""Which rides a connection has yet to be sent. The history is the queue, so none can be missed."""

from pathlib import Path
from typing import NamedTuple

from trainer.atomic_write import write_atomically
from trainer.history.database.database import Database, open_database
from trainer.history.database.false_starts import SHORTEST_RIDE_S
from trainer.history.database.session_lock import is_locked
from trainer.history.database.sessions import find_session, read_ride
from trainer.history.database.whole_rides import WholeRide, list_rides_since
from trainer.history.uploads.connections import Connection


class Waiting(NamedTuple):
    rides: list[WholeRide]  # oldest first
    is_riding: bool  # so another may join them with no change to the history


def waiting_rides(database: Database, identity: str, connection: Connection) -> Waiting:
    def unsent() -> list[WholeRide]:
        rides = list_rides_since(database, identity, connection.since_unix_s)
        return [
            ride for ride in rides if ride.id not in connection.sent and ride.id not in connection.refused
        ]

    begun = unsent()
    over = {ride.id for ride in begun if not is_locked(database.folder, ride.id)}
    rides = [  # read again, since a ride's last seconds are stored just before its lock goes
        ride
        for ride in (unsent() if over else ())
        if ride.id in over and not ride.more_to_come and ride.has_power and ride.seconds >= SHORTEST_RIDE_S
    ]
    return Waiting(rides, len(over) < len(begun))


def write_fit(data_dir: Path, ride: WholeRide, path: Path) -> None:
    """For a worker, since a long ride takes a second."""
    from trainer.history.database.fit_export import ride_as_fit

    with open_database(data_dir) as database:
        parts = [(find_session(database, each), read_ride(database, each)) for each in ride.sessions]
    write_atomically(path, ride_as_fit(parts))
