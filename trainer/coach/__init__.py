"""The scan coach: cues while you play, and seven habits rated over your receptions."""
