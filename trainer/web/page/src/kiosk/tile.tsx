import type { ComponentChildren } from "preact";
import type { WallStation } from "../../messages.generated";
import { Meters, Rated, Score } from "./figures";
import type { Gym } from "./gym";
import { LivePitch } from "./pitch";
import { useCarousel } from "./use_carousel";
import { hasMatch, isTaken, needsStaff, playOf, problemsOf, riderOf, stateOf } from "./wording";

const LETTERS_THAT_FIT = 130;
const LETTERS_BESIDE_FIGURES = 105;

interface Props {
  gym: Gym;
  station: WallStation;
  children?: ComponentChildren;
}

export const showsPitch = (station: WallStation) => hasMatch(station) && !problemsOf(station).length;

export function Tile({ gym, station, children }: Props) {
  const presence = gym.isHeard ? station.presence : "unheard";
  const state = presence === "live" ? station.phase : presence;
  const looks = [presence !== "live" && "grey", gym.isHeard && needsStaff(station) && "troubled"];
  return (
    <article
      class={["wall-tile", ...looks.filter(Boolean)].join(" ")}
      aria-label={station.name}
      data-presence={presence}
    >
      <header>
        <h2>{station.name}</h2>
        <span class={`wall-state ${state}`}>{gym.isHeard ? stateOf(station) : "No signal"}</span>
      </header>
      <p class="wall-who">
        <strong>{riderOf(station)}</strong> {station.phase !== "idle" && <span>{playOf(station)}</span>}
      </p>
      <Body gym={gym} station={station} />
      {children}
    </article>
  );
}

function Body({ gym, station }: Props) {
  const problems = gym.isHeard ? problemsOf(station) : [];
  const [index] = useCarousel(problems.length);
  const trouble = problems[index];
  const meters = gym.isHeard && station.presence === "live" ? gym.meters.get(station.name) : undefined;
  const ratings = gym.overview?.last_ratings.find(
    (last) => last.station === station.name && last.rider === station.rider,
  )?.ratings;
  const isRated = station.phase === "finished" && !station.private && station.presence === "live";
  if (isRated && ratings && !needsStaff(station))
    return (
      <div class="wall-body">
        <Rated ratings={ratings} />
      </div>
    );
  if (trouble)
    return (
      <div class="wall-body ailing">
        <p class="wall-trouble" style={{ "--fit": fit(trouble.join("")) }}>
          <strong>{trouble[0]}</strong> {trouble[1]}
          {problems.length > 1 && ` (${index + 1} of ${problems.length})`}
        </p>
        {meters && hasMatch(station) && trouble.join("").length < LETTERS_BESIDE_FIGURES && (
          <div class="wall-brief">
            <Meters meters={meters} />
            <Score station={station} />
          </div>
        )}
      </div>
    );
  if (hasMatch(station))
    return (
      <div class="wall-body playing">
        <Meters meters={meters} />
        <LivePitch match={gym.pitches.get(station.name)} size="small" />
        <Score station={station} />
      </div>
    );
  return <p class="wall-body wall-quiet">{gym.isHeard && invitation(station)}</p>;
}

/** Nobody can scroll a wall, so long advice is set smaller. */
function fit(words: string): number {
  return Math.min(1, Math.sqrt(LETTERS_THAT_FIT / words.length));
}

function invitation(station: WallStation): string {
  if (station.loading) return "Ready in a moment";
  if (station.in_break) return "Resting before the next part";
  return isTaken(station) ? "In use" : "Ready for a rider";
}
