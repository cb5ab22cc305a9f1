"""The load that a simulated trainer is under, whichever protocol set it."""

from dataclasses import dataclass

from devices.bike.codecs.fe_c import FeC
from devices.bike.control import ControlMode

ORDINARY_RPM = 85
METRES_A_TURN = 4.9
WEIGHT_N = 85 * 9.81
ROLLING = 0.004
AIR_KG_PER_M = 0.255
FULL_BRAKE_W = 600


@dataclass
class Brake:
    """`value` is percent of slope, watts of ERG, or the share of full resistance. It outlasts a link."""

    mode: ControlMode = ControlMode.RESISTANCE
    value: float = 0.0
    metres_a_turn: float = METRES_A_TURN  # The gear. This one is a middling one.
    air_kg_per_m: float = AIR_KG_PER_M
    full_w: float = FULL_BRAKE_W

    def set(self, mode: ControlMode, value: float) -> None:
        self.mode, self.value = mode, value

    def load_w(self, cadence_rpm: float = ORDINARY_RPM) -> float:
        """What it takes to hold that cadence."""
        if self.mode is ControlMode.ERG:
            return self.value if cadence_rpm else 0.0
        if self.mode is ControlMode.RESISTANCE:
            return self.value * self.full_w * cadence_rpm / ORDINARY_RPM
        speed_mps = cadence_rpm / 60 * self.metres_a_turn
        return max(
            speed_mps * (WEIGHT_N * (self.value / 100 + ROLLING) + self.air_kg_per_m * speed_mps**2), 0.0
        )

    def on_fe_c_page(self, page: FeC) -> None:
        if page.grade_percent is not None:
            self.set(ControlMode.SLOPE, page.grade_percent)
        elif page.target_power_w is not None:
            self.set(ControlMode.ERG, page.target_power_w)
        elif page.resistance_percent is not None:
            self.set(ControlMode.RESISTANCE, page.resistance_percent / 100)
