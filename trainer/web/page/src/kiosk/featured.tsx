import type { WallStation } from "../../messages.generated";
import { Meters, Score } from "./figures";
import type { Gym } from "./gym";
import { LivePitch } from "./pitch";
import { playOf, riderOf } from "./wording";

export function Featured({ gym, station }: { gym: Gym; station?: WallStation }) {
  const isLive = gym.isHeard && station?.presence === "live";
  return (
    <section
      class={station && !isLive ? "card wall-featured grey" : "card wall-featured"}
      aria-label="Featured match"
    >
      {station && (
        <header>
          <div>
            <h2>{riderOf(station)}</h2>
            <p>
              {station.name} · {playOf(station)}
            </p>
          </div>
          <Meters meters={isLive ? gym.meters.get(station.name) : undefined} />
          <Score station={station} />
        </header>
      )}
      <LivePitch match={station && gym.pitches.get(station.name)} size="large" />
      {!station && gym.isHeard && <p class="wall-caption">The next match shows here</p>}
      {isLive && station.phase === "paused" && <p class="wall-caption">{station.pause_reason ?? "Paused"}</p>}
    </section>
  );
}
