"""What the coach said of stored sessions."""

from trainer.bus.messages import Report
from trainer.history.database.database import Database


def read_report(database: Database, session_id: str) -> Report | None:
    """None for a session that did not finish, or was ridden before there were reports."""
    row = database.execute("SELECT report FROM sessions WHERE id = ?", (session_id,)).fetchone()
    return Report.model_validate_json(row["report"]) if row and row["report"] else None
