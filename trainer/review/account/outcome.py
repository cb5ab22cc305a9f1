"""What came of one pass over an account."""

from collections.abc import Sequence

from trainer.bus.messages import Payload


class SyncOutcome(Payload):
    is_unfinished: bool = False
    problems: Sequence[str] = ()
