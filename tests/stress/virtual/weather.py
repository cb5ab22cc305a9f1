"""Draws the faults: storms of them, overlapping, with more aimed at the awkward moments."""

import asyncio

from tests.stress.common import bike, viewers
from tests.stress.virtual import broker, disk, headset

KILLED, STOPPED, TICK_FAILS = "process killed", "process told to stop", "exception in the tick"
FAULTS_PER_S = 1.6
STORM_S = (4, 20)
LASTS_S = [0.2, 0.5, 1, 1, 2, 2, 3, 5, 9]
LONG_S, LONG_SHARE = 35, 0.01  # longer than any of the product's time limits

# How often each is drawn. These last a while, and their stand-ins look in the ledger for them.
LASTING = {
    **dict.fromkeys([bike.SILENT, bike.GARBLED, bike.TRUNCATED, bike.DOUBLED], 3),
    **dict.fromkeys([bike.AWAY, bike.REFUSING, bike.DENYING, bike.UNANSWERING], 2),
    **dict.fromkeys([broker.GONE, broker.STALLED], 2),
    **dict.fromkeys([disk.FULL, disk.FAILING, disk.STALLED], 3),
}
OF_THE_HEADSET = dict.fromkeys([headset.FROZEN, headset.UNFOCUSED, headset.NOT_A_NUMBER, headset.MASHED], 3)
CHANCE_AT = {"start": 0.5, "half time": 1, "finished": 0.5, "paused": 0.5, "resume": 0.3, "exit": 1}
CHANCE_OF_DEATH_AT = {"file half written": 0.06, "commit": 0.01}


class Weather:
    def __init__(self, world):
        self._world, self._ledger, self._luck = world, world.ledger, world.ledger.luck
        people, trainer = world.people, world.trainer
        self._sudden = {
            "bike link dropped": (4, trainer.disconnect),
            "control taken by another app": (2, trainer.ftms.lose_control),
            "control hung until a new link": (0.5, self._hang_control),
            viewers.STALLED: (2, world.viewers.stall_one),
            "flood from a page": (2, self._flood_from_a_page),
            "flood of commands": (2, people.flood_commands),
            "flood of inputs": (2, people.flood_inputs),
            "flood of nonsense": (2, people.flood_nonsense),
            "wall clock stepped back": (2, lambda: self._step_the_wall_clock(-1)),
            "wall clock stepped forward": (2, lambda: self._step_the_wall_clock(1)),
            "process suspended": (2.5, self._suspend),
            TICK_FAILS: (0.6, world.fail_the_tick),
            STOPPED: (0.8, world.stop),
            KILLED: (0.8, world.die),
        }
        if world.headset:
            self._sudden["headset killed"] = (2, world.headset.kill)
        self._weights = LASTING | {kind: weight for kind, (weight, _) in self._sudden.items()}
        self._weights |= OF_THE_HEADSET if world.headset else {}

    @property
    def is_stormy(self):
        ledger = self._ledger
        return ledger.now_s < ledger.storm_ends_s and ledger.faults.total() < ledger.wanted_faults

    def begin_a_storm(self):
        self._ledger.storm_ends_s = self._ledger.now_s + self._luck.uniform(*STORM_S)

    def pass_time(self, seconds):
        if self._luck.random() < FAULTS_PER_S * seconds:
            self._strike()

    def on_moment(self, moment):
        if not self.is_stormy:
            return
        if self._luck.random() < CHANCE_OF_DEATH_AT.get(moment, 0):
            self._strike(moment, KILLED)
        elif self._luck.random() < CHANCE_AT.get(moment, 0):
            asyncio.get_running_loop().call_soon(self._strike, moment)

    def _strike(self, moment=None, kind=None):
        if not self.is_stormy:
            return
        ledger, luck = self._ledger, self._luck
        kind = kind or luck.choices(list(self._weights), list(self._weights.values()))[0]
        ledger.faults[kind] += 1
        ledger.seen["faults on top of another"] += ledger.has(*ledger.until_s)
        if moment:
            ledger.seen[f"faults at: {moment}"] += 1
        lasts_s = 0
        if kind not in self._sudden or kind == viewers.STALLED:
            lasts_s = LONG_S if luck.random() < LONG_SHARE else luck.choice(LASTS_S)
            ledger.until_s[kind] = max(ledger.until_s.get(kind, 0), ledger.now_s + lasts_s)
        ledger.note(
            f"FAULT {kind}{f' for {lasts_s} s' if lasts_s else ''}{f' at {moment}' if moment else ''}"
        )
        if kind in self._sudden:
            self._sudden[kind][1]()
        self._world.follow_faults()

    def _hang_control(self):
        trainer = self._world.trainer
        # FE-C answers nothing anyway, and a trainer that has never answered is left alone by design.
        if trainer.is_linked and trainer.obeyed and self._ledger.model != "FE-C":
            trainer.ftms.answers = False

    def _flood_from_a_page(self):
        ledger, world = self._ledger, self._world
        ledger.until_s[viewers.STALLED] = max(ledger.until_s.get(viewers.STALLED, 0), ledger.now_s + 1)
        world.viewers.stall_one()
        asyncio.get_running_loop().call_later(0.1, lambda: world.viewers.flood(world.people.page_messages()))

    def _step_the_wall_clock(self, sign):
        self._ledger.wall_step_s += sign * self._luck.choice([2, 3600, 86400, 365 * 86400])

    def _suspend(self):
        """For long, the trainer and the broker give the station up."""
        ledger, world, seconds = self._ledger, self._world, self._luck.choice([1, 3, 8, 40, 600, 3 * 3600])
        ledger.note(f"for {seconds} s")
        world.oracle.stand_still(seconds)
        world.is_exit_troubled = True
        ledger.storm_ends_s += seconds
        ledger.seen["seconds suspended"] += seconds
        if seconds > 8 and self._luck.random() < 0.5:
            world.trainer.disconnect()
            world.broker.hang_up()
