"""What a station is flooded with."""

import json

NONSENSE = [b"", b"{", b"[]", b"null", b"\xff\xfe", b"[" * 3000, b" " * 5000, b'{"move": {"left": NaN}}']


def controls(luck):
    buttons = {name: luck.random() < 0.3 for name in ("sprint", "pass", "loft", "shoot", "tackle")}
    return buttons | {"move": {"forward": luck.uniform(-1, 1)}, "look_deg": luck.uniform(-180, 180)}


def page_messages(luck):
    inputs = [json.dumps({"topic": "input", "payload": controls(luck)}).encode() for _ in range(250)]
    return [*inputs[: luck.choice([20, 250])], luck.choice(NONSENSE)]
