"""What a person has set for a station: its settings and its paired devices."""
