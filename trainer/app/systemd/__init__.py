"""Being a systemd service. Outside systemd, none of this does anything."""
