// The line being typed, and the list of notes. A tour lists its own stops.
import { useMemo } from "preact/hooks";
import type { Cast, Note, NoteSpot } from "../../messages.generated";
import { capitalised } from "../words";
import { IconButton } from "./icon_button";
import { clock, who } from "./moments";
import { MAX_TEXT } from "./notebook";
import { GAME_GONE, outbox } from "./outbox";
import { Refused } from "./unsent_notes";
import type { Mark } from "./versions";
import type { Viewing } from "./viewing";

export function NoteLine({ viewing }: { viewing: Viewing }) {
  const { projector, notebook } = viewing;
  const note = projector.playing ? undefined : notebook.openAt(Math.round(projector.tick));
  const refused = notebook.unsent.filter(({ refusal }) => refusal);
  return (
    <form
      class="review-line"
      onSubmit={(event) => {
        event.preventDefault();
        event.currentTarget.querySelector("input")?.blur(); // puts a phone's keyboard away
      }}
    >
      <input
        aria-label="Note"
        placeholder={projector.playing ? "Pause to draw or write" : "Draw above, or type a line"}
        autocomplete="off"
        enterkeyhint="done"
        maxLength={MAX_TEXT}
        value={note?.text ?? ""}
        onFocus={projector.pause}
        onInput={({ currentTarget: { value } }) => {
          projector.pause();
          notebook.type(Math.round(projector.tick), value);
        }}
      />
      <IconButton
        icon="undo"
        label="Undo"
        shortcut="Ctrl Z"
        disabled={!notebook.canUndo}
        onClick={() => viewing.undo()}
      />
      {notebook.refusal && <p role="alert">{notebook.refusal}</p>}
      {notebook.isDeleted && refused.length === 0 && (
        <p role="alert">{GAME_GONE} Notes on it cannot be saved.</p>
      )}
      <Refused changes={refused} />
      {outbox.problem && notebook.unsent.length > refused.length && (
        <p role="alert">
          Not saved yet. {outbox.problem} Your notes are kept in this browser, which keeps trying.
        </p>
      )}
    </form>
  );
}

export function NoteList({ viewing }: { viewing: Viewing }) {
  const { projector, notebook, notes, cast } = viewing;
  const isStuck = outbox.problem || notebook.unsent.some(({ refusal }) => refusal);
  const open = projector.playing ? undefined : notebook.openAt(Math.round(projector.tick));
  const rows = useMemo(
    () =>
      notes
        .filter(({ stop }) => !stop)
        .map((note) => (
          <li key={note.id} data-source={note.source}>
            <button
              type="button"
              aria-current={note === open}
              onClick={() => {
                notebook.choose(note);
                projector.jumpTo(note.tick);
              }}
            >
              <time>{clock(note.tick)}</time>
              <span>
                {note.text}
                <small>{summary(cast, note)}</small>
              </span>
            </button>
            <IconButton
              icon="bin"
              label={`Delete the note at ${clock(note.tick)}`}
              onClick={() => notebook.remove(note)}
            />
          </li>
        )),
    [viewing, notes, cast, open],
  );
  return (
    <section class="card review-notes" aria-label="Notes">
      <h2>
        Notes{" "}
        <small>{notebook.isSaved ? rows.length > 0 && "saved" : isStuck ? "not saved" : "saving…"}</small>
      </h2>
      {rows.length > 0 ? (
        <ul>{rows}</ul>
      ) : (
        <small>
          None yet. Pause, then drag an arrow, tap a circle or type a line. Two fingers move and zoom the
          view.
        </small>
      )}
    </section>
  );
}

function summary(cast: Cast, { marks, source }: Note): string {
  const named = ({ player, sim }: NoteSpot) => `${who(cast, player)}${sim ? " in the sim" : ""}`;
  const drawn = (marks as Mark[]).map((mark) =>
    mark.kind === "arrow" ? `${named(mark.start)} → ${named(mark.end)}` : `${named(mark.at)} circled`,
  );
  return [...(source === "page" ? [] : [capitalised(source)]), ...drawn].join(" · ");
}
