// A person's notes on the studies. They stay in this browser until they are exported.
import type { StudyNote, StudyNotes } from "../../messages.generated";
import { saveAs } from "../download";
import { Signal } from "../review/signal";

export const MOST_LETTERS = 2000;
const MOST_CHARACTERS = 2_000_000; // of the whole file, which keeps it well inside what the command reads
const NOT_KEPT = "This browser cannot keep that note. Export your notes now, and then delete some.";

export type Moment = Pick<StudyNote, "study" | "example" | "frame">;
export const isAt = (note: Moment, at: Moment) =>
  note.study === at.study && note.example === at.example && note.frame === at.frame;

const notebooks = new Map<string, Notebook>();

/** It outlives the page that shows it, with any note that the browser could not store. */
export function notebookOf(rider?: string | null): Notebook {
  const notebook = notebooks.get(rider ?? "") ?? new Notebook(rider);
  notebooks.set(rider ?? "", notebook);
  return notebook;
}

export class Notebook extends Signal {
  notes: StudyNote[] = [];
  problem?: string;
  private readonly key: string;

  /** Each rider at a station has their own; guests share one. */
  constructor(rider?: string | null) {
    super();
    this.key = `study-notes ${rider ?? ""}`;
    this.read();
  }

  /** Until the returned function is called. Another tab would otherwise write over this one's notes. */
  follow(): () => void {
    const read = ({ key }: StorageEvent) => key === this.key && this.read();
    this.read();
    addEventListener("storage", read);
    return () => removeEventListener("storage", read);
  }

  /** In the place of the one at that moment and level. An empty note is dropped. */
  put(note: StudyNote): void {
    const place = this.notes.findIndex((each) => isAt(each, note) && each.level === note.level);
    const kept = note.text || note.strokes.length ? [note] : [];
    this.notes = [...this.notes];
    this.notes.splice(place < 0 ? this.notes.length : place, 1, ...kept);
    try {
      const text = this.text();
      localStorage.setItem(this.key, text);
      this.problem = text.length > MOST_CHARACTERS ? NOT_KEPT : undefined;
    } catch {
      this.problem = NOT_KEPT;
    }
    this.changed();
  }

  export(): void {
    saveAs("motion-studies.ftstudy", new Blob([this.text()], { type: "application/octet-stream" }));
  }

  private text(): string {
    return JSON.stringify({ format: 1, notes: this.notes } satisfies StudyNotes);
  }

  private read(): void {
    if (this.problem) return; // what could not be stored is only here
    try {
      this.notes = JSON.parse(localStorage.getItem(this.key) ?? "null")?.notes ?? [];
    } catch {
      this.problem = NOT_KEPT; // storage is switched off
    }
    this.changed();
  }
}
