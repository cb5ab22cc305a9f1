"""A gamepad for a page in Chromium: `hold(buttons, axes)` works it, and `rumbles` is what it was sent."""

FAKE_GAMEPAD = """
    window.rumbles = [];
    window.pad = null;
    navigator.getGamepads = () => [null, pad];
    window.hold = (pressed, axes = [0.1, -0.1, 0, 0]) => {
        const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: pressed.includes(index) }));
        const vibrationActuator = { playEffect: async (_, effect) => rumbles.push(effect) };
        pad = { index: 1, mapping: "standard", buttons, axes, vibrationActuator };
    };
"""
