import { useState } from "preact/hooks";
import type { Note, Stop } from "../../messages.generated";
import { Problem, useRequest } from "../games/use_request";
import { clock } from "../review/moments";
import { MAX_TEXT } from "../review/note_editor";
import type { OpenGame } from "../review/open_game";

const TITLES: Record<Stop["kind"], string> = {
  moment: "Key moment",
  check: "Check your shoulder",
  stand: "Where to stand",
  shout: "What to shout",
};

export const titleOf = ({ stop }: Note) => stop && TITLES[stop.kind];

export function StopCard({ openGame, note, place }: { openGame: OpenGame; note: Note; place: string }) {
  const { noteEditor, tours } = openGame;
  const draft = tours.draftOf(note);
  const [isDeleting, setDeleting] = useState(false);
  const work = useRequest();
  const button = (label: string, onClick: () => void, look = "") => (
    <button key={label} type="button" class={look} disabled={work.isBusy} onClick={onClick}>
      {label}
    </button>
  );
  function save(text: string): void {
    noteEditor.reword(note, text.trim());
    tours.setDraft(note, undefined);
  }
  function buttons() {
    if (draft)
      return [
        button("Cancel", () => tours.setDraft(note, undefined)),
        button("Save stop", () => save(draft.text), "primary"),
      ];
    if (isDeleting)
      return [
        button("Keep it", () => setDeleting(false)),
        button("Delete it", () => work.run(() => noteEditor.removeStop(note)), "tour-delete"),
      ];
    return [
      button("Edit stop", () => tours.setDraft(note, { text: note.text, saidBefore: note.text })),
      button("Delete stop", () => setDeleting(true)),
    ];
  }

  return (
    <div class="tour-stop">
      <header>
        <strong>{titleOf(note)}</strong>
        <small>
          {place} · {clock(note.tick)}
        </small>
      </header>
      {draft === undefined ? (
        <p>{note.text}</p>
      ) : (
        <textarea
          aria-label="What the stop says"
          rows={4}
          maxLength={MAX_TEXT}
          value={draft.text}
          onInput={(event) => tours.setDraft(note, { ...draft, text: event.currentTarget.value })}
        />
      )}
      {draft && ![draft.saidBefore, draft.text.trim()].includes(note.text) && (
        <Problem text={`Someone else has changed it to “${note.text}”. Saving replaces that.`} />
      )}
      <div class="real-row">{buttons()}</div>
      <Problem text={work.problem} />
    </div>
  );
}
