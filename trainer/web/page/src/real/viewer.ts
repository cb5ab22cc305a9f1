import type { About, Frame, Note } from "../../messages.generated";

/** What the review viewer lends to the panel. */
export interface Viewer {
  id: string;
  about: About;
  notes: Note[];
  tick: number;
  /** Plays up to a tick and rests there. From the same tick, it just goes there. */
  playTo: (tick: number, from: number) => void;
  playingTo: number | undefined;
  setNotes: (notes: Note[]) => void;
  showStaged: (frames: Frame[] | undefined) => void;
  /** The player last tapped. */
  selected: number | null;
}
