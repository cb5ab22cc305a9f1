// Says what has become of notes that the station has not stored, wherever their writer has gone since.
import { useEffect, useState } from "preact/hooks";
import { type Station, useView } from "../station/station";
import { clock } from "./moments";
import { type Change, outbox } from "./outbox";
import { useSignal } from "./signal";

export function UnsentNotes({ station }: { station: Station }) {
  const [hidden, hide] = useState<Change[]>([]);
  const isPlaying = useView(station, "session")?.phase === "playing"; // it can wait, and would cover the play
  useSignal(outbox);
  useEffect(() => outbox.run(station), [station]);
  const { leftBehind, problem } = outbox;
  const elsewhere = outbox.unsent.filter(({ game }) => game !== outbox.watcher?.game); // the open game tells its own
  const refused = elsewhere.filter(({ refusal }) => refusal);
  const waiting = elsewhere.filter(({ refusal }) => !refusal && problem);
  const isWaiting = waiting.some(({ id }) => !hidden.some((each) => each.id === id));
  if (isPlaying || (refused.length + leftBehind.length === 0 && !isWaiting)) return null;
  return (
    <section class="unsent-notes" aria-label="Unsent notes">
      <Refused changes={refused} namesGames />
      {isWaiting && (
        <div role="status">
          <p>
            {counted(waiting)} not saved yet. {problem} This browser keeps trying.
          </p>
          <button type="button" onClick={() => hide(waiting)}>
            OK
          </button>
        </div>
      )}
      {leftBehind.length > 0 && (
        <div role="alert">
          <p>
            A note written here was not saved before the station restarted or passed to someone else.{" "}
            {leftBehind.every(({ is_rider }) => is_rider)
              ? "It will be sent when its writer next signs in on this device."
              : "Nobody was signed in, so it has been discarded."}
          </p>
          <button type="button" onClick={() => outbox.forgetLeftBehind()}>
            OK
          </button>
        </div>
      )}
    </section>
  );
}

/** With their words, which can be copied before they are discarded. */
export function Refused({ changes, namesGames = false }: { changes: Change[]; namesGames?: boolean }) {
  if (changes.length === 0) return null;
  return (
    <div class="refused-notes" role="alert">
      <p>
        {counted(changes)} not saved. {[...new Set(changes.map(({ refusal }) => refusal))].join(" ")}
      </p>
      <ul>
        {changes.map(({ game, gameName, id, was, now }) => (
          <li key={`${game}/${id}`}>
            <small>
              {namesGames && (
                <>
                  <bdi>{gameName}</bdi> ·{" "}
                </>
              )}
              {clock((now ?? was)?.tick ?? 0)}
            </small>{" "}
            <bdi>{now ? now.text || "A drawing" : "Deleting a note"}</bdi>
          </li>
        ))}
      </ul>
      <button type="button" onClick={() => outbox.retry(changes)}>
        Try again
      </button>
      <button type="button" onClick={() => outbox.discard(changes)}>
        Discard
      </button>
    </div>
  );
}

const counted = ({ length }: Change[]) => (length === 1 ? "A note is" : `${length} notes are`);
