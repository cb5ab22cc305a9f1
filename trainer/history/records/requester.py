"""Who is at the station now, as far as saved games go."""

from trainer.history.records.client import RecordsClient
from trainer.review.library.visibility import Requester


def requester_at(records: RecordsClient, *, is_own_screen: bool) -> Requester:
    member = records.member
    identity = member.identity if member else None
    return Requester(records.turn, identity, is_own_screen, records.in_gym, records.own_identity)
