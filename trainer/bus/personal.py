"""The retained topics that tell of a rider, and must not outlast their turn."""

from trainer.bus.topics import PAIRING, STATUS, TOPICS

PERSONAL = tuple(topic for topic in TOPICS if topic.retain and topic not in (STATUS, PAIRING))
