import { useEffect, useRef } from "preact/hooks";
import { getStaged } from "../games/api";
import { Problem, useWork } from "../games/work";
import { clock } from "../review/moments";
import type { Viewing } from "../review/viewing";

const SECONDS = 8;

export function PlayOn({ viewing: { id, projector } }: { viewing: Viewing }) {
  const { sim } = projector;
  const work = useWork();
  const card = useRef<HTMLElement>(null);
  useEffect(() => {
    if (sim) card.current?.scrollIntoView({ block: "nearest" });
  }, [sim]);
  function stage(tick: number, seed: number): void {
    projector.playTo(tick, tick);
    work.run(async () => {
      const frames = await getStaged(id, tick, seed, SECONDS);
      const [from, to] = [frames[0]?.tick ?? tick, frames.at(-1)?.tick ?? tick];
      projector.showSim({ frames, from, to, seed });
      projector.playTo(to, from);
    });
  }
  function leave(from: number): void {
    projector.showSim(undefined);
    projector.playTo(from, from);
  }

  if (!sim)
    return (
      <section class="card" aria-label="The sim">
        <button type="button" disabled={work.isBusy} onClick={() => stage(Math.round(projector.tick), 1)}>
          {work.isBusy ? "Staging…" : "Play on in the sim from here"}
        </button>
        <Problem text={work.problem} />
      </section>
    );
  return (
    <section ref={card} class="card" aria-label="The sim">
      <header>
        <h2>The sim, from {clock(sim.from)}</h2>
        <small>Seed {sim.seed}</small>
      </header>
      <ul class="real-legend">
        <li>Solid: the sim</li>
        <li class="real-ghost">Ghost: what happened</li>
      </ul>
      <div class="real-row">
        <button type="button" disabled={work.isBusy} onClick={() => projector.playTo(sim.to, sim.from)}>
          Watch again
        </button>
        <button type="button" disabled={work.isBusy} onClick={() => stage(sim.from, sim.seed + 1)}>
          Another seed
        </button>
      </div>
      <button type="button" class="primary" disabled={work.isBusy} onClick={() => leave(sim.from)}>
        Back to the game
      </button>
      <Problem text={work.problem} />
    </section>
  );
}
