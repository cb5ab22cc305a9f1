"""What is done to the daemon, in order: storms, a recovery after each, the weighings, and the exit."""

import asyncio
import signal

from tests.stress.common import bike
from tests.stress.real import family, memory, weather

FELT_W = 50
WEIGHED_MATCH = {"mode": "match", "format": "11v11", "seed": 1, "minutes": 10}
WEIGHED_FROM_S = 5  # of that match


async def play(world, seed, seconds, weigh_every_s):
    """A storm that has begun is seen out, so there is at least one."""
    ledger = world.ledger
    await _recover(world)
    for storm in weather.storms(seed):
        for fault in storm:
            await asyncio.sleep(fault.after_s)
            world.strike(fault)
        await world.expect("the storm to pass", lambda: not ledger.has(*ledger.until_s))
        calm_s = ledger.now_s
        await _recover(world)
        ledger.measure("seconds to recover", ledger.now_s - calm_s)
        ledger.seen["recoveries"] += 1
        is_last = ledger.now_s >= seconds
        if ledger.now_s >= weigh_every_s * (len(ledger.weights) + 1) or (is_last and ledger.weights):
            await _weigh(world)
        if is_last:
            break
    await _exit_under_load(world)


async def _recover(world):
    ledger, oracle, calm_s = world.ledger, world.oracle, world.ledger.now_s
    world.is_rider_free = True
    await world.expect("the broker", lambda: oracle.phase)
    await world.expect("the bike", lambda: oracle.is_well("bike"))
    await world.expect("the headset", lambda: oracle.is_well("headset") and oracle.sees_a_head)
    await world.expect(
        "both children", lambda: {family.BROKER, family.HEADSET} <= world.family.members().keys()
    )
    await world.expect("a load", lambda: _is_under_load(world))
    await world.expect("the store", lambda: oracle.is_well("store"))
    await world.expect("a new page", world.viewers.is_served)
    await world.expect("the open page", lambda: world.spectator.frame_s > calm_s)
    games = len(ledger.games)
    await world.expect("a save", lambda: len(ledger.games) > games, lambda: world.rider.send("save"))
    oracle.may_start_play.clear()  # commands are obeyed in order, so any still unanswered were lost
    ledger.note("calm")


async def _weigh(world):
    """Always at the same moment of the same match, with every device well and one page open."""
    oracle, rider = world.oracle, world.rider
    world.is_rider_free = False
    await asyncio.sleep(1)  # for the rider's last command
    await world.expect("a stop", lambda: oracle.phase == "finished", lambda: rider.send("stop"))
    rider.start(**WEIGHED_MATCH)
    await world.expect(
        "play", lambda: oracle.phase == "playing" and oracle.session["clock_s"] > WEIGHED_FROM_S
    )
    await memory.weigh(world.ledger, world.family)
    await world.expect("a stop", lambda: oracle.phase == "finished", lambda: rider.send("stop"))
    await _recover(world)


async def _exit_under_load(world):
    ledger, daemon = world.ledger, world.daemon
    await world.expect("a load", lambda: _is_under_load(world))
    world.is_rider_free, world.is_exiting = False, True
    ledger.note("EXIT")
    daemon.process.send_signal(signal.SIGTERM)
    await world.expect("the exit", lambda: daemon.process.returncode is not None)
    world.look_for_a_crash()
    if daemon.process.returncode:
        ledger.breach("no crash", f"the station exited with {daemon.process.returncode}")
    if not bike.is_light(ledger.brake):
        ledger.breach("light", f"the station left {ledger.model} at {ledger.brake}")
    if left := world.family.left_behind():
        ledger.breach("no child left", f"still running: {[each.info['cmdline'] for each in left]}")


def _is_under_load(world):
    return world.oracle.phase == "playing" and world.ledger.brake.load_w() > FELT_W
