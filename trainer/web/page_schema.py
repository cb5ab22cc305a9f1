"""Prints the topics and the routes' models as the JSON Schema from which the page's types are generated."""

import json
from typing import Any

from pydantic import BaseModel, create_model
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode, models_json_schema

from devices.headset.webxr.reports import XrAwayReport, XrFrameReport
from trainer.bus.topics import TOPICS
from trainer.headset.browser.messages import XrBuzz, XrSetup, XrSignal, XrView
from trainer.history.database.progress import Progress
from trainer.history.database.trends import Trend
from trainer.history.records.requests import Listed, PastReport, Sessions, Trends
from trainer.history.records.training_requests import Services, Training
from trainer.motion.studies.messages import Studies, Study
from trainer.motion.studies.notes import StudyNotes
from trainer.review.key_events import KeyEvent
from trainer.review.library.library import Entry, Unreadable
from trainer.review.recording.generate import GameRequest
from trainer.web.headset.screen_routes import HeadsetPairing
from trainer.web.kiosk.messages import WallOrder, WallUpdate, WallWatch
from trainer.web.routes.account_routes import AccountState
from trainer.web.routes.desktop import DesktopState, Finding, LauncherChoices
from trainer.web.routes.game_requests import GameDetails
from trainer.web.routes.rider_routes import Me


class _ForTypeScript(GenerateJsonSchema):
    def field_is_required(self, field: Any, total: bool) -> bool:
        # The gateway writes defaults out, so the page can count on them, but for a scenario's.
        is_written = self.mode == "serialization" and not field.get("serialization_exclude_if")
        return is_written or super().field_is_required(field, total)

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False  # each title would become a type of its own

    def tuple_schema(self, schema: Any) -> dict[str, Any]:
        written = super().tuple_schema(schema)
        if "prefixItems" in written:  # the generator knows only the older word for them
            written["items"] = written.pop("prefixItems")
        return written


def page_schema() -> dict[str, Any]:
    directions: list[tuple[str, bool, JsonSchemaMode]] = [
        ("FromStation", False, "serialization"),
        ("ToStation", True, "validation"),
    ]
    tables: list[tuple[type[BaseModel], JsonSchemaMode]] = []
    for name, to_station, mode in directions:
        fields: dict[str, Any] = {
            topic.name: topic.model
            for topic in TOPICS
            if topic.for_browsers and topic.to_station == to_station
        }
        tables.append((create_model(name, **fields), mode))
    tables += [(model, "serialization") for model in (Entry, Unreadable, GameDetails, KeyEvent, WallUpdate)]
    tables += [(model, "serialization") for model in (Listed, Me, PastReport, Sessions, Trend, Trends)]
    tables += [(model, "serialization") for model in (HeadsetPairing, XrBuzz, XrSetup, XrSignal, XrView)]
    tables += [(model, "validation") for model in (GameRequest, WallWatch, WallOrder)]
    tables += [(model, "validation") for model in (XrAwayReport, XrFrameReport)]
    tables += [(DesktopState, "serialization"), (Finding, "serialization"), (LauncherChoices, "validation")]
    tables += [(model, "serialization") for model in (AccountState, Progress, Services, Training)]
    tables += [(model, "serialization") for model in (Studies, Study, StudyNotes)]
    references, definitions = models_json_schema(tables, schema_generator=_ForTypeScript)
    return {"title": "Topics", "anyOf": list(references.values()), **definitions}


if __name__ == "__main__":
    print(json.dumps(page_schema()))
