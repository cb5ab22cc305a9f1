"""The kiosk's web server."""
