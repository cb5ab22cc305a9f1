"""A painter that starts at once, for tests that never look at the picture."""

BLANK_RENDERER = f"{__name__}:Blank"


class Blank:
    def __init__(self, gl, *arguments):
        pass

    def load(self, scene):
        pass

    def prepare(self, now_s, head):
        pass

    def draw(self, eye):
        eye.target.clear()
