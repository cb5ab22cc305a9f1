import { useState } from "preact/hooks";
import { reviewLink } from "../route";
import type { Station } from "../station/station";

/** Nothing is saved unasked. */
export function SaveGame({ station, savedAs }: { station: Station; savedAs: string | null }) {
  const [isSaving, setIsSaving] = useState(false);

  async function save(): Promise<void> {
    setIsSaving(true);
    await station.commands.save();
    setIsSaving(false);
  }

  return savedAs ? (
    <a class="button saved" href={reviewLink(savedAs)} aria-live="polite">
      ✓ Saved. Review it
    </a>
  ) : (
    <button type="button" disabled={isSaving} onClick={save}>
      {isSaving ? "Saving…" : "Save this game"}
    </button>
  );
}
