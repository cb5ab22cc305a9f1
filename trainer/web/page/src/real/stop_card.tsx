import { useState } from "preact/hooks";
import type { Note, Stop } from "../../messages.generated";
import { getNotes, swapNote } from "../games/api";
import { Problem, useWork } from "../games/work";
import { clock } from "../review/moments";
import { MAX_TEXT } from "../review/notebook";
import type { Viewer } from "./viewer";

const TITLES: Record<Stop["kind"], string> = {
  moment: "Key moment",
  check: "Check your shoulder",
  stand: "Where to stand",
  shout: "What to shout",
};

export const titleOf = ({ stop }: Note) => stop && TITLES[stop.kind];

export function StopCard({ viewer, note, place }: { viewer: Viewer; note: Note; place: string }) {
  const [draft, setDraft] = useState<string>();
  const [saidBefore, setSaidBefore] = useState(note.text);
  const [isDeleting, setDeleting] = useState(false);
  const work = useWork();
  const change = (request: () => Promise<unknown>) =>
    work.run(async () => {
      await request();
      viewer.setNotes(await getNotes(viewer.id));
      setDraft(undefined);
    });
  const button = (label: string, onClick: () => void, look = "") => (
    <button key={label} type="button" class={look} disabled={work.isBusy} onClick={onClick}>
      {label}
    </button>
  );
  function edit(): void {
    setSaidBefore(note.text);
    setDraft(note.text);
  }
  function buttons() {
    if (draft !== undefined)
      return [
        button("Cancel", () => setDraft(undefined)),
        button(
          "Save stop",
          () => change(() => swapNote(viewer.id, note.id, note, { ...note, text: draft.trim() })),
          "primary",
        ),
      ];
    if (isDeleting)
      return [
        button("Keep it", () => setDeleting(false)),
        button("Delete it", () => change(() => swapNote(viewer.id, note.id, note, null)), "tour-delete"),
      ];
    return [button("Edit stop", edit), button("Delete stop", () => setDeleting(true))];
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
          value={draft}
          onInput={(event) => setDraft(event.currentTarget.value)}
        />
      )}
      {draft !== undefined && ![saidBefore, draft.trim()].includes(note.text) && (
        <Problem text={`Someone else has changed it to “${note.text}”. Saving replaces that.`} />
      )}
      <div class="real-row">{buttons()}</div>
      <Problem text={work.problem} />
    </div>
  );
}
