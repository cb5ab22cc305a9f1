"""The whole run: the rigs, one daemon among them from start to end, and the audits."""

import asyncio
import math
import random
import tempfile
from pathlib import Path

from tests.rigs.bluez import fake_bluez
from tests.rigs.daemon import running_daemon
from tests.rigs.monado import monado
from tests.stress.common import bike
from tests.stress.common.audit import audit_games, audit_history
from tests.stress.common.ledger import set_up_the_station
from tests.stress.real import memory, script
from tests.stress.real.disk import small_disk
from tests.stress.real.exports import audit_exports
from tests.stress.real.ledger import RealLedger
from tests.stress.real.oracle import Oracle
from tests.stress.real.shim import Shim
from tests.stress.real.world import BreachError, World
from trainer.app.engine_compile import load_engine


async def run_faults(seed, seconds, weigh_every_s=math.inf, sabotage=None, is_told=False):
    """The ledger. The run ends at the first breach. The seed also picks the model of trainer."""
    load_engine()
    model = list(bike.MODELS)[(seed - 1) % len(bike.MODELS)]
    ledger = RealLedger(random.Random(seed), model=model, is_told=is_told)
    with tempfile.TemporaryDirectory() as name, small_disk(ledger, Path(name, "disk")) as disk:
        set_up_the_station(disk.data_dir)
        await _live(
            ledger,
            disk,
            Shim(Path(name), sabotage),
            lambda world: script.play(world, seed, seconds, weigh_every_s),
        )
        if not ledger.breaches:
            audit_history(ledger, disk.data_dir)
            audit_games(ledger, disk.data_dir)
            audit_exports(ledger, disk.data_dir)
    if ledger.weights:
        memory.judge(ledger)
    return ledger


async def _live(ledger, disk, shim, play):
    oracle = Oracle(ledger)
    trainer = bike.Trainer(ledger, oracle.on_setting)
    with monado() as runtime:
        # Without the rig's layers, which write every call to a file.
        env = shim.env | {name: runtime.env[name] for name in ("XDG_RUNTIME_DIR", "XR_RUNTIME_JSON")}
        env["OXR_VIEWPORT_SCALE_PERCENTAGE"] = "20"  # the eyes are filled on the processor
        async with (
            fake_bluez(trainer) as bluez,
            running_daemon(
                "--data-dir", disk.data_dir, "--bike", trainer.address, env=env | bluez.env
            ) as daemon,
        ):
            urls = await daemon.address("MQTT"), await daemon.address("Page")
            world = World(ledger, oracle, trainer, runtime, disk, shim, daemon, *urls)
            try:
                async with asyncio.TaskGroup() as group:
                    jobs = [group.create_task(job) for job in world.jobs()]
                    await play(world)
                    for job in jobs:
                        job.cancel()
            except* BreachError:
                pass
            finally:
                world.family.kill_all()
