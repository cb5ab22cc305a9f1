import { useLayoutEffect, useState } from "preact/hooks";
import { counted } from "../report/habits";
import { useWakeLock } from "../screen/wake_lock";
import { LastRatings, Leaderboard } from "./boards";
import { Featured } from "./featured";
import type { Gym } from "./gym";
import { Confirmation, type Question, Replies } from "./staff";
import { Tiles } from "./tiles";
import { gymProblem, hasMatch, isStoppable, isTaken, needsStaff } from "./wording";

export function Wall({ gym }: { gym: Gym }) {
  const [, setChanges] = useState(0);
  const [question, setQuestion] = useState<Question>();
  useLayoutEffect(() => {
    gym.onChange = () => setChanges((changes) => changes + 1);
  }, [gym]);
  useWakeLock(true);
  const chosen = gym.stations.get(gym.overview?.featured ?? "");
  const featured = chosen && hasMatch(chosen) ? chosen : undefined;
  return (
    <main class={gym.stations.size < 2 ? "wall lone" : "wall"}>
      <Heading gym={gym} />
      <Featured gym={gym} station={featured} />
      <Tiles gym={gym} featured={featured?.name} ask={setQuestion} />
      <div class="wall-boards">
        <Leaderboard leaders={gym.overview?.leaderboard ?? []} />
        <LastRatings newest={gym.overview?.last_ratings ?? []} />
      </div>
      {question && <Confirmation gym={gym} question={question} close={() => setQuestion(undefined)} />}
      {gym.isStaff && <Replies gym={gym} />}
    </main>
  );
}

function Heading({ gym }: { gym: Gym }) {
  const trouble = gymProblem(gym);
  if (trouble)
    return (
      <p class="wall-heading wall-alert" role="alert">
        <strong>{trouble[0]}</strong> {trouble[1]}
      </p>
    );
  const stations = [...gym.stations.values()];
  const live = stations.filter(({ presence }) => presence === "live");
  const free = live.filter((station) => !(isTaken(station) || station.loading || needsStaff(station)));
  const troubled = stations.filter(needsStaff).length;
  return (
    <header class="wall-heading">
      <h1>Football trainer</h1>
      {troubled > 0 && <p class="troubled">{counted(troubled, "bike")} to check</p>}
      {gym.isHeard ? (
        <p>
          <b>{live.filter(isStoppable).length}</b> riding · <b>{free.length}</b> free
        </p>
      ) : (
        <p>Connecting…</p>
      )}
      <time>{new Date().toTimeString().slice(0, 5)}</time>
    </header>
  );
}
