import type { ProgrammeProgress, SessionMessage } from "../../messages.generated";
import { type Station, useView } from "../station/station";
import { capitalised } from "../words";

/** Where the programme is: this part, and the next. */
export function Programme({ station }: { station: Station }) {
  const programme = useView(station, "session")?.programme;
  const isJustFinished = useView(station, "isJustFinished");
  if (!programme) return null;
  const { name, parts, part } = programme;
  const next = nextPart(programme);
  return (
    <section class="panel programme" aria-label="Programme">
      <small>
        {capitalised(name)}: part {part} of {parts.length}
      </small>
      <b>{parts[part - 1]}</b>
      <progress max={parts.length} value={part} aria-hidden="true" />
      {next && (
        <button
          key={isJustFinished}
          type="button"
          disabled={isJustFinished}
          onClick={() => station.commands.send("skip")}
        >
          Skip to {next}
        </button>
      )}
    </section>
  );
}

/** The part that a programme's break leads to. */
export function afterBreak(session?: SessionMessage): string | undefined {
  return session?.phase === "finished" && session.programme ? nextPart(session.programme) : undefined;
}

const nextPart = ({ parts, part }: ProgrammeProgress): string | undefined => parts[part];
