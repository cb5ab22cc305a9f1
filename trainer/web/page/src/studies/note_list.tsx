import type { StudyNote } from "../../messages.generated";
import { IconButton } from "../review/icon_button";
import { useSignal } from "../review/signal";
import type { Notebook } from "./notebook";

export const inWords = (name: string) => name.replaceAll("_", " ");

type Props = { notebook: Notebook; study?: string; open(note: StudyNote): void };

/** Of one study, or of all. */
export function NoteList({ notebook, study, open }: Props) {
  useSignal(notebook);
  const notes = notebook.notes.filter((note) => !study || note.study === study);
  if (!notebook.notes.length) return null;
  return (
    <section class="study-notes" aria-label="Notes">
      <header>
        <h2>Notes</h2>
        <button type="button" onClick={() => notebook.export()}>
          Export all
        </button>
      </header>
      {notebook.problem ? (
        <p role="alert">{notebook.problem}</p>
      ) : (
        <small>They are kept in this browser.</small>
      )}
      <ul>
        {notes.map((note) => (
          <li key={[note.study, note.example, note.level, note.frame].join()}>
            <button type="button" onClick={() => open(note)}>
              <small>
                {!study && `${note.title} · `}
                {inWords(note.move)} · {note.phase.toFixed(2)}
                {note.joint && ` · ${inWords(note.joint)}`}
              </small>
              <bdi>{note.text}</bdi>
            </button>
            <IconButton
              icon="bin"
              label="Delete this note"
              onClick={() => confirm("Delete this note?") && notebook.put({ ...note, text: "", strokes: [] })}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}
