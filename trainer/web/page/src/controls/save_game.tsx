import { useState } from "preact/hooks";
import type { Session } from "../../messages.generated";
import { reviewLink } from "../route";
import type { Station } from "../station/station";

/** Nothing is saved unasked. Mount it afresh at each stoppage, since there is then more to save. */
export function SaveGame({ station, session }: { station: Station; session: Session }) {
  const [isSaving, setIsSaving] = useState(false);
  const [savedNow, setSavedNow] = useState<string | null>(null);
  const [savedBefore] = useState(session.phase === "paused" ? session.saved_as : null);
  const saved = savedNow ?? (session.saved_as === savedBefore ? null : session.saved_as);

  async function save(): Promise<void> {
    setIsSaving(true);
    setSavedNow(await station.save());
    setIsSaving(false);
  }

  return saved ? (
    <a class="button saved" href={reviewLink(saved)} aria-live="polite">
      ✓ Saved. Review it
    </a>
  ) : (
    <button type="button" disabled={isSaving} onClick={save}>
      {isSaving ? "Saving…" : "Save this game"}
    </button>
  );
}
