// Keeps what one rider left open from the next.
import { type ComponentChildren, createPortal } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { STATION_LINK } from "../route";
import { AWAY } from "../station/out_of_contact";
import { type Station, useView } from "../station/station";
import { Sheet } from "./sheet";
import { isFree } from "./signed_in";

interface Props {
  station: Station;
  children: ComponentChildren;
}

/**
 * Give it a new key for each address. It closes when the station passes on. The turn is kept in the
 * browser's history entry, so that neither Back nor a reload reopens it for someone else.
 */
export function UntilNextTurn({ station, children }: Props) {
  const turn = useView(station, "seat")?.turn;
  const openedIn = useRef<string | undefined>(history.state?.turn);
  openedIn.current ??= turn;
  useLayoutEffect(() => {
    if (turn === undefined) return;
    if (turn === openedIn.current) history.replaceState({ turn }, "");
    else location.replace(STATION_LINK);
  }, [turn]);
  return turn === openedIn.current ? (
    <>
      {children}
      <HiddenInDoubt station={station} />
    </>
  ) : (
    <Sheet station={station} title="Football trainer">
      {null}
    </Sheet>
  );
}

/** Takes the whole page's place while the rider may have left unheard. Drafts under it are kept. */
export function HiddenInDoubt({ station }: { station: Station }) {
  const seat = useView(station, "seat");
  const contact = useView(station, "contact");
  if (!(useView(station, "isRiderInDoubt") && seat) || isFree(seat)) return null;
  return createPortal(
    <div class="whole-page shut-out in-doubt" role="alert">
      <h1>{AWAY[contact] ?? AWAY.connecting}</h1>
      <p>What was open is hidden until the station says who is riding.</p>
    </div>,
    document.body,
  );
}
