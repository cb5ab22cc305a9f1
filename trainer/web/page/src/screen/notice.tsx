import { useEffect, useRef, useState } from "preact/hooks";
import type { Frame, Score, SessionMessage, Status, TeamName } from "../../messages.generated";
import { afterBreak } from "../drills/programme";
import { type Station, useView } from "../station/station";
import { capitalised } from "../words";

const GOAL_SHOWN_MS = 4000;
const TEAMS: TeamName[] = ["home", "away"];

export function Notice({ station }: { station: Station }) {
  const frame = useView(station, "frame");
  const session = useView(station, "session");
  const status = useView(station, "status");
  const scorers = useScorers(frame?.score);
  if (session?.drill && session.phase === "playing") return null; // its verdict says what happened
  if (scorers && session?.phase === "playing") {
    const against = session.settings?.team && session.settings.team !== scorers;
    return <p class={`goal ${scorers}`}>{against ? "Goal against" : "Goal!"}</p>;
  }
  const stoppage = session && describeStoppage(session, status, frame);
  return stoppage ? <p class="stoppage">{stoppage}</p> : null;
}

/** The team that has just scored. A score that stood when the page opened is not news. */
function useScorers(score?: Score): TeamName | undefined {
  const [scorers, setScorers] = useState<TeamName>();
  const known = useRef(score);
  useEffect(() => {
    const before = known.current;
    known.current = score;
    setScorers(TEAMS.find((team) => score && before && score[team] > before[team]));
    const timer = setTimeout(() => setScorers(undefined), GOAL_SHOWN_MS);
    return () => clearTimeout(timer);
  }, [score?.home, score?.away]);
  return scorers;
}

function describeStoppage(session: SessionMessage, status?: Status, frame?: Frame): string | undefined {
  if (status?.loading)
    return "The engine is loading. The first start compiles it, which takes about a minute.";
  switch (session.phase) {
    case "idle":
      return status?.pedal_to_start ? "Pedal to start" : "Choose what to play and press Start";
    case "paused":
      return session.pause_reason ? `Paused: ${session.pause_reason}` : "Paused";
    case "finished":
      if (afterBreak(session) && session.pause_reason) return session.pause_reason;
      return `${frame?.play === "full_time" ? "Full time" : "Finished"}${status?.pedal_to_start ? ". Pedal to play again" : ""}`;
    case "playing":
      return frame && frame.play !== "play" ? capitalised(frame.play) : undefined;
  }
}
