import { useEffect, useRef } from "preact/hooks";
import { getStaged } from "../games/api";
import { Problem, useRequest } from "../games/use_request";
import { clock } from "../review/moments";
import type { OpenGame } from "../review/open_game";

const SECONDS = 8;

export function PlayOn({ openGame: { id, playhead } }: { openGame: OpenGame }) {
  const { sim } = playhead;
  const work = useRequest();
  const card = useRef<HTMLElement>(null);
  useEffect(() => {
    if (sim) card.current?.scrollIntoView({ block: "nearest" });
  }, [sim]);
  function stage(tick: number, seed: number): void {
    playhead.playTo(tick, tick);
    work.run(async () => {
      const frames = await getStaged(id, tick, seed, SECONDS);
      const [from, to] = [frames[0]?.tick ?? tick, frames.at(-1)?.tick ?? tick];
      playhead.showSim({ frames, from, to, seed });
      playhead.playTo(to, from);
    });
  }
  function leave(from: number): void {
    playhead.showSim(undefined);
    playhead.playTo(from, from);
  }

  if (!sim)
    return (
      <section class="card" aria-label="The sim">
        <button type="button" disabled={work.isBusy} onClick={() => stage(Math.round(playhead.tick), 1)}>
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
        <button type="button" disabled={work.isBusy} onClick={() => playhead.playTo(sim.to, sim.from)}>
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
