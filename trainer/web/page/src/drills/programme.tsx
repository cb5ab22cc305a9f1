import type { SessionMessage } from "../../messages.generated";
import { type Station, useView } from "../station/station";

/** Where the programme is: this part, and the next. */
export function Programme({ station }: { station: Station }) {
  const programme = useView(station, "hud")?.programme;
  const isJustFinished = useView(station, "isJustFinished");
  if (!programme) return null;
  return (
    <section class="panel programme" aria-label="Programme">
      <small>{programme.place}</small>
      <b>{programme.part}</b>
      <progress value={programme.done} aria-hidden="true" />
      {programme.next_part && (
        <button
          key={isJustFinished}
          type="button"
          disabled={isJustFinished}
          onClick={() => station.commands.send("skip")}
        >
          Skip to {programme.next_part}
        </button>
      )}
    </section>
  );
}

/** The part that a programme's break leads to. */
export function afterBreak(session?: SessionMessage): string | undefined {
  return session?.phase === "finished" ? session.programme?.parts[session.programme.part] : undefined;
}
