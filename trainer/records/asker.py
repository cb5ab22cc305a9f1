"""Who is at the station now, as far as saved games go."""

from trainer.records.records import Records
from trainer.review.keeping.visibility import Asker


def asker_at(records: Records, *, is_own_screen: bool) -> Asker:
    member = records.member
    identity = member.identity if member else None
    return Asker(records.turn, identity, is_own_screen, records.in_gym, records.own_identity)
