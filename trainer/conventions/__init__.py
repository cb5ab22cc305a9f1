"""The station in the terms of other systems: Home Assistant and AsyncAPI."""
