"""The newest of everything there is to show."""

from dataclasses import dataclass, field
from pathlib import Path

from trainer.app.terminal.wording import is_worth_a_table
from trainer.bus.messages import Cues, Device, Ratings, SessionMessage, Situation, Telemetry
from trainer.history.database.pooling import has_samples


@dataclass
class TerminalState:
    """The loop replaces a field whole and never changes one in place, so another thread may read them."""

    data_dir: Path | None = None  # unless it is the usual one
    addresses: dict[str, str] = field(default_factory=dict)
    devices: dict[str, Device] = field(default_factory=dict)
    pedal_to_start: bool = False
    session: SessionMessage | None = None
    telemetry: Telemetry | None = None
    ratings: Ratings | None = None
    situation: Situation | None = None
    cues: Cues = field(default_factory=Cues)

    @property
    def ratings_to_show(self) -> Ratings | None:
        if (ratings := self.ratings) is None:
            return None
        return ratings if has_samples(ratings.reading) or is_worth_a_table(ratings, self.session) else None
