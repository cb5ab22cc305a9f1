"""All that the station tells the headset's painter, once a tick."""

from trainer.bus.messages import Frame, Habit, Part


class Figures(Part):
    tank: float = 1
    power_w: int | None = None
    target_w: int | None = None
    heart_rate_bpm: int | None = None
    workout: str | None = None  # one short line


class Row(Part):
    label: str
    value: str | None = None  # a row with one is changed by left and right; one without is pressed


class Panel(Part):
    """The menu, or the ratings. It stands still in rider space, straight ahead."""

    title: str
    text: str | None = None
    habits: list[Habit] = []
    rows: list[Row] = []
    chosen: int = 0
    hint: str | None = None  # which controls work it


class Scene(Part):
    frame: Frame | None = None
    eye_height_m: float = 1.7
    yaw_gain: float = 1  # the picture turns this many degrees for each of the head's
    vignette: float = 0  # 0 is none, and 1 leaves only the middle of the view
    figures: Figures = Figures()
    notice: str | None = None  # one line in view, such as a restart or why play has paused
    panel: Panel | None = None
