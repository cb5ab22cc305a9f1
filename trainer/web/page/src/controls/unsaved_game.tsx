import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Station, useView } from "../station/station";
import { START_BUTTON, whenStill } from "../station/stillness";
import type { Choices } from "../station/view";
import { useHints } from "./hints";

const STILL_MS = 600; // longer than a double click

/** Asks before a start takes the place of a game that has not been saved. */
export function UnsavedGame({ station }: { station: Station }) {
  const wanted = useView(station, "unconfirmedStart");
  return wanted ? <Question station={station} wanted={wanted} /> : null;
}

interface Props {
  station: Station;
  wanted: Choices;
}

function Question({ station, wanted }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [isRead, setIsRead] = useState(false);
  const [isSaving, setIsSaving] = useState(false);
  const [startButton] = useHints(station, "two-thumbs").first("pause");
  const canStart = isRead && !isSaving;
  useLayoutEffect(() => dialog.current?.showModal(), []);
  useLayoutEffect(() => whenStill(STILL_MS, () => setIsRead(true)), []);
  useEffect(() => {
    if (!canStart) return;
    addEventListener(START_BUTTON, start);
    return () => removeEventListener(START_BUTTON, start);
  }, [canStart]);

  function start(): void {
    station.cancelStart();
    station.commands.start(wanted);
  }

  async function saveAndStart(): Promise<void> {
    setIsSaving(true);
    const isSaved = await station.commands.save();
    if (isSaved && dialog.current?.open) start();
    else station.cancelStart();
  }

  return (
    <dialog ref={dialog} class="card unsaved" aria-labelledby="unsaved" onClose={() => station.cancelStart()}>
      <h2 id="unsaved">This game is not saved</h2>
      <p>
        Starting again discards it{!station.view.session?.recorded && ", with its report"}.
        {startButton && ` Pressing ${startButton} again goes on without saving.`}
      </p>
      <button type="button" class="primary" disabled={!canStart} onClick={saveAndStart}>
        {isSaving ? "Saving…" : "Save, then start"}
      </button>
      <button type="button" disabled={!canStart} onClick={start}>
        Start without saving
      </button>
      <button type="button" onClick={() => station.cancelStart()}>
        Not yet
      </button>
    </dialog>
  );
}
