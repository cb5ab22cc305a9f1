"""Only for keeping/owners.py: import from trainer.durable."""

from trainer.durable import write_durably

__all__ = ["write_durably"]
