// The page for a headset's own browser: a code, one button, and then all else is in VR.
import { render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { hasStatus, request } from "../requests";
import { loadStadium, rendererOn } from "../stadium/stadium";
import { CodeForm } from "./code_form";
import { Enter } from "./enter";
import { Headset, type Standing } from "./headset";
import { Picture, SIGN_SIZE } from "./picture";

const UNAUTHORISED = 401;
const NO_VR = "This browser cannot enter VR. Open this address in the headset's own browser.";

function App() {
  const [headset, setHeadset] = useState<Headset>();
  const [standing, setStanding] = useState<Standing | "loading" | Error>("loading");
  async function join(): Promise<void> {
    setStanding("loading");
    try {
      if (!(await navigator.xr?.isSessionSupported("immersive-vr"))) throw new Error(NO_VR);
      await request("GET", "pairing");
      const loaded = headset ?? (await loadHeadset(setStanding));
      setHeadset(loaded);
      loaded.link.open();
    } catch (error) {
      setStanding(hasStatus(error, UNAUTHORISED) ? "unpaired" : (error as Error));
    }
  }
  useEffect(() => void join(), []);
  const problem =
    standing instanceof Error
      ? standing.message
      : standing === "in_use" && "Another headset has this station.";
  return (
    <main>
      <h1>Football trainer</h1>
      {standing === "loading" && <p role="status">Loading the stadium…</p>}
      {standing === "unpaired" && <CodeForm onPaired={join} />}
      {standing === "ready" && headset && <Enter headset={headset} />}
      {standing === "in_vr" && <p role="status">You are in VR.</p>}
      {problem && (
        <>
          <p role="alert">{problem}</p>
          <button type="button" onClick={join}>
            Try again
          </button>
        </>
      )}
    </main>
  );
}

async function loadHeadset(onStanding: (standing: Standing) => void): Promise<Headset> {
  const stadium = await loadStadium(SIGN_SIZE);
  const renderer = rendererOn(document.createElement("canvas"), true);
  if (!renderer) throw new Error(NO_VR);
  return new Headset(renderer, new Picture(renderer, stadium), onStanding);
}

render(<App />, document.body);
