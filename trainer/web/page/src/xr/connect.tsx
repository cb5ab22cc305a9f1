// Pairs a headset's own browser with the station. Only the station's own screen may.
import { useEffect, useRef, useState } from "preact/hooks";
import type { HeadsetPairing } from "../../messages.generated";
import { json } from "../requests";
import { ON_OWN_SCREEN } from "../station/auth";

const REFRESH_MS = 1000;

export function HeadsetButton() {
  const [isOpen, setOpen] = useState(false);
  if (!ON_OWN_SCREEN) return null;
  return (
    <div class="join">
      <button type="button" popovertarget="headset-code">
        Connect a headset
      </button>
      <section
        id="headset-code"
        class="card"
        popover="auto"
        aria-label="Connect a headset"
        onToggle={(event) => setOpen(event.newState === "open")}
      >
        <h2>Play in a Quest's browser</h2>
        {isOpen && <ConnectHeadset />}
      </section>
    </div>
  );
}

/** The address and the code, and whether a headset has joined. Nothing opens until its button is pressed. */
export function ConnectHeadset() {
  const { pairing, problem, ask } = useHeadsetPairing();
  if (!ON_OWN_SCREEN) return <p>Connect a headset from the page on the station's own computer.</p>;
  if (pairing === null)
    return (
      <p>
        This station was started with its headset off or simulated. Start it again with{" "}
        <code>--headset auto</code>.
      </p>
    );
  return (
    <div class="connect-headset">
      {pairing && (
        <>
          <p role="status" data-joined={pairing.has_a_page}>
            {standing(pairing)}
          </p>
          {pairing.is_open && !pairing.has_a_page && <Address pairing={pairing} />}
          {pairing.code && <Code pairing={pairing} code={pairing.code} />}
          <div class="actions">
            <button
              type="button"
              class={pairing.code || pairing.paired ? undefined : "primary"}
              onClick={() => ask("POST", "headsets/code")}
            >
              {pairing.code ? "New code" : "Show a code"}
            </button>
            {pairing.is_open && (
              <button type="button" onClick={() => ask("DELETE", "headsets")}>
                {pairing.paired ? "Forget every headset" : "Cancel"}
              </button>
            )}
          </div>
        </>
      )}
      {problem && (
        <p class="note" role="alert">
          {problem}
        </p>
      )}
    </div>
  );
}

function standing({ is_worn, has_a_page, code, paired }: HeadsetPairing): string {
  if (is_worn) return "The headset has joined, and is on the pitch.";
  if (has_a_page) return "The headset has joined. Sit on the bike, and press Enter VR in it.";
  if (code) return "Waiting for the headset.";
  if (paired) return "A headset is paired, and needs no code.";
  return "The headset needs only its own browser and this computer's Wi-Fi. Showing a code opens the station to it.";
}

function Address({ pairing: { addresses, is_self_signed } }: { pairing: HeadsetPairing }) {
  // The port answers plain HTTP with a redirect, so there is no scheme to type.
  const [likeliest, ...others] = addresses.map((address) => new URL(address).host);
  if (!likeliest) return <p class="note">This computer is on no network. Join the headset's Wi-Fi.</p>;
  return (
    <p>
      In the headset's browser, open
      <strong data-typed="address">{likeliest}</strong>
      {is_self_signed && <small>It warns about the certificate. Choose Advanced, then Proceed.</small>}
      <small>
        If nothing opens, let the trainer through this computer's firewall
        {others.length > 0 && `, or try ${others.join(" or ")}`}.
      </small>
    </p>
  );
}

function Code({ pairing, code }: { pairing: HeadsetPairing; code: string }) {
  const minutes = Math.ceil(pairing.seconds_left / 60);
  return (
    <p>
      Type this code there
      <strong data-typed="code">
        {code.slice(0, 3)} {code.slice(3)}
      </strong>
      <small>It works once, within {minutes === 1 ? "a minute" : `${minutes} minutes`}.</small>
    </p>
  );
}

/** `pairing` is null at a station that takes no headset. */
export function useHeadsetPairing() {
  const [pairing, setPairing] = useState<HeadsetPairing | null>();
  const [unanswered, setUnanswered] = useState<string>();
  const [refusal, setRefusal] = useState<string>();
  const asked = useRef(0);
  async function ask(method: string, url: string): Promise<void> {
    const number = method === "GET" ? asked.current : ++asked.current; // a refresh may cross a press
    const setProblem = method === "GET" ? setUnanswered : setRefusal;
    try {
      const answer = await json<HeadsetPairing | null>(method, url);
      if (number === asked.current) setPairing(answer);
      setProblem(undefined);
    } catch (error) {
      setProblem((error as Error).message);
    }
  }
  useEffect(() => {
    if (!ON_OWN_SCREEN) return;
    ask("GET", "headsets");
    const timer = setInterval(() => ask("GET", "headsets"), REFRESH_MS);
    return () => clearInterval(timer);
  }, []);
  return { pairing, problem: unanswered ?? refusal, ask };
}
