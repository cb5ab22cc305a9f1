"""MQTT: the topic table, its payloads, the client and the embedded broker."""
