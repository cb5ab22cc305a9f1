// Between sessions, on the station's own screen: what would otherwise need a terminal.
import { createPortal } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Problem, useRequest } from "../games/use_request";
import { linkTo, setupLink } from "../route";
import { ON_OWN_SCREEN } from "../station/auth";
import { type Station, useView } from "../station/station";
import { quit, useDesktop } from "./api";
import { LauncherOffer } from "./launcher";

export function DesktopMenu({ station }: { station: Station }) {
  const [desktop, setDesktop] = useDesktop(station);
  const canMap = !!useView(station, "pairing");
  if (!(ON_OWN_SCREEN && canMap)) return null;
  return (
    <nav class="desktop-menu" aria-label="This computer">
      <a class="button" href={linkTo("buttons")}>
        Keys and buttons
      </a>
      {desktop?.launcher && (
        <>
          <a class="button" href={setupLink("bike")}>
            Set up, step by step
          </a>
          <button type="button" popovertarget="launcher">
            Desktop launcher
          </button>
          <section id="launcher" class="card asking" popover="auto" aria-label="Desktop launcher">
            <h2>Desktop launcher</h2>
            <LauncherOffer station={station} launcher={desktop.launcher} onChange={setDesktop} />
          </section>
        </>
      )}
      {desktop && <Quit station={station} />}
    </nav>
  );
}

function Quit({ station }: { station: Station }) {
  const session = useView(station, "session");
  const isLive = useView(station, "contact") === "live";
  const [hasQuit, setHasQuit] = useState(false);
  const work = useRequest();
  useEffect(() => {
    if (isLive) setHasQuit(false); // it has been started again
  }, [isLive]);
  if (hasQuit)
    return createPortal(
      <div class="whole-page shut-out" role="status">
        <h1>{isLive ? "Stopping…" : "The trainer has stopped"}</h1>
        <p>You can close this page.</p>
      </div>,
      document.body,
    );
  return (
    <>
      <button type="button" popovertarget="quit" disabled={!isLive}>
        Quit
      </button>
      <section id="quit" class="card asking" popover="auto" aria-label="Quit the trainer">
        <h2>Quit the trainer?</h2>
        <p>
          It lets go of the bike, which closing this page does not.
          {session?.id && session.recorded && " Your ride is in your history."}
          {session?.id && !session.saved_as && " To watch this game again, save it first."}
        </p>
        <Problem text={work.problem} />
        <button
          type="button"
          class="primary"
          onClick={() => work.run(() => quit().then(() => setHasQuit(true)))}
        >
          Quit now
        </button>
        <button type="button" popovertarget="quit" popovertargetaction="hide">
          Not yet
        </button>
      </section>
    </>
  );
}
