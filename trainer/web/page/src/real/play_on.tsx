import { useEffect, useRef } from "preact/hooks";
import { getStaged } from "../games/api";
import { Problem, useWork } from "../games/work";
import { clock } from "../review/moments";
import type { Viewer } from "./viewer";

const SECONDS = 8;

export type Staging = { from: number; to: number; seed: number };
type Props = {
  viewer: Viewer;
  staging: Staging | undefined;
  setStaging: (staging: Staging) => void;
};

export function PlayOn({ viewer, staging, setStaging }: Props) {
  const work = useWork();
  const card = useRef<HTMLElement>(null);
  useEffect(() => {
    if (staging) card.current?.scrollIntoView({ block: "nearest" });
  }, [staging]);
  function stage(tick: number, seed: number): void {
    viewer.playTo(tick, tick);
    work.run(async () => {
      const frames = await getStaged(viewer.id, tick, seed, SECONDS);
      const stretch = { from: frames[0]?.tick ?? tick, to: frames.at(-1)?.tick ?? tick };
      viewer.showStaged(frames);
      setStaging({ ...stretch, seed });
      viewer.playTo(stretch.to, stretch.from);
    });
  }
  function leave(from: number): void {
    viewer.showStaged(undefined);
    viewer.playTo(from, from);
  }

  if (!staging)
    return (
      <section class="card" aria-label="The sim">
        <button type="button" disabled={work.isBusy} onClick={() => stage(viewer.tick, 1)}>
          {work.isBusy ? "Staging…" : "Play on in the sim from here"}
        </button>
        <Problem text={work.problem} />
      </section>
    );
  return (
    <section ref={card} class="card" aria-label="The sim">
      <header>
        <h2>The sim, from {clock(staging.from)}</h2>
        <small>Seed {staging.seed}</small>
      </header>
      <ul class="real-legend">
        <li>Solid: the sim</li>
        <li class="real-ghost">Ghost: what happened</li>
      </ul>
      <div class="real-row">
        <button type="button" disabled={work.isBusy} onClick={() => viewer.playTo(staging.to, staging.from)}>
          Watch again
        </button>
        <button type="button" disabled={work.isBusy} onClick={() => stage(staging.from, staging.seed + 1)}>
          Another seed
        </button>
      </div>
      <button type="button" class="primary" disabled={work.isBusy} onClick={() => leave(staging.from)}>
        Back to the game
      </button>
      <Problem text={work.problem} />
    </section>
  );
}
