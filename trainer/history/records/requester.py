"""Who is at the station now, as far as saved games go."""

from trainer.history.records.client import RecordsClient
from trainer.review.library.visibility import Requester


def requester_at(records: RecordsClient, *, is_own_screen: bool) -> Requester:
    identity, own = (each.identity if each else None for each in (records.member, records.own_member))
    return Requester(records.turn, identity, is_own_screen, records.in_gym, own)
