"""What the daemon shows where it was started: a live panel, or plain lines."""
