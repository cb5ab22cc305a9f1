// The line being typed, and the list of notes. A tour lists its own stops.
import { useMemo } from "preact/hooks";
import type { Lineup, Note, NoteSpot } from "../../messages.generated";
import { capitalised } from "../words";
import { IconButton } from "./icon_button";
import { clock, who } from "./moments";
import { MAX_TEXT } from "./note_editor";
import type { OpenGame } from "./open_game";
import { GAME_GONE, outbox } from "./outbox";
import { Refused } from "./unsent_notes";
import type { Mark } from "./versions";

export function NoteLine({ openGame }: { openGame: OpenGame }) {
  const { playhead, noteEditor } = openGame;
  const note = playhead.playing ? undefined : noteEditor.openAt(Math.round(playhead.tick));
  const refused = noteEditor.unsent.filter(({ refusal }) => refusal);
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
        placeholder={playhead.playing ? "Pause to draw or write" : "Draw above, or type a line"}
        autocomplete="off"
        enterkeyhint="done"
        maxLength={MAX_TEXT}
        value={note?.text ?? ""}
        onFocus={playhead.pause}
        onInput={({ currentTarget: { value } }) => {
          playhead.pause();
          noteEditor.type(Math.round(playhead.tick), value);
        }}
      />
      <IconButton
        icon="undo"
        label="Undo"
        shortcut="Ctrl Z"
        disabled={!noteEditor.canUndo}
        onClick={() => openGame.undo()}
      />
      {noteEditor.refusal && <p role="alert">{noteEditor.refusal}</p>}
      {noteEditor.isDeleted && refused.length === 0 && (
        <p role="alert">{GAME_GONE} Notes on it cannot be saved.</p>
      )}
      <Refused changes={refused} />
      {outbox.problem && noteEditor.unsent.length > refused.length && (
        <p role="alert">
          Not saved yet. {outbox.problem} Your notes are kept in this browser, which keeps trying.
        </p>
      )}
    </form>
  );
}

export function NoteList({ openGame }: { openGame: OpenGame }) {
  const { playhead, noteEditor, notes, cast } = openGame;
  const isStuck = outbox.problem || noteEditor.unsent.some(({ refusal }) => refusal);
  const open = playhead.playing ? undefined : noteEditor.openAt(Math.round(playhead.tick));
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
                noteEditor.choose(note);
                playhead.jumpTo(note.tick);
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
              onClick={() => noteEditor.remove(note)}
            />
          </li>
        )),
    [openGame, notes, cast, open],
  );
  return (
    <section class="card review-notes" aria-label="Notes">
      <h2>
        Notes{" "}
        <small>{noteEditor.isSaved ? rows.length > 0 && "saved" : isStuck ? "not saved" : "saving…"}</small>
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

function summary(cast: Lineup, { marks, source }: Note): string {
  const named = ({ player, sim }: NoteSpot) => `${who(cast, player)}${sim ? " in the sim" : ""}`;
  const drawn = (marks as Mark[]).map((mark) =>
    mark.kind === "arrow" ? `${named(mark.start)} → ${named(mark.end)}` : `${named(mark.at)} circled`,
  );
  return [...(source === "page" ? [] : [capitalised(source)]), ...drawn].join(" · ");
}
