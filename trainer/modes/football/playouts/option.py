"""One thing to do with the ball, as an order to the AI that plays it out."""

from typing import NamedTuple

from sim.codes import NOBODY, Order
from sim.inputs import EngineInput

NO_ORDER = EngineInput(autopilot=True)


class Option(NamedTuple):
    word: str
    order: Order
    target: int | None = None

    @property
    def inputs(self) -> EngineInput:
        return NO_ORDER._replace(order=self.order, order_to=NOBODY if self.target is None else self.target)
