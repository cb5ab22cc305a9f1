"""Opens every stored ride as the product does, down to its FIT file."""

import time

from trainer.errors import UserError
from trainer.history.database.database import open_database
from trainer.history.database.fit_export import ride_as_fit
from trainer.history.database.sessions import list_sessions, read_ride


def audit_exports(ledger, data_dir):
    began_s = time.time() - ledger.now_s - 3000  # the audits take less, and a step of an hour is more
    with open_database(data_dir) as database:
        for session in list_sessions(database):
            is_misdated = not began_s < session.started_at.timestamp() < time.time()
            ledger.seen["rides dated by a stepped clock"] += is_misdated
            try:
                if ride := read_ride(database, session.id):
                    ledger.seen["rides exported"] += bool(ride_as_fit([(session, ride)]))
            except UserError as error:
                ledger.breach("rides whole", f"{session.id}: {error}")
    ledger.seen["rides of named riders"] = len(ledger.rides)
