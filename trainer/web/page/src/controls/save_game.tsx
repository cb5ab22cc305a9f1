import { useEffect, useState } from "preact/hooks";
import type { Entry } from "../../messages.generated";
import { listGames } from "../games/api";
import { reviewLink } from "../route";
import type { Station } from "../station/station";

/** Nothing is saved unasked. */
export function SaveGame({ station, savedAs }: { station: Station; savedAs: string | null }) {
  const [isSaving, setIsSaving] = useState(false);
  const warning = useWarning(savedAs);

  async function save(): Promise<void> {
    setIsSaving(true);
    await station.commands.save();
    setIsSaving(false);
  }

  return savedAs ? (
    <>
      {" "}
      <a class="button saved" href={reviewLink(savedAs)} aria-live="polite">
        ✓ Saved. Review it
      </a>
      {warning && (
        <p class="save-warning" role="status">
          {warning}
        </p>
      )}
    </>
  ) : (
    <button type="button" disabled={isSaving} onClick={save}>
      {isSaving ? "Saving…" : "Save this game"}
    </button>
  );
}

/** How a guest could lose the game, as the station words it for this browser. */
function useWarning(gameId: string | null): string | null | undefined {
  const [entry, setEntry] = useState<Entry>();
  useEffect(() => {
    if (!gameId) return;
    listGames().then(
      (entries) => setEntry(entries.find(({ id }) => id === gameId)),
      () => {}, // the list of games gives the same warning
    );
  }, [gameId]);
  return entry?.id === gameId ? entry?.warning : null;
}
