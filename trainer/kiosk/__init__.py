"""The gym's kiosk: it follows every station through the broker, and keeps the riders."""
